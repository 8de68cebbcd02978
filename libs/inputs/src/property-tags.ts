const USUAL = ['domain', 'layer'];
const PLAIN = /^[\w .-]{1,32}$/;

/**
 * Table properties may hold secrets, so only the named ones become tags. Those that warn against a
 * removal are kept too, with their values if these are a short word.
 */
export function propertyTags(
  properties: Readonly<Record<string, unknown>>,
  named: readonly string[],
  isWarning: (key: string) => boolean,
): { key: string; value: string }[] {
  const wanted = new Set([...USUAL, ...named.map((key) => key.toLowerCase())]);
  return Object.entries(properties).flatMap(([written, value]) => {
    const key = written.toLowerCase();
    if (typeof value !== 'string') return [];
    if (wanted.has(key) && value.trim()) return { key, value };
    return isWarning(key) ? { key, value: PLAIN.test(value) ? value : 'set' } : [];
  });
}
