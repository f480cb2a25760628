/** What a command has to show, apart from any format. Each part is built only if the chosen format needs it. */
import { type Direction, formatRounded } from '../numeric/decimal.js';
import type { Settings } from '../problem/fields.js';
import type { Guess, Remark } from '../problem/result.js';

/** A number that is rounded, in its safe direction, where digits are limited. */
export interface Figure {
  value: number;
  round: Direction;
}

/** How the user wants to see a result. */
export interface Look extends Pick<Settings, 'show' | 'top' | 'as' | 'title' | 'columns' | 'steps'> {
  /** What the command's table holds in place of every bound: its hypotheses, or the leaders of each family. */
  table?: 'hypotheses' | 'leaders';
  /** The command judges models on a test set, so its Markdown is written for a pull request. */
  forPullRequest?: boolean;
  /** The verdict of the gate on a test set, if there is one. It says whether more examples are called for. */
  verdict?: 'passed' | 'failed' | 'undecided';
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

export interface Paragraph {
  text: string;
  tone?: 'answer' | 'warning' | 'aside';
  /** It follows the block before it with no empty line. */
  close?: boolean;
  /** A word that leads it and stands out. */
  label?: string;
}

export type Block =
  | Paragraph
  | { heading: string; items: string[] }
  | { sheet: Sheet }
  /** A command to copy, or the lines of a formula. */
  | { code: string[]; unbroken?: boolean }
  /** Printed as they are, on a terminal only. */
  | { drawing: string[] };

/** One thing that CI is told of: a claim, or a certificate at a gate. */
export interface Case {
  name: string;
  verdict: string;
  /** The title of its annotation, where that is not its name and its verdict. */
  title?: string;
  message: string;
  level?: 'error' | 'warning' | 'skipped';
  file?: string;
  line?: number;
}

export interface Cases {
  noun: string;
  /** It is walked more than once. */
  list: Iterable<Case>;
}

export type Audience = 'programs' | 'people';

export interface View {
  json(): object;
  /** The lines of `--format value`. */
  value?(): Iterable<string>;
  /** For JUnit and GitHub. */
  cases?(): Cases;
  /** For CSV, which programs read, and for Markdown and LaTeX, which people read. */
  sheet(audience: Audience): Sheet;
  /** For the terminal. The first block is the answer, and the remarks are added below. */
  screen(digits: number): Block[];
  /** For Markdown, in place of the bare sheet. The first block is the answer, and the guesses are added. */
  pullRequest?(digits: number): Block[];
  /** How the answer is worked out, where `--steps` asks for that. */
  derivation?(digits: number): Block[];
  /** What a gate made of the result. */
  gate?: { passed: boolean; words(digits: number): string };
  /** Its n and its confidence, for a caption. */
  scope?: string;
  /** For a caption too: what exactly is bounded, and on what condition, where the first sentence says so. */
  caveats?: string;
  /** What was read, if the screen says so. */
  reading?: string;
  guesses?: Guess[];
  assumptions?: Remark[];
  notes?: Remark[];
}

/** The significant digits of numbers in messages for CI and on stderr. */
export const LOG_DIGITS = 6;

export const up = (value: number): Figure => ({ value, round: 'up' });
export const down = (value: number): Figure => ({ value, round: 'down' });
export const near = (value: number): Figure => ({ value, round: 'nearest' });

/** The KL of a posterior that equals its prior comes out as rounding noise, which a table shows as 0. */
export const klFigure = (kl: number): Figure => near(kl < 1e-13 ? 0 : kl);

export const isBar = (cell: SheetCell): cell is { bar: number } =>
  typeof cell === 'object' && cell !== null && 'bar' in cell;

export const aside = (text: string): Block => ({ text, tone: 'aside', close: true });

const MIRRORED = { up: 'down', down: 'up', nearest: 'nearest' } as const;

/** Up is toward +∞, for a negative difference too. */
export function figureText({ value, round }: Figure, digits: number): string {
  return value < 0 ? `-${formatRounded(-value, digits, MIRRORED[round])}` : formatRounded(value, digits, round);
}

/** Without `digits`, in full precision. */
export function sheetText(cell: SheetCell, digits?: number): string {
  if (cell === null || typeof cell !== 'object') return String(cell ?? '');
  if ('bar' in cell) return '';
  return digits === undefined ? String(cell.value) : figureText(cell, digits);
}

export const isText = (cell: SheetCell) => (typeof cell === 'string' ? Number.isNaN(Number(cell)) : isBar(cell));

/** For each column, whether it holds numbers alone, and so aligns to the right. */
export function numericColumns({ columns, rows }: Sheet): boolean[] {
  const numeric = columns.map(() => true);
  for (const row of rows)
    row.forEach((cell, column) => {
      if (numeric[column] && isText(cell)) numeric[column] = false;
    });
  return numeric;
}

export type Column<T> = [title: string, cell: (item: T) => SheetCell];

/** A sheet of the columns that have something in them. */
export function sheetOf<T>(items: T[], columns: Column<T>[]): Sheet {
  const filled = columns.filter(([, cell]) => items.some((item) => cell(item) !== null));
  return { columns: filled.map(([title]) => title), rows: items.map((item) => filled.map(([, cell]) => cell(item))) };
}
