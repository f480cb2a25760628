/** Blocks of text and tables, fitted to a terminal. */
import { counted } from '../problem/words.js';
import { inert } from './escape.js';
import { alignedRow, GAP } from './layout.js';
import { cellsWide, shorten, visibleEnds, wrap } from './text-width.js';
import { type Block, isBar, isText, type Paragraph, type Sheet, type SheetCell, sheetText } from './view.js';

export interface Screen {
  width: number;
  digits: number;
  isTerminal: boolean;
  colour: boolean;
}

/** The width of a full bar, and the width below which text is not cut. */
const BAR = 20;
const LEAST_TEXT = 16;

type Paint = Record<'answer' | 'heading' | 'warning' | 'aside' | 'marked' | 'plain', (text: string) => string>;

function paints(colour: boolean): Paint {
  if (!colour)
    return { answer: String, heading: String, warning: String, aside: String, marked: String, plain: String };
  const { bold, dim, green } = new (require('chalk') as typeof import('chalk')).Chalk({ level: 1 });
  return { answer: bold, heading: bold.underline, warning: bold.yellow, aside: dim, marked: green, plain: String };
}

function bar(share: number, width: number): string {
  const eighths = Math.max(1, Math.round(Math.min(1, share) * width * 8));
  return '█'.repeat(eighths >> 3) + ' ▏▎▍▌▋▊▉'[eighths & 7].trim();
}

function cellText(cell: SheetCell, width: number, digits?: number): string {
  if (isBar(cell)) return bar(cell.bar, width);
  return typeof cell === 'string' ? shorten(inert(visibleEnds(cell, width)), width) : sheetText(cell, digits);
}

interface ColumnSize {
  numeric: boolean;
  /** The width that shows all of it, and the least that it can do with. Text is cut to make room; numbers never are. */
  full: number;
  least: number;
}

function measureColumns(sheet: Sheet, { width, digits }: Screen): ColumnSize[] {
  const sizes = sheet.columns.map((title) => {
    const full = cellsWide(cellText(title, width));
    return { numeric: true, full, least: Math.min(full, LEAST_TEXT), longestCell: 0 };
  });
  for (const row of sheet.rows)
    row.forEach((cell, column) => {
      const size = sizes[column];
      const length = isBar(cell) ? BAR : cellsWide(cellText(cell, width, digits));
      size.numeric &&= !isText(cell);
      size.longestCell = Math.max(size.longestCell, length);
      size.least = Math.max(size.least, Math.min(length, isBar(cell) ? BAR / 2 : LEAST_TEXT));
    });
  return sizes.map(({ numeric, full, least, longestCell }) => ({
    numeric,
    full: Math.max(full, longestCell),
    least: numeric ? Math.max(least, longestCell) : least,
  }));
}

/** The width of each column, or 0 where it does not fit. The most wanted columns are placed first, and widened first. */
function fitColumns(sheet: Sheet, screen: Screen) {
  const sizes = measureColumns(sheet, screen);
  const widths = sizes.map(() => 0);
  const placed: number[] = [];
  let left = screen.width + GAP;
  for (const column of sheet.priority ?? sizes.keys()) {
    if (sizes[column].least + GAP > left) break;
    widths[column] = sizes[column].least;
    left -= widths[column] + GAP;
    placed.push(column);
  }
  for (const column of placed) {
    const more = Math.min(left, sizes[column].full - widths[column]);
    widths[column] += more;
    left -= more;
  }
  return { widths, numeric: sizes.map((size) => size.numeric) };
}

function* sheetLines(sheet: Sheet, screen: Screen, paint: Paint): Generator<string> {
  const { widths, numeric } = fitColumns(sheet, screen);
  const shown = [...widths.keys()].filter((column) => widths[column] > 0);
  const shownWidths = shown.map((column) => widths[column]);
  const shownNumeric = shown.map((column) => numeric[column]);
  const line = (row: SheetCell[]) => {
    const cells = shown.map((column) => cellText(row[column] ?? null, widths[column], screen.digits));
    return alignedRow(cells, shownWidths, shownNumeric);
  };
  yield `${paint.heading(line(sheet.columns))}\n`;
  let index = 0;
  for (const row of sheet.rows) yield `${paint[index++ === sheet.marked ? 'marked' : 'plain'](line(row))}\n`;
  const hidden = sheet.columns.filter((title, column) => widths[column] === 0 && title !== '').length;
  if (hidden > 0) yield `${paint.aside(`${counted(hidden, 'more column')} in --format csv.`)}\n`;
}

function paragraphText({ text, tone, label }: Paragraph, { width }: Screen, paint: Paint): string {
  const painted = paint[tone ?? 'plain'];
  if (!label) return `${painted(wrap(inert(text), width))}\n`;
  const wrapped = wrap(inert(text), width, `${label} `, '  ');
  return `${paint.warning(label)}${painted(wrapped.slice(label.length))}\n`;
}

function blockLines(block: Block, screen: Screen, paint: Paint): Iterable<string> {
  if ('sheet' in block) return sheetLines(block.sheet, screen, paint);
  if ('text' in block) return [paragraphText(block, screen, paint)];
  if ('drawing' in block) return block.drawing.map((line) => `${line}\n`);
  if ('code' in block) {
    // A command that is broken over lines cannot be pasted.
    const width = block.unbroken ? Number.POSITIVE_INFINITY : screen.width;
    return block.code.map((line) => `${wrap(inert(line), width, '  ', '      ')}\n`);
  }
  const items = block.items.map((item) => `${wrap(inert(item), screen.width, '- ')}\n`);
  return [`${paint.answer(inert(block.heading))}\n`, ...items];
}

function isVisible(block: Block, { isTerminal, width }: Screen): boolean {
  if ('drawing' in block) return isTerminal && block.drawing.every((line) => line.length <= width);
  return !('items' in block) || block.items.length > 0;
}

const followsClosely = (block: Block) => 'code' in block || ('text' in block && block.close);

export function* screenLines(blocks: Block[], screen: Screen): Generator<string> {
  const paint = paints(screen.colour);
  const visible = blocks.filter((block) => isVisible(block, screen));
  for (const [index, block] of visible.entries()) {
    if (index > 0 && !followsClosely(block)) yield '\n';
    yield* blockLines(block, screen, paint);
  }
}
