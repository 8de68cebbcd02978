import type { WebClient } from '@slack/web-api';
import { DeliveryError } from '../channel.js';
import { slackError } from './slack-api.js';

/** A group message holds this many people besides the bot. */
export const LARGEST_GROUP = 8;

export function isId(recipient: string): boolean {
  return /^[A-Z][A-Z\d]+$/.test(recipient);
}

export function isUser(id: string): boolean {
  return /^[UW]/.test(id);
}

/** The id of a user or a channel. An e-mail address is looked up. */
export async function idOf(client: WebClient, recipient: string): Promise<string> {
  if (isId(recipient)) return recipient;
  if (!recipient.includes('@')) {
    throw new DeliveryError('gone', 'The recipient is neither a Slack id nor an e-mail address');
  }
  const { user } = await client.users.lookupByEmail({ email: recipient });
  if (!user?.id || user.deleted) throw new DeliveryError('gone', 'The Slack user is deactivated');
  return user.id;
}

/** The channel itself, or the direct or group message with these users. */
export async function conversationOf(client: WebClient, ids: readonly string[]): Promise<string> {
  const channel = ids.find((id) => !isUser(id));
  if (channel) return channel;
  const opened = await client.conversations.open({ users: ids.join(',') });
  if (!opened.channel?.id) throw new DeliveryError('passing', 'Slack opened no conversation');
  return opened.channel.id;
}

/** Tells apart those who are gone, since one deactivated user fails a whole group. */
export async function gather(
  client: WebClient,
  recipients: readonly string[],
): Promise<{ present: string[]; absent: string[] }> {
  const present = new Set<string>();
  const absent: string[] = [];
  for (const recipient of recipients) {
    try {
      const id = await idOf(client, recipient);
      if (isUser(id) && (await client.users.info({ user: id })).user?.deleted)
        absent.push(recipient);
      else present.add(id);
    } catch (fault) {
      if (slackError(fault).fault !== 'gone') throw fault;
      absent.push(recipient);
    }
  }
  return { present: [...present], absent };
}
