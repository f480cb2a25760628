/** How new examples are presented to be numbered, from a file or from a program's arrays. */
import { quote } from '../../../../problem/words.js';
import type { Location } from '../../location.js';

/** A column of ids as UTF-8. The id of a row runs from `offsets[row]` to `offsets[row + 1]`. */
export interface IdTexts {
  bytes: Uint8Array;
  offsets: Int32Array;
  text(row: number): string;
}

/** Stands in a list of rows for a row of bare separators, which has no cells and no id. */
export const EMPTY_ROW = -1;

/** The next examples of a file. */
export interface Arrivals {
  count: number;
  ids?: IdTexts;
  /** Each one's row in `ids`, or `EMPTY_ROW`. */
  rows: ArrayLike<number>;
  location(i: number): Location;
  /** Its position among the rows of the file, from 0. Rows that were filtered out count too. */
  position(i: number): number;
}

/** Stands between the parts of a compound id. */
export const ID_JOINT = '\x1f';

export const quoteId = (id: string) => id.split(ID_JOINT).map(quote).join(', ');

export const hasId = (ids: IdTexts, row: number) => row !== EMPTY_ROW && ids.offsets[row + 1] > ids.offsets[row];

export function idTextsOf(texts: string[]): IdTexts {
  const encoder = new TextEncoder();
  // One UTF-16 unit takes three bytes at most.
  const bytes = new Uint8Array(3 * texts.reduce((length, text) => length + text.length, 0));
  const offsets = new Int32Array(texts.length + 1);
  for (const [row, text] of texts.entries())
    offsets[row + 1] = offsets[row] + encoder.encodeInto(text, bytes.subarray(offsets[row])).written;
  return { bytes, offsets, text: (row) => texts[row] };
}
