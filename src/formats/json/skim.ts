/**
 * Reads only the wanted parts of a record, from its bytes, and checks the syntax of the rest without building it.
 * It decides nothing: at anything unusual it gives up, and the general parser reads the record or words the error.
 */
import { BACKSLASH, CLOSE_ARRAY, CLOSE_OBJECT, COLON, COMMA, OPEN_ARRAY, OPEN_OBJECT, QUOTE } from '../ascii.js';
import { decodeText } from '../encoding.js';
import { LIMITS } from '../limits.js';
import { type Json, parseJson } from './json.js';
import type { Shape } from './shape.js';

/** From an opening bracket to its closing one. */
const TO_CLOSE = 2;
const FAILED = -1;
/** Bytes. The general reader checks the limits before it builds more. */
const LARGE = 2 ** 20;

const closers = new Uint8Array(LIMITS.jsonDepth.most);

const isDigit = (byte: number) => byte >= 48 && byte <= 57;
const isHex = (byte: number) => isDigit(byte) || ((byte | 32) >= 97 && (byte | 32) <= 102);

/** The array or object at `start`, with only what `shape` wants; with no shape it is only checked. */
export type Skim = (start: number, shape?: Shape) => { value: Json; end: number; lines: number } | undefined;

/**
 * The functions take a position and give the one after what they read, or FAILED. The bytes end with a 0. They are
 * closures because the compiler then knows the buffer, and drops most of its checks.
 */
