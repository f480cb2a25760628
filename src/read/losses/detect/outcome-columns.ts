/** Examples may not be picked or grouped by how they came out: that would be choosing after looking. */
import type { Table } from '../../../formats/table.js';
import { flag, type Text, usage, words } from '../../../problem/errors.js';
import type { FieldName } from '../../../problem/fields.js';
import { shellWord } from '../../../problem/shell-word.js';
import type { LogPreset } from '../../harnesses/preset.js';
import type { Kind } from '../../names.js';
import type { ReadingFlags } from '../request.js';
import type { FlaggedColumns } from './flagged-columns.js';

/** A column that picks or groups the examples, and the flag that names it. */
export interface SortingColumn {
  column: number;
  field: FieldName;
}

export const OUTCOME_KINDS: (Kind | undefined)[] = ['loss', 'score', 'scored', 'prediction'];
const DESCRIBING_KINDS: (Kind | undefined)[] = ['bookkeeping', 'counter', 'label'];
const USE_ANOTHER = 'Use a column that describes the examples.';

export const namesHypotheses = (title = '') => /^(?:model|hypothesis)$/i.test(title);

export function sortingColumns({ ids = [], conditions, slices }: FlaggedColumns): SortingColumn[] {
  const all = [
    ...ids.map((column) => ({ column, field: 'id' })),
    ...conditions.map(({ column }) => ({ column, field: 'where' })),
    { column: slices, field: 'by' },
  ];
  return all.filter((entry): entry is SortingColumn => typeof entry.column === 'number');
}

/** `holds` is as in "holds the losses". */
function refuse(table: Table, { column, field }: SortingColumn, holds: string, remedy: Text = USE_ANOTHER): never {
  const fault = words`${flag(field)} cannot use ${table.columnName(column)} of ${table.name}, which ${holds}: that would be choosing after looking.`;
  return usage(fault, remedy);
}

export function refuseSortingByHypothesis(
  table: Table,
  sorting: SortingColumn,
  flags: ReadingFlags,
  flagged: FlaggedColumns,
): never {
  const condition = flags.where?.find((_, i) => flagged.conditions[i].column === sorting.column);
  const name = condition && !condition.negated && !condition.comparison ? shellWord(condition.value) : 'NAME';
  const remedy = words`To bound one that was fixed beforehand, pass ${flag('column')} ${name} in its place.`;
  return refuse(table, sorting, 'holds the hypotheses', remedy);
}

export interface LossChoice {
  columns: number[];
  /** A flag or a harness chose them, so no other column can be a hypothesis. */
  arePicked: boolean;
  /** They are one model's predicted classes, which may be the slices. */
  maySlice: boolean;
}

export function refuseSortingByOutcome(
  table: Table,
  flagged: FlaggedColumns,
  losses: LossChoice,
  flags: ReadingFlags,
  preset?: LogPreset,
): void {
  const { kinds, titles, range } = flagged.sample;
  const areNamedAsLosses = losses.columns.length > 0 && losses.columns.every((at) => OUTCOME_KINDS.includes(kinds[at]));
  const areKnown = losses.arePicked || areNamedAsLosses;
  // Once filtered, a column of losses would look like any constant.
  const sample = flagged.conditions.length > 0 ? flagged.sample.withRows(flagged.firstRows) : flagged.sample;
  const cells = flags.label ? 'predictions' : 'losses';
  for (const sorting of sortingColumns(flagged)) {
    const { column, field } = sorting;
    const kind = kinds[column];
    const isLosses = losses.columns.includes(column);
    if (column === flagged.labels?.column && field !== 'id') continue;
    if (isLosses && field === 'by' && losses.maySlice) continue;
    if (isLosses || preset?.outcomes.includes(titles[column])) refuse(table, sorting, `holds ${cells}`);
    const isCount = sample.numbers(column).some((value) => value > range.high);
    if (kind === 'loss' || (kind === 'score' && !isCount) || (kind === 'scored' && sample.looksLikeLosses(column)))
      refuse(table, sorting, 'holds losses or scores');
    if (field === 'where' && !preset && !flags.label && namesHypotheses(titles[column]))
      refuseSortingByHypothesis(table, sorting, flags, flagged);
    const describesRows = DESCRIBING_KINDS.includes(kind) || sample.namesExamples(column);
    if (areKnown || describesRows || field === 'id' || !sample.looksLikeLosses(column)) continue;
    const remedy = words`If it describes the examples, name the losses with ${flag('column')}.`;
    refuse(table, sorting, `may hold ${cells}`, remedy);
  }
}
