/** Blocks of text and tables, fitted to a terminal. */
import { counted } from '../problem/words.js';
import { inert } from './escape.js';
import { GAP, layout } from './layout.js';
import { cellsWide, ends, shorten, wrap } from './text-width.js';
import { type Block, isBar, isText, type Sheet, type SheetCell, sheetText } from './view.js';

export interface Screen {
  width: number;
  digits: number;
  isTerminal: boolean;
  colour: boolean;
}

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
  return typeof cell === 'string' ? shorten(inert(ends(cell, width)), width) : sheetText(cell, digits);
}

/** The width of each column, or 0 where it does not fit. Text is cut to make room; numbers never are. */
function fitColumns(sheet: Sheet, { width, digits }: Screen) {
  const numeric = sheet.columns.map(() => true);
  const wanted = sheet.columns.map((title) => cellsWide(cellText(title, width)));
  const needed = wanted.map((length) => Math.min(length, LEAST_TEXT));
  const longest = wanted.map(() => 0);
  for (const row of sheet.rows)
    row.forEach((cell, column) => {
      const length = isBar(cell) ? BAR : cellsWide(cellText(cell, width, digits));
      numeric[column] &&= !isText(cell);
      longest[column] = Math.max(longest[column], length);
      needed[column] = Math.max(needed[column], Math.min(length, isBar(cell) ? BAR / 2 : LEAST_TEXT));
    });
  const order = sheet.priority ?? wanted.map((_, column) => column);
  const widths = wanted.map(() => 0);
  let left = width + GAP;
  for (const column of order) {
    const least = numeric[column] ? Math.max(needed[column], longest[column]) : needed[column];
    if (least + GAP > left) break;
    widths[column] = least;
    left -= least + GAP;
  }
  for (const column of order) {
    const more = widths[column] > 0 ? Math.min(left, Math.max(wanted[column], longest[column]) - widths[column]) : 0;
    widths[column] += more;
    left -= more;
  }
  return { widths, numeric };
}

function* sheetLines(sheet: Sheet, screen: Screen, paint: Paint): Generator<string> {
  const { widths, numeric } = fitColumns(sheet, screen);
  const shown = [...widths.keys()].filter((column) => widths[column] > 0);
  const place = layout(
    shown.map((column) => widths[column]),
    shown.map((column) => numeric[column]),
  );
  const line = (row: SheetCell[]) =>
    place(shown.map((column) => cellText(row[column] ?? null, widths[column], screen.digits)));
  yield `${paint.heading(line(sheet.columns))}\n`;
  let index = 0;
  for (const row of sheet.rows) yield `${paint[index++ === sheet.marked ? 'marked' : 'plain'](line(row))}\n`;
  const hidden = sheet.columns.filter((title, column) => widths[column] === 0 && title !== '').length;
  if (hidden > 0) yield `${paint.aside(`${counted(hidden, 'more column')} in --format csv.`)}\n`;
}

const followsClosely = (block: Block) => 'code' in block || ('text' in block && block.close);

export function* screenLines(blocks: Block[], screen: Screen): Generator<string> {
  const paint = paints(screen.colour);
  const visible = blocks.filter((block) =>
    'drawing' in block
      ? screen.isTerminal && block.drawing.every((line) => line.length <= screen.width)
      : !('items' in block) || block.items.length > 0,
  );
  for (const [index, block] of visible.entries()) {
    if (index > 0 && !followsClosely(block)) yield '\n';
    if ('sheet' in block) yield* sheetLines(block.sheet, screen, paint);
    else if ('drawing' in block) yield `${block.drawing.join('\n')}\n`;
    else if ('code' in block)
      for (const line of block.code) yield `${wrap(inert(line), screen.width, '  ', '      ')}\n`;
    else if ('text' in block) {
      const { text, tone = 'plain', label = '' } = block;
      const lines = wrap(inert(text), screen.width, label && `${label} `, label && '  ');
      yield `${label && paint.warning(label)}${paint[tone](lines.slice(label.length))}\n`;
    } else
      yield `${paint.answer(inert(block.heading))}\n${block.items.map((item) => `${wrap(inert(item), screen.width, '- ')}\n`).join('')}`;
  }
}
