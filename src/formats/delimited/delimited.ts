/** A delimited file as a table: CSV, TSV and their like. */
import { faultAt } from '../../problem/errors.js';
import type { Batch } from '../batch.js';
import type { Content, TableOptions } from '../content.js';
import { checkLimit } from '../limits.js';
import type { Gap, Row } from '../row.js';
import { GridTable, HEADING_ROWS } from './grid.js';
import type { EarlyRow } from './heading.js';
import { RecordReader } from './records.js';
import { Scanner } from './scanner.js';
import { guessSeparator, SEPARATORS } from './separator.js';
import { splitRecord } from './split.js';

/** Blank, or separators alone. `""` is not among them: it is how pandas writes a missing value in a lone column. */
const ONLY_SEPARATORS = /^(?:[\s,;]*|(?:""[,;\t])+(?:"")?)$/;
/** A `#` starts a comment, unless it is the title of a column or an error of Excel's such as `#DIV/0!`. */
const COMMENT = /^#(?![,;\t]|N\/A|[A-Z/0]+[!?])/;
/** Excel's way to name the separator in a first line: `sep=;`. */
const DECLARED_SEPARATOR = /^"?sep=(.)"?[,;\s]*$/i;
/** What a chat model puts before its data: a fence, or a comment above JSON. */
const WRAPPED_DATA = /^\s*(?:```|(?:\/\/|\/\*|#).*\r?\n\s*[[{])/;

const BAD_QUOTE = 'text follows a closing quote. Inside a quoted cell, write a quote twice.';

const MOST_ROWS_WITHOUT_SCANNER = 256;

interface TextRecord {
  text: string;
  line: number;
  gaps?: Gap[];
}

/** Counts separators without splitting the record, which would take many times its size. */
function checkWidth(record: string, mostColumns: number, file: string): void {
  if (record.length <= mostColumns) return;
  const text = record.includes('"') ? record.replace(/"[^"]*"/g, '') : record;
  const separator = [...'\t;,'].find((letter) => text.includes(letter)) ?? '|';
  let count = 0;
  for (let at = text.indexOf(separator); at !== -1 && count <= mostColumns; at = text.indexOf(separator, at + 1))
    count++;
  if (count > mostColumns) checkLimit('hypotheses', count, file);
}

/** The letters that the first records may have in all. A few records are needed however long they are. */
function mostEarlyLetters(records: number): number {
  if (records < 3) return 2 ** 26;
  return records < 16 ? 2 ** 21 : 2 ** 15;
}

export class DelimitedTable extends GridTable {
  private readonly records: RecordReader;
  private scanner: Scanner | undefined;
  /** Each time that the scanner declines, it sits out more rows, so that a file which it cannot read costs little. */
  private rowsToSitOut = 0;
  private nextPause = 0;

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
      if (!ONLY_SEPARATORS.test(text)) return { text, line, gaps: this.takeGaps() };
      this.addGap({ line, bare: /[,;\t]/.test(text) });
    }
    return undefined;
  }

  private async firstRecords(mostColumns?: number): Promise<TextRecord[]> {
    const records: TextRecord[] = [];
    let letters = 0;
    while (records.length < HEADING_ROWS && letters < mostEarlyLetters(records.length)) {
      const record = this.nextRecord();
      if (record) {
        if (mostColumns) checkWidth(record.text, mostColumns, this.name);
        records.push(record);
        letters += record.text.length;
      } else if (!(await this.load())) break;
    }
    return records;
  }

  /** Tells the separator and the header from the first records. */
  async open(options: TableOptions): Promise<this> {
    const records = await this.firstRecords(options.mostColumns);
    const declared = DECLARED_SEPARATOR.exec(records[0]?.text ?? '')?.[1];
    if (declared) records.shift();
    if (records.length === 0) throw this.noRows();
    const texts = records.map(({ text }) => text);
    const given = options.separator ? SEPARATORS[options.separator] : declared;
    const separator = given ?? guessSeparator(texts, this.name);
    this.style = { separator };

    const rows = records.map((record) => this.split(record));
    const early = rows.map(({ cells, line }, i): EarlyRow => {
      const hasBlankBelow = records[i + 1]?.gaps !== undefined;
      if (!COMMENT.test(texts[i])) return { cells: cells as string[], line, isComment: false, hasBlankBelow };
      const comment = texts[i].replace(/^#+\s*/, '');
      return { cells: splitRecord(comment, separator) ?? [comment], line, isComment: true, hasBlankBelow };
    });
    const dataStart = this.readHeading(early, texts[0], options.header);
    const headerRow = dataStart - 1;
    if (this.header && rows[headerRow].fault && !early[headerRow].isComment)
      throw faultAt(this.at(undefined, early[headerRow].line), 'format', BAD_QUOTE);
    this.begin(rows.slice(dataStart));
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
    // Empty rows are waiting for the next row, and only the general path gives them to it.
    if (this.trailing.length > 0) return;
    if (this.rowsToSitOut > 0) {
      this.rowsToSitOut--;
      return;
    }
    if (this.scanner?.batch !== batch) this.scanner = new Scanner(this.records, batch, this.style, this.width);
    if (this.scanner.scan()) this.nextPause = 0;
    else {
      this.rowsToSitOut = this.nextPause;
      this.nextPause = Math.min(MOST_ROWS_WITHOUT_SCANNER, 2 * this.nextPause + 1);
    }
  }
}

export function openDelimited({ name, head, stream }: Content, options: TableOptions): Promise<DelimitedTable> {
  if (WRAPPED_DATA.test(head.toString('latin1', 0, 4096))) {
    const fault = 'the data starts with a Markdown fence or a comment, which is no part of CSV, JSON or YAML.';
    throw faultAt({ file: name, line: 1 }, 'format', fault, 'Remove it.');
  }
  return new DelimitedTable(name, new RecordReader(name, stream)).open(options);
}
