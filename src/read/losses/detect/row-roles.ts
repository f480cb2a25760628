/** The roles that a matrix and a long table give to their columns in the same way. */
import { type Cell, cellText } from '../../../formats/cells.js';
import type { Table } from '../../../formats/table.js';
import { faultAt, flag, words } from '../../../problem/errors.js';
import { probabilitiesAsClasses } from '../../../problem/remarks/reading.js';
import { quote } from '../../../problem/words.js';
import type { LogPreset } from '../../harnesses/preset.js';
import { isFooterName, mayEndFooter } from '../../names.js';
import type { RemarkCollector } from '../remarks.js';
import type { ReadingFlags } from '../request.js';
import type { FileRequest } from './file-request.js';
import type { FlaggedColumns } from './flagged-columns.js';
import type { IdColumns, KeyColumn, Reason, TitledColumn } from './plan.js';

export function idColumnsOf(table: Table, columns: KeyColumn[], reason: Reason): IdColumns | undefined {
  const titleOf = (column: KeyColumn) =>
    column === 'file' ? 'file' : table.header?.[column] || `column ${column + 1}`;
  return columns.length > 0 ? { columns, titles: columns.map(titleOf), reason } : undefined;
}

/** A column in which "max" stands above ordinary rows holds words of that kind, and cannot show a footer. */
function hasFooterWordsAmidRows(rows: Cell[][], column: number): boolean {
  const names = rows.map((cells) => cellText(cells[column]));
  const first = names.findIndex(isFooterName);
  return first !== -1 && first < names.findLastIndex((name) => !isFooterName(name) && !mayEndFooter(name));
}

/** Those of the candidates in which a footer would show. */
export function footerColumns(
  candidates: KeyColumn[],
  ids: KeyColumn[],
  { sample, firstRows }: FlaggedColumns,
): number[] {
  const columns = [...new Set(candidates)].filter((column) => column !== 'file');
  const mayShowFooter = (column: number) => sample.isCheapToWatch(column) && !hasFooterWordsAmidRows(firstRows, column);
  return columns.filter((column) => ids.includes(column) || mayShowFooter(column));
}

/** The column by which to check that paired rows are the same examples. With `--id`, the user has said that they are. */
export function contentColumn(
  table: Table,
  { flags, isJoined }: FileRequest,
  { labels, sample }: FlaggedColumns,
  losses: number[],
  preset?: LogPreset,
): TitledColumn | undefined {
  if (!isJoined || flags.id) return undefined;
  if (preset?.content) return { column: table.column(preset.content, 'id'), title: preset.content };
  const isLabel = (column: number) =>
    sample.kinds[column] === 'label' && !losses.includes(column) && sample.isCheapToWatch(column);
  const column = labels?.column ?? [...sample.kinds.keys()].find(isLabel);
  return column === undefined ? undefined : { column, title: sample.titles[column] ?? 'label' };
}

/** Checks what only the first cells of the losses can show. A few columns are enough to show it. */
export function checkFirstCells(
  table: Table,
  { sample, firstRows, labels }: FlaggedColumns,
  losses: number[],
  flags: ReadingFlags,
  remarks: RemarkCollector,
): void {
  const columns = losses.slice(0, 100);
  if (labels && (flags.lossFunction ?? 'zero-one') === 'zero-one') {
    const probabilities = columns.find((column) => sample.looksLikeProbabilities(column));
    if (probabilities !== undefined) remarks.note(probabilitiesAsClasses(table.name, table.columnName(probabilities)));
  }
  if (!flags.scoreRange) return;
  for (const column of columns)
    for (const cells of firstRows) refusePercentage(table, cells[column], column, flags.scoreRange[1]);
}

/** 87.5% is 0.875, which on a scale that runs to 100 would be nearly the lowest score. */
export function refusePercentage(table: Table, cell: Cell, column: number, highestScore: number): void {
  if (typeof cell !== 'string' || !cell.endsWith('%') || highestScore <= 1) return;
  const fault = `${quote(cell)} is a share of 1, and the scores run to ${highestScore}.`;
  throw faultAt(table.at(column, 0, 0), 'ambiguous', fault, words`For percentages, pass ${flag('scoreRange')} 0..1.`);
}
