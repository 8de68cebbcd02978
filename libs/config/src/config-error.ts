/** One mistake in a configuration file. The message never quotes a value, which may be a token. */
export interface Problem {
  line: number | null;
  message: string;
}

const LISTED_PROBLEMS = 20;
/** Of a message's start, and of its end. It quotes keys, which may be of any length. */
const KEPT = 500;

/** A configuration file that cannot be used. Its message has one `file:line: cause` a line. */
export class ConfigError extends Error {
  override readonly name = 'ConfigError';

  constructor(file: string, problems: readonly Problem[]) {
    const lines = problems
      .toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0))
      .slice(0, LISTED_PROBLEMS)
      .map(
        ({ line, message }) => `${line === null ? file : `${file}:${line}`}: ${shortened(message)}`,
      );
    if (problems.length > lines.length) lines.push(`and ${problems.length - lines.length} more`);
    super(lines.join('\n'));
  }
}

function shortened(message: string): string {
  if (message.length <= 2 * KEPT) return message;
  return `${message.slice(0, KEPT)}…${message.slice(-KEPT)}`;
}
