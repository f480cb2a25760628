/** Blocks of text and tables, fitted to a terminal. */
import { Chalk, type ChalkInstance } from 'chalk';
import Table from 'cli-table3';
import { counted } from '../problem/words.js';
import { printable, shorten } from './escape.js';
import { cellsWide } from './text-width.js';
import { type Block, isBar, numericColumns, type Sheet, type SheetCell, sheetText } from './view.js';

export interface Screen {
  width: number;
  digits: number;
  isTerminal: boolean;
  colour: boolean;
}

const GAP = 2;
const BAR = 20;
const LEAST_TEXT = 16;
/** cli-table3 lays a table out in quadratic time, so long ones go through it in batches. */
const BATCH = 50;
const BORDERS =
  'top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid';
const CHARS = { ...Object.fromEntries(BORDERS.split(' ').map((part) => [part, ''])), middle: ' '.repeat(GAP) };

/** Words up to `width`; a no-break space holds its neighbours together. */
function wrap(text: string, width: number, first = '', rest = ' '.repeat(first.length)): string {
  const lines: string[] = [];
  for (const word of printable(text).split(' ')) {
    const last = lines.length - 1;
    if (last >= 0 && lines[last].length + 1 + word.length <= width) lines[last] += ` ${word}`;
    else lines.push((last < 0 ? first : rest) + word);
  }
  return lines.join('\n').replaceAll('\u00a0', ' ');
}

function bar(share: number, width: number): string {
  const eighths = Math.max(1, Math.round(Math.min(1, share) * width * 8));
  return '█'.repeat(eighths >> 3) + ' ▏▎▍▌▋▊▉'[eighths & 7].trim();
}

/** The width of each column, or 0 where it does not fit. Text is cut to make room; numbers never are. */
function fitColumns(sheet: Sheet, numeric: boolean[], { width, digits }: Screen): number[] {
  const wanted = sheet.columns.map((title) => cellsWide(printable(title)));
  const needed = wanted.map((length) => Math.min(length, LEAST_TEXT));
  for (const row of sheet.rows)
    row.forEach((cell, column) => {
      const length = isBar(cell) ? BAR : cellsWide(printable(sheetText(cell, digits)));
      wanted[column] = Math.max(wanted[column], length);
      needed[column] = Math.max(
        needed[column],
        numeric[column] ? length : Math.min(length, isBar(cell) ? BAR / 2 : LEAST_TEXT),
      );
    });
  const order = sheet.priority ?? wanted.map((_, column) => column);
  const widths = wanted.map(() => 0);
  let left = width + GAP;
  for (const column of order) {
    const least = numeric[column] ? wanted[column] : needed[column];
    if (least + GAP > left) break;
    widths[column] = least;
    left -= least + GAP;
  }
  for (const column of order) {
    const more = widths[column] > 0 ? Math.min(left, wanted[column] - widths[column]) : 0;
    widths[column] += more;
    left -= more;
  }
  return widths;
}

function* sheetLines(sheet: Sheet, screen: Screen, paint: ChalkInstance): Generator<string> {
  const numeric = numericColumns(sheet);
  const widths = fitColumns(sheet, numeric, screen);
  const shown = <T>(cells: T[]) => cells.filter((_, column) => widths[column] > 0);
  const texts = (row: SheetCell[]) =>
    shown(
      widths.map((width, column) =>
        isBar(row[column] ?? null)
          ? bar((row[column] as { bar: number }).bar, width)
          : shorten(printable(sheetText(row[column] ?? null, screen.digits)), width),
      ),
    );
  const layOut = (rows: string[][]) => {
    const colAligns = shown(numeric).map((right) => (right ? 'right' : 'left'));
    const table = new Table({
      chars: CHARS,
      colWidths: shown(widths),
      colAligns,
      style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
    });
    table.push(...rows);
    return `${table.toString().replace(/ +$/gm, '')}\n`;
  };
  let batch = [
    texts(sheet.columns).map((title) => paint.bold(title)),
    shown(widths).map((width) => paint.dim('─'.repeat(width))),
  ];
  let index = 0;
  for (const row of sheet.rows) {
    if (batch.length === BATCH) {
      yield layOut(batch);
      batch = [];
    }
    batch.push(index++ === sheet.marked ? texts(row).map((text) => paint.green(text)) : texts(row));
  }
  yield layOut(batch);
  const hidden = sheet.columns.filter((title, column) => widths[column] === 0 && title !== '').length;
  if (hidden > 0) yield `${paint.dim(`${counted(hidden, 'more column')} in --format csv.`)}\n`;
}

export function* screenLines(blocks: Block[], screen: Screen): Generator<string> {
  const paint = new Chalk({ level: screen.colour ? 1 : 0 });
  const tones = { answer: paint.bold, warning: paint.bold.yellow, aside: paint.dim, plain: (text: string) => text };
  const visible = blocks.filter((block) =>
    'drawing' in block ? screen.isTerminal : !('items' in block) || block.items.length > 0,
  );
  for (const [index, block] of visible.entries()) {
    if (index > 0 && !('text' in block && block.tone === 'aside')) yield '\n';
    if ('sheet' in block) yield* sheetLines(block.sheet, screen, paint);
    else if ('drawing' in block) yield `${block.drawing.join('\n')}\n`;
    else if ('text' in block) yield `${tones[block.tone ?? 'plain'](wrap(block.text, screen.width))}\n`;
    else
      yield `${paint.bold(printable(block.heading))}\n${block.items.map((item) => `${wrap(item, screen.width, '- ')}\n`).join('')}`;
  }
}
