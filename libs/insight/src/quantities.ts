const BYTE_UNITS = ['B', 'kB', 'MB', 'GB', 'TB', 'PB'];

/** Groups digits in threes. `Intl` would add its start-up time to every scan. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function formatBytes(bytes: number): string {
  let amount = bytes;
  let unit = 0;
  while (amount >= 999.5 && unit < BYTE_UNITS.length - 1) {
    amount /= 1000;
    unit++;
  }
  return `${amount.toFixed(unit > 0 && amount < 9.95 ? 1 : 0)} ${BYTE_UNITS[unit] ?? ''}`;
}

export function formatMoney(amount: number, currency: string): string {
  if (amount > 0 && amount < 0.01) return `under 0.01 ${currency}`;
  return `${amount < 100 ? amount.toFixed(2) : formatCount(Math.round(amount))} ${currency}`;
}

/** Rounded down, so that 100% means all. */
export function formatPercent(part: number, whole: number): string {
  return `${Math.floor((100 * part) / whole)}%`;
}
