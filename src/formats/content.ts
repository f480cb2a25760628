/** What the reader of a format is given: the content of an open file, and the user's options. */
import type { Fields } from '../problem/fields.js';
import type { Progress } from './descriptor.js';
import type { SeekableBytes, Source } from './source.js';
import type { ZipEntry } from './zip.js';

/** The number of bytes that are read before the format is known. */
export const HEAD_BYTES = 2 ** 16;
/** The number of bytes that are enough to tell most formats. */
export const START_BYTES = 4096;

/** The bytes of a file, after gzip and UTF-16 have been undone. */
export interface Content {
  name: string;
  /** The first `HEAD_BYTES`, or all that there is. */
  head: Buffer;
  /** The number of bytes. It is unknown for a pipe or a gzip that goes on past the head. */
  size?: number;
  /** All the bytes, from the first. Use either this or `blob`, and only once. */
  stream: Source;
  /** All the bytes, to be read in any order. A pipe is first read into memory. */
  blob(): Promise<SeekableBytes>;
  /** The entries, if the file is a ZIP archive. */
  entries?: ZipEntry[];
}

export interface OpenOptions extends Pick<Fields, 'separator' | 'header' | 'sheet' | 'records'> {
  progress?: Progress;
}

export interface TableOptions extends OpenOptions, Pick<Fields, 'transpose'> {
  /** For JSON: the names under which an object may hold its rows. */
  listKeys?: string[];
  /** For JSON: the names that mark an object as one record. */
  rowKeys?: string[];
  /** For JSON: later records may bring new names. */
  ragged?: boolean;
  /** For a file beside the main table, such as a prior: the sheet to take if several hold data. */
  sideSheet?: string;
  /** Each number that is asked for counts as one example's own. It is then a guess that a merged cell holds several. */
  numbersAreSeparate?: boolean;
  /** A line with more cells than this is refused before it is split, as too many hypotheses. */
  mostColumns?: number;
}
