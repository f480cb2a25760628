/** The columns that flags name, and what they may not name. */
import { type Cell, cellText } from '../../formats/cells.js';
import type { Table } from '../../formats/table.js';
import { flag, usage, words } from '../../problem/errors.js';
import type { FieldName } from '../../problem/fields.js';
import { isFooterName, type Kind } from '../names.js';
import { type Values, valuesOf } from './cells.js';
import { type Condition, columnFor, conditionsOf, keptOf, tryColumn } from './conditions.js';
import type { Job } from './job.js';
import type { Known } from './known.js';
import type { LabelFile } from './label-file.js';
import { Looks, spelling } from './looks.js';

/** A table of examples, and the columns that flags name in it, apart from the losses. */
export interface Named {
  table: Table;
  job: Job;
  known?: Known;
  ids?: number[];
  label?: number | LabelFile;
  conditions: Condition[];
  by?: number;
  /** The slices are the labels of a file. */
  byLabels: boolean;
  values?: Values;
  /** Taken before any row is read. */
  sample: Cell[][];
  looks: Looks;
}

export async function namedColumns(table: Table, job: Job, known?: Known): Promise<Named> {
  const { reading, purpose } = job;
  const ids = (reading.id ?? known?.id)?.map((name) => columnFor(table, name, 'id'));
  const conditions = conditionsOf(table, reading);
  const found = reading.label === undefined ? undefined : tryColumn(table, reading.label, 'label');
  const label =
    typeof found === 'object'
      ? await (await import('./label-file.js')).labelFile(job, reading.label ?? '', found)
      : found;
  const sliced = reading.by === undefined ? undefined : tryColumn(table, reading.by, 'by');
  const by = typeof sliced === 'number' ? sliced : undefined;
  const byLabels =
    typeof sliced === 'object' && typeof label === 'object' && [reading.label, 'label'].includes(reading.by);
  // One side of a difference is enough to give the slices.
  const mayLack =
    purpose.paired === 'difference' && job.beside && (job.roster.file === 0 || job.slices.names.length > 0);
  if (typeof sliced === 'object' && !byLabels && !mayLack) throw sliced;
  table.countColumns();
  const sample = table.sample();
  // A footer is refused later, and until then must not hide that the ids count upward.
  const footer = sample.findIndex((cells, row) => row > sample.length - 8 && isFooterName(cellText(cells[0])));
  const body = footer > 2 ? sample.slice(0, footer) : sample;
  const values = valuesOf(reading.values ?? known?.values);
  const labels =
    typeof label === 'number' ? sample.map((cells) => spelling(cells[label])) : label?.classes.slice(0, 10_000);
  const looks = new Looks(table, keptOf(body, conditions), job, values, labels && new Set(labels));
  return { table, job, known, ids, label, conditions, by, byLabels, values, sample, looks };
}

/** The columns that pick or group the examples, each with its flag. */
export function sorters({ ids = [], conditions, by }: Named): { column: number; field: FieldName }[] {
  return [
    ...ids.map((column) => ({ column, field: 'id' as const })),
    ...conditions.map(({ column }) => ({ column, field: 'where' as const })),
    ...(by === undefined ? [] : [{ column: by, field: 'by' as const }]),
  ];
}

export function refuseSorting(table: Table, column: number, field: FieldName, holds: string, doubt = false): never {
  const fault = words`${flag(field)} cannot use ${table.columnName(column)} of ${table.name}, which ${doubt ? 'may hold' : 'holds'} ${holds}: that would be choosing after looking.`;
  const pick = words`If it describes the examples, name the losses with ${flag('column')}.`;
  return usage(fault, doubt ? pick : 'Use a column that describes the examples.');
}

/** Examples may not be picked or grouped by how they came out. `picked` is whether a flag chose the losses. */
export function checkSorters(named: Named, losses: number[], picked: boolean): void {
  const { table, job, known } = named;
  const { kinds, titles } = named.looks;
  const outcome: (Kind | undefined)[] = ['loss', 'score', 'scored', 'prediction'];
  const plain = picked || (losses.length > 0 && losses.every((column) => outcome.includes(kinds[column])));
  // Filtered, a column of losses would look like any constant.
  const looks = named.conditions.length > 0 ? named.looks.of(named.sample) : named.looks;
  const holds = job.reading.label ? 'predictions' : 'losses';
  for (const { column, field } of sorters(named)) {
    const kind = kinds[column];
    if (column === named.label && field !== 'id') continue;
    if (losses.includes(column) || known?.outcomes?.includes(titles[column]))
      refuseSorting(table, column, field, holds);
    const counts = looks.numbers(column).some((value) => value > job.maxLoss);
    if (kind === 'loss' || (kind === 'score' && !counts) || (kind === 'scored' && looks.likeLosses(column)))
      refuseSorting(table, column, field, 'losses or scores');
    if (field === 'where' && !known && !job.reading.label && /^(?:model|hypothesis)$/i.test(titles[column] ?? ''))
      refuseSorting(table, column, field, 'the hypotheses');
    const described = kind === 'bookkeeping' || kind === 'counter' || kind === 'label' || looks.namesExamples(column);
    if (!plain && !described && field !== 'id' && looks.likeLosses(column))
      refuseSorting(table, column, field, holds, true);
  }
}
