/** Tells titles from the header, and the header from data, in the first rows of a delimited file. */
import { faultAt, flag, words } from '../../problem/errors.js';
import { type Cell, isMissing, isNumeric, isWord, looseValue } from '../cells.js';
import { commonest, laterHalf } from './separator.js';

export interface Line {
  cells: string[];
  line: number;
  /** It began with `#`, which `cells` leaves out. */
  comment: boolean;
  blankAfter: boolean;
}

export const ID_NAME = /^(?:|#|unnamed: ?\d+|(?:(?:example|sample|row|image)[ _-]?)?(?:id|index|idx)|example|sample)$/i;

/** The number of cells up to the last that is not empty. */
export function usedWidth(cells: Cell[]): number {
  return cells.findLastIndex((cell) => cell !== '') + 1;
}

/** Whether the cells are the names that pandas gives to unnamed columns: 0, 1, 2, … */
function countsFromZero(cells: string[]): boolean {
  return cells.length > 0 && cells.every((cell, i) => cell === String(i));
}

function isAllNames({ cells }: Line): boolean {
  const named = cells.slice(cells[0] === '' ? 1 : 0, usedWidth(cells));
  return (named.length > 0 && named.every(isWord)) || (cells[0] === '' && countsFromZero(named));
}

/** R writes no name above its row names. They are unique, and unlike losses: words, or whole numbers past 0 and 1. */
export function lacksRowNameCell(header: string[], rows: string[][]): boolean {
  const width = usedWidth(header);
  const names = rows.filter((cells) => usedWidth(cells) === width + 1).map((cells) => cells[0]);
  const likeLosses = names.some((name) => looseValue(name) % 1) || (names.length < 3 && names.includes('0'));
  return (
    header.length === width && 2 * names.length > rows.length && new Set(names).size === names.length && !likeLosses
  );
}

function isTitle(lines: Line[], index: number): boolean {
  const { cells, comment, blankAfter } = lines[index];
  const rest = lines.slice(index + 1);
  if (rest.length === 0) return false;
  const rows = rest.map((line) => line.cells);
  const body = laterHalf(rows);
  const width = commonest(body.map(usedWidth));
  const misfit = usedWidth(cells) !== width && cells.length !== commonest(body.map((row) => row.length));
  if (comment) return misfit || rest[0].comment || (isAllNames(rest[0]) && !rest.every(isAllNames));
  if (!isWord(cells[0])) return false;
  const next = rest.findIndex(
    (line) =>
      usedWidth(line.cells) >= Math.max(width - 1, Math.min(2, width)) &&
      (isAllNames(line) || usedWidth(line.cells) >= width),
  );
  if (next < 0 || !isAllNames(rest[next])) return cells.length === 1 && width > 1 && !lacksRowNameCell(cells, rows);
  if (width === 1) return rest.some((line) => isNumeric(line.cells[0])) && (blankAfter || cells[0].includes(' '));
  const namesFollowedByData = rest[next + 1] !== undefined && !isAllNames(rest[next + 1]);
  const setApart = cells.includes('') || blankAfter || rest.slice(0, next).some((line) => line.blankAfter);
  return usedWidth(cells) === 1 || misfit || (namesFollowedByData && setApart);
}

/** The number of lines above the table. */
export function countTitles(lines: Line[]): number {
  let count = 0;
  // In a lone column, an empty row is written "". Between a title and the names it is no missing value.
  const isSpacer = () =>
    count > 0 && count + 1 < lines.length && usedWidth(lines[count].cells) === 0 && isAllNames(lines[count + 1]);
  while (isTitle(lines, count) || isSpacer()) count++;
  return count;
}

/** Whether the first line names the columns. Where reading it as data could change the risk, the user is asked. */
export function isHeader(first: Line, rows: string[][], name: string): boolean {
  const cells = first.cells.slice(0, usedWidth(first.cells));
  const ask = (doubt: string): never => {
    const fault = `this row could be names or data, since ${doubt}.`;
    const remedy = words`Pass ${flag('header')} yes or ${flag('header')} no.`;
    throw faultAt({ file: name, line: first.line }, 'ambiguous', fault, remedy);
  };
  if (first.comment || isAllNames(first)) return true;
  const below = (column: number) => rows.map((row) => row[column] ?? '').filter((cell) => !isMissing(cell));
  const numbers = cells.filter(isNumeric).length;
  if (numbers === 0)
    return cells.some(isWord) && (cells.filter(isWord).length > 1 || cells[0] === '' || !below(0).some(isWord));
  if (ID_NAME.test(cells[0]) && cells[0] !== '') return true;
  const overNumbers = cells.filter(
    (cell, column) => isWord(cell) && below(column).length > 0 && below(column).every(isNumeric),
  ).length;
  if (overNumbers > 0)
    return (
      overNumbers > numbers ||
      cells[0] === '' ||
      countsFromZero(cells.filter(isNumeric)) ||
      ask('it mixes words and numbers')
    );
  const data = rows.flatMap((row) => row.slice(0, 1000)).filter(isNumeric);
  if (countsFromZero(cells) && rows.length > 0) {
    if (data.some((cell) => /^[01][.,]0$|^(true|false)$/i.test(cell))) return true;
    if (cells.length > 2)
      return cells.length > 7 || data.every((cell) => looseValue(cell) <= 1) || ask('it counts 0, 1, 2');
    if (rows.length > 2 && data.every((cell) => /[.,]/.test(cell)))
      ask('it counts from 0 and no other row has whole numbers');
  }
  const isZeroOne = (cell: string) => looseValue(cell) === 0 || looseValue(cell) === 1;
  if (rows.length >= 10 && cells.length > 1 && data.every(isZeroOne) && !cells.some(isZeroOne))
    ask('all other rows hold only 0 and 1');
  return false;
}

/** In a table with no names and a first column of text, `#a,1` may be a row. `start` is the first that was taken for one. */
export function refuseCommentedRows(lines: Line[], start: number, name: string): void {
  const [above, rows] = [lines.slice(0, start), lines.slice(start)];
  const { cells: last } = lines[lines.length - 1];
  const likeRow = ({ cells, comment }: Line) =>
    comment &&
    cells.length === last.length &&
    cells.length > 1 &&
    cells.slice(1).every(isNumeric) &&
    !ID_NAME.test(cells[0]);
  const doubtful = above.length > 0 && likeRow(above[start - 1]) && above.find(likeRow);
  if (!doubtful || !rows.every(({ cells, comment }) => comment || isWord(cells[0]))) return;
  const remedy = 'If it is a row, put a header above it. If it is a comment, remove it; if the header, remove its #.';
  throw faultAt(
    { file: name, line: doubtful.line },
    'ambiguous',
    'it starts with #, and could be a row all the same.',
    remedy,
  );
}
