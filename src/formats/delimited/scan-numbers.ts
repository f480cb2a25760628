/** Plain numbers, straight from bytes. */
import { LINE_FEED, MINUS, PLUS, RETURN, SPACE, ZERO } from '../ascii.js';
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

/** Four bytes, in which each digit stands as its value. */
function wordAt(view: DataView, at: number): number {
  return view.getInt32(at, true) ^ 0x30303030;
}

/** 0 if all four are digits, and else its lowest bit lies in the first that is none. */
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
 * Reads the commonest cells, one digit and up to 19 decimals, each with a separator after it, or a line end after every
 * `width`. It moves the cursor, at most to the index `end`. Other cells are left to `scanNumber`, and end the run before
 * any arithmetic: V8 drops its optimized code whenever a branch is first taken.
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
  let { at: begin, index, left } = cursor;
  for (; index < end; index++) {
    while (bytes[begin] === SPACE) begin++;
    let high = bytes[begin] - ZERO;
    if (high >>> 0 > 9) break;
    let i = begin + 1;
    // The decimals come in words of four: two for `high`, two for `low`, and a last one that is not full.
    let words = 0;
    let low = 0;
    let last = 0;
    let power = -8;
    if (bytes[i] === mark) {
      last = wordAt(view, i + 1);
      words = 1;
      // A loop would take a third longer.
      if (nonDigits(last) === 0) {
        high = (Math.imul(high, 1e4) + fourDigits(last)) | 0;
        last = wordAt(view, i + 5);
        words = 2;
      }
      if (nonDigits(last) === 0) {
        high = (Math.imul(high, 1e4) + fourDigits(last)) | 0;
        last = wordAt(view, i + 9);
        words = 3;
        if (nonDigits(last) === 0) {
          low = Math.imul(fourDigits(last), 1e4);
          last = wordAt(view, i + 13);
          words = 4;
        }
        if (nonDigits(last) === 0) {
          low = (low + fourDigits(last)) | 0;
          last = wordAt(view, i + 17);
          words = 5;
        }
      }
      // Zeros fill the last word up: a branch on the number of its digits would often be mispredicted.
      const bits = (31 - Math.clz32(nonDigits(last) & -nonDigits(last))) & 24;
      last = fourDigits(last & ((1 << bits) - 1));
      i = (i + 4 * words - 3 + (bits >> 3)) | 0;
      if (i === begin + 2) break;
      if (words > 2 && bytes[i] === 101) {
        // `e-00` turns into 0.
        const exponent = view.getInt32(i, true) ^ 0x30302d65;
        if ((nonDigits(exponent) | (exponent & 0xffff)) !== 0) break;
        power -= fourDigits(exponent);
        i += 4;
      }
    }
    if (left === 1 && bytes[i] === RETURN) i++;
    if (bytes[i] !== (left === 1 ? LINE_FEED : separator)) break;
    if (words === 0) block[index] = high;
    else if (words <= 2) block[index] = ((Math.imul(high, 1e4) + last) | 0) / (words === 1 ? 1e4 : 1e8);
    else {
      const fraction = low * 1e-8 + last * (words === 5 ? 1e-12 : words === 4 ? 1e-8 : 1e-4);
      if (!putNearest(high, fraction, power, block, index)) break;
    }
    left = left === 1 ? width : left - 1;
    begin = i + 1;
  }
  cursor.at = begin;
  cursor.index = index;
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
