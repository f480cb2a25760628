/**
 * Builds only the wanted parts of a record, straight from its bytes, and checks the syntax of the rest.
 * It decides nothing: at anything unusual it gives up, and the general parser reads the record or words the error.
 */
import {
  BACKSLASH,
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  LINE_FEED,
  MINUS,
  OPEN_ARRAY,
  OPEN_OBJECT,
  PLUS,
  QUOTE,
  RETURN,
  SMALL_E,
  SPACE,
  ZERO,
} from '../ascii.js';
import type { Json } from '../cells.js';
import { decodeText } from '../encoding.js';
import { LIMITS } from '../limits.js';
import { parseJson } from './json.js';
import {
  CAPITAL_I,
  LAST_ASCII,
  LOWER_CASE_BIT,
  NINE,
  OPEN_TO_CLOSE,
  POINT,
  SLASH,
  SMALL_A,
  SMALL_B,
  SMALL_F,
  SMALL_N,
  SMALL_R,
  SMALL_T,
  SMALL_U,
  TAB,
} from './letters.js';
import type { WantedParts } from './wanted-parts.js';

/** The position just after something that was read, or undefined where skimming gives up. */
type End = number | undefined;

/** A larger value is left to the general reader, which checks the limits before it builds anything. */
const MOST_BYTES_TO_BUILD = 2 ** 20;

/** The closing bracket of each array or object that `skipValue` is inside. */
const closers = new Uint8Array(LIMITS.jsonDepth.most);

const isDigit = (byte: number) => byte >= ZERO && byte <= NINE;

function isHexDigit(byte: number): boolean {
  const small = byte | LOWER_CASE_BIT;
  return isDigit(byte) || (small >= SMALL_A && small <= SMALL_F);
}

function isShortEscape(byte: number): boolean {
  const isCommon = byte === SMALL_N || byte === QUOTE || byte === BACKSLASH || byte === SMALL_T || byte === SMALL_R;
  return isCommon || byte === SLASH || byte === SMALL_B || byte === SMALL_F;
}

/** Reads the array or object at `start`. Where no parts are wanted, it is only checked. */
export type Skim = (start: number, wanted?: WantedParts) => { value: Json; end: number; lines: number } | undefined;

/**
 * The bytes must end with a 0, which stops every loop. The functions are closures over the buffer because the compiler
 * can then drop most of its checks of bounds.
 */
