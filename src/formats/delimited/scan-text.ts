/** Cells of text, straight from bytes. */
import { QUOTE, RETURN, SPACE } from '../ascii.js';
import { decodeText } from '../encoding.js';
import type { Keys } from '../keys.js';

/** The position of the next separator, quote, line end or other low control byte. It looks at four bytes at once. */
export function nextStop(bytes: Uint8Array, view: DataView, start: number, separator: number): number {
  const separators = Math.imul(separator, 0x01010101);
  let i = start;
  for (; ; i += 4) {
    const word = view.getInt32(i, true);
    const low = word & 0x7f7f7f7f;
    // The top bit of a byte stays set unless the byte is below 14, or equals the separator or the quote.
    const kept = (low + 0x72727272) & ((low ^ separators) + 0x7f7f7f7f) & ((low ^ 0x22222222) + 0x7f7f7f7f);
    if (((kept | word) & 0x80808080) !== (0x80808080 | 0)) break;
  }
  while (bytes[i] > RETURN && bytes[i] !== separator && bytes[i] !== QUOTE) i++;
  return i;
}

/**
 * Copies a cell that holds no quote into a row of keys, four bytes at once. It returns whether the bytes are trimmed
 * ASCII. If they are not, the caller must decode the cell and set the row again.
 */
export function copyKey(
  bytes: Uint8Array,
  view: DataView,
  start: number,
  end: number,
  keys: Keys,
  row: number,
): boolean {
  const length = end - start;
  const at = keys.offsets[row];
  if (at + length + 4 > keys.bytes.length) keys.reserve(row, length + 4);
  const target = keys.view;
  let allBits = 0;
  let i = 0;
  for (; i + 4 <= length; i += 4) {
    const word = view.getInt32(start + i, true);
    target.setInt32(at + i, word, true);
    allBits |= word;
  }
  const last = view.getInt32(start + i, true);
  target.setInt32(at + i, last, true);
  allBits |= last & ((1 << (8 * (length - i))) - 1);
  keys.offsets[row + 1] = at + length;
  return (allBits & 0x80808080) === 0 && bytes[start] > SPACE && bytes[end - 1] > SPACE;
}

/** Turns cells into text, and remembers recent ones: classes and True and False come again and again. */
export class RecentTexts {
  private readonly recent: string[] = Array(1024).fill('');

  decode(bytes: Buffer, start: number, end: number): string {
    let hash = 0;
    for (let i = start; i < end; i++) hash = (31 * hash + bytes[i]) & 1023;
    const known = this.recent[hash];
    let isSame = known.length === end - start;
    for (let i = start; isSame && i < end; i++)
      isSame = bytes[i] < 128 && bytes[i] !== QUOTE && bytes[i] === known.charCodeAt(i - start);
    if (isSame) return known;
    const text = decodeText(bytes, start, end).replaceAll('""', '"').trim();
    if (text.length < 100) this.recent[hash] = text;
    return text;
  }
}
