import { createHash } from 'node:crypto';
import type { SmtpSettings } from '@twinlake/contracts';
import { DeliveryError, type Channel, type Letter } from '../channel.js';
import { compose } from '../content/content.js';
import { asText } from '../plain-text.js';
import type { Site } from '../site.js';
import { asHtml } from './html.js';

const TIMEOUTS = { connectionTimeout: 10_000, greetingTimeout: 10_000, socketTimeout: 20_000 };
/** One bare address. Events name owners, so anything that could add a header or a recipient is out. */
const ADDRESS = /^[^\s\p{Cc}@<>()[\],;:"\\]+@[^\s\p{Cc}@<>()[\],;:"\\]+$/u;
/** Some servers ask for a login only when they hear the recipient. */
const LOGIN_REQUIRED = 530;

export class EmailChannel implements Channel {
  /** Exchange Online, the strictest of the usual relays, takes 30 messages a minute. */
  readonly paceMillis = 2000;

  constructor(
    private readonly smtp: SmtpSettings,
    private readonly site: Site,
  ) {}

  /** It counts as sent if the server takes it for any of the recipients. */
  async send(recipients: readonly string[], letter: Letter, signal: AbortSignal): Promise<null> {
    const to = recipients.filter((address) => ADDRESS.test(address));
    if (to.length === 0) throw new DeliveryError('gone', 'The recipient is not an e-mail address');
    const content = compose(letter, this.site);
    const { subject, text } = asText(content);
    const { url, from } = this.smtp;
    const { createTransport } = await import('nodemailer');
    try {
      await createTransport({ ...TIMEOUTS, url }).sendMail({
        from,
        to: to.map((address) => ({ name: '', address })),
        // RFC 2047: a reader's program would decode a name like `=?utf-8?Q?…?=`.
        subject: subject.replaceAll('=?', '=\u200B?'),
        text,
        html: asHtml(content),
        messageId: messageId(letter.key, from),
        // RFC 3834: out-of-office replies leave it alone.
        headers: { 'Auto-Submitted': 'auto-generated', 'Content-Language': letter.language },
        signal,
      });
    } catch (fault) {
      throw deliveryError(fault);
    }
    return null;
  }

  update(): Promise<void> {
    return Promise.resolve();
  }
}

/** Connects and logs in, and sends nothing. It fails only with a `DeliveryError`. */
export async function trySmtp({ url }: SmtpSettings): Promise<void> {
  const { createTransport } = await import('nodemailer');
  try {
    await createTransport({ ...TIMEOUTS, url }).verify();
  } catch (fault) {
    throw deliveryError(fault);
  }
}

function messageId(key: string, from: string): string {
  const domain = /@([a-z\d.-]+)>?\s*$/i.exec(from)?.[1] ?? 'twinlake.invalid';
  return `<${createHash('sha256').update(key).digest('hex').slice(0, 32)}@${domain}>`;
}

/** Only codes are passed on: a server's own words may quote the login. */
function deliveryError(fault: unknown): DeliveryError {
  const { code, command, responseCode } = fault as {
    code?: string;
    command?: string;
    responseCode?: number;
  };
  if (!responseCode) return new DeliveryError('passing', `SMTP failed: ${code ?? 'no answer'}`);
  const isGone = command === 'RCPT TO' && responseCode >= 500 && responseCode !== LOGIN_REQUIRED;
  return isGone
    ? new DeliveryError('gone', `The SMTP server refused the recipient with ${responseCode}`)
    : new DeliveryError('passing', `The SMTP server answered ${responseCode} (${code ?? ''})`);
}
