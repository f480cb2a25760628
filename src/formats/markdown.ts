/** A table in a Markdown document, as GitHub reads it. */
import { faultAt } from '../problem/errors.js';
import { isNumeric } from './cells.js';
import type { Content, TableOptions } from './content.js';
import { GridTable } from './delimited/grid.js';
import { wholeText } from './encoding.js';
import { pickSheet } from './sheets.js';
import type { Row } from './table.js';

interface Found {
  /** The heading above it. */
  title: string;
  /** The indices of its header's line, and of the line after its last. */
  start: number;
  end: number;
}

/** Without the marks of bold, italics or code around it, as on the best number of a column. */
function plainText(cell: string): string {
  const bare = cell.replace(/^(\*{1,3}|_{1,3})(\S.*)\1$/, '$2');
  return /^`.*`$/.test(bare) ? bare.slice(1, -1).replaceAll('\\|', '|') : bare.replace(/\\([!-/:-@[-`{-~])/g, '$1');
}

function cellsOf(line: string): string[] {
  const cells = line.trim().split(/(?<!\\)\||(?<=[^\\]\\\\)\|/);
  return cells
    .slice(cells[0] === '' ? 1 : 0, cells.at(-1) === '' ? -1 : undefined)
    .map((cell) => plainText(cell.trim()));
}

const isRule = (line = '') =>
  /^[\s|:-]+$/.test(line) && line.includes('|') && cellsOf(line).every((cell) => /^:?-+:?$/.test(cell));

/** With no bar at its start, a row has the header's width, and is no sentence. */
const isRowUnder = (header: string, line: string) =>
  line.startsWith('|') ||
  (line.includes('|') && cellsOf(line).length === cellsOf(header).length && !/[a-z] [a-z]/i.test(line));

function findTables(lines: string[], file: string): Found[] {
  const found: Found[] = [];
  let title = '';
  /** What ends the code or the comment that is open. */
  let closer: string | undefined;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at].trim();
    if (closer) closer = line.includes(closer) ? undefined : closer;
    else if (/^(?:```|~~~)/.test(line))
      closer = /^```\s*(?:markdown|md)$/.test(line) || isRule(lines[at + 2]) ? undefined : line.slice(0, 3);
    else if (line.startsWith('<!--')) closer = line.includes('-->') ? undefined : '-->';
    else if (line.includes('|') && isRule(lines[at + 1])) {
      const start = at++;
      while ((lines[at + 1]?.includes('|') || isNumeric(lines[at + 1]?.trim())) && !isRule(lines[at + 2])) at++;
      found.push({ title: title || `table ${found.length + 1}`, start, end: at + 1 });
      if (/^(?:```|~~~)\s*$/.test(lines[at + 1] ?? '')) at++;
    } else if (/^#+\s/.test(line)) title = plainText(line.replace(/^#+\s+/, ''));
    else if (found.length > 0 && isRowUnder(lines[found[found.length - 1].start], line)) {
      const fault = 'this row is cut off from the table above.';
      throw faultAt({ file, line: at + 1 }, 'format', fault, 'Remove the lines between them.');
    }
  }
  return found;
}

class MarkdownTable extends GridTable {
  private readonly lines: string[];
  private next: number;
  private readonly end: number;

  constructor(name: string, lines: string[], { start, end }: Found) {
    super(name);
    [this.lines, this.next, this.end] = [lines, start + 2, end];
    const names = cellsOf(lines[start]);
    this.header = names.some(Boolean) ? names : undefined;
    this.width = names.length;
    if (end === lines.length && !lines[end - 1].trimEnd().endsWith('|')) this.unended = cellsOf(lines[end - 1]).at(-1);
    this.findMark(lines.slice(start + 2, Math.min(end, start + 202)).map(cellsOf));
  }

  protected read(): Row | undefined {
    while (this.next < this.end) {
      const cells = cellsOf(this.lines[this.next++]);
      if (cells.some(Boolean) || this.width === 1)
        return this.fitted({ cells, line: this.next, gaps: this.takeGaps() });
      this.addGap({ line: this.next, bare: true });
    }
    return undefined;
  }
}

export async function openMarkdown({ name, stream }: Content, options: TableOptions): Promise<MarkdownTable> {
  const lines = (await wholeText(stream, name)).split('\n');
  return new MarkdownTable(name, lines, pickSheet(findTables(lines, name), options, name, 'table'));
}
