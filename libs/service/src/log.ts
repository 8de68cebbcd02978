const MESSAGE_LENGTH = 500;

export type Fields = Record<string, string | number | undefined>;

let service: string | undefined;

/** Puts the roles of this process in each later line. */
export function nameLog(roles: readonly string[]): void {
  service = roles.join();
}

/** Writes one line of JSON on standard error. */
export function logLine(level: 'info' | 'error', message: string, fields: object): void {
  const entry = { time: new Date().toISOString(), level, service, message, ...fields };
  process.stderr.write(`${JSON.stringify(entry)}\n`);
}

/**
 * Only the error's name, the start of its message and its stack frames are written: its other
 * properties may hold a request or a query.
 */
export function logFault(message: string, fault: unknown): void {
  const error = fault instanceof Error ? fault : new Error(String(fault));
  const frames = (error.stack ?? '').split('\n').filter((line) => line.startsWith('    at '));
  logLine('error', message, {
    cause: `${error.name}: ${error.message.slice(0, MESSAGE_LENGTH)}`,
    stack: frames.map((frame) => frame.trim()),
  });
}
