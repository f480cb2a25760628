/** The layout in which each row is a hypothesis. Each row becomes a block, which holds all the examples. */
import type { Batch } from '../../../formats/batch.js';
import { Keys } from '../../../formats/keys.js';
import type { Table } from '../../../formats/table.js';
import { faultAt, flag, type Place, words } from '../../../problem/errors.js';
import { bookkeepingRow, emptyHypothesisRows } from '../../../problem/remarks/reading.js';
import { kindOf } from '../../names.js';
import { checkTitles } from '../detect/direction.js';
import type { LossColumn, TransposedPlan } from '../detect/plan.js';
import { atRow, type Location, unpacked } from '../location.js';
import type { RemarkCollector } from '../remarks.js';
import type { ReadingFlags } from '../request.js';
import type { BlockReceiver, RowBlock, RowLosses } from '../row-block.js';
import { oneRowOf } from './batch-rows.js';
import type { CellRules } from './cell-reader.js';
import { NumberReader } from './number-reader.js';

/** An example of a transposed table is located by the number of its column. */
export const placeOfColumn = (file: string, location: Location): Place => ({
  file,
  part: `column ${unpacked(location).row}`,
});

function headerAsKeys({ exampleColumns, exampleTitles = [] }: TransposedPlan): Keys {
  const keys = new Keys(exampleColumns.length);
  for (const [i, title] of exampleTitles.entries()) keys.put(i, title);
  return keys;
}

/** The block of one row after another. A file may have a million rows, so one object serves them all. */
class HypothesisRow implements RowBlock {
  readonly rows: number;
  readonly rowsBefore = 0;
  readonly isLast = true;
  readonly emptyRows = [];
  hypotheses: number[] = [];
  private rowsTaken = 0;
  private readonly header: Keys;
  private current!: { batch: Batch; row: number; title: string | undefined };

  constructor(
    private readonly table: Table,
    private readonly plan: TransposedPlan,
    private readonly reader: NumberReader,
  ) {
    this.rows = plan.exampleColumns.length;
    this.header = headerAsKeys(plan);
  }

  get isFirstPass(): boolean {
    return this.rowsTaken === 1;
  }

  get isUnused(): boolean {
    return this.rowsTaken === 0;
  }

  moveTo(batch: Batch, row: number, title: string | undefined, hypotheses: number[]): this {
    this.current = { batch, row, title };
    this.hypotheses = hypotheses;
    this.rowsTaken++;
    return this;
  }

  cells(): ReturnType<RowBlock['cells']> {
    const { batch, row, title } = this.current;
    return { values: batch.values.subarray(row * this.rows), names: [title ?? `${this.rowsTaken}`] };
  }

  texts(): Keys {
    return this.header;
  }

  location(example: number): Location {
    return atRow(this.plan.exampleColumns[example] + 1);
  }

  place(example: number): Place {
    return placeOfColumn(this.plan.file, this.location(example));
  }

  /** No filter asks, since a table that is filtered is turned in memory instead. */
  lacksLosses(): boolean {
    return false;
  }

  readLosses(): RowLosses {
    const { batch, row } = this.current;
    return this.reader.read(batch, oneRowOf(this.table, batch, row));
  }
}

/** It gives the plan's one entry of losses if a cell held True or False. */
export async function readTransposed(
  table: Table,
  plan: TransposedPlan,
  rules: CellRules,
  flags: ReadingFlags,
  receiver: BlockReceiver,
  remarks: RemarkCollector,
): Promise<LossColumn[]> {
  const { file, exampleColumns, nameColumn } = plan;
  const examples = exampleColumns.length;
  const reader = new NumberReader(table, exampleColumns, new Array(examples).fill(plan.losses[0].isScore), rules);
  const block = new HypothesisRow(table, plan, reader);
  const placeOfRow = () => table.at();
  const enrol = (title: string | undefined) =>
    plan.isSeries && title === undefined ? receiver.enrolColumns(1) : [receiver.enrolRow(title, placeOfRow)];
  let hasTruths = false;
  let emptyRows = 0;
  for await (const batch of table.batches({
    numbers: exampleColumns,
    keys: nameColumn === undefined ? [] : [nameColumn],
  })) {
    for (let row = 0; row < batch.rows; row++) {
      batch.seek(row);
      const title = nameColumn === undefined ? undefined : table.text(batch.keys[0].text(row), nameColumn);
      const kind = title === undefined ? undefined : kindOf(title);
      if (title !== undefined && kind === 'bookkeeping' && flags.layout !== 'matrix') {
        remarks.note(bookkeepingRow(file, title));
        continue;
      }
      // The name explains better what is wrong with such a row than its first cell out of range would.
      if (title !== undefined && (kind === 'label' || kind === 'prediction' || kind === 'score'))
        checkTitles(file, [{ title, kind }], 'row', flags, remarks);
      receiver.take(block.moveTo(batch, row, title, enrol(title)));
    }
    hasTruths ||= batch.hadTrueOrFalse.includes(1);
    emptyRows += batch.gaps.length;
  }
  if (block.isUnused)
    throw faultAt(
      { file },
      'format',
      'no row is left to hold losses.',
      words`If one does, pass ${flag('layout')} matrix.`,
    );
  if (emptyRows > 0) remarks.note(emptyHypothesisRows(file, emptyRows));
  return hasTruths ? plan.losses : [];
}
