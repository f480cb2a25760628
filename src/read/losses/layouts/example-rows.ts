/** The layouts whose rows belong to examples: a matrix, and a long table. Each batch of rows becomes a block. */
import type { Batch } from '../../../formats/batch.js';
import type { Table } from '../../../formats/table.js';
import { type LongPlan, type LossColumn, type MatrixPlan, textColumnsOf } from '../detect/plan.js';
import type { BlockReceiver, RowBlock } from '../row-block.js';
import { locationIn } from './batch-rows.js';
import type { CellReader } from './cell-reader.js';
import type { ReaderMaker } from './cell-readers.js';

/** One trip from the first row to the last, for some of the columns of losses. */
interface Pass {
  losses: LossColumn[];
  hypotheses: number[];
  isFirst: boolean;
  /** The columns to read as text, beside the reader's own. */
  textColumns: number[];
}

function blockOf(table: Table, batch: Batch, reader: CellReader, pass: Pass, cellNames: () => string[]): RowBlock {
  return {
    rows: batch.rows,
    rowsBefore: batch.rowsBefore,
    isLast: batch.rows < batch.capacity,
    emptyRows: batch.gaps,
    hypotheses: pass.hypotheses,
    isFirstPass: pass.isFirst,
    cells: () => ({ values: batch.values, names: cellNames() }),
    texts: (column) => batch.keys[batch.wanted.keys.indexOf(column)],
    location: (row) => locationIn(table, batch, row),
    place: (row, column) => batch.place(row, column),
    lacksLosses: (row) => reader.lacksLosses(batch, row),
    readLosses: (selection) => reader.read(batch, selection),
  };
}

/** Gives the columns that held True or False. */
async function readPass(table: Table, pass: Pass, reader: CellReader, receiver: BlockReceiver): Promise<LossColumn[]> {
  const { numberColumns } = reader;
  const keys = [...new Set([...pass.textColumns, ...reader.textColumns])];
  let names: string[] | undefined;
  const cellNames = () => {
    names ??= numberColumns.map((column) => table.header?.[column] ?? `${column}`);
    return names;
  };
  let last: RowBlock | undefined;
  let truths: Uint8Array = new Uint8Array(0);
  for await (const batch of table.batches({ numbers: numberColumns, keys })) {
    last = blockOf(table, batch, reader, pass, cellNames);
    receiver.take(last);
    truths = batch.hadTrueOrFalse;
  }
  // Rows of bare separators may follow the last row of cells. They make a block of their own.
  const emptyRows = table.trailing.filter(({ bare }) => bare).map((gap) => ({ ...gap, row: 0 }));
  if (last && emptyRows.length > 0)
    receiver.take({ ...last, rows: 0, rowsBefore: last.rowsBefore + last.rows, emptyRows });
  reader.finish?.();
  return pass.losses.filter((_, i) => truths[i] === 1);
}

export interface MatrixReading {
  /** For each pass, the indices of its columns in the plan's `losses`. By default, one pass reads them all. */
  passes?: number[][];
  /** The columns are one model's scores for its classes. */
  isOneModel: boolean;
}

/** It gives the columns that held True or False. */
export async function readMatrix(
  table: Table,
  plan: MatrixPlan,
  { passes, isOneModel }: MatrixReading,
  readerFor: ReaderMaker,
  receiver: BlockReceiver,
): Promise<LossColumn[]> {
  const numbers = isOneModel
    ? receiver.enrolColumns(1)
    : receiver.enrolColumns(plan.losses.length, plan.hypothesisTitles);
  const textColumns = textColumnsOf(plan.roles);
  const read = (losses: LossColumn[], hypotheses: number[], isFirst: boolean) =>
    readPass(table, { losses, hypotheses, isFirst, textColumns }, readerFor(losses), receiver);
  if (!passes) return read(plan.losses, numbers, true);
  const withTruths: LossColumn[][] = [];
  for (const indices of passes) {
    const losses = indices.map((index) => plan.losses[index]);
    const hypotheses = indices.map((index) => numbers[index]);
    withTruths.push(await read(losses, hypotheses, indices === passes[0]));
  }
  return withTruths.flat();
}

/** It gives the column of losses if that held True or False. */
export function readLong(
  table: Table,
  plan: LongPlan,
  readerFor: ReaderMaker,
  receiver: BlockReceiver,
): Promise<LossColumn[]> {
  const textColumns = [...textColumnsOf(plan.roles), plan.hypothesisColumn];
  const pass = { losses: plan.losses, hypotheses: [], isFirst: true, textColumns };
  return readPass(table, pass, readerFor(plan.losses), receiver);
}
