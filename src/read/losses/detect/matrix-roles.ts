/** What each column of a matrix is for. Every column that is nothing else is a hypothesis. */
import type { Table } from '../../../formats/table.js';
import { faultAt, flag, placeText, words } from '../../../problem/errors.js';
import { mergeRuleOf } from '../../../problem/fields/reading.js';
import { emptyIdsGuess } from '../../../problem/remarks/reading.js';
import { quote } from '../../../problem/words.js';
import type { RemarkCollector } from '../remarks.js';
import type { ReadingFlags } from '../request.js';
import type { ColumnSample } from './column-sample.js';
import type { FileRequest } from './file-request.js';
import type { FlaggedColumns } from './flagged-columns.js';
import { namesHypotheses, sortingColumns } from './outcome-columns.js';
import type { KeyColumn } from './plan.js';
import { trainingLog } from './training-log.js';

/** The columns of a matrix that no flag names, sorted into what they seem to be. */
export interface MatrixColumns {
  ids: KeyColumn[];
  /** They would have been the id, had they varied in the first rows. */
  constantIds: number[];
  /** They are named like an id, or stand before the losses and describe the row. The id is among them. */
  describing: number[];
  /** Those of the describing columns that stand before the losses and have no telling name. */
  leading: number[];
  bookkeeping: number[];
  /** What is left, in order. */
  hypotheses: number[];
}

function isBookkeeping(sample: ColumnSample, column: number, { layout }: ReadingFlags): boolean {
  if (sample.kinds[column] !== 'counter') return sample.kinds[column] === 'bookkeeping' && layout !== 'matrix';
  const holdsCounts = !sample.looksLikeLosses(column) && sample.numbers(column).every(Number.isInteger);
  const isOneEpoch = /epoch/i.test(sample.titles[column]) && !sample.varies(column);
  return holdsCounts || sample.countsSteps(column, false) || isOneEpoch;
}

/** The first of the candidates that varies is the id. */
function chooseId(
  candidates: number[],
  { sample, firstRows }: FlaggedColumns,
  { repeats }: ReadingFlags,
): Pick<MatrixColumns, 'ids' | 'constantIds'> {
  const varying = candidates.find((column) => sample.varies(column));
  const filled = candidates.filter((column) => sample.texts(column).length > 0);
  // One row shows no variation, and a shard may be all that there is of one patient.
  if (varying === undefined && firstRows.length === 1) return { ids: filled.slice(-1), constantIds: [] };
  if (varying === undefined && mergeRuleOf(repeats)) return { ids: filled.slice(0, 1), constantIds: [] };
  const constant = candidates.filter((column) => varying === undefined || column < varying);
  return {
    ids: varying === undefined ? [] : [varying],
    constantIds: repeats === 'independent' ? [] : constant.filter((column) => sample.isCheapToWatch(column)),
  };
}

/** Ids from different columns would never be equal, so a repeat across shards would go unseen. */
function refuseOtherId(
  { name, header = [] }: Table,
  id: KeyColumn | undefined,
  candidates: number[],
  firstId?: string,
): void {
  const asInFirstShard = candidates.find((column) => header[column] === firstId);
  if (typeof id !== 'number' || asInFirstShard === undefined || asInFirstShard === id) return;
  const fault = `its id would be ${quote(header[id])}, and that of the first shard is ${quote(header[asInFirstShard])}.`;
  throw faultAt({ file: name }, 'ambiguous', fault, words`Name one with ${flag('id')}.`);
}

/** `picked` are the columns that a flag or a harness chose as the losses. */
export function sortColumns(
  table: Table,
  flagged: FlaggedColumns,
  picked: Set<number>,
  request: FileRequest,
): MatrixColumns {
  const { flags } = request;
  const { sample, conditions, slices } = flagged;
  const label = flagged.labels?.column;
  const width = table.countColumns();
  const named = new Set([label, ...sortingColumns(flagged).map(({ column }) => column)]);
  // A column that a condition holds to one value cannot be the id.
  const keepsOneValue = (i: number) => !flags.where?.[i].negated && !flags.where?.[i].comparison;
  const noIds = new Set([label, slices, ...conditions.filter((_, i) => keepsOneValue(i)).map(({ column }) => column)]);
  const idCandidates: number[] = [];
  const bookkeeping: number[] = [];
  const open: number[] = [];
  for (let column = 0; column < width; column++) {
    const hasTellingName = sample.kinds[column] !== undefined && !picked.has(column);
    if (hasTellingName && width > 1 && !noIds.has(column) && sample.namesExamples(column)) idCandidates.push(column);
    else if (named.has(column)) continue;
    else if (hasTellingName && isBookkeeping(sample, column, flags)) bookkeeping.push(column);
    else open.push(column);
  }
  const leading: number[] = [];
  for (const column of open.slice(0, -1)) {
    if (picked.has(column) || (label !== undefined && column > label) || !sample.isLeading(column)) break;
    leading.push(column);
  }
  const { ids, constantIds } = flagged.ids
    ? { ids: flagged.ids, constantIds: [] }
    : chooseId(idCandidates, flagged, flags);
  if (flags.shards && !flagged.ids) refuseOtherId(table, ids[0], idCandidates, request.firstShardId);
  const describing = [...leading, ...idCandidates].filter((column) => !named.has(column)).sort((a, b) => a - b);
  return { ids, constantIds, describing, leading, bookkeeping, hypotheses: open.slice(leading.length) };
}

/** Examples that have ids may come in epochs, so beside an id only a count that rises on every row is refused. */
export function refuseTrainingLog(table: Table, sample: ColumnSample, { bookkeeping, ids }: MatrixColumns): void {
  const countsSteps = (column: number) =>
    sample.kinds[column] === 'counter' && sample.countsSteps(column, ids.length > 0);
  const steps = bookkeeping.find(countsSteps);
  if (steps !== undefined) throw trainingLog(table.at(steps, 0, 0));
}

export function refuseModelsInRows(
  table: Table,
  flagged: FlaggedColumns,
  columns: MatrixColumns,
  flags: ReadingFlags,
): void {
  const { sample, firstRows } = flagged;
  // Beside an id, a model that is constant at first is harmless: were it to change, the ids would repeat.
  const isHarmlessIfConstant = columns.ids.length > 0 && !flags.repeats && firstRows.length > 1;
  const model = columns.leading.find(
    (column) => namesHypotheses(sample.titles[column]) && (sample.varies(column) || !isHarmlessIfConstant),
  );
  if (model === undefined) return;
  const remedy = words`Name the column of risks with ${flag('column')}, or pass ${flag('transpose')} or ${flag('layout')} long. If it is a matrix of losses after all, pass ${flag('layout')} matrix.`;
  throw faultAt(table.at(model, 0, 0), 'ambiguous', 'the rows seem to be hypotheses, not examples.', remedy);
}

/** A column that is named like an id and is empty cannot show which rows are one example. */
export function doubtEmptyIds(
  table: Table,
  sample: ColumnSample,
  { ids, constantIds }: MatrixColumns,
  remarks: RemarkCollector,
): void {
  const empty = constantIds.find((column) => sample.kinds[column] === 'id' && sample.texts(column).length === 0);
  if (ids.length === 0 && empty !== undefined) remarks.guess(emptyIdsGuess(placeText(table.at(empty, 0, 0))));
}
