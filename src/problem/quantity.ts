/** Numbers as people type them. */
import { parseDecimal, subtract, toNumber, typedDifference } from '../numeric/decimal.js';

/** A number with the two forms that a double alone would lose: 2^(32e6) has a log, 0.99999999 an exact complement. */
export interface Quantity {
  value: number;
  log: number;
  complement: number;
}

const PLAIN = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
export const INFINITE = /^[+-]?(?:inf|infinity|∞)$/i;

/** Plain decimal text for `0.05`, `5%`, `6e4` and `60_000`; undefined for anything else. */
export function plainDecimal(text: string): string | undefined {
  if (PLAIN.test(text)) return text;
  const bare = text.trim().replace(/(?<=\d)_(?=\d)/g, '');
  if (!bare.endsWith('%')) return PLAIN.test(bare) ? bare : undefined;
  const percent = bare.slice(0, -1).trimEnd();
  if (!PLAIN.test(percent)) return undefined;
  const [mantissa, power = '0'] = percent.toLowerCase().split('e');
  return `${mantissa}e${Number(power) - 2}`;
}

/** Takes what `plainDecimal` gives. */
export function quantityOfText(text: string): Quantity {
  const value = Number(text);
  if (value > 0.5 && value < 2) {
    const complement = toNumber(subtract(parseDecimal('1'), parseDecimal(text)));
    return { value, log: Math.log1p(-complement), complement };
  }
  if (value > 1e-300 && value < 1e300) return { value, log: Math.log(value), complement: 1 - value };
  const { digits, exponent } = parseDecimal(text);
  const log = Math.log(Number(`0.${digits}`)) + (exponent + String(digits).length) * Math.LN10;
  return { value, log, complement: 1 - value };
}

/** ln(1/δ). Next to 1, a double and the decimal that it prints as have visibly different logs: take the safer. */
export function natsOf(delta: number): number {
  const nats = -Math.log(delta);
  return delta > 0.9 ? Math.max(nats, -Math.log1p(-typedDifference(1, delta))) : nats;
}

/** Half a unit of the last typed digit, trailing zeros included; 0 for arithmetic, which is exact. */
export function halfUnit(text: string): number {
  const plain = plainDecimal(text);
  return plain === undefined ? 0 : Number(`5e${parseDecimal(plain).exponent - 1}`);
}
