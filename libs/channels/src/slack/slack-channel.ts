import type { WebClient } from '@slack/web-api';
import type { SlackSettings } from '@twinlake/contracts';
import { DeliveryError, type Channel, type Letter, type Posted } from '../channel.js';
import { fitted, type Content } from '../content/content.js';
import type { Site } from '../site.js';
import { fill, joined, named, type Line } from '../wording/line.js';
import { fitsSlack, messageOf } from './blocks.js';
import { conversationOf, gather, idOf, isId, isUser, LARGEST_GROUP } from './conversations.js';
import { slackError, withSlack } from './slack-api.js';

/** Those who belong in an `align` conversation and are not in its channel or group. */
interface Outsiders {
  invited: readonly string[];
  unreached: readonly string[];
}

export class SlackChannel implements Channel {
  /** Slack takes about one message a second for a channel, and 50 updates a minute. */
  readonly paceMillis = 1200;

  constructor(
    private readonly settings: SlackSettings,
    private readonly site: Site,
  ) {}

  send(recipients: readonly string[], letter: Letter, signal: AbortSignal): Promise<Posted> {
    const content = this.contentOf(letter);
    return withSlack(this.settings, signal, async (client) => {
      const [only] = recipients;
      if (only === undefined || recipients.length > 1) return convene(client, recipients, content);
      return post(client, [await idOf(client, only)], content);
    });
  }

  update(posted: Posted, letter: Letter, signal: AbortSignal): Promise<void> {
    const content = this.contentOf(letter);
    return withSlack(this.settings, signal, (client) => rewrite(client, posted, content));
  }

  private contentOf(letter: Letter): Content {
    return fitted(letter, this.site, (content) => fitsSlack(messageOf(content)));
  }
}

/** The recipients that a message's conversation could not take in. */
export function unreachedBy(posted: Posted | null): readonly string[] {
  return posted?.outsiders ? (JSON.parse(posted.outsiders) as Outsiders).unreached : [];
}

async function post(client: WebClient, ids: readonly string[], content: Content): Promise<Posted> {
  const channel = await conversationOf(client, ids);
  const quiet = { mrkdwn: false, unfurl_links: false, unfurl_media: false };
  const { ts = '' } = await client.chat.postMessage({ channel, ...messageOf(content), ...quiet });
  return { channel, ts };
}

async function rewrite(client: WebClient, posted: Posted, content: Content): Promise<void> {
  const { channel = '', ts = '', outsiders } = posted;
  const whole = outsiders ? noting(content, JSON.parse(outsiders) as Outsiders) : content;
  await client.chat.update({ channel, ts, ...messageOf(whole) });
}

/**
 * Users share a group message. A channel cannot join one, so the first channel that takes the message
 * is the host, and everyone else is pointed to it. The message names those who could not be told.
 */
async function convene(
  client: WebClient,
  recipients: readonly string[],
  content: Content,
): Promise<Posted> {
  const { present, absent } = await gather(client, recipients);
  for (const host of present.filter((id) => !isUser(id))) {
    const invited = present.filter((id) => id !== host && !absent.includes(id));
    let posted: Posted;
    try {
      posted = await post(client, [host], noting(content, { invited, unreached: absent }));
    } catch (fault) {
      if (slackError(fault).fault !== 'gone') throw fault;
      absent.push(host);
      continue;
    }
    const missed = await invite(client, invited, host, content);
    const outsiders = JSON.stringify({
      invited: invited.filter((id) => !missed.includes(id)),
      unreached: [...absent, ...missed],
    });
    // A failure from here on must not make the caller post the message again.
    if (missed.length > 0)
      await Promise.allSettled([rewrite(client, { ...posted, outsiders }, content)]);
    return { ...posted, outsiders };
  }
  const users = present.filter(isUser);
  if (users.length === 0) throw new DeliveryError('gone', 'None of the owners is on Slack');
  const outsiders = { invited: [], unreached: [...absent, ...users.slice(LARGEST_GROUP)] };
  const posted = await post(client, users.slice(0, LARGEST_GROUP), noting(content, outsiders));
  return { ...posted, outsiders: JSON.stringify(outsiders) };
}

/** Gives those whose invitation failed. It is never updated, so it has no evidence and no buttons. */
async function invite(
  client: WebClient,
  ids: readonly string[],
  host: string,
  content: Content,
): Promise<string[]> {
  const where = fill(content.voice.says.align.elsewhere, { channel: mention(host) });
  const invitation = { ...content, opening: [...content.opening, where], entries: [] };
  const results = await Promise.allSettled(ids.map((id) => post(client, [id], invitation)));
  return ids.filter((_, index) => results[index]?.status === 'rejected');
}

function noting(content: Content, outsiders: Outsiders): Content {
  const closing = (['invited', 'unreached'] as const)
    .filter((kind) => outsiders[kind].length > 0)
    .map((kind) => {
      const people = joined(outsiders[kind].slice(0, 10).map(mention), ', ');
      return fill(content.voice.says.align[kind], { people });
    });
  return { ...content, closing };
}

function mention(recipient: string): Line {
  if (!isId(recipient)) return named(recipient);
  return [isUser(recipient) ? `<@${recipient}>` : `<#${recipient}>`];
}
