/** A table in a Markdown document. */
import type { Content, TableOptions } from '../content.js';
import { GridTable, HEADING_ROWS } from '../delimited/grid.js';
import { wholeText } from '../encoding.js';
import type { Row } from '../row.js';
import { pickSheet } from '../sheets.js';
import { findTables, type TableSpan } from './find-tables.js';
import { cellsOf } from './syntax.js';

class MarkdownTable extends GridTable {
  private readonly lines: string[];
  /** The index of the next row's line. */
  private next: number;
  private readonly end: number;

  constructor(name: string, lines: string[], { start, end }: TableSpan) {
    super(name);
    this.lines = lines;
    this.next = start + 2;
    this.end = end;
    const titles = cellsOf(lines[start]);
    this.header = titles.some(Boolean) ? titles : undefined;
    this.width = titles.length;
    const lastRow = lines[end - 1].trimEnd();
    if (end === lines.length && !lastRow.endsWith('|')) this.unended = cellsOf(lastRow).at(-1);
    this.findMark(lines.slice(this.next, Math.min(end, this.next + HEADING_ROWS)).map(cellsOf));
  }

  protected read(): Row | undefined {
    while (this.next < this.end) {
      const cells = cellsOf(this.lines[this.next]);
      const line = ++this.next;
      if (cells.some(Boolean) || this.width === 1) return this.fitted({ cells, line, gaps: this.takeGaps() });
      this.addGap({ line, bare: true });
    }
    return undefined;
  }
}

export async function openMarkdown({ name, stream }: Content, options: TableOptions): Promise<MarkdownTable> {
  const lines = (await wholeText(stream, name)).split('\n');
  return new MarkdownTable(name, lines, pickSheet(findTables(lines, name), options, name, 'table'));
}
