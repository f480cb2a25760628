/** A delimited file as a table. */
import { faultAt } from '../../problem/errors.js';
import type { Batch } from '../batch.js';
import type { Content, TableOptions } from '../content.js';
import { checkLimit } from '../limits.js';
import type { Gap, Row } from '../table.js';
import { GridTable } from './grid.js';
import { RecordReader } from './records.js';
import { Scanner } from './scanner.js';
import { guessSeparator, SEPARATORS } from './separator.js';
import { splitRecord } from './split.js';

/** Blank, or separators alone. `""` is not among them: it is how pandas writes a missing value in a lone column. */
const EMPTY_ROW = /^(?:[\s,;]*|(?:""[,;\t])+(?:"")?)$/;
const BAD_QUOTE = 'text follows a closing quote. Inside a quoted cell, write a quote twice.';
const FENCED = 'the data starts with a Markdown fence or a comment, which is no part of CSV or JSON.';

interface TextRecord {
  text: string;
  line: number;
  gaps?: Gap[];
}

function refuseWidth(record: string, most: number, file: string): void {
  if (record.length <= most) return;
  const text = record.includes('"') ? record.replace(/"[^"]*"/g, '') : record;
  const separator = [...'\t;,'].find((letter) => text.includes(letter)) ?? '|';
  let count = 0;
  for (let at = text.indexOf(separator); at >= 0 && count <= most; at = text.indexOf(separator, at + 1)) count++;
  if (count > most) checkLimit('hypotheses', count, file);
}

export class DelimitedTable extends GridTable {
  private readonly records: RecordReader;
  private scanner: Scanner | undefined;
  /** After the scanner fails on a row, it sits out ever more rows, so that a file it cannot read costs little. */
  private rest = { rows: 0, next: 0 };

  constructor(name: string, records: RecordReader) {
    super(name);
    this.records = records;
  }

  protected override load(): Promise<boolean> {
    return this.records.reader.fill();
  }

  private nextRecord(): TextRecord | undefined {
    for (let text = this.records.next(); text !== undefined; text = this.records.next()) {
      const { line } = this.records;
      if (!EMPTY_ROW.test(text)) return { text, line, gaps: this.takeGaps() };
      this.addGap({ line, bare: /[,;\t]/.test(text) });
    }
    return undefined;
  }

  async open(options: TableOptions): Promise<this> {
    const first: TextRecord[] = [];
    const mostLetters = () => (first.length < 3 ? 2 ** 26 : first.length < 16 ? 2 ** 21 : 2 ** 15);
    for (let size = 0; first.length < 200 && size < mostLetters(); ) {
      const record = this.nextRecord();
      if (record && options.mostColumns) refuseWidth(record.text, options.mostColumns, this.name);
      if (record) first.push(record);
      else if (!(await this.load())) break;
      size += record?.text.length ?? 0;
    }
    const declared = /^"?sep=(.)"?[,;\s]*$/i.exec(first[0]?.text ?? '')?.[1];
    if (declared) first.shift();
    if (first.length === 0) throw this.noRows();
    const texts = first.map(({ text }) => text);
    const separator =
      (options.separator && SEPARATORS[options.separator]) ?? declared ?? guessSeparator(texts, this.name);
    this.style = { separator };
    const rows = first.map((record) => this.split(record));
    const lines = rows.map(({ cells, line }, i) => {
      const comment = /^#(?![,;\t]|N\/A|[A-Z/0]+[!?])/.test(texts[i]);
      const bare = comment ? texts[i].replace(/^#+\s*/, '') : '';
      const own = comment ? (splitRecord(bare, separator) ?? [bare]) : (cells as string[]);
      return { cells: own, line, comment, blankAfter: first[i + 1]?.gaps !== undefined };
    });
    const start = this.readHeading(lines, texts[0], options.header);
    if (this.header && rows[start - 1].fault && !lines[start - 1].comment)
      throw faultAt(this.at(undefined, lines[start - 1].line), 'format', BAD_QUOTE);
    this.begin(rows.slice(start));
    return this;
  }

  private split({ text, line, gaps }: TextRecord): Row {
    const cells = splitRecord(text, this.style.separator);
    if (this.records.unended && line === this.records.line) this.unended = cells?.at(-1);
    return cells ? { cells, line, gaps } : { cells: [text], line, gaps, fault: BAD_QUOTE };
  }

  protected read(): Row | undefined {
    const record = this.nextRecord();
    return record && this.fitted(this.split(record));
  }

  protected override scan(batch: Batch): void {
    if (this.trailing.length > 0 || this.rest.rows-- > 0) return;
    if (this.scanner?.batch !== batch) this.scanner = new Scanner(this.records, batch, this.style, this.width);
    const { next } = this.rest;
    this.rest = this.scanner.scan() ? { rows: 0, next: 0 } : { rows: next, next: Math.min(256, 2 * next + 1) };
  }
}

export function openDelimited({ name, head, stream }: Content, options: TableOptions): Promise<DelimitedTable> {
  if (/^\s*(?:```|(?:\/\/|\/\*|#).*\r?\n\s*[[{])/.test(head.toString('latin1', 0, 4096)))
    throw faultAt({ file: name, line: 1 }, 'format', FENCED, 'Remove it.');
  return new DelimitedTable(name, new RecordReader(name, stream)).open(options);
}
