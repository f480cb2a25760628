/**
 * The records of a delimited file: its lines, except that a quoted cell may span several. csv-parse, which the tests
 * compare it with, is slower, and cannot hand a window back and forth with the scanner.
 */

import { faultAt } from '../../problem/errors.js';
import { BACKSLASH, LINE_FEED, QUOTE, RETURN } from '../ascii.js';
import { decodeText } from '../encoding.js';
import { checkLimit, LIMITS } from '../limits.js';
import { ByteReader } from '../reader.js';
import type { Source } from '../source.js';

/** A quote opens a cell only after one of these, so that `5" nails` is plain text. */
const BEFORE_CELL = [...',;\t |'].map((letter) => letter.charCodeAt(0));

const UNCLOSED = ['a quote opens here and never closes.', 'Close it, or double it if it is text.'] as const;

interface Extent {
  /** Where the record stops, and the line ends inside it. */
  stop: number;
  breaks: number;
  ascii: boolean;
  /** A quote is still open. */
  open: boolean;
  /** A quote inside a cell follows a backslash. */
  escaped: boolean;
  /** A quote is out of place, or text follows a closing one. */
  stray: boolean;
}

/** With `escapes`, a backslash in a quoted cell protects the next letter. */
function measure({ bytes, end }: ByteReader, position: number, escapes: boolean): Extent {
  // A comment is free text, whose quotes need not pair up.
  const comment = bytes[position] === 35 && bytes[position + 1] === 32;
  let [breaks, highBits, closedAt] = [0, 0, -2];
  let [open, escaped, stray] = [false, false, false];
  let i = position;
  for (; i < end; i++) {
    const byte = bytes[i];
    highBits |= byte;
    if (byte > QUOTE) continue;
    if (byte === QUOTE && !comment) {
      if (!open) {
        open = i === position || closedAt === i - 1 || BEFORE_CELL.includes(bytes[i - 1]);
        stray ||= !open;
        continue;
      }
      let slashes = 0;
      while (bytes[i - slashes - 1] === BACKSLASH) slashes++;
      escaped ||= slashes % 2 === 1;
      if (escapes && slashes % 2 === 1) continue;
      open = false;
      closedAt = i;
      stray ||= bytes[i + 1] > QUOTE && !BEFORE_CELL.includes(bytes[i + 1]);
    } else if (byte === LINE_FEED || byte === RETURN) {
      if (!open) break;
      if (byte === RETURN || bytes[i - 1] !== RETURN) breaks++;
    }
  }
  return { stop: i, breaks, ascii: highBits < 128, open, escaped, stray };
}

/** The same record with its quotes doubled. Outside quotes a backslash is itself. */
function withoutEscapes(record: string): string {
  let quoted = false;
  return record.replace(/\\["\\]|"/g, (found) => {
    if (found === '"') quoted = !quoted;
    else if (quoted) return found[1] === '"' ? '""' : '\\';
    return found;
  });
}

export class RecordReader {
  /** The line on which the last record began, and the number of lines consumed. */
  line = 0;
  lines = 0;
  /** The last record had no line end. */
  unended = false;
  /** Quotes are escaped as `\"`, as by Spark. The first record that can be read in no other way shows it. */
  escapes = false;
  readonly reader: ByteReader;
  private readonly name: string;

  constructor(name: string, source: Source, window?: number) {
    this.name = name;
    this.reader = new ByteReader(source, window);
  }

  /** Undefined where the window holds no whole record. */
  next(): string | undefined {
    const { reader } = this;
    const { bytes, position, end } = reader;
    const line = this.lines + 1;
    const isCut = ({ stop }: Extent) => stop + 1 >= end && !reader.ended;
    let found = measure(reader, position, this.escapes);
    const endless = found.open && (reader.ended || end - position > LIMITS.line.most);
    if (!this.escapes && found.escaped) {
      const other = measure(reader, position, true);
      if (isCut(other) && end - position < 2 ** 16) return undefined;
      let fails = found.stray || endless;
      // A cell that holds a quote and then a line end fails only on a later line.
      for (let later = found; !fails && !other.stray && !other.open && later.stop < other.stop; fails = later.stray)
        later = measure(reader, later.stop + 1, false);
      this.escapes = fails && !other.stray && !other.open && !isCut(other);
      if (fails && !other.stray && (this.escapes || isCut(other))) found = other;
    }
    const { stop } = found;
    if (stop - position > 2 ** 20) checkLimit('line', stop - position, { file: this.name, line });
    if (position === end || isCut(found)) return undefined;
    if (found.open) throw faultAt({ file: this.name, line }, 'format', ...UNCLOSED);
    this.line = line;
    this.lines = line + found.breaks;
    this.unended = stop === end;
    reader.position = Math.min(end, bytes[stop] === RETURN && bytes[stop + 1] === LINE_FEED ? stop + 2 : stop + 1);
    const text = found.ascii ? bytes.toString('latin1', position, stop) : decodeText(bytes, position, stop);
    return this.escapes ? withoutEscapes(text) : text;
  }
}
