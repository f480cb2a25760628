/** Ids as numbers: whole numbers by their value, and any id by 96 bits. */
import type { Keys } from '../../formats/batch.js';

/** The value of an id that is a whole number as `7`, `7.0` or R's `1e+05` write it, and else −1. */
export function wholeId({ bytes, offsets }: Keys, row: number): number {
  const start = offsets[row];
  const end = offsets[row + 1];
  let value = 0;
  let i = start;
  for (; i < end && (bytes[i] - 48) >>> 0 <= 9; i++) value = 10 * value + bytes[i] - 48;
  if (i === start || i > start + 15 || (bytes[start] === 48 && i > start + 1)) return -1;
  if (i < end && bytes[i] === 46) for (i++; i < end && bytes[i] === 48; ) i++;
  if (i === end) return value;
  const isPower = end === start + 5 && /^\de\+0\d$/.test(bytes.toString('latin1', start, end));
  return isPower ? value * 10 ** (bytes[end - 1] - 48) : -1;
}

/** A bijection of 32 bits in which each bit moves all the others. Each lane of a fingerprint has its own factors. */
export function mix(word: number, first: number, second: number): number {
  const once = Math.imul(word ^ (word >>> 16), first);
  const twice = Math.imul(once ^ (once >>> 15), second);
  return twice ^ (twice >>> 15);
}

let viewed: Buffer | undefined;
let view: DataView;

/** Whether the text is plain ASCII. Other text can be stored in two ways. */
function printText(bytes: Buffer, start: number, end: number, copy: number, prints: Int32Array, at: number): boolean {
  if (bytes !== viewed) view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  viewed = bytes;
  let a = mix((end - start) ^ (copy << 8), 0x7feb352d, 0x846ca68b | 0);
  let b = mix(~(end - start), 0x21f0aaad, 0x735a2d97) ^ copy;
  let c = (Math.imul(end - start, 0x6a09e667) + Math.imul(copy, 0x3c6ef373)) | 0;
  let all = 0;
  for (let i = start; i < end; i += 4) {
    let word = 0;
    if (i + 4 <= end) word = view.getInt32(i, true);
    else for (let last = end - 1; last >= i; last--) word = (word << 8) | bytes[last];
    all |= word;
    a = mix(a ^ word, 0x7feb352d, 0x846ca68b | 0);
    b = mix((b + word) | 0, 0x21f0aaad, 0x735a2d97);
    c = mix(c ^ word, 0x2c1b3c6d, 0x297a2d39);
  }
  prints[at] = a;
  prints[at + 1] = b;
  prints[at + 2] = c;
  return (all & 0x80808080) === 0;
}

/** Writes three words from `at`. `whole` is the row's `wholeId`; no two whole numbers share a fingerprint. */
export function fingerprint(
  keys: Keys,
  row: number,
  whole: number,
  copy: number,
  prints: Int32Array,
  at: number,
): void {
  if (whole >= 0) {
    const high = Math.floor(whole / 2 ** 32);
    const low = mix(whole | 0, 0x7feb352d, 0x846ca68b | 0);
    prints[at] = mix((low + Math.imul(high, 0x9e3779b1 | 0) + copy) | 0, 0x21f0aaad, 0x735a2d97);
    prints[at + 1] = mix(prints[at] ^ high, 0x2c1b3c6d, 0x297a2d39);
    prints[at + 2] = ~copy;
  } else if (!printText(keys.bytes, keys.offsets[row], keys.offsets[row + 1], copy, prints, at)) {
    const text = keys.text(row);
    const composed = text.normalize();
    if (composed !== text) printText(Buffer.from(composed), 0, Buffer.byteLength(composed), copy, prints, at);
  }
}
