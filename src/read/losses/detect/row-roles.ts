/** The roles that a matrix and a long table give to their columns in the same way. */
import { type Cell, cellText } from '../../../formats/cells.js';
import type { Table } from '../../../formats/table.js';
import { faultAt, flag, words } from '../../../problem/errors.js';
import { probabilitiesAsClasses } from '../../../problem/remarks/reading.js';
import { foldName, quote } from '../../../problem/words.js';
import type { LogPreset } from '../../harnesses/preset.js';
import { isFooterName, type Kind, mayEndFooter } from '../../names.js';
import type { RemarkCollector } from '../remarks.js';
import type { ReadingFlags } from '../request.js';
import type { FlaggedColumns } from './flagged-columns.js';
import type { ContentColumn, IdColumns, KeyColumn, Reason } from './plan.js';

/** How a flag names a column: by its title, or else by its number from 1. */
export const flagValueOf = (table: Table, column: KeyColumn) =>
  column === 'file' ? 'file' : table.header?.[column] || `${column + 1}`;

export function idColumnsOf(table: Table, columns: KeyColumn[], reason: Reason): IdColumns | undefined {
  if (columns.length === 0) return undefined;
  const flagValues = columns.map((column) => flagValueOf(table, column));
  const isTitled = (column: KeyColumn) => column === 'file' || table.header?.[column];
  const titles = columns.map((column, i) => (isTitled(column) ? flagValues[i] : `column ${flagValues[i]}`));
  return { columns, titles, flagValues, reason };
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

/**
 * The columns by which to check that paired rows are the same examples. `taken` are the losses and the ids. With `--id`,
 * the user has said that they are the same.
 */
export function contentColumns(
  table: Table,
  flags: ReadingFlags,
  { labels, sample }: FlaggedColumns,
  taken: KeyColumn[],
  preset?: LogPreset,
): ContentColumn[] {
  if (flags.id) return [];
  if (preset?.content)
    return [{ column: table.column(preset.content, 'id'), title: preset.content, kind: preset.content }];
  const firstOfKind = (kind: Kind) =>
    [...sample.kinds.keys()].find(
      (column) => sample.kinds[column] === kind && !taken.includes(column) && sample.isCheapToWatch(column),
    );
  const content: ContentColumn[] = [];
  const label = labels?.column ?? firstOfKind('label');
  if (label !== undefined) content.push({ column: label, title: sample.titles[label] ?? 'label', kind: 'label' });
  const question = firstOfKind('example');
  if (question !== undefined && sample.namesExamples(question))
    content.push({ column: question, title: sample.titles[question], kind: foldName(sample.titles[question]) });
  return content;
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
