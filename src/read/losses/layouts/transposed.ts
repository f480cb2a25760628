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
import type { BlockReceiver, RowBlock } from '../row-block.js';
import { Selection } from '../selection.js';
import { locationIn } from './batch-rows.js';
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

function oneRowOf(table: Table, batch: Batch, row: number): Selection {
  const rows = {
    location: () => locationIn(table, batch, row),
    place: (_: number, at?: number) => batch.place(row, at),
  };
  return Selection.of(rows, { rows: [row], positions: [batch.before + row] });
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
  const header = headerAsKeys(plan);
  const location = (example: number) => atRow(exampleColumns[example] + 1);
  const place = (example: number) => placeOfColumn(file, location(example));
  const placeOfRow = () => table.at();
  let hypothesesRead = 0;

  const takeRow = (batch: Batch, row: number, title: string | undefined) => {
    const hypotheses =
      plan.isSeries && title === undefined ? receiver.enrolColumns(1) : [receiver.enrolRow(title, placeOfRow)];
    const block: RowBlock = {
      rows: examples,
      rowsBefore: 0,
      isLast: true,
      emptyRows: [],
      hypotheses,
      isFirstPass: hypothesesRead === 0,
      cells: { values: batch.values.subarray(row * examples), names: [title ?? `${hypothesesRead}`] },
      texts: () => header,
      location,
      place,
      lacksLosses: () => false,
      // No flag can filter these examples, since such a table is turned in memory instead.
      readLosses: () => reader.read(batch, oneRowOf(table, batch, row)),
    };
    receiver.take(block);
    hypothesesRead++;
  };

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
      takeRow(batch, row, title);
    }
    hasTruths ||= batch.truths.includes(1);
    emptyRows += batch.gaps.length;
  }
  if (hypothesesRead === 0)
    throw faultAt(
      { file },
      'format',
      'no row is left to hold losses.',
      words`If one does, pass ${flag('layout')} matrix.`,
    );
  if (emptyRows > 0) remarks.note(emptyHypothesisRows(file, emptyRows));
  return hasTruths ? plan.losses : [];
}
