/** Ids as numbers: a whole number by its value, and any id by a fingerprint of 96 bits. */
import type { IdTexts } from './arrivals.js';

/** What `wholeId` gives for an id that is no whole number. */
export const NOT_WHOLE = -1;

const DIGIT_ZERO = 48;
const POINT = 46;
/** A double holds every whole number of so many digits. */
const MOST_DIGITS = 15;

/** The value of an id that is a whole number, written as `7`, `7.0` or R's `1e+05`. Leading zeros make it text. */
export function wholeId(ids: IdTexts, row: number): number {
  const { bytes, offsets } = ids;
  const start = offsets[row];
  const end = offsets[row + 1];
  let value = 0;
  let i = start;
  for (; i < end && (bytes[i] - DIGIT_ZERO) >>> 0 <= 9; i++) value = 10 * value + bytes[i] - DIGIT_ZERO;
  if (i === start || i > start + MOST_DIGITS || (bytes[start] === DIGIT_ZERO && i > start + 1)) return NOT_WHOLE;
  if (i < end && bytes[i] === POINT) {
    i++;
    while (i < end && bytes[i] === DIGIT_ZERO) i++;
  }
  if (i === end) return value;
  const isPowerOfTen = i === start + 1 && end === start + 5 && /^\de\+0\d$/.test(ids.text(row));
  return isPowerOfTen ? value * 10 ** (bytes[end - 1] - DIGIT_ZERO) : NOT_WHOLE;
}

/** A bijection of 32 bits in which each bit moves all the others. Each word of a fingerprint has its own factors. */
export function mix(word: number, firstFactor: number, secondFactor: number): number {
  const once = Math.imul(word ^ (word >>> 16), firstFactor);
  const twice = Math.imul(once ^ (once >>> 15), secondFactor);
  return twice ^ (twice >>> 15);
}

/** The view of the bytes that were hashed last, kept because making one for each id would be slow. */
let viewedBytes: Uint8Array | undefined;
let view: DataView;

/** Writes the fingerprint of some bytes, and tells whether they are plain ASCII. */
function hashBytes(bytes: Uint8Array, start: number, end: number, copy: number, into: Int32Array, at: number): boolean {
  if (bytes !== viewedBytes) view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  viewedBytes = bytes;
  let a = mix((end - start) ^ (copy << 8), 0x7feb352d, 0x846ca68b | 0);
  let b = mix(~(end - start), 0x21f0aaad, 0x735a2d97) ^ copy;
  let c = (Math.imul(end - start, 0x6a09e667) + Math.imul(copy, 0x3c6ef373)) | 0;
  let allBits = 0;
  for (let i = start; i < end; i += 4) {
    let word = 0;
    if (i + 4 <= end) word = view.getInt32(i, true);
    else for (let last = end - 1; last >= i; last--) word = (word << 8) | bytes[last];
    allBits |= word;
    a = mix(a ^ word, 0x7feb352d, 0x846ca68b | 0);
    b = mix((b + word) | 0, 0x21f0aaad, 0x735a2d97);
    c = mix(c ^ word, 0x2c1b3c6d, 0x297a2d39);
  }
  into[at] = a;
  into[at + 1] = b;
  into[at + 2] = c;
  return (allBits & 0x80808080) === 0;
}

/**
 * Writes the three words of an id's fingerprint, from `at` on. `whole` is the row's `wholeId`, and no two whole numbers
 * share a fingerprint. Each `copy` of an id, such as its second row, has a fingerprint of its own.
 */
export function fingerprint(
  ids: IdTexts,
  row: number,
  whole: number,
  copy: number,
  into: Int32Array,
  at: number,
): void {
  if (whole !== NOT_WHOLE) {
    const high = Math.floor(whole / 2 ** 32);
    const low = mix(whole | 0, 0x7feb352d, 0x846ca68b | 0);
    into[at] = mix((low + Math.imul(high, 0x9e3779b1 | 0) + copy) | 0, 0x21f0aaad, 0x735a2d97);
    into[at + 1] = mix(into[at] ^ high, 0x2c1b3c6d, 0x297a2d39);
    into[at + 2] = ~copy;
    return;
  }
  const isAscii = hashBytes(ids.bytes, ids.offsets[row], ids.offsets[row + 1], copy, into, at);
  if (isAscii) return;
  // A letter such as é can be stored as one character or as two, and both must give one fingerprint.
  const text = ids.text(row);
  const composed = text.normalize();
  if (composed === text) return;
  const bytes = new TextEncoder().encode(composed);
  hashBytes(bytes, 0, bytes.length, copy, into, at);
}
