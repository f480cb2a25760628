/** How the text of a cell is compared with a condition of `--where`, or with the name of a slice. */
import { looseValue, numberOf } from '../../formats/cells.js';
import type { Condition } from '../../problem/fields/reading.js';
import { nameKey } from '../../problem/words.js';

/** A cell's text in the form in which ids, slices and conditions compare it: 2.0 is 2, and TRUE is true. */
export function plainText(text: string): string {
  if (/^(?:true|false)$/i.test(text)) return text.toLowerCase();
  const whole = /^(-?(?:0|[1-9]\d*))\.0*$/.exec(text);
  return whole ? whole[1] : nameKey(text);
}

/** A text without its case and punctuation. Texts that differ only in those may have been meant as one. */
export const lettersOf = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^a-z\d\x80-\uffff]/g, '');

/** Leading zeros make a number text, and a double cannot tell larger whole numbers apart. */
const isExactNumber = (text: string) => !/^[+-]?0\d/.test(text) && Math.abs(numberOf(text)) < 2 ** 53;

/** Whether a cell's text has this value. True is 1, and 0.5 is 0.50 and 0,5, but 007 is not 7. */
export function hasValue(text: string, value: string): boolean {
  if (plainText(text) === plainText(value)) return true;
  const decimal = /^-?\d+,\d+$/.test(text) ? text.replace(',', '.') : text;
  return isExactNumber(decimal) && isExactNumber(value) && numberOf(decimal) === numberOf(value);
}

/** Whether a number meets a condition that orders numbers. NaN meets none. */
export function isInOrder(number: number, { comparison, value }: Condition): boolean {
  const limit = numberOf(value);
  if (comparison === '<') return number < limit;
  if (comparison === '<=') return number <= limit;
  return comparison === '>' ? number > limit : number >= limit;
}

/** The gist of a condition, which is enough for the first rows. `examples/row-filter.ts` has the finer rules. */
export function roughlyMeets(text: string, condition: Condition): boolean {
  if (condition.comparison) return isInOrder(looseValue(text), condition);
  return hasValue(text, condition.value) !== condition.negated;
}
