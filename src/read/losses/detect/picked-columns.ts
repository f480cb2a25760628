/** The columns of a matrix that flags, or a harness, choose to be read. */
import type { Table } from '../../../formats/table.js';
import { faultAt, flag, usage, words } from '../../../problem/errors.js';
import { quote } from '../../../problem/words.js';
import type { NamedModel } from '../request.js';
import { CELL_FIELDS, type CellsAre, columnPicks, saidBy } from './column-picks.js';
import type { FileRequest } from './file-request.js';

/** A column of losses, scores or predictions, and what its `loss=` or `score=` has said. */
export interface PickedColumn {
  column: number;
  said?: CellsAre;
}

/** `defaults` are the titles to read where no flag picks any. Undefined means that nothing was picked. */
export function pickedColumns(
  table: Table,
  { flags, models }: FileRequest,
  defaults?: string[],
): PickedColumn[] | undefined {
  const byFlag = flags.column && columnPicks(flags.column, CELL_FIELDS, table.header);
  const picks = (byFlag ?? defaults?.map((name) => ({ name, field: undefined })))?.map(({ name, field }) => ({
    column: table.column(name, 'column'),
    said: saidBy(field),
  }));
  if (!models || !table.header) return picks?.sort((a, b) => a.column - b.column);
  return models.map(({ name, field }) => {
    const column = table.column(name, field);
    const pick = picks?.find((picked) => picked.column === column);
    if (byFlag && !pick)
      usage(words`${flag('column')} leaves out ${quote(name)}, which ${flag(field)} names.`, 'Add it.');
    return pick ?? { column };
  });
}

/** Columns that have no names are called h1, h2 and so on. */
export function pickUnnamed(file: string, columns: PickedColumn[], models: NamedModel[]): PickedColumn[] {
  return models.map(({ name, field }) => {
    const position = Number(/^h([1-9]\d*)$/.exec(name)?.[1]);
    if (position <= columns.length) return columns[position - 1];
    const fault = words`it has no column ${quote(name)}, which ${flag(field)} names.`;
    throw faultAt({ file }, 'mismatch', fault, `Its columns have no names, and are called h1 to h${columns.length}.`);
  });
}
