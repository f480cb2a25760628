/** The plan for a table in which each row is an example and each column is a hypothesis. */

import type { Table } from '../../../formats/table.js';
import { faultAt, flag, type Text, usage, words } from '../../../problem/errors.js';
import * as remark from '../../../problem/remarks/reading.js';
import type { LogPreset } from '../../harnesses/preset.js';
import { kindOfPath } from '../../names.js';
import type { RemarkCollector } from '../remarks.js';
import type { ReadingFlags } from '../request.js';
import { checkTitles, directionsIn, type Title, titleOf } from './direction.js';
import type { FileRequest } from './file-request.js';
import { type FlaggedColumns, flaggedColumns } from './flagged-columns.js';
import {
  doubtEmptyIds,
  type MatrixColumns,
  refuseModelsInRows,
  refuseTrainingLog,
  sortColumns,
} from './matrix-roles.js';
import { namesHypotheses, refuseSortingByOutcome } from './outcome-columns.js';
import { type PickedColumn, pickedColumns, pickUnnamed } from './picked-columns.js';
import type { LossColumn, MatrixPlan, Reason, RowRoles } from './plan.js';
import { checkFirstCells, contentColumns, footerColumns, idColumnsOf } from './row-roles.js';
import { checkSpareColumns, chooseLooseId, numberedColumns } from './spare-columns.js';

/** What is known of a matrix before its columns are looked at. */
export interface MatrixOrigin {
  layoutReason: Reason;
  preset?: LogPreset;
  /** The titles of the losses, in a table that pacbound itself wrote. */
  ownLosses?: string[];
  /** The columns of one array, which share its title and have no names of their own. */
  array?: { title: string; columns: PickedColumn[] };
  /** The file was turned in memory. */
  isTurned?: boolean;
}

/** Stands for every title that tells nothing, of which there may be a million. */
const UNTELLING: Title = { title: '', kind: undefined };

const predictsClasses = ({ label, lossFunction = 'zero-one' }: ReadingFlags) =>
  label !== undefined && lossFunction === 'zero-one';

/** The columns to read where nothing picked any. `--by` may name the predictions, which are then the one hypothesis. */
function unpickedColumns({ hypotheses }: MatrixColumns, flagged: FlaggedColumns, flags: ReadingFlags): PickedColumn[] {
  const { slices, labels, sample } = flagged;
  const mayBePredictions = predictsClasses(flags) && typeof slices === 'number' && slices !== labels?.column;
  if (mayBePredictions && (hypotheses.length === 0 || sample.kinds[slices] === 'prediction'))
    return [...hypotheses, slices].sort((a, b) => a - b).map((column) => ({ column }));
  return hypotheses.map((column) => ({ column }));
}

function refuseUnreadable(table: Table, chosen: PickedColumn[], flags: ReadingFlags): void {
  const place = { file: table.name };
  if (chosen.length === 0) {
    const fault = flags.label === undefined ? 'no column is left to hold losses.' : 'it has labels and no predictions.';
    throw faultAt(place, 'format', fault, words`Add a column for each hypothesis, or name one with ${flag('column')}.`);
  }
  const unnamed = chosen.length > 1 && chosen.find(({ column }) => table.header?.[column] === '');
  if (unnamed)
    throw faultAt(place, 'format', `column ${unnamed.column + 1} has no name.`, 'Name it in the header, or remove it.');
}

function refuseIdleFlags(file: string, chosen: PickedColumn[], flags: ReadingFlags): void {
  if (flags.lossFunction === 'top-1') {
    if (chosen.length > 1) return;
    const remedy = words`For predicted classes, leave ${flag('lossFunction')} out.`;
    throw faultAt({ file }, 'format', 'top-1 needs a column of scores for each class, and there is one.', remedy);
  }
  if (flags.label !== undefined && chosen.some(({ said }) => said))
    usage(words`With ${flag('label')} the cells are predictions.`, words`Give ${flag('column')} their names alone.`);
  if (flags.lowerIsBetter && chosen.every(({ said }) => said === 'score'))
    usage(words`${flag('lowerIsBetter')} and ${flag('column')} score= contradict each other.`, 'Give one of them.');
}

