/** Tells titles from the header, and the header from data, in the first rows of a delimited file or a sheet. */
import { faultAt, flag, words } from '../../problem/errors.js';
import { isMissing, isNumeric, isWord, looseValue } from '../cells.js';
import { commonestWidth, laterHalf, usedWidth } from './widths.js';

/** One of the first rows, before it is known whether it is a title, the header or data. */
export interface EarlyRow {
  cells: string[];
  line: number;
  /** It began with `#`, which `cells` leaves out. */
  isComment: boolean;
  hasBlankBelow: boolean;
}

/** The usual titles of a column of ids. An empty title is among them, since pandas gives its index none. */
export const ID_NAME = /^(?:|#|unnamed: ?\d+|(?:(?:example|sample|row|image)[ _-]?)?(?:id|index|idx)|example|sample)$/i;

/** Whether the cells are the names that pandas gives to unnamed columns: 0, 1, 2, … */
function countsFromZero(cells: string[]): boolean {
  return cells.length > 0 && cells.every((cell, i) => cell === String(i));
}

function isAllNames({ cells }: EarlyRow): boolean {
  const hasIndex = cells[0] === '';
  const titles = cells.slice(hasIndex ? 1 : 0, usedWidth(cells));
  return (titles.length > 0 && titles.every(isWord)) || (hasIndex && countsFromZero(titles));
}

/** R writes no title above its row names. They are unique, and unlike losses: words, or whole numbers past 0 and 1. */
export function lacksRowNameCell(header: string[], rows: string[][]): boolean {
  const width = usedWidth(header);
  const rowNames = rows.filter((cells) => usedWidth(cells) === width + 1).map((cells) => cells[0]);
  const hasFraction = rowNames.some((name) => Math.abs(looseValue(name) % 1) > 0);
  const areLikeLosses = hasFraction || (rowNames.length < 3 && rowNames.includes('0'));
  const areUnique = new Set(rowNames).size === rowNames.length;
  return header.length === width && 2 * rowNames.length > rows.length && areUnique && !areLikeLosses;
}

/** Whether a row stands above the table, judged by the rows below it. */
function isTitle({ cells, isComment, hasBlankBelow }: EarlyRow, below: EarlyRow[]): boolean {
  if (below.length === 0) return false;
  const rows = below.map((row) => row.cells);
  const body = laterHalf(rows);
  const width = commonestWidth(body.map(usedWidth));
  const hasOtherWidth = usedWidth(cells) !== width && cells.length !== commonestWidth(body.map((row) => row.length));
  // NumPy writes its header as a comment, so a comment that fits the table is a title only if a header follows.
  if (isComment) return hasOtherWidth || below[0].isComment || (isAllNames(below[0]) && !below.every(isAllNames));
  if (!isWord(cells[0])) return false;

  // A header may be one cell short, as R writes it.
  const leastHeaderWidth = Math.max(width - 1, Math.min(2, width));
  const top = below.findIndex((row) => usedWidth(row.cells) >= (isAllNames(row) ? leastHeaderWidth : width));
  const hasHeaderBelow = top !== -1 && isAllNames(below[top]);
  if (!hasHeaderBelow) return cells.length === 1 && width > 1 && !lacksRowNameCell(cells, rows);
  if (width === 1) return below.some((row) => isNumeric(row.cells[0])) && (hasBlankBelow || cells[0].includes(' '));
  const hasDataUnderHeader = below[top + 1] !== undefined && !isAllNames(below[top + 1]);
  const isSetApart = cells.includes('') || hasBlankBelow || below.slice(0, top).some((row) => row.hasBlankBelow);
  return usedWidth(cells) === 1 || hasOtherWidth || (hasDataUnderHeader && isSetApart);
}

/** The number of rows above the table. */
export function countTitles(rows: EarlyRow[]): number {
  // In a lone column, an empty row is written "". Between a title and the header it is no missing value.
  const isSpacer = (i: number) =>
    i > 0 && i + 1 < rows.length && usedWidth(rows[i].cells) === 0 && isAllNames(rows[i + 1]);
  let count = 0;
  while (isTitle(rows[count], rows.slice(count + 1)) || isSpacer(count)) count++;
  return count;
}

/** Whether a row is the header, or else why that cannot be told. */
type HeaderVerdict = boolean | { doubt: string };

/** For a first row of numbers, or of numbers and words that stand above words. */
function judgeNumbers(cells: string[], rows: string[][]): HeaderVerdict {
  const data = rows.flatMap((row) => row.slice(0, 1000)).filter(isNumeric);
  if (countsFromZero(cells) && rows.length > 0) {
    // A writer that spells its data `1.0` or `True` would not have written these as `0` and `1`.
    if (data.some((cell) => /^[01][.,]0$|^(true|false)$/i.test(cell))) return true;
    if (cells.length > 7) return true;
    if (cells.length > 2) return data.every((cell) => looseValue(cell) <= 1) || { doubt: 'it counts 0, 1, 2' };
    if (rows.length > 2 && data.every((cell) => /[.,]/.test(cell)))
      return { doubt: 'it counts from 0 and no other row has whole numbers' };
  }
  const isZeroOrOne = (cell: string) => looseValue(cell) === 0 || looseValue(cell) === 1;
  if (rows.length >= 10 && cells.length > 1 && data.every(isZeroOrOne) && !cells.some(isZeroOrOne))
    return { doubt: 'all other rows hold only 0 and 1' };
  return false;
}

function judgeFirstRow(first: EarlyRow, rows: string[][]): HeaderVerdict {
  if (first.isComment || isAllNames(first)) return true;
  const cells = first.cells.slice(0, usedWidth(first.cells));
  const cellsUnder = (column: number) => rows.map((row) => row[column] ?? '').filter((cell) => !isMissing(cell));
  const numbers = cells.filter(isNumeric);
  if (numbers.length === 0) {
    // One word above other words is the id of a row whose values are missing.
    const wordCount = cells.filter(isWord).length;
    return wordCount > 1 || (wordCount === 1 && (cells[0] === '' || !cellsUnder(0).some(isWord)));
  }
  if (cells[0] !== '' && ID_NAME.test(cells[0])) return true;
  const holdsNumbers = (column: number) => cellsUnder(column).length > 0 && cellsUnder(column).every(isNumeric);
  const wordsOverNumbers = cells.filter((cell, column) => isWord(cell) && holdsNumbers(column)).length;
  if (wordsOverNumbers === 0) return judgeNumbers(cells, rows);
  if (wordsOverNumbers > numbers.length || cells[0] === '' || countsFromZero(numbers)) return true;
  return { doubt: 'it mixes words and numbers' };
}

/** Whether the first row names the columns. Where reading it as data could change the risk, the user is asked. */
export function isHeader(first: EarlyRow, rows: string[][], file: string): boolean {
  const verdict = judgeFirstRow(first, rows);
  if (typeof verdict === 'boolean') return verdict;
  const fault = `this row could be names or data, since ${verdict.doubt}.`;
  const remedy = words`Pass ${flag('header')} yes or ${flag('header')} no.`;
  throw faultAt({ file, line: first.line }, 'ambiguous', fault, remedy);
}

/** In a table whose first column is text, `#a,1` may be a row. `dataStart` is the first row that was taken for data. */
export function refuseCommentedRows(rows: EarlyRow[], dataStart: number, file: string): void {
  const width = rows[rows.length - 1].cells.length;
  const looksLikeData = ({ cells, isComment }: EarlyRow) =>
    isComment && cells.length === width && width > 1 && cells.slice(1).every(isNumeric) && !ID_NAME.test(cells[0]);
  if (dataStart === 0 || !looksLikeData(rows[dataStart - 1])) return;
  if (!rows.slice(dataStart).every(({ cells, isComment }) => isComment || isWord(cells[0]))) return;
  const place = { file, line: rows.find(looksLikeData)?.line };
  const remedy = 'If it is a row, put a header above it. If it is a comment, remove it; if the header, remove its #.';
  throw faultAt(place, 'ambiguous', 'it starts with #, and could be a row all the same.', remedy);
}
