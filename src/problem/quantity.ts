/** Numbers as people type them. */
import Big from 'big.js';
import { typedDifference } from '../numeric/decimal.js';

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
  const bare = text.trim().replace(/(\d)_(?=\d)/g, '$1');
  if (!bare.endsWith('%')) return PLAIN.test(bare) ? bare : undefined;
  const percent = bare.slice(0, -1).trimEnd();
  if (!PLAIN.test(percent)) return undefined;
  const [mantissa, power = '0'] = percent.toLowerCase().split('e');
  return `${mantissa}e${Number(power) - 2}`;
}

/** Takes what `plainDecimal` gives, or ±Infinity. */
export function quantityOfText(text: string): Quantity {
  const value = Number(text);
  const unsigned = text.replace(/^\+/, '');
  if (value > 0.5 && value < 2) {
    const complement = typedDifference(1, unsigned);
    return { value, log: Math.log1p(-complement), complement };
  }
  if ((value > 1e-300 && value < 1e300) || text.endsWith('Infinity'))
    return { value, log: Math.log(value), complement: 1 - value };
  const { s: sign, c: digits, e: exponent } = new Big(unsigned);
  const log = Math.log(sign * Number(`0.${digits.join('')}`)) + (exponent + 1) * Math.LN10;
  return { value, log, complement: 1 - value };
}

/** Half a unit of the last typed digit, trailing zeros included; 0 for arithmetic, which is exact. */
export function halfUnit(text: string): number {
  const plain = plainDecimal(text);
  if (plain === undefined) return 0;
  const [, decimals = '', power = 0] = /(?:\.(\d*))?(?:e(.*))?$/i.exec(plain) as string[];
  return Number(`5e${Number(power) - decimals.length - 1}`);
}