function repeatAdvice({ sample }: FlaggedColumns, flags: ReadingFlags): Text {
  if (flags.id) return words`If it takes more columns to name an example, give ${flag('id')} for each of them.`;
  const otherId = words`If the id is in another column, name it with ${flag('id')}.`;
  if (!sample.titles.some(namesHypotheses)) return otherId;
  return words`${otherId} If each row is one model on one example, pass ${flag('layout')} long.`;
}

function emptyExamplesOf(
  { firstRows }: FlaggedColumns,
  hasIds: boolean,
  flags: ReadingFlags,
): RowRoles['emptyExamples'] {
  if (flags.missing === undefined && !(flags.outOfBag && !hasIds)) return 'none';
  // In a file of one column, a row of bare separators is a blank line.
  return firstRows[0]?.length === 1 ? 'blank-lines-too' : 'bare-separators';
}

function noteLeftOut(
  table: Table,
  columns: MatrixColumns,
  isPicked: boolean,
  flags: ReadingFlags,
  remarks: RemarkCollector,
): void {
  const { describing, bookkeeping, ids } = columns;
  const titleAt = (column: number) => table.header?.[column] || `column ${column + 1}`;
  const areTheId = flags.repeats !== 'independent' && describing.every((column) => ids.includes(column));
  if (describing.length > 0) remarks.note(remark.idColumns(table.name, describing.map(titleAt), areTheId));
  if (bookkeeping.length > 0 && !isPicked)
    remarks.note(remark.bookkeepingColumns(table.name, bookkeeping.map(titleAt)));
}

/** The direction of each column. Names that contradict it are refused. */
function lossColumns(
  file: string,
  chosen: PickedColumn[],
  { sample }: FlaggedColumns,
  { preset, ownLosses, array }: MatrixOrigin,
  flags: ReadingFlags,
  remarks: RemarkCollector,
): LossColumn[] {
  const directionOf = directionsIn(file, flags);
  const arrayTitle = array && titleOf(array.title);
  const unsaid: Title[] = [];
  const losses = chosen.map(({ column, said }): LossColumn => {
    const title = array ? array.title : (sample.titles[column] ?? '');
    const metric = preset?.metrics.find((one) => one.column === title);
    if (metric) return { column, title, isScore: metric.readAs === 'score', reason: metric.reason };
    const titled = arrayTitle ?? { title, kind: sample.kinds[column] ?? kindOfPath(title) };
    if (!said && !array) unsaid.push(titled.kind ? titled : UNTELLING);
    const { isScore, reason } = directionOf(titled, said ?? (ownLosses?.includes(title) ? 'loss' : undefined));
    return { column, title, isScore, reason };
  });
  if (arrayTitle && !chosen[0].said) unsaid.push(arrayTitle);
  checkTitles(file, unsaid, 'column', flags, remarks);
  return losses;
}

