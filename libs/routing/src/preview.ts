import { plainText, removalTermsOf } from '@twinlake/channels';
import { meets, type Finding, type Settings } from '@twinlake/contracts';
import { Directory, type Recipient } from './directory.js';
import { gather, IMPORT_FINDINGS, isUnanswered, type Item } from './gather.js';
import { describeRecipient, strayOf, type Stray } from './reports.js';

export interface PreviewedMessage {
  name: string;
  address: string;
  findingIds: string[];
  subject: string;
  text: string;
}

export interface Preview {
  findings: number;
  belowMinConfidence: number;
  messages: PreviewedMessage[];
  unreached: Stray[];
}

/** What a server would send if these findings arrived together, and no address were gone. */
export function preview(
  findings: readonly Finding[],
  { notify, removal }: Pick<Settings, 'notify' | 'removal'>,
): Preview {
  const directory = new Directory(notify);
  const sure = findings.filter((finding) => meets(finding, notify.minConfidence));
  const waiting = sure.filter(isUnanswered);
  const inboxes = new Map<string, { recipient: Recipient; items: Item[] }>();
  const unreached: Stray[] = [];
  for (const finding of waiting) {
    const route = directory.route(finding);
    const stray = strayOf(finding, route);
    if (stray?.reaches === 'nobody') unreached.push(stray);
    for (const recipient of route.recipients) {
      const inbox = inboxes.get(recipient.address.id) ?? { recipient, items: [] };
      inbox.items.push({ finding, detour: route.detour });
      inboxes.set(recipient.address.id, inbox);
    }
  }
  const occasion = waiting.length - unreached.length >= IMPORT_FINDINGS ? 'import' : 'new';
  const terms = removalTermsOf(removal);
  const messages = [...inboxes.values()].map(({ recipient, items }) => {
    const letter = { notice: gather(items, occasion), language: recipient.party.language, key: '' };
    const findingIds = items.map(({ finding }) => finding.id);
    return { ...describeRecipient(recipient), findingIds, ...plainText(letter, notify, terms) };
  });
  const belowMinConfidence = findings.length - sure.length;
  return { findings: findings.length, belowMinConfidence, messages, unreached };
}
