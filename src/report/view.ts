/** What a command has to show, apart from any format. Each part is built only if the chosen format needs it. */
import { type Direction, formatRounded } from '../numeric/decimal.js';
import type { Remark } from '../problem/result.js';

/** A number that is rounded, in its safe direction, where digits are limited. */
export interface Figure {
  value: number;
  round: Direction;
}

/** A plain number is printed in full. A bar is a share of the column, and is drawn on a terminal only. */
export type SheetCell = string | number | Figure | { bar: number } | null;

export interface Sheet {
  columns: string[];
  /** It may be walked more than once. */
  rows: Iterable<SheetCell[]>;
  /** The row to stress on a terminal. */
  marked?: number;
  /** On a terminal too narrow for all: the columns from most to least wanted. */
  priority?: number[];
}

export type Block =
  | { text: string; tone?: 'answer' | 'warning' | 'aside' }
  | { heading: string; items: string[] }
  | { sheet: Sheet }
  /** Printed as they are, on a terminal only. */
  | { drawing: string[] };

export interface View {
  json(): object;
  /** For `--format value`. */
  value?(): string;
  /** For CSV, Markdown and LaTeX. */
  sheet(): Sheet;
  /** For the terminal; the remarks are added below it. */
  screen(digits: number): Block[];
  assumptions?: Remark[];
  notes?: Remark[];
}

export const up = (value: number): Figure => ({ value, round: 'up' });
export const down = (value: number): Figure => ({ value, round: 'down' });
export const near = (value: number): Figure => ({ value, round: 'nearest' });

export const isBar = (cell: SheetCell): cell is { bar: number } =>
  typeof cell === 'object' && cell !== null && 'bar' in cell;

export function figureText({ value, round }: Figure, digits: number): string {
  return formatRounded(value, digits, round);
}

/** Without `digits`, in full precision. */
export function sheetText(cell: SheetCell, digits?: number): string {
  if (cell === null || typeof cell !== 'object') return String(cell ?? '');
  if ('bar' in cell) return '';
  return digits === undefined ? String(cell.value) : figureText(cell, digits);
}

/** For each column, whether it holds numbers alone, and so aligns to the right. */
export function numericColumns({ columns, rows }: Sheet): boolean[] {
  const numeric = columns.map(() => true);
  for (const row of rows)
    row.forEach((cell, column) => {
      if (typeof cell === 'string' ? Number.isNaN(Number(cell)) : isBar(cell)) numeric[column] = false;
    });
  return numeric;
}

type Column<T> = [title: string, cell: (item: T) => SheetCell];

/** A sheet of the columns that have something in them. */
export function sheetOf<T>(items: T[], columns: Column<T>[]): Sheet {
  const filled = columns.filter(([, cell]) => items.some((item) => cell(item) !== null));
  return { columns: filled.map(([title]) => title), rows: items.map((item) => filled.map(([, cell]) => cell(item))) };
}
