/**
 * A spare column describes the row and is not its id: a patient, a question, a topic. If two examples share its value,
 * they may belong together, and counting them apart is a guess.
 */
import type { Table } from '../../../formats/table.js';
import * as remark from '../../../problem/remarks/reading.js';
import { repeatedName } from '../../../problem/words.js';
import { isUnnamed, renamedRepeats } from '../../names.js';
import type { RemarkCollector } from '../remarks.js';
import type { ColumnSample } from './column-sample.js';
import type { FileRequest } from './file-request.js';
import type { KeyColumn, SpareColumn } from './plan.js';
import { flagValueOf } from './row-roles.js';

/** So many spare columns are followed beyond the first rows. */
const MOST_WATCHED = 3;

/** A SHA-256 hash in hexadecimal is as long as this. */
const LONGEST_GROUP_NAME = 64;

const spareColumn = (table: Table, column: number): SpareColumn => ({
  column,
  title: table.columnName(column),
  flagValue: flagValueOf(table, column),
});

/** Those of the candidates that are worth a look. A class repeats by its nature. */
function worthChecking(candidates: number[], ids: KeyColumn[], sample: ColumnSample): number[] {
  const isClass = (column: number) => sample.kinds[column] === 'label' || sample.kinds[column] === 'prediction';
  return candidates.filter((column) => !ids.includes(column) && !isClass(column) && sample.isCheapToWatch(column));
}

/** Guesses from the first rows, and gives the columns that must be followed through the others. */
export function checkSpareColumns(
  table: Table,
  sample: ColumnSample,
  candidates: number[],
  ids: KeyColumn[],
  { flags, isSmallFile }: FileRequest,
  remarks: RemarkCollector,
): SpareColumn[] {
  // With `--id`, the user has said what an example is.
  if (flags.id || flags.repeats === 'independent') return [];
  const idColumns = ids.filter((column) => column !== 'file');
  const spare = worthChecking(candidates, ids, sample);
  for (const column of spare) {
    // Beside an id, a constant such as the model's name cannot hide repeats.
    const shared = ids.length === 0 || sample.varies(column) ? sample.textOfTwoExamples(column, idColumns) : undefined;
    if (shared === undefined) continue;
    remarks.guess(remark.repeatedValuesGuess(table.name, spareColumn(table, column), shared));
    return [];
  }
  // Following prompts and answers would make a large file take more than twice as long. The name of a group is short.
  const mayNameGroups = (column: number) =>
    sample.kinds[column] === 'id' || sample.texts(column).every(({ length }) => length <= LONGEST_GROUP_NAME);
  const isWatched = (column: number) =>
    !isUnnamed(sample.titles[column] ?? '') && (isSmallFile || mayNameGroups(column));
  return spare
    .filter(isWatched)
    .slice(0, MOST_WATCHED)
    .map((column) => spareColumn(table, column));
}

/**
 * Notes a describing column that repeats in the first rows. Where there is no id, it gives one that does not, to be
 * watched in the id's place.
 */
export function chooseLooseId(
  table: Table,
  sample: ColumnSample,
  describing: number[],
  ids: KeyColumn[],
  remarks: RemarkCollector,
): SpareColumn | undefined {
  const spare = worthChecking(describing, ids, sample);
  const repeats = spare.map((column) => repeatedName(sample.texts(column)));
  const first = repeats.findIndex((text) => text !== undefined);
  if (first !== -1)
    remarks.note(remark.repeatedValues(table.name, table.columnName(spare[first]), repeats[first] ?? ''));
  const distinct = spare.filter((_, i) => repeats[i] === undefined);
  const column = distinct.find((at) => !isUnnamed(sample.titles[at] ?? '')) ?? distinct[0];
  if (column === undefined || ids.length > 0) return undefined;
  const renamed = renamedRepeats(sample.texts(column));
  if (renamed) remarks.guess(remark.renamedRepeatsGuess(table.name, renamed));
  return spareColumn(table, column);
}

/** The columns before the losses that hold numbers such as a patient's. Only a pick of the losses leaves any. */
export function numberedColumns(columns: number[], firstLoss: number, sample: ColumnSample): number[] {
  return columns.filter((column) => column < firstLoss && !sample.kinds[column] && sample.mayNumberGroups(column));
}
