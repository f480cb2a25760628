/** Opens a file as a table, and has the detect stage make its plan. */
import type { Cell } from '../../formats/cells.js';
import { type OpenFile, openTable, openTensors } from '../../formats/file.js';
import { LIMITS } from '../../formats/limits.js';
import type { Table } from '../../formats/table.js';
import { RISK_COLUMNS } from '../names.js';
import type { FileRequest } from './detect/file-request.js';
import { planLong } from './detect/long-plan.js';
import { planMatrix } from './detect/matrix-plan.js';
import type { ReadingPlan } from './detect/plan.js';
import { planTable, type TableOrigin } from './detect/table-plan.js';
import type { RemarkCollector } from './remarks.js';
import { acceptsMissing } from './request.js';

export interface PlannedTable {
  plan: ReadingPlan;
  /** The table that the plan is for. */
  table: Table;
  /** The table as the file has it, which differs where it was turned in memory. */
  source: Table;
  /** The header and the first rows of the source, before any was taken. */
  header?: string[];
  sample: Cell[][];
  /** The losses are the columns of one array. */
  isOneArray?: boolean;
  /** Splits columns into the groups that are best read together. It gives their indices in `columns`. */
  passes?(columns: number[]): number[][];
}

/** Undefined for a shard with no rows. */
export async function planRows(
  file: OpenFile,
  request: FileRequest,
  presetOf: TableOrigin['presetOf'],
  remarks: RemarkCollector,
): Promise<PlannedTable | undefined> {
  const { flags } = request;
  const source = await openTable(file, {
    ...flags,
    listKeys: ['hypotheses', 'losses'],
    rowKeys: flags.transpose ? [] : RISK_COLUMNS,
    mostColumns: flags.transpose || flags.column ? undefined : LIMITS.hypotheses.most,
    numbersAreSeparate: !flags.repeats && !flags.label && !flags.transpose,
    ragged: acceptsMissing(flags) || flags.column !== undefined,
  });
  // An empty log of Inspect is no empty shard: its harness has to say what went wrong.
  if (flags.shards && source.isEmpty && !source.siblingEntries.has('eval')) return undefined;
  const start = { source, header: source.header?.slice(), sample: source.sample() };
  const isJsonObject = file.holds === 'document' && !/^\s*\[/.test(file.head.toString('latin1', 0, 200));
  const plan = await planTable(source, request, { isJsonObject, presetOf }, remarks);
  if (plan.layout !== 'transposed' || !plan.mustBeTurned) return { ...start, table: source, plan };
  const { TurnedTable } = await import('./layouts/turned-table.js');
  const table = await TurnedTable.of(source, plan, flags.id);
  const origin = { layoutReason: plan.layoutReason, isTurned: true };
  return { ...start, table, plan: await planMatrix(table, request, origin, remarks) };
}

/** The same for a file of arrays. With `keyIsShared`, `--key` may be meant for another file. */
export async function planArrays(
  file: OpenFile,
  request: FileRequest,
  keyIsShared: boolean | undefined,
  remarks: RemarkCollector,
): Promise<PlannedTable | undefined> {
  const { flags } = request;
  const { chooseArrays } = await import('./detect/array-choice.js');
  const { ArrayTable, MOST_OPEN } = await import('./layouts/array-table.js');
  const tensors = await openTensors(file, flags.key, keyIsShared, true);
  const choice = chooseArrays(file.name, tensors, file.format === 'pt', request, remarks);
  if (!choice) return undefined;
  const { examples, vectors, matrix, telling } = choice;
  // Shards are compared by their first rows too.
  const samplesAll = flags.shards === true && !flags.repeats && vectors.length <= MOST_OPEN;
  const table = new ArrayTable(file.name, examples, vectors, matrix);
  await table.withSample((vector) => samplesAll || telling.has(vector));
  const start = { table, source: table, header: table.header, sample: table.sample() };
  const layoutReason = flags.layout ? 'flag' : 'content';
  if (choice.layout === 'long') return { ...start, plan: await planLong(table, request, layoutReason, remarks) };
  const array = matrix && {
    title: matrix.tensor.name,
    columns: Array.from({ length: matrix.width }, (_, column) => ({ column, said: matrix.said })),
  };
  const plan = await planMatrix(table, request, { layoutReason, array }, remarks);
  return { ...start, plan, isOneArray: matrix !== undefined, passes: (columns) => table.passes(columns) };
}
