/**
 * Plain numbers, straight from bytes. A number is gathered as its first nine digits (`high`) and the rest (`low`), and
 * `putNearest` rounds these to a double.
 */
import { LINE_FEED, MINUS, PLUS, RETURN, SMALL_E, SPACE, ZERO } from '../ascii.js';
import { makeReady, putNearest } from './nearest-double.js';
import { DECLINED } from './sentinels.js';

function isDigit(byte: number): boolean {
  return (byte - ZERO) >>> 0 <= 9;
}

/** Reads any plain number into `block[at]`, and returns where it ends. It declines `007` and very long numbers. */
function scanNumber(bytes: Uint8Array, start: number, mark: number, block: Float64Array, at: number): number {
  let i = bytes[start] === MINUS || bytes[start] === PLUS ? start + 1 : start;
  if (!isDigit(bytes[i]) || (bytes[i] === ZERO && isDigit(bytes[i + 1]))) return DECLINED;
  let high = 0;
  let low = 0;
  let lowDigits = 0;
  let scale = 1;
  let hasMark = false;
  let firstDecimal = 0;
  for (; ; i++) {
    const digit = bytes[i] - ZERO;
    if (digit >>> 0 > 9) {
      if (bytes[i] !== mark || hasMark) break;
      hasMark = true;
      firstDecimal = i + 1;
    } else if (high < 1e8) high = high * 10 + digit;
    else {
      low = low * 10 + digit;
      scale *= 10;
      lowDigits++;
    }
  }
  const decimals = hasMark ? i - firstDecimal : 0;
  let power = lowDigits - decimals;
  if (lowDigits > 15 || (hasMark && decimals === 0)) return DECLINED;
  // Setting this bit makes a capital letter small.
  if ((bytes[i] | 32) === SMALL_E) {
    i++;
    const sign = bytes[i] === MINUS ? -1 : 1;
    if (bytes[i] === MINUS || bytes[i] === PLUS) i++;
    const first = i;
    let exponent = 0;
    for (; isDigit(bytes[i]) && i < first + 3; i++) exponent = exponent * 10 + bytes[i] - ZERO;
    if (i === first) return DECLINED;
    power += sign * exponent;
  }
  if (!makeReady(power) || !putNearest(high, low / scale, power, block, at) || block[at] >= 2 ** 53) return DECLINED;
  if (bytes[start] === MINUS) block[at] = -block[at];
  return i;
}

/** Four bytes as one word, in which each digit has become its value from 0 to 9. */
function wordAt(view: DataView, at: number): number {
  return view.getInt32(at, true) ^ 0x30303030;
}

/** It is 0 if all four bytes of a word are digits. Otherwise its lowest set bit lies in the first byte that is none. */
function nonDigits(word: number): number {
  return (word | (word + 0x06060606)) & 0xf0f0f0f0;
}

/** The number that a word of four digits spells. One product joins the digits in pairs, and one joins the pairs. */
function fourDigits(word: number): number {
  return Math.imul((Math.imul(word, 2561) >> 8) & 0x00ff00ff, 6553601) >> 16;
}

// `scanRun` mostly needs the power for one digit and eight decimals. `scanNumber` makes others ready as it meets them.
makeReady(-8);

/** The cell at which the scan stands. It is one shared object, so that the loops allocate nothing. */
export const cursor = {
  /** Its index in the block. */
  index: 0,
  /** Its position in the bytes. */
  at: 0,
  /** The number of cells from it to the end of its row. */
  leftInRow: 0,
};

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
  let { at: begin, index, leftInRow: left } = cursor;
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
      if (words > 2 && bytes[i] === SMALL_E) {
        // This turns the bytes `e-00` into 0, and so leaves the two digits of any such exponent.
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
  cursor.leftInRow = left;
}

/** Short runs let V8 see the end of `scanRun` before it optimizes it. */
const RUN_LENGTH = 128;

/**
 * Reads cells into `block`, from `first` to `last`, with a line end after every `width`. It returns where they end.
 * If one is not plain it declines, and the cursor is then at that cell.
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
  cursor.leftInRow = width;
  while (cursor.index <= last) {
    const end = Math.min(cursor.index + RUN_LENGTH, last + 1);
    scanRun(bytes, view, separator, mark, block, end, width);
    if (cursor.index === end) continue;
    let i = scanNumber(bytes, cursor.at, mark, block, cursor.index);
    if (i === DECLINED) return DECLINED;
    const endsRow = cursor.leftInRow === 1;
    if (endsRow && bytes[i] === RETURN && bytes[i + 1] === LINE_FEED) i++;
    if (cursor.index === last) return bytes[i] === separator || bytes[i] <= RETURN ? i : DECLINED;
    if (bytes[i] !== (endsRow ? LINE_FEED : separator)) return DECLINED;
    cursor.at = i + 1;
    cursor.index++;
    cursor.leftInRow = endsRow ? width : cursor.leftInRow - 1;
  }
  return cursor.at - 1;
}