export function skimmerOf(bytes: Buffer): Skim {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const last = bytes.length - 4;
  let lines = 0;
  /** Where the last backslash was. */
  let backslash = 0;
  let built: Json = null;

  const blanks = (at: number) => (bytes[at] > 32 ? at : pastBlanks(at));

  const pastBlanks = (from: number): number => {
    for (let at = from; ; at++) {
      const byte = bytes[at];
      if (byte > 32) return at;
      if (byte === 10) lines++;
      else if (byte !== 32 && byte !== 13 && byte !== 9) return at;
    }
  };

  const escaped = (at: number): number => {
    const byte = bytes[at];
    backslash = at;
    if (byte === 117)
      return isHex(bytes[at + 1]) && isHex(bytes[at + 2]) && isHex(bytes[at + 3]) && isHex(bytes[at + 4])
        ? at + 5
        : FAILED;
    const known = byte === 110 || byte === QUOTE || byte === BACKSLASH || byte === 116 || byte === 114;
    return known || byte === 47 || byte === 98 || byte === 102 ? at + 1 : FAILED;
  };

  const string = (quote: number): number => {
    for (let at = quote + 1; ; ) {
      // Four bytes at a time, to the first that is a quote, a backslash or a control character.
      // With its second bit turned, a quote is the byte just above the control characters.
      for (; at <= last; at += 4) {
        const word = words.getInt32(at, true);
        const low = ((word ^ 0x02020202) - 0x21212121) | ((word ^ 0x5c5c5c5c) - 0x01010101);
        const marks = low & ~word & 0x80808080;
        if (marks === 0) continue;
        at += (31 - Math.clz32(marks & -marks)) >> 3;
        break;
      }
      const byte = bytes[at++];
      if (byte === QUOTE) return at;
      if (byte === BACKSLASH) at = escaped(at);
      if (byte < 32 || at < 0) return FAILED;
    }
  };

  const digits = (from: number): number => {
    let at = from;
    while (isDigit(bytes[at])) at++;
    return at > from ? at : FAILED;
  };

  const spelt = (at: number, word: string): number => {
    for (let i = 0; i < word.length; i++) if (bytes[at + i] !== word.charCodeAt(i)) return FAILED;
    return at + word.length;
  };

  const scalar = (from: number): number => {
    const byte = bytes[from];
    if (byte === QUOTE) return string(from);
    if (byte > 73) return spelt(from, byte === 116 ? 'true' : byte === 102 ? 'false' : byte === 110 ? 'null' : 'NaN');
    let at = byte === 45 ? from + 1 : from;
    if (bytes[at] === 73) return spelt(at, 'Infinity');
    at = digits(at);
    if (at > 0 && bytes[at] === 46) at = digits(at + 1);
    if (at > 0 && (bytes[at] | 32) === 101) at = digits(bytes[at + 1] === 43 || bytes[at + 1] === 45 ? at + 2 : at + 1);
    return at;
  };

  /** From the end of a key to its value. */
  const colon = (from: number): number => {
    const at = from < 0 ? 0 : blanks(from);
    return from >= 0 && bytes[at] === COLON ? blanks(at + 1) : FAILED;
  };

  /** Passes over a value that lies `base` deep. */
  const pass = (from: number, base: number): number => {
    for (let at = from, depth = base; at >= 0; ) {
      const byte = bytes[at];
      let opened = byte === OPEN_OBJECT || byte === OPEN_ARRAY;
      if (opened) {
        if (depth === closers.length) return FAILED;
        closers[depth++] = byte + TO_CLOSE;
        at++;
      } else at = scalar(at);
      for (; ; at++, depth--, opened = false) {
        if (at < 0 || depth === base) return at;
        at = blanks(at);
        if (bytes[at] !== closers[depth - 1]) break;
      }
      if (!opened) {
        if (bytes[at] !== COMMA) return FAILED;
        at = blanks(at + 1);
      }
      if (closers[depth - 1] === CLOSE_OBJECT) at = bytes[at] === QUOTE ? colon(string(at)) : FAILED;
    }
    return FAILED;
  };

  const isPlain = (start: number, end: number): boolean => {
    for (let at = start; at < end; at++) if (bytes[at] === BACKSLASH || bytes[at] > 127) return false;
    return true;
  };

  /** The value of bytes that `pass` has accepted. It throws at a repeated name. */
  const decoded = (start: number, end: number): Json => {
    const byte = bytes[start];
    if (byte === 116 || byte === 102) return byte === 116;
    if (byte === QUOTE && isPlain(start, end)) return bytes.toString('latin1', start + 1, end - 1);
    if (isDigit(byte)) {
      let value = 0;
      let at = start;
      for (; isDigit(bytes[at]); at++) value = 10 * value + bytes[at] - 48;
      if (value < 1e15) return at === end ? value : Number(bytes.toString('latin1', start, end));
    }
    return parseJson(decodeText(bytes, start, end), '', 0);
  };

  /** Which field a quoted key is, or −1. Records mostly keep their order, so the search starts at `next`. */
  const fieldAt = ({ fields, isAscii }: Shape, start: number, end: number, next: number): number => {
    if (backslash > start || !(isAscii || isPlain(start, end)))
      return fields.map(({ key }) => key).indexOf(decoded(start, end) as string);
    const length = end - start - 2;
    for (let tried = 0, i = next; tried < fields.length; tried++, i++) {
      if (i === fields.length) i = 0;
      const key = fields[i].bytes;
      if (key.length !== length) continue;
      let same = 0;
      while (same < length && key[same] === bytes[start + 1 + same]) same++;
      if (same === length) return i;
    }
    return -1;
  };

  const buildObject = (from: number, shape: Shape, depth: number): number => {
    const { fields, spare: entries = new Map() } = shape;
    const visit = ++shape.visits;
    let count = 0;
    let at = blanks(from + 1);
    for (let next = 0, more = bytes[at] !== CLOSE_OBJECT; more; ) {
      const start = at;
      const end = bytes[at] === QUOTE ? string(at) : FAILED;
      at = colon(end);
      if (at < 0) return FAILED;
      const index = fieldAt(shape, start, end, next);
      if (index < 0) at = shape.closed ? FAILED : bytes[at] === QUOTE ? string(at) : pass(at, depth);
      else {
        const field = fields[index];
        if (field.visit === visit) return FAILED;
        field.visit = visit;
        at = build(at, field.shape, depth);
        entries.set(field.key, built);
        count++;
        next = index + 1;
      }
      if (at < 0) return FAILED;
      at = blanks(at);
      more = bytes[at] === COMMA;
      if (more) at = blanks(at + 1);
    }
    if (count < entries.size) for (const field of fields) if (field.visit !== visit) entries.delete(field.key);
    built = entries;
    return bytes[at] === CLOSE_OBJECT ? at + 1 : FAILED;
  };

  const buildList = (from: number, { entry }: Shape, depth: number): number => {
    const items: Json[] = [];
    let at = blanks(from + 1);
    for (let more = bytes[at] !== CLOSE_ARRAY; more; ) {
      at = build(at, entry, depth);
      if (at < 0 || at - from > LARGE) return FAILED;
      items.push(built);
      at = blanks(at);
      more = bytes[at] === COMMA;
      if (more) at = blanks(at + 1);
    }
    built = items;
    return bytes[at] === CLOSE_ARRAY ? at + 1 : FAILED;
  };

  /** Leaves the wanted parts of a value in `built`. */
  const build = (from: number, shape: Shape, depth: number): number => {
    const open = bytes[from];
    const isScalar = open !== OPEN_OBJECT && open !== OPEN_ARRAY;
    if (!isScalar && !shape.whole) {
      if (depth === closers.length) return FAILED;
      return open === OPEN_OBJECT ? buildObject(from, shape, depth + 1) : buildList(from, shape, depth + 1);
    }
    const end = isScalar ? scalar(from) : pass(from, depth);
    if (end < 0 || end - from > LARGE) return FAILED;
    built = decoded(from, end);
    return end;
  };

  return (start, shape) => {
    if (bytes[start] !== OPEN_OBJECT && bytes[start] !== OPEN_ARRAY) return undefined;
    lines = backslash = 0;
    try {
      const end = shape ? build(start, shape, 0) : pass(start, 0);
      return end < 0 ? undefined : { value: built, end, lines };
    } catch {
      return undefined;
    }
  };
}
