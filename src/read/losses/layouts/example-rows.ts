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

function blockOf(table: Table, batch: Batch, reader: CellReader, pass: Pass, cellNames: string[]): RowBlock {
  return {
    rows: batch.rows,
    rowsBefore: batch.before,
    isLast: batch.rows < batch.capacity,
    emptyRows: batch.gaps,
    hypotheses: pass.hypotheses,
    isFirstPass: pass.isFirst,
    cells: { values: batch.values, names: cellNames },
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
  const cellNames = numberColumns.map((column) => table.header?.[column] ?? `${column}`);
  let last: RowBlock | undefined;
  let truths: Uint8Array = new Uint8Array(0);
  for await (const batch of table.batches({ numbers: numberColumns, keys })) {
    last = blockOf(table, batch, reader, pass, cellNames);
    receiver.take(last);
    truths = batch.truths;
  }
  // Rows of bare separators may follow the last row of cells. They make a block of their own.
  const emptyRows = table.trailing.filter(({ bare }) => bare).map((gap) => ({ ...gap, row: 0 }));
  if (last && emptyRows.length > 0)
    receiver.take({ ...last, rows: 0, rowsBefore: last.rowsBefore + last.rows, emptyRows });
  reader.finish?.();
  return pass.losses.filter((_, i) => truths[i] === 1);
}

/**
 * `passes` groups the plan's columns of losses. `isOneModel` says that they are one model's scores for its classes.
 * It gives the columns that held True or False.
 */
export async function readMatrix(
  table: Table,
  plan: MatrixPlan,
  { passes, isOneModel }: { passes: LossColumn[][]; isOneModel: boolean },
  readerFor: ReaderMaker,
  receiver: BlockReceiver,
): Promise<LossColumn[]> {
  const numbers = isOneModel
    ? receiver.enrolColumns(1)
    : receiver.enrolColumns(plan.losses.length, plan.hypothesisTitles);
  const isOnePassInOrder = isOneModel || passes[0] === plan.losses;
  const numberOf = new Map(isOnePassInOrder ? [] : plan.losses.map((loss, i) => [loss, numbers[i]]));
  const textColumns = textColumnsOf(plan.roles);
  const withTruths: LossColumn[][] = [];
  for (const losses of passes) {
    const hypotheses = isOnePassInOrder ? numbers : losses.map((loss) => numberOf.get(loss) as number);
    const pass = { losses, hypotheses, isFirst: losses === passes[0], textColumns };
    withTruths.push(await readPass(table, pass, readerFor(losses), receiver));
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