export async function planMatrix(
  table: Table,
  request: FileRequest,
  origin: MatrixOrigin,
  remarks: RemarkCollector,
): Promise<MatrixPlan> {
  const { flags, models } = request;
  const { preset, ownLosses, array } = origin;
  const file = table.name;
  const metrics = preset?.metrics.length ? preset.metrics.map(({ column }) => column) : undefined;
  const allPicks = array?.columns ?? pickedColumns(table, request, metrics ?? ownLosses);
  const flagged = await flaggedColumns(table, request, preset);
  const { sample, labels } = flagged;
  const picks = allPicks?.filter(({ column }) => column !== labels?.column);
  const picked = new Set(picks?.map(({ column }) => column));
  const isKnown = preset !== undefined || ownLosses !== undefined;

  // Find the losses.
  const columns = sortColumns(table, flagged, picked, request);
  const { ids } = columns;
  if (flags.layout !== 'matrix' && !flagged.ids) refuseTrainingLog(table, sample, columns);
  if (!flags.layout && !isKnown) refuseModelsInRows(table, flagged, columns, flags);
  const candidates = picks ?? unpickedColumns(columns, flagged, flags);
  const lossIndices = candidates.map(({ column }) => column);
  const maySlice = predictsClasses(flags) && candidates.length === 1 && !request.isBesideOthers;
  refuseSortingByOutcome(
    table,
    flagged,
    { columns: lossIndices, arePicked: picks !== undefined, maySlice },
    flags,
    preset,
  );
  refuseUnreadable(table, candidates, flags);
  if (!isKnown) noteLeftOut(table, columns, picks !== undefined, flags, remarks);

  // Look for signs that rows belong together. A harness's id needs no such doubt.
  const looseId = isKnown || flags.repeats ? undefined : chooseLooseId(table, sample, columns.describing, ids, remarks);
  const numbered = picks
    ? numberedColumns(columns.hypotheses, lossIndices[0], sample).filter((column) => !picked.has(column))
    : [];
  const spare = isKnown ? [] : [...columns.describing, ...numbered].filter((column) => column !== looseId?.column);
  const spareColumns = checkSpareColumns(table, sample, spare, ids, request, remarks);
  doubtEmptyIds(table, sample, columns, remarks);

  // Name them, and tell their direction.
  const haveTitles = table.header !== undefined && !array;
  const chosen = models && !haveTitles ? pickUnnamed(file, candidates, models) : candidates;
  const losses = lossColumns(file, chosen, flagged, origin, flags, remarks);
  refuseIdleFlags(file, chosen, flags);
  checkFirstCells(table, flagged, lossIndices, flags, remarks);
  const hypothesisTitles = haveTitles ? losses.map(({ title }) => title || 'h1') : models?.map(({ name }) => name);

  // Give the other columns their roles.
  const id = idColumnsOf(table, ids, flags.id ? 'flag' : preset ? 'harness' : 'name');
  const isFirstColumnFree = !lossIndices.includes(0) && labels?.column !== 0;
  const namingColumn = ids.find((column) => column !== 'file') ?? (isKnown ? undefined : columns.leading[0]);
  const footerCandidates = [...(isFirstColumnFree ? [0] : []), ...(namingColumn === undefined ? [] : [namingColumn])];
  const mayCountUp = (column: number) =>
    (sample.kinds[column] === 'counter' || sample.kinds[column] === 'example') &&
    !picked.has(column) &&
    sample.startsFlat(column);
  const unflagged = id || isKnown || flags.layout ? [] : [columns.bookkeeping, columns.leading, columns.hypotheses];
  const roles: RowRoles = {
    id: id && { ...id, holdsAcrossShards: preset?.idsHoldAcrossShards },
    repeatAdvice: preset?.repeatAdvice ?? repeatAdvice(flagged, flags),
    looseId,
    spareColumns,
    constantIds: columns.constantIds,
    mayCountUp: unflagged
      .flatMap((group) => group.filter(mayCountUp))
      .map((column) => ({ column, isStep: sample.kinds[column] === 'counter' })),
    footers: footerColumns(footerCandidates, ids, flagged),
    conditions: flagged.conditions,
    slices: flagged.slices,
    content: request.isJoined ? contentColumns(table, flags, flagged, [...lossIndices, ...ids], preset) : [],
    emptyExamples: emptyExamplesOf(flagged, id !== undefined, flags),
  };
  return {
    file,
    layout: 'matrix',
    layoutReason: origin.layoutReason,
    losses,
    hypothesisTitles,
    width: sample.titles.length,
    roles,
    labels,
    grades: flagged.grades,
    task: preset?.task,
    isPicked: picks !== undefined || models !== undefined,
    isTurned: origin.isTurned === true,
  };
}
