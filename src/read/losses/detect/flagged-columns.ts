/** The columns that flags name, apart from the losses: ids, labels, conditions and slices. */
import { type Cell, cellText, isWord } from '../../../formats/cells.js';
import type { Table } from '../../../formats/table.js';
import { flag, InputError, usage, words } from '../../../problem/errors.js';
import type { Condition } from '../../../problem/fields/reading.js';
import type { FieldName } from '../../../problem/fields.js';
import { nameKey } from '../../../problem/words.js';
import type { Grades, LogPreset } from '../../harnesses/preset.js';
import { isFooterName } from '../../names.js';
import { roughlyMeets } from '../conditions.js';
import { gradesOfFlag, valueMapOf } from '../value-map.js';
import { asLabel, ColumnSample } from './column-sample.js';
import type { FileRequest } from './file-request.js';
import type { ConditionColumn, KeyColumn, LabelPlan, RowRoles } from './plan.js';

export interface FlaggedColumns {
  /** The id that `--id` or a harness names. */
  ids?: KeyColumn[];
  labels?: LabelPlan;
  conditions: ConditionColumn[];
  slices?: RowRoles['slices'];
  grades?: Grades;
  /** The first rows, before any condition. */
  firstRows: Cell[][];
  /** The first rows that the conditions keep, without a footer. */
  sample: ColumnSample;
}

/** The column that a flag names. One that has no name goes by its number, from 1. */
function columnNamed(table: Table, name: string, field: FieldName): number {
  const isNumber =
    /^[1-9]\d*$/.test(name) &&
    Number(name) <= table.countColumns() &&
    !table.header?.[Number(name) - 1] &&
    !table.header?.includes(name);
  return isNumber ? Number(name) - 1 : table.column(name, field);
}

/** The same, but if the table has no such column, the error is returned and not thrown. */
export function columnOrError(table: Table, name: string, field: FieldName): number | InputError {
  try {
    return columnNamed(table, name, field);
  } catch (error) {
    if (error instanceof InputError && error.code === 'mismatch') return error;
    throw error;
  }
}

/** Where no column is called `file`, that name stands for the name of the file itself. */
function keyColumnOrError(table: Table, name: string, field: FieldName, request: FileRequest): KeyColumn | InputError {
  const found = columnOrError(table, name, field);
  if (typeof found === 'number' || name.toLowerCase() !== 'file') return found;
  if (request.isBesideOthers)
    usage(
      words`${flag(field)} file is for files that hold different examples, and these were read as different hypotheses.`,
      words`If they are parts of one hypothesis's results, pass ${flag('shards')}.`,
    );
  return 'file';
}

function idColumns(table: Table, request: FileRequest, preset?: LogPreset): KeyColumn[] | undefined {
  return (request.flags.id ?? preset?.id)?.map((name) => {
    const found = keyColumnOrError(table, name, 'id', request);
    if (found instanceof InputError) throw found;
    return found;
  });
}

function conditionColumn(table: Table, { name, value, comparison }: Condition): ConditionColumn {
  const column = columnNamed(table, name, 'where');
  const isExactText = (cell: Cell) => table.isTypedText(cell) && nameKey(cellText(cell)) === nameKey(value);
  const hasExactText = !comparison && table.sample().some((cells) => isExactText(cells[column]));
  return { column, title: table.columnName(column), hasExactText };
}

function sliceColumn(table: Table, request: FileRequest, labelsAreInFile: boolean): RowRoles['slices'] {
  const { by, label } = request.flags;
  if (by === undefined) return undefined;
  const found = keyColumnOrError(table, by, 'by', request);
  if (!(found instanceof InputError)) return found;
  if (labelsAreInFile && (by === label || by === 'label')) return 'labels';
  if (request.mayLackSlices) return undefined;
  throw found;
}

/** A footer is refused later. Until then it must not hide that the ids count upward. */
function withoutFooter(rows: Cell[][]): Cell[][] {
  const footer = rows.findIndex((cells, row) => row > rows.length - 8 && isFooterName(cellText(cells[0])));
  return footer > 2 ? rows.slice(0, footer) : rows;
}

export async function flaggedColumns(table: Table, request: FileRequest, preset?: LogPreset): Promise<FlaggedColumns> {
  const { flags } = request;
  const { where = [], label } = flags;
  const ids = idColumns(table, request, preset);
  const conditions = where.map((condition) => conditionColumn(table, condition));
  const found = label === undefined ? undefined : columnOrError(table, label, 'label');
  const labelColumn = typeof found === 'number' ? found : undefined;
  const labelsInFile = found instanceof InputError ? await request.labelsInFile(found) : undefined;
  const slices = sliceColumn(table, request, labelsInFile !== undefined);
  // This refuses a table that has no rows.
  table.countColumns();
  const firstRows = table.sample();
  const labelCells = labelColumn === undefined ? undefined : firstRows.map((cells) => cells[labelColumn]);
  const firstLabels = labelCells?.map(asLabel) ?? labelsInFile;
  const body = withoutFooter(firstRows);
  const keptRows = body.filter((cells) =>
    conditions.every(({ column }, i) => roughlyMeets(table.keyText(cells[column], column), where[i])),
  );
  const grades = gradesOfFlag(flags.values) ?? preset?.grades;
  // If the conditions leave too few rows to tell anything, all of them are looked at.
  const rows = keptRows.length > 1 ? keptRows : body;
  const sample = new ColumnSample(table, rows, flags, valueMapOf(grades), firstLabels && new Set(firstLabels));
  const labels = firstLabels && { column: labelColumn, areWords: labelCells?.every(isWord) === true };
  return { ids, labels, conditions, slices, grades, firstRows, sample };
}
