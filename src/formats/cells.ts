/** What a cell of a table says. */
import { INFINITE, plainDecimal } from '../problem/quantity.js';

/** A value of JSON. Objects are maps, which keep the order of keys that look like numbers. */
export type Json = number | string | boolean | null | Json[] | Map<string, Json>;

/** Trimmed text from a delimited file; any value from JSON, or undefined where a record lacks the key. */
export type Cell = Json | undefined;

/** How a file writes its numbers. */
export interface NumberStyle {
  /** What separates its cells. Semicolons make decimal commas likely. */
  separator: string;
  /** The decimal mark. It is undefined where the first rows do not show one. */
  mark?: '.' | ',';
}

/** What pandas, R, SQL and spreadsheets write for a missing value, or for an error such as `#DIV/0!`. */
const MISSING = /^(?:|na|n\/a|<na>|[+-]?nan|nat|null|none|nil|[-–—?.]|#[a-z/0]+[!?]|#n\/a)$/i;
const TRUTH = /^(?:true|false)$/i;
/** `1,234,567.8` */
const COMMA_GROUPS = /^[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?$/;
/** `1.234.567,8` */
const POINT_GROUPS = /^[+-]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d*)?$/;
/** `1 234 567,8` or `1'234'567.8` */
const SPACE_GROUPS = /^[+-]?[1-9]\d{0,2}(?:[\s'’]\d{3})+(?:[.,]\d*)?$/;
/** `0,5` or `57,4 %` */
const DECIMAL_COMMA = /^[+-]?\d*,\d+(?:e[+-]?\d+)?\s?%?$/i;

export function isMissing(cell: Cell): boolean {
  if (typeof cell === 'string') return MISSING.test(cell);
  return cell === undefined || cell === null || Number.isNaN(cell);
}

/** No number starts with a letter, so testing this first spares most words the patterns. */
function startsWithLetter(text: string): boolean {
  const code = text.charCodeAt(0);
  return code > 64 && code < 128;
}

/** Whether the cell is True or False, in any case. */
export function isTruth(cell: Cell): boolean {
  return typeof cell === 'string' ? startsWithLetter(cell) && TRUTH.test(cell) : typeof cell === 'boolean';
}

const truthValue = (text: string) => (text.length === 'true'.length ? 1 : 0);

/** The decimal mark that a cell proves: `0,5` shows one, and `1,000` does not. */
export function markOf(text: string): '.' | ',' | undefined {
  if (text.includes(',')) return DECIMAL_COMMA.test(text) && !COMMA_GROUPS.test(text) ? ',' : undefined;
  return text.includes('.') && plainDecimal(text) !== undefined && !POINT_GROUPS.test(text) ? '.' : undefined;
}

/**
 * The text with a decimal point and no separators of thousands; other text is returned as it is. Undefined where
 * `1,000` or `1.000` could be one or a thousand. `isCount` says that the column holds whole numbers, such as n.
 */
export function withPoint(cell: string, { separator, mark }: NumberStyle, isCount: boolean): string | undefined {
  const mayGroupByPoint = mark === ',' || (mark === undefined && separator === ';' && isCount);
  if (!mayGroupByPoint && !/[,\s'’−]/.test(cell)) return cell;
  const text = cell.replace('−', '-');
  if (SPACE_GROUPS.test(text)) return text.replace(/[\s'’]/g, '').replace(',', '.');
  if (POINT_GROUPS.test(text)) {
    const hasSecondMark = /\..*[.,]/.test(text);
    if (hasSecondMark || (isCount && mark === ',')) return text.replaceAll('.', '').replace(',', '.');
    return mayGroupByPoint ? undefined : text;
  }
  if (COMMA_GROUPS.test(text)) {
    const hasSecondMark = /,.*[.,]/.test(text);
    if (mark === '.' || hasSecondMark) return text.replaceAll(',', '');
    if (mark === undefined) {
      // A count suggests a thousand, and semicolons suggest a decimal. Exactly one of the two hints must be there.
      const suggestsDecimal = separator === ';';
      if (isCount === suggestsDecimal) return undefined;
      if (isCount) return text.replace(',', '');
    }
  }
  return DECIMAL_COMMA.test(text) ? text.replace(',', '.') : text;
}

/** The value of text that has a decimal point; NaN if it is no number. True and False are 1 and 0. */
export function numberOf(text: string): number {
  const plain = plainDecimal(text);
  if (plain !== undefined) return Number(plain);
  if (TRUTH.test(text)) return truthValue(text);
  if (!INFINITE.test(text)) return Number.NaN;
  return text.startsWith('-') ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY;
}

/** Most cells are such as `0`, `17` or `0.25`, which mean the same under any style, and need no further pattern. */
const SIMPLE = /^(?:[1-9]\d{0,14}|0(?:\.\d+)?)$/;
const isSimple = (cell: Cell) => typeof cell === 'string' && SIMPLE.test(cell);

/** The value under any style, or NaN: enough to tell numbers from words. */
export function looseValue(cell: Cell): number {
  if (typeof cell === 'number' || typeof cell === 'boolean' || isSimple(cell)) return Number(cell);
  if (typeof cell !== 'string') return Number.NaN;
  return numberOf(withPoint(cell, { separator: ';', mark: ',' }, false) ?? cell);
}

export function isNumeric(cell: Cell): boolean {
  return !Number.isNaN(looseValue(cell));
}

/** Whether the cell is text that is neither a number nor a mark for a missing value. */
export function isWord(cell: Cell): boolean {
  return typeof cell === 'string' && !isMissing(cell) && !isNumeric(cell);
}

/** A cell as plain data, with objects for maps. */
export function plainValue(cell: Cell): unknown {
  if (cell instanceof Map) return Object.fromEntries([...cell].map(([key, value]) => [key, plainValue(value)]));
  return Array.isArray(cell) ? cell.map(plainValue) : cell;
}

export function cellText(cell: Cell): string {
  if (cell === undefined || cell === null) return '';
  return typeof cell === 'object' ? JSON.stringify(plainValue(cell)) : String(cell);
}

/** The shortest decimal that rounds to this float32, as NumPy prints it: 0.7, and not 0.699999988079071. */
export function float32Text(value: number): string {
  if (Number.isInteger(value)) return String(value);
  for (let digits = 1; digits <= 9; digits++) {
    const decimal = Number(value.toPrecision(digits));
    if (Math.fround(decimal) === value) return String(decimal);
  }
  return String(value);
}

/** The value of a cell that is plainly a number, or else NaN. `007` and numbers past 2⁵³ may be labels, and are NaN. */
export function plainNumber(cell: Cell, style: NumberStyle): number {
  if (typeof cell === 'string' && startsWithLetter(cell)) return TRUTH.test(cell) ? truthValue(cell) : Number.NaN;
  if (cell === '0' || cell === '1') return cell === '0' ? 0 : 1;
  if (isSimple(cell)) return Number(cell);
  let value = Number.NaN;
  if (typeof cell === 'number' || typeof cell === 'boolean') value = Number(cell);
  else if (typeof cell === 'string' && !/^[+-]?0\d/.test(cell)) value = numberOf(withPoint(cell, style, false) ?? '');
  return Math.abs(value) < 2 ** 53 ? value : Number.NaN;
}

/** A date as pandas writes it in a CSV file, which is how --where will spell it. It is null if the date is invalid. */
export function dateText(date: Date): string | null {
  if (Number.isNaN(date.getTime())) return null;
  const withoutZeros = date.toISOString().replace(/(?:T00:00:00)?\.000Z$|Z$/, '');
  return withoutZeros.replace('T', ' ');
}
