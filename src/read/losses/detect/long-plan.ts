/** The plan for a table with a row for each pair of an example and a hypothesis. */

import type { Table } from '../../../formats/table.js';
import { faultAt, flag, usage, words } from '../../../problem/errors.js';
import { suggest } from '../../../problem/words.js';
import type { Kind } from '../../names.js';
import type { RemarkCollector } from '../remarks.js';
import { flagsSayScores, type NamedModel, type ReadingFlags } from '../request.js';
import { CELL_FIELDS, type ColumnPick, columnPicks, saidBy } from './column-picks.js';
import { checkTitles, directionsIn } from './direction.js';
import type { FileRequest } from './file-request.js';
import { columnOrError, type FlaggedColumns, flaggedColumns } from './flagged-columns.js';
import { refuseSortingByHypothesis, refuseSortingByOutcome, sortingColumns } from './outcome-columns.js';
import type { PickedColumn } from './picked-columns.js';
import type { LongPlan, Reason } from './plan.js';
import { checkFirstCells, contentColumns, footerColumns, idColumnsOf } from './row-roles.js';
import { checkSpareColumns } from './spare-columns.js';

interface LongColumns {
  example?: number;
  hypothesis: number;
  loss: PickedColumn;
  /** The hypotheses that `--column` keeps. */
  models: NamedModel[];
}

const namesCells = ({ field = 'loss' }: ColumnPick) => CELL_FIELDS.includes(field);

/** The values of `--column` that name no column, and so name a hypothesis. */
export function picksOfHypotheses(table: Table, flags: ReadingFlags): ColumnPick[] {
  const picks = columnPicks(flags.column, ['example', 'hypothesis', ...CELL_FIELDS], table.header);
  return picks.filter((pick) => namesCells(pick) && typeof columnOrError(table, pick.name, 'column') !== 'number');
}

function needed(table: Table, column: number | undefined, role: string): number {
  if (column !== undefined) return column;
  const fault = 'a long table needs the columns example, hypothesis and loss.';
  const value = role === 'loss' ? 'loss=NAME if lower is better, or score=NAME if higher is' : `${role}=NAME`;
  throw faultAt({ file: table.name }, 'format', fault, words`Name yours with ${flag('column')} ${value}.`);
}

function findColumns(table: Table, { sample, labels }: FlaggedColumns, flags: ReadingFlags): LongColumns {
  const picks = columnPicks(flags.column, ['example', 'hypothesis', ...CELL_FIELDS], table.header);
  const pickedAs = (role: string) => {
    const pick = picks.find(({ field }) => field === role);
    return pick && table.column(pick.name, 'column');
  };
  const titled = (...names: string[]) => {
    const name = names.find((one) => table.columnsNamed(one).length > 0);
    return name === undefined ? undefined : table.column(name, 'losses');
  };
  const ofKinds = (...kinds: (Kind | undefined)[]) =>
    [...sample.kinds.keys()].filter((column) => column !== labels?.column && kinds.includes(sample.kinds[column]));

  const hypothesis = needed(table, pickedAs('hypothesis') ?? titled('hypothesis', 'model', 'name'), 'hypothesis');
  const likeIds = ofKinds('id', 'example').filter((column) => column !== hypothesis && sample.varies(column));
  const example = pickedAs('example') ?? titled('example') ?? likeIds[0];

  const kept = picksOfHypotheses(table, flags);
  const models = kept.map(({ name }) => ({ name, field: 'column' as const }));
  const [cellPick, secondPick] = picks.filter(
    (pick) => namesCells(pick) && !kept.some(({ name }) => name === pick.name),
  );
  if (secondPick)
    usage(`${table.name} is a long table, which has one column of losses.`, words`Give ${flag('column')} that one.`);
  const said = new Set([cellPick, ...kept].map((pick) => saidBy(pick?.field)).filter((field) => field !== undefined));
  if (said.size > 1)
    usage(
      `${table.name} is a long table, whose one column cannot hold both losses and scores.`,
      'Give loss= or score=, not both.',
    );

  const usual = labels ? undefined : flagsSayScores(flags) ? titled('correct', 'score', 'loss') : titled('loss');
  const likely = labels ? ofKinds('prediction') : ofKinds('loss', 'score', 'scored');
  const unpicked = usual ?? (likely.length === 1 ? likely[0] : undefined);
  // With no other column for the losses, a name that nearly is a column's was more likely meant for one.
  const misspelt = unpicked === undefined ? kept.find(({ name }) => suggest(name, sample.titles) !== '') : undefined;
  const lossPick = cellPick ?? misspelt;
  const column = lossPick ? table.column(lossPick.name, 'column') : needed(table, unpicked, 'loss');
  return { example, hypothesis, loss: { column, said: [...said][0] }, models };
}

