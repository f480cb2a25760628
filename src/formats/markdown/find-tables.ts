/**
 * Finds the tables of a Markdown document. A cell that holds a line break or a block of code ends a table early for
 * GitHub, and the rows below it would be lost. So a table may end only where no sign of its rows follows.
 */
import { faultAt } from '../../problem/errors.js';
import { isNumeric } from '../cells.js';
import { cellsOf, isRule, plainText } from './syntax.js';

export interface TableSpan {
  /** The heading above it. */
  title: string;
  /** The index of its header's line. */
  start: number;
  /** The index of the line after its last row. */
  end: number;
}

const FENCE = /^(?:`{3,}|~{3,})/;
const BARE_FENCE = /^(?:`{3,}|~{3,})$/;

class TableFinder {
  readonly tables: TableSpan[] = [];
  private heading = '';
  /** The index of the line that is looked at. */
  private at = 0;
  /** A fence is open around tables that are meant to be read, as in the answer of a chat model. */
  private inMarkdownFence = false;
  private readonly lastLineWithBar: number;

  /** The lines are trimmed. */
  constructor(
    private readonly lines: string[],
    private readonly file: string,
  ) {
    this.lastLineWithBar = lines.findLastIndex((line) => line.includes('|'));
    while (this.at < lines.length) this.readBlock();
  }

  private startsTable(at: number): boolean {
    return this.lines[at]?.includes('|') === true && isRule(this.lines[at + 1]);
  }

  private readBlock(): void {
    const line = this.lines[this.at];
    if (FENCE.test(line)) this.readFence(line);
    else if (line.startsWith('<!--') && !line.includes('-->')) this.skipUntil('-->');
    else if (line.startsWith('<!--')) this.at++;
    else if (this.startsTable(this.at)) this.readTable();
    else {
      if (/^#+\s/.test(line)) this.heading = plainText(line.replace(/^#+\s+/, ''));
      else if (this.isStrayRow(line)) throw this.strayRow();
      this.at++;
    }
  }

  private readFence(line: string): void {
    if (this.inMarkdownFence && BARE_FENCE.test(line)) this.inMarkdownFence = false;
    else if (/^```\s*(?:markdown|md)$/.test(line) || this.startsTable(this.at + 1)) this.inMarkdownFence = true;
    else {
      this.skipUntil(line.slice(0, 3));
      return;
    }
    this.at++;
  }

  /** Passes over code or a comment. It may hold a table of its own, but no rows of the table above. */
  private skipUntil(closer: string): void {
    let inOwnTable = false;
    for (this.at++; this.at < this.lines.length; this.at++) {
      const line = this.lines[this.at];
      inOwnTable = this.startsTable(this.at) || (inOwnTable && line.includes('|'));
      if (!inOwnTable && this.fitsLastTable(line) && cellsOf(line).some(isNumeric)) throw this.strayRow();
      if (line.includes(closer)) break;
    }
    this.at++;
  }

  private fitsLastTable(line: string): boolean {
    const last = this.tables.at(-1);
    return last !== undefined && line.includes('|') && cellsOf(line).length === cellsOf(this.lines[last.start]).length;
  }

  /** A line with no bar at its start may be a sentence that happens to hold one. */
  private isStrayRow(line: string): boolean {
    if (line.startsWith('|')) return this.tables.length > 0;
    return this.fitsLastTable(line) && (!/[a-z] [a-z]/i.test(line) || cellsOf(line).some(isNumeric));
  }

  private strayRow() {
    const remedy = 'Remove the lines between them. In a cell, write a line break as <br>.';
    return faultAt(
      { file: this.file, line: this.at + 1 },
      'format',
      'this row is cut off from the table above.',
      remedy,
    );
  }

  /** A row of single dashes holds missing values, and does not make the row above it the header of another table. */
  private continuesTable(at: number): boolean {
    const line = this.lines[at] ?? '';
    const startsAnother = this.startsTable(at) && /--|:/.test(this.lines[at + 1]);
    return (line.includes('|') || isNumeric(line)) && !startsAnother;
  }

  private readTable(): void {
    const start = this.at;
    for (this.at += 2; this.continuesTable(this.at); this.at++) {
      if (!this.goesOnBelow(this.at, this.lines[start])) continue;
      const fault = 'this row is cut off by a line break or a block of code in its last cell.';
      const remedy = 'Keep the row on one line and end it with a bar, or save the table as CSV.';
      throw faultAt({ file: this.file, line: this.at + 1 }, 'format', fault, remedy);
    }
    this.tables.push({ title: this.heading || `table ${this.tables.length + 1}`, start, end: this.at });
  }

  /** Whether a row lacks its end, and more of it may stand on the lines below. */
  private goesOnBelow(at: number, header: string): boolean {
    const row = this.lines[at];
    if (row.endsWith('|') || at >= this.lastLineWithBar) return false;
    const opensFence = row.split('```').length % 2 === 0;
    return opensFence || (header.endsWith('|') && row.includes('|') && !this.lines[at + 1].startsWith('|'));
  }
}

export function findTables(lines: string[], file: string): TableSpan[] {
  const trimmed = lines.map((line) => line.trim());
  return new TableFinder(trimmed, file).tables;
}