export function skimmerOf(bytes: Buffer): Skim {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const lastWordStart = bytes.length - 4;
  let lines = 0;
  let lastEscape = 0;
  /** The value that `buildValue` made last. */
  let built: Json = null;

  const skipBlanks = (at: number) => (bytes[at] > SPACE ? at : skipSomeBlanks(at));

  const skipSomeBlanks = (from: number): number => {
    for (let at = from; ; at++) {
      const byte = bytes[at];
      if (byte > SPACE) return at;
      if (byte === LINE_FEED) lines++;
      else if (byte !== SPACE && byte !== RETURN && byte !== TAB) return at;
    }
  };

  /** `at` is just after the backslash. */
  const skipEscape = (at: number): End => {
    lastEscape = at;
    if (bytes[at] !== SMALL_U) return isShortEscape(bytes[at]) ? at + 1 : undefined;
    for (let i = 1; i <= 4; i++) if (!isHexDigit(bytes[at + i])) return undefined;
    return at + 5;
  };

  const skipString = (openingQuote: number): End => {
    let at = openingQuote + 1;
    while (true) {
      // This looks at four bytes at a time for a quote, a backslash or a control character. Subtracting sets the top
      // bit of a byte that was too small. With its second bit flipped, a quote is just above the control characters.
      for (; at <= lastWordStart; at += 4) {
        const word = view.getInt32(at, true);
        const quotesAndControls = (word ^ 0x02020202) - 0x21212121;
        const backslashes = (word ^ 0x5c5c5c5c) - 0x01010101;
        const found = (quotesAndControls | backslashes) & ~word & 0x80808080;
        if (found === 0) continue;
        const lowestBit = 31 - Math.clz32(found & -found);
        at += lowestBit >> 3;
        break;
      }
      const byte = bytes[at++];
      if (byte === QUOTE) return at;
      if (byte < SPACE) return undefined;
      if (byte === BACKSLASH) {
        const end = skipEscape(at);
        if (end === undefined) return undefined;
        at = end;
      }
    }
  };

  const skipDigits = (from: number): End => {
    let at = from;
    while (isDigit(bytes[at])) at++;
    return at > from ? at : undefined;
  };

  const skipWord = (at: number, word: string): End => {
    for (let i = 0; i < word.length; i++) if (bytes[at + i] !== word.charCodeAt(i)) return undefined;
    return at + word.length;
  };

  const skipNumber = (from: number): End => {
    const afterSign = bytes[from] === MINUS ? from + 1 : from;
    if (bytes[afterSign] === CAPITAL_I) return skipWord(afterSign, 'Infinity');
    let at = skipDigits(afterSign);
    if (at !== undefined && bytes[at] === POINT) at = skipDigits(at + 1);
    if (at === undefined || (bytes[at] | LOWER_CASE_BIT) !== SMALL_E) return at;
    const hasSign = bytes[at + 1] === PLUS || bytes[at + 1] === MINUS;
    return skipDigits(hasSign ? at + 2 : at + 1);
  };

  const skipScalar = (from: number): End => {
    const byte = bytes[from];
    if (byte === QUOTE) return skipString(from);
    if (byte <= CAPITAL_I) return skipNumber(from);
    if (byte === SMALL_T) return skipWord(from, 'true');
    if (byte === SMALL_F) return skipWord(from, 'false');
    return skipWord(from, byte === SMALL_N ? 'null' : 'NaN');
  };

  /** From the end of a key to the start of its value. */
  const skipColon = (keyEnd: number): End => {
    const at = skipBlanks(keyEnd);
    return bytes[at] === COLON ? skipBlanks(at + 1) : undefined;
  };

  /** Passes over a value of any kind that lies `baseDepth` deep. It keeps its own stack, which is faster than recursion. */
  const skipValue = (from: number, baseDepth: number): End => {
    let at = from;
    let depth = baseDepth;
    while (true) {
      const byte = bytes[at];
      let justOpened = byte === OPEN_OBJECT || byte === OPEN_ARRAY;
      if (justOpened) {
        if (depth === closers.length) return undefined;
        closers[depth++] = byte + OPEN_TO_CLOSE;
        at++;
      } else {
        const end = skipScalar(at);
        if (end === undefined) return undefined;
        at = end;
      }
      // Leave every array and object that ends here.
      while (true) {
        if (depth === baseDepth) return at;
        at = skipBlanks(at);
        if (bytes[at] !== closers[depth - 1]) break;
        at++;
        depth--;
        justOpened = false;
      }
      if (!justOpened) {
        if (bytes[at] !== COMMA) return undefined;
        at = skipBlanks(at + 1);
      }
      if (closers[depth - 1] === CLOSE_OBJECT) {
        const keyEnd = bytes[at] === QUOTE ? skipString(at) : undefined;
        const valueStart = keyEnd === undefined ? undefined : skipColon(keyEnd);
        if (valueStart === undefined) return undefined;
        at = valueStart;
      }
    }
  };

  const isUnescapedAscii = (start: number, end: number): boolean => {
    for (let at = start; at < end; at++) if (bytes[at] === BACKSLASH || bytes[at] > LAST_ASCII) return false;
    return true;
  };

  /** The value of bytes whose syntax has been checked. It throws if an object among them repeats a name. */
  const decode = (start: number, end: number): Json => {
    const byte = bytes[start];
    if (byte === SMALL_T || byte === SMALL_F) return byte === SMALL_T;
    if (byte === QUOTE && isUnescapedAscii(start, end)) return bytes.toString('latin1', start + 1, end - 1);
    if (isDigit(byte)) {
      let whole = 0;
      let at = start;
      for (; isDigit(bytes[at]); at++) whole = 10 * whole + bytes[at] - ZERO;
      // The general parser keeps a larger whole number as text, with all its digits.
      if (whole < 1e15) return at === end ? whole : Number(bytes.toString('latin1', start, end));
    }
    return parseJson(decodeText(bytes, start, end), '', 0);
  };

  /** The index of the field with this quoted key. Records mostly keep their order, so the search starts at `expected`. */
  const findField = (wanted: WantedParts, start: number, end: number, expected: number): number | undefined => {
    const { fields, hasAsciiKeys } = wanted;
    if (lastEscape > start || !(hasAsciiKeys || isUnescapedAscii(start, end))) return findByText(wanted, start, end);
    const length = end - start - 2;
    for (let tried = 0, i = expected; tried < fields.length; tried++, i++) {
      if (i === fields.length) i = 0;
      const { keyBytes } = fields[i];
      if (keyBytes.length !== length) continue;
      let same = 0;
      while (same < length && keyBytes[same] === bytes[start + 1 + same]) same++;
      if (same === length) return i;
    }
    return undefined;
  };

  const findByText = ({ fields }: WantedParts, start: number, end: number): number | undefined => {
    const key = decode(start, end);
    for (let i = 0; i < fields.length; i++) if (fields[i].key === key) return i;
    return undefined;
  };

  const buildObject = (from: number, wanted: WantedParts, depth: number): End => {
    const { fields, reusedObject: entries = new Map() } = wanted;
    const objectNumber = ++wanted.objectsSeen;
    let fieldsFound = 0;
    let expected = 0;
    let at = skipBlanks(from + 1);
    let hasMore = bytes[at] !== CLOSE_OBJECT;
    while (hasMore) {
      const keyEnd = bytes[at] === QUOTE ? skipString(at) : undefined;
      if (keyEnd === undefined) return undefined;
      const valueStart = skipColon(keyEnd);
      if (valueStart === undefined) return undefined;
      const index = findField(wanted, at, keyEnd, expected);
      let valueEnd: End;
      if (index === undefined) {
        if (wanted.refusesOtherKeys) return undefined;
        valueEnd = bytes[valueStart] === QUOTE ? skipString(valueStart) : skipValue(valueStart, depth);
      } else {
        const field = fields[index];
        if (field.lastSeenIn === objectNumber) return undefined;
        field.lastSeenIn = objectNumber;
        valueEnd = buildValue(valueStart, field.parts, depth);
        entries.set(field.key, built);
        fieldsFound++;
        expected = index + 1;
      }
      if (valueEnd === undefined) return undefined;
      at = skipBlanks(valueEnd);
      hasMore = bytes[at] === COMMA;
      if (hasMore) at = skipBlanks(at + 1);
    }
    // A reused object may still have fields from an earlier record.
    if (fieldsFound < entries.size)
      for (const field of fields) if (field.lastSeenIn !== objectNumber) entries.delete(field.key);
    built = entries;
    return bytes[at] === CLOSE_OBJECT ? at + 1 : undefined;
  };

  const buildList = (from: number, { itemParts }: WantedParts, depth: number): End => {
    const items: Json[] = [];
    let at = skipBlanks(from + 1);
    let hasMore = bytes[at] !== CLOSE_ARRAY;
    while (hasMore) {
      const end = buildValue(at, itemParts, depth);
      if (end === undefined || end - from > MOST_BYTES_TO_BUILD) return undefined;
      items.push(built);
      at = skipBlanks(end);
      hasMore = bytes[at] === COMMA;
      if (hasMore) at = skipBlanks(at + 1);
    }
    built = items;
    return bytes[at] === CLOSE_ARRAY ? at + 1 : undefined;
  };

  /** Leaves the wanted parts of a value in `built`. */
  const buildValue = (from: number, wanted: WantedParts, depth: number): End => {
    const first = bytes[from];
    const isScalar = first !== OPEN_OBJECT && first !== OPEN_ARRAY;
    if (!isScalar && !wanted.isWhole) {
      if (depth === closers.length) return undefined;
      return first === OPEN_OBJECT ? buildObject(from, wanted, depth + 1) : buildList(from, wanted, depth + 1);
    }
    const end = isScalar ? skipScalar(from) : skipValue(from, depth);
    if (end === undefined || end - from > MOST_BYTES_TO_BUILD) return undefined;
    built = decode(from, end);
    return end;
  };

  return (start, wanted) => {
    if (bytes[start] !== OPEN_OBJECT && bytes[start] !== OPEN_ARRAY) return undefined;
    lines = 0;
    lastEscape = 0;
    try {
      const end = wanted ? buildValue(start, wanted, 0) : skipValue(start, 0);
      return end === undefined ? undefined : { value: built, end, lines };
    } catch {
      // A repeated name is for the general reader to report.
      return undefined;
    }
  };
}
