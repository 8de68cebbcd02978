export function identifier(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}

export function literal(text: string): string {
  return `'${text.replace(/['\\]/g, '\\$&')}'`;
}

export function mapOf(entries: Readonly<Record<string, string>>): string {
  return `map(${Object.entries(entries).flat().map(literal).join(', ')})`;
}
