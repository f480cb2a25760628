/**
 * The records of a delimited file: its lines, except that a quoted cell may span several. csv-parse, which the tests
 * compare it with, is slower, and cannot hand a window of bytes back and forth with the scanner.
 */
import { faultAt } from '../../problem/errors.js';
import { BACKSLASH, HASH, LINE_FEED, QUOTE, RETURN, SPACE } from '../ascii.js';
import { decodeText } from '../encoding.js';
import { checkLimit, LIMITS } from '../limits.js';
import { ByteReader } from '../reader.js';
import type { Source } from '../source.js';

/** A quote opens a cell only after one of these, so that `5" nails` is plain text. */
const BEFORE_CELL = [...',;\t |'].map((letter) => letter.charCodeAt(0));

/** How far a record reaches, and what was seen on the way. */
interface RecordExtent {
  /** The position of its line end, or the end of the window. */
  stop: number;
  /** The number of line ends inside its quoted cells. */
  innerLineEnds: number;
  isAscii: boolean;
  hasOpenQuote: boolean;
  /** A quote inside a cell follows a backslash. */
  hasEscapedQuote: boolean;
  /** A quote is out of place, or text follows a closing one. */
  hasStrayQuote: boolean;
}

function followsBackslash(bytes: Uint8Array, at: number): boolean {
  let backslashes = 0;
  while (bytes[at - backslashes - 1] === BACKSLASH) backslashes++;
  return backslashes % 2 === 1;
}

/** With `usesEscapes`, a backslash in a quoted cell protects the next letter. */
function measure({ bytes, end }: ByteReader, start: number, usesEscapes: boolean): RecordExtent {
  // A comment is free text, whose quotes need not pair up.
  const isComment = bytes[start] === HASH && bytes[start + 1] === SPACE;
  let innerLineEnds = 0;
  let allBits = 0;
  let hasOpenQuote = false;
  let hasEscapedQuote = false;
  let hasStrayQuote = false;
  // A quote opens at the start, and also just after a closing quote, since that pair is a doubled quote.
  let mayOpenAt = start;
  let i = start;
  for (; i < end; i++) {
    const byte = bytes[i];
    allBits |= byte;
    if (byte > QUOTE) continue;
    if (byte === QUOTE && !isComment) {
      if (!hasOpenQuote) {
        hasOpenQuote = i === mayOpenAt || BEFORE_CELL.includes(bytes[i - 1]);
        hasStrayQuote ||= !hasOpenQuote;
        continue;
      }
      const isEscaped = followsBackslash(bytes, i);
      hasEscapedQuote ||= isEscaped;
      if (usesEscapes && isEscaped) continue;
      hasOpenQuote = false;
      mayOpenAt = i + 1;
      hasStrayQuote ||= bytes[i + 1] > QUOTE && !BEFORE_CELL.includes(bytes[i + 1]);
    } else if (byte === LINE_FEED || byte === RETURN) {
      if (!hasOpenQuote) break;
      if (byte === RETURN || bytes[i - 1] !== RETURN) innerLineEnds++;
    }
  }
  return { stop: i, innerLineEnds, isAscii: allBits < 128, hasOpenQuote, hasEscapedQuote, hasStrayQuote };
}

/** The same record with its escaped quotes doubled. Outside quotes a backslash is itself. */
function withoutEscapes(record: string): string {
  let isQuoted = false;
  return record.replace(/\\["\\]|"/g, (found) => {
    if (found === '"') isQuoted = !isQuoted;
    else if (isQuoted) return found[1] === '"' ? '""' : '\\';
    return found;
  });
}

/** So many bytes are waited for to see whether a record can be read with escapes. */
const LOOK_AHEAD = 2 ** 16;

export class RecordReader {
  /** The line on which the last record began. */
  line = 0;
  /** The number of lines that were consumed. */
  lines = 0;
  /** The last record had no line end. */
  unended = false;
  /** Quotes are escaped as `\"`, as by Spark. The first record that can be read in no other way shows it. */
  usesEscapes = false;
  readonly reader: ByteReader;
  private readonly name: string;

  constructor(name: string, source: Source, windowSize?: number) {
    this.name = name;
    this.reader = new ByteReader(source, windowSize);
  }

  /** Whether the record may go on past the window. A line end can have two bytes. */
  private outrunsWindow({ stop }: RecordExtent): boolean {
    return stop + 1 >= this.reader.end && !this.reader.ended;
  }

  /** Whether the standard reading of a record fails, where the reading with escapes would end at `escaped.stop`. */
  private failsAsStandard(standard: RecordExtent, escaped: RecordExtent): boolean {
    const { reader } = this;
    const neverCloses = standard.hasOpenQuote && (reader.ended || reader.end - reader.position > LIMITS.line.most);
    if (standard.hasStrayQuote || neverCloses) return true;
    if (escaped.hasOpenQuote) return false;
    // A cell that holds a quote and then a line end fails only on a later line.
    for (let later = standard; later.stop < escaped.stop; ) {
      later = measure(reader, later.stop + 1, false);
      if (later.hasStrayQuote) return true;
    }
    return false;
  }

  /** Measures the next record, and turns to escapes if only they can read it. Undefined if that takes more bytes. */
  private measureNext(): RecordExtent | undefined {
    const { reader } = this;
    const standard = measure(reader, reader.position, this.usesEscapes);
    if (this.usesEscapes || !standard.hasEscapedQuote) return standard;
    const escaped = measure(reader, reader.position, true);
    if (this.outrunsWindow(escaped) && reader.end - reader.position < LOOK_AHEAD) return undefined;
    if (escaped.hasStrayQuote || !this.failsAsStandard(standard, escaped)) return standard;
    if (this.outrunsWindow(escaped)) return escaped;
    this.usesEscapes = !escaped.hasOpenQuote;
    return this.usesEscapes ? escaped : standard;
  }

  /** The text of the next record. Undefined where the window holds no whole record. */
  next(): string | undefined {
    const { reader } = this;
    const { bytes, position, end } = reader;
    const line = this.lines + 1;
    const extent = this.measureNext();
    if (!extent) return undefined;
    const { stop } = extent;
    if (stop - position > LIMITS.line.most) checkLimit('line', stop - position, { file: this.name, line });
    if (position === end || this.outrunsWindow(extent)) return undefined;
    if (extent.hasOpenQuote) {
      const remedy = 'Close it, or double it if it is text.';
      throw faultAt({ file: this.name, line }, 'format', 'a quote opens here and never closes.', remedy);
    }
    this.line = line;
    this.lines = line + extent.innerLineEnds;
    this.unended = stop === end;
    const lineEndLength = bytes[stop] === RETURN && bytes[stop + 1] === LINE_FEED ? 2 : 1;
    reader.position = Math.min(end, stop + lineEndLength);
    const text = extent.isAscii ? bytes.toString('latin1', position, stop) : decodeText(bytes, position, stop);
    return this.usesEscapes ? withoutEscapes(text) : text;
  }
}
