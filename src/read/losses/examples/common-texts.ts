/** A column of languages or models has few different texts, and comparing bytes is quicker than making a string. */
import type { Keys } from '../../../formats/keys.js';

const MOST_KEPT = 12;
const LONGEST_KEPT = 64;

export function hasBytes({ bytes, offsets }: Keys, row: number, expected: Uint8Array): boolean {
  const start = offsets[row];
  if (offsets[row + 1] - start !== expected.length) return false;
  // Names that differ mostly do so at their ends.
  for (let at = expected.length - 1; at >= 0; at--) if (bytes[start + at] !== expected[at]) return false;
  return true;
}

/** Gives the texts of one column, and remembers the first few that it meets. */
export class CommonTexts {
  private readonly texts: string[] = [];
  private readonly bytes: Uint8Array[] = [];

  textOf(keys: Keys, row: number): string {
    const { texts, bytes } = this;
    for (let i = 0; i < bytes.length; i++) if (hasBytes(keys, row, bytes[i])) return texts[i];
    const text = keys.text(row);
    if (texts.length < MOST_KEPT && text.length <= LONGEST_KEPT) {
      texts.push(text);
      bytes.push(new Uint8Array(keys.bytes.subarray(keys.offsets[row], keys.offsets[row + 1])));
    }
    return text;
  }
}
