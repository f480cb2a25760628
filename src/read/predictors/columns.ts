/** Which columns of a table hold labels, ids and values. */

import type { Table } from '../../formats/table.js';
import { faultAt, InputError } from '../../problem/errors.js';
import { idColumnLeftOut, strayLabels } from '../../problem/remarks/predictors.js';
import type { Remark } from '../../problem/remarks/remark.js';
import { counted, quote, repeatedName } from '../../problem/words.js';
import { ID_NAME, isLabelName } from '../names.js';

export interface Columns {
  label?: number;
  /** The leading columns that hold ids. */
  ids: number[];
  /** The columns of features, or of scores. */
  values: number[];
  notes: Remark[];
}

/** The column that `--label` names, or counts from 1 where there is no header; by default the last. */
export function labelColumn(table: Table, label?: string): number {
  const width = table.countColumns();
  if (label === undefined) return width - 1;
  if (table.header || !/^\d+$/.test(label)) return table.column(label, 'label');
  if (Number(label) >= 1 && Number(label) <= width) return Number(label) - 1;
  const fault = `${table.name} has ${counted(width, 'column')}, and no column ${label}.`;
  throw new InputError('mismatch', fault, { field: 'label', remedy: 'Count them from 1.' });
}

/** `class` counts here, although in a table of losses it is as likely to name a slice. */
const namesLabels = (title: string) => isLabelName(title) || title.toLowerCase() === 'class';

/** With labels first and a 0/1 feature last, the default would certify another task than the one meant. */
function notesOnOtherLabels(table: Table, values: number[], label?: number): Remark[] {
  const { header, name } = table;
  if (!header || label === undefined || namesLabels(header[label])) return [];
  return values
    .filter((column) => namesLabels(header[column]))
    .map((column) => strayLabels(name, table.columnName(label), table.columnName(column)));
}

export function columnsOf(table: Table, label?: number): Columns {
  const width = table.countColumns();
  const { name: file, header = [] } = table;
  const repeated = repeatedName(header.filter((title) => title !== ''));
  if (repeated)
    throw faultAt({ file }, 'ambiguous', `the column ${quote(repeated)} is repeated.`, 'Rename or remove one.');
  const ids: number[] = [];
  for (let column = 0; column < header.length && column !== label && ID_NAME.test(header[column]); column++)
    ids.push(column);
  const all = Array.from({ length: width }, (_, column) => column);
  const notes = ids.map((column) => idColumnLeftOut(file, table.columnName(column)));
  const values = all.slice(ids.length).filter((column) => column !== label);
  return { label, ids, values, notes: [...notes, ...notesOnOtherLabels(table, values, label)] };
}