/** The columns that no flag names and that may describe an example. One that the hypothesis fixes describes that. */
function describingColumns(flagged: FlaggedColumns, hypothesis: number, loss: number): number[] {
  const { sample, labels } = flagged;
  const taken = [hypothesis, loss, labels?.column, ...sortingColumns(flagged).map(({ column }) => column)];
  const leads = (column: number) => column < loss && (sample.isLeading(column) || sample.mayNumberGroups(column));
  const describes = (column: number) => (sample.kinds[column] ? sample.namesExamples(column) : leads(column));
  return [...sample.kinds.keys()].filter(
    (column) => !taken.includes(column) && describes(column) && !sample.isFixedBy(column, hypothesis),
  );
}

export async function planLong(
  table: Table,
  request: FileRequest,
  layoutReason: Reason,
  remarks: RemarkCollector,
): Promise<LongPlan> {
  const { flags } = request;
  const file = table.name;
  const idle = flags.transpose ? flag('transpose') : flags.lossFunction === 'top-1' && 'top-1';
  if (idle) usage(words`${file} is a long table, where ${idle} has no effect.`, 'Leave it out.');
  const flagged = await flaggedColumns(table, request);
  const { sample, labels } = flagged;
  const { example, hypothesis, loss, models: kept } = findColumns(table, flagged, flags);
  const ids = flagged.ids ?? [needed(table, example, 'example')];
  // Where the command names the models, any other name in --column must be a column's. This throws the error for it.
  const stray = request.models && kept.find(({ name }) => !request.models?.some((model) => model.name === name));
  if (stray) table.column(stray.name, 'column');
  const models = request.models ?? (kept.length > 0 ? kept : undefined);

  const byHypothesis = sortingColumns(flagged).find(({ column }) => column === hypothesis);
  if (byHypothesis) refuseSortingByHypothesis(table, byHypothesis, flags, flagged);
  const maySlice = labels !== undefined && !flags.lossFunction && models?.length === 1 && !request.isBesideOthers;
  refuseSortingByOutcome(table, flagged, { columns: [loss.column], arePicked: true, maySlice }, flags);
  const title = sample.titles[loss.column];
  const titled = { title, kind: sample.kinds[loss.column] };
  if (!loss.said) checkTitles(file, [titled], 'column', flags, remarks);
  checkFirstCells(table, flagged, [loss.column], flags, remarks);

  const spare = describingColumns(flagged, hypothesis, loss.column);
  const isFirstColumnFree = hypothesis !== 0 && loss.column !== 0;
  return {
    file,
    layout: 'long',
    layoutReason,
    losses: [{ column: loss.column, title, ...directionsIn(file, flags)(titled, loss.said) }],
    hypothesisColumn: hypothesis,
    models,
    isDirectionSaid: loss.said !== undefined,
    roles: {
      id: idColumnsOf(table, ids, flags.id ? 'flag' : 'name'),
      constantIds: [],
      mayCountUp: [],
      footers: footerColumns(isFirstColumnFree ? [0, ...ids] : ids, ids, flagged),
      conditions: flagged.conditions,
      slices: flagged.slices,
      spareColumns: checkSpareColumns(table, sample, spare, ids, request, remarks),
      content: request.isAligned ? contentColumns(table, flags, flagged, [loss.column, hypothesis, ...ids]) : [],
      emptyExamples: 'none',
    },
    labels,
    grades: flagged.grades,
    isPicked: models !== undefined,
    isTurned: false,
  };
}
