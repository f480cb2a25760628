/** Plain numbers, straight from bytes. */
import { E_MINUS_ZEROS, LINE_FEED, MINUS, PLUS, RETURN, SPACE, ZERO, ZEROS } from '../ascii.js';
import { makeReady, putNearest } from './nearest-double.js';

function isDigit(byte: number): boolean {
  return (byte - ZERO) >>> 0 <= 9;
}

/** Reads any plain number into `block[at]`, and returns where it ends; −1 if there is none, or it is too long. */
function scanNumber(bytes: Uint8Array, start: number, mark: number, block: Float64Array, at: number): number {
  let i = bytes[start] === MINUS || bytes[start] === PLUS ? start + 1 : start;
  if (!isDigit(bytes[i]) || (bytes[i] === ZERO && isDigit(bytes[i + 1]))) return -1;
  let high = 0;
  let low = 0;
  let lowDigits = 0;
  let scale = 1;
  let markAt = -1;
  for (; ; i++) {
    const digit = bytes[i] - ZERO;
    if (digit >>> 0 > 9) {
      if (bytes[i] !== mark || markAt >= 0) break;
      markAt = i;
    } else if (high < 1e8) high = high * 10 + digit;
    else {
      low = low * 10 + digit;
      scale *= 10;
      lowDigits++;
    }
  }
  let power = lowDigits + (markAt < 0 ? 0 : markAt + 1 - i);
  if (lowDigits > 15 || markAt === i - 1) return -1;
  if ((bytes[i] | 32) === 101) {
    const sign = bytes[++i] === MINUS ? -1 : 1;
    if (bytes[i] === MINUS || bytes[i] === PLUS) i++;
    const first = i;
    let exponent = 0;
    for (; isDigit(bytes[i]) && i < first + 3; i++) exponent = exponent * 10 + bytes[i] - ZERO;
    if (i === first) return -1;
    power += sign * exponent;
  }
  if (!makeReady(power) || !putNearest(high, low / scale, power, block, at) || block[at] >= 2 ** 53) return -1;
  if (bytes[start] === MINUS) block[at] = -block[at];
  return i;
}

/** Of four bytes less their zeros: 0 if all are digits, and else with its lowest bit in the first that is none. */
function nonDigits(word: number): number {
  return (word | (word + 0x06060606)) & 0xf0f0f0f0;
}

function fourDigits(word: number): number {
  return Math.imul((Math.imul(word, 2561) >> 8) & 0x00ff00ff, 6553601) >> 16;
}

// The power of a digit and eight decimals. `scanNumber` makes the others ready, as it meets them.
makeReady(-8);

/** The cell at which the scan stands: its place in the block and in the bytes, and the cells left in its row. */
export const cursor = { index: 0, at: 0, left: 0 };

/**
 * Reads the commonest cells, one digit and any decimals, each with a separator after it, or a line end after every
 * `width`. It moves the cursor, at most to the index `end`.
 *
 * V8 drops its optimized code when it first meets a call or arithmetic in a rare branch, so there is none here.
 */
function scanRun(
  bytes: Uint8Array,
  view: DataView,
  separator: number,
  mark: number,
  block: Float64Array,
  end: number,
  width: number,
): void {
  let { at: begin, index: at, left } = cursor;
  for (; at < end; at++) {
    while (bytes[begin] === SPACE) begin++;
    let high = bytes[begin] - ZERO;
    if (high >>> 0 > 9) break;
    let i = begin + 1;
    if (bytes[i] === mark) {
      let word = view.getInt32(++i, true) ^ ZEROS;
      let fraction = 0;
      let unit = 1e-4;
      for (; nonDigits(word) === 0; word = view.getInt32(i, true) ^ ZEROS) {
        if (i - begin < 10) high = (Math.imul(high, 1e4) + fourDigits(word)) | 0;
        else {
          fraction += fourDigits(word) * unit;
          unit *= 1e-4;
        }
        i = (i + 4) | 0;
      }
      const length = (i - begin) | 0;
      // The last are filled up with zeros: a branch on their number would often be mispredicted.
      const bits = (31 - Math.clz32(nonDigits(word) & -nonDigits(word))) & 24;
      const rest = fourDigits(word & ((1 << bits) - 1));
      i = (i + (bits >> 3)) | 0;
      if (i - begin === 2 || length > 22) break;
      if (length < 10) block[at] = ((Math.imul(high, 1e4) + rest) | 0) / (length < 6 ? 1e4 : 1e8);
      else {
        word = view.getInt32(i, true) ^ E_MINUS_ZEROS;
        const power = -8 - fourDigits(word);
        const after = i + 4;
        const hasExponent = (nonDigits(word) | (word & 0xffff)) === 0;
        if (hasExponent) i = after;
        if (!putNearest(high, fraction + rest * unit, hasExponent ? power : -8, block, at)) break;
      }
    } else block[at] = high;
    if (left === 1 && bytes[i] === RETURN) i++;
    if (bytes[i] !== (left === 1 ? LINE_FEED : separator)) break;
    left = left === 1 ? width : left - 1;
    begin = i + 1;
  }
  cursor.at = begin;
  cursor.index = at;
  cursor.left = left;
}

/** Short runs let V8 see the end of `scanRun` before it optimizes it. */
const RUN = 128;

/**
 * Reads cells into `block`, from `first` to `last`, with a line end after every `width`. Returns where they end; −1 if
 * one is not plain, and the cursor is then at that one.
 */
export function scanNumbers(
  bytes: Uint8Array,
  view: DataView,
  start: number,
  separator: number,
  mark: number,
  block: Float64Array,
  first: number,
  last: number,
  width: number,
): number {
  cursor.at = start;
  cursor.index = first;
  cursor.left = width;
  while (cursor.index <= last) {
    const end = Math.min(cursor.index + RUN, last + 1);
    scanRun(bytes, view, separator, mark, block, end, width);
    if (cursor.index === end) continue;
    let i = scanNumber(bytes, cursor.at, mark, block, cursor.index);
    if (i < 0) return -1;
    const endsRow = cursor.left === 1;
    if (endsRow && bytes[i] === RETURN && bytes[i + 1] === LINE_FEED) i++;
    if (cursor.index === last) return bytes[i] === separator || bytes[i] <= RETURN ? i : -1;
    if (bytes[i] !== (endsRow ? LINE_FEED : separator)) return -1;
    cursor.at = i + 1;
    cursor.index++;
    cursor.left = endsRow ? width : cursor.left - 1;
  }
  return cursor.at - 1;
}
