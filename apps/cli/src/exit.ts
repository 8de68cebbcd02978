export const EXIT = { done: 0, findings: 1, usage: 2, fault: 3 } as const;

/** Ends a command with a message for its user, and no stack trace. */
export class CommandError extends Error {
  override name = 'CommandError';

  constructor(
    message: string,
    /** Lines to show below the message. */
    readonly details: readonly string[] = [],
    readonly status: number = EXIT.usage,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
