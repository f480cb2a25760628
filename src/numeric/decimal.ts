/** Exact arithmetic on decimals as they were typed, and printing that rounds in a chosen direction. */

/** digits × 10^exponent */
export interface Decimal {
  digits: bigint;
  exponent: number;
}

/** Takes plain decimal text, such as `String(number)` gives for a finite number. */
export function parseDecimal(text: string): Decimal {
  const [mantissa, power = '0'] = text.toLowerCase().split('e');
  const [whole, fraction = ''] = mantissa.split('.');
  return { digits: BigInt(whole + fraction), exponent: Number(power) - fraction.length };
}

export function subtract(left: Decimal, right: Decimal): Decimal {
  const exponent = Math.min(left.exponent, right.exponent);
  const scaled = (value: Decimal) => value.digits * 10n ** BigInt(value.exponent - exponent);
  return { digits: scaled(left) - scaled(right), exponent };
}

export function toNumber({ digits, exponent }: Decimal): number {
  return Number(`${digits}e${exponent}`);
}

/** The difference of two doubles, each read as the short decimal that it prints as: 1 − 0.95 is 0.05. */
export function typedDifference(left: number, right: number): number {
  return toNumber(subtract(parseDecimal(String(left)), parseDecimal(String(right))));
}

/** 1 − Σ parts as a double that never prints above the exact decimal. */
export function complementDown(parts: number[]): number {
  const exact = parts.map((part) => parseDecimal(String(part))).reduce(subtract, parseDecimal('1'));
  const nearest = toNumber(exact);
  const printsHigh = subtract(exact, parseDecimal(String(nearest))).digits < 0n;
  return printsHigh ? nearest * (1 - Number.EPSILON / 2) : nearest;
}

export type Direction = 'up' | 'down' | 'nearest';

/** Prints to `significant` digits; `up` and `down` are away from and toward zero. `toFixed` can round a bound down. */
export function formatRounded(value: number, significant: number, direction: Direction): string {
  if (value === 0 || !Number.isFinite(value)) return String(value);
  if (value < 0) return `-${formatRounded(-value, significant, direction)}`;
  const [mantissa, power] = value.toExponential().split('e');
  const all = mantissa.replace('.', '');
  const carries = all.length > significant && (direction === 'nearest' ? all[significant] >= '5' : direction === 'up');
  const kept = carries ? String(BigInt(all.slice(0, significant)) + 1n) : all.slice(0, significant);
  const exponent = Number(power) + (kept.length > significant ? 1 : 0);
  const digits = kept.slice(0, significant);
  const point = (whole: string, fraction: string) => (fraction ? `${whole}.${fraction}` : whole);
  if (exponent < -5 || exponent > 15) return `${point(digits[0], digits.slice(1))}e${exponent}`;
  if (exponent < 0) return `0.${'0'.repeat(-exponent - 1)}${digits}`;
  return point(digits.slice(0, exponent + 1).padEnd(exponent + 1, '0'), digits.slice(exponent + 1));
}
