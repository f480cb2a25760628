/** Opens a file of losses, tells its layout, and reads it. */

import { type Cell, cellText, isWord, looseValue } from '../../formats/cells.js';
import { type OpenFile, openTable } from '../../formats/file.js';
import { LIMITS } from '../../formats/limits.js';
import type { Table } from '../../formats/table.js';
import { foldName } from '../../problem/words.js';
import { kindOf, mayNameIds, NAME_COLUMNS, namesScores, PRIOR_COLUMNS, RISK_COLUMNS, riskKindOf } from '../names.js';
import { CELL_FIELDS, columnPicks } from './column-picks.js';
import type { Found, Job } from './job.js';
import { recognize } from './known.js';
import { readMatrix } from './matrix.js';
import { readSummary, SUMMARY_FIELDS } from './summary.js';

function isLong(table: Table, { reading, purpose }: Job): boolean {
  const { column, label, id, by } = reading;
  if (!label && columnPicks(column, ['example', 'hypothesis'], table.header).some(({ field }) => field)) return true;
  const cellsOf = (at: number) => table.sample().map((cells) => cells[at]);
  const [name] = table.columnsNamed(...NAME_COLUMNS);
  if (name === undefined || (table.header?.length ?? 0) < 3) return false;
  const hasExample = table.columnsNamed('example').length > 0;
  // In a matrix, a hypothesis may be called "model".
  if (hasExample && !label) return table.columnsNamed('loss').length > 0 || isWord(cellsOf(name)[0]);
  const [model] = table.columnsNamed('model', 'hypothesis');
  if (model === undefined || table.columnsNamed(by ?? '', ...(id ?? [])).includes(model)) return false;
  const names = new Set(cellsOf(model));
  if (![...names].every(isWord) || 2 * names.size > cellsOf(model).length) return false;
  if (!label)
    return id !== undefined || (purpose.pick !== undefined && table.columnsNamed(...purpose.pick).length === 0);
  const labels = table.columnsNamed(label).flatMap(cellsOf);
  const predicts = table.header?.some((title) => kindOf(title) === 'prediction') === true;
  return (hasExample || id !== undefined) && predicts && !labels.some((cell) => names.has(cell));
}

/** With neither names nor a column n, only too few rows for the n that was given show that they are hypotheses. */
function hasFewRisks(table: Table, columns: number[], n = 0): boolean {
  const sample = table.sample();
  const isWhole = sample.length < 200 && sample.length * (table.header?.length ?? 0) < 20_000;
  const isMean = (cell: Cell) => looseValue(cell) > 0 && looseValue(cell) !== 1;
  if (!isWhole || hasIds(table) || 2 * sample.length >= n) return false;
  return columns.some((at) => sample.some((cells) => isMean(cells[at])));
}

const hasIds = ({ header = [] }: Table) => header.some(mayNameIds);

/** Examples, each with the name of the same model. */
function isOfOneModel(table: Table): boolean {
  const [[name], sample] = [table.columnsNamed(...NAME_COLUMNS), table.sample()];
  return (
    name !== undefined && sample.length > 1 && sample.every((cells) => cells[name] === sample[0][name]) && hasIds(table)
  );
}

function isSummary(table: Table, { reading, purpose, remarks }: Job): boolean {
  const folded = new Set(table.header?.map(foldName).filter((title) => SUMMARY_FIELDS.includes(title)));
  const has = (...names: string[]) => names.some((name) => folded.has(foldName(name)));
  const picks = columnPicks(reading.column, [...SUMMARY_FIELDS, ...CELL_FIELDS], table.header);
  if (picks.some(({ field = 'loss' }) => !CELL_FIELDS.includes(field))) return true;
  const hasSize = has('n') || table.beside.has('n');
  const hasSide = hasSize || has('penalty', 'posterior', ...PRIOR_COLUMNS);
  if (!hasSize && (reading.id || isOfOneModel(table))) return false;
  const scored = picks.some(({ field }) => field === 'score');
  if (scored) return hasSize && has(...NAME_COLUMNS);
  if ((has(...RISK_COLUMNS) || picks.length > 0) && (hasSide || has(...NAME_COLUMNS))) return true;
  // Names under no header, as pandas writes its index. One example has a loss or an error, but hardly a risk.
  if (table.header?.[0] === '' && isWord(table.sample()[0]?.[0]) && has('risk', 'errors', 'accuracy')) return true;
  if (!hasSize && purpose.n === undefined) return false;
  const kinds = (table.header ?? []).map(riskKindOf);
  if (hasSize && (kinds.some(Boolean) || (has(...NAME_COLUMNS) && table.header?.some(namesScores)))) return true;
  const risks = picks.flatMap(({ field, name }) => (field === 'risk' ? table.columnsNamed(name) : []));
  const rates = [...kinds.keys()].filter((at) => kinds[at] === 'errors' || kinds[at] === 'accuracy');
  const means = picks.length > 0 ? risks : [...table.columnsNamed('risk'), ...rates];
  if (reading.correct || reading.where || reading.repeats || reading.by || !hasFewRisks(table, means, purpose.n))
    return false;
  const text = `${table.name} has far fewer rows than --n, so each was read as a hypothesis. If they are examples, leave --n out.`;
  remarks.note('taken-for-summary', text);
  return true;
}

const areNumbers = (titles: string[]) => titles.length > 1 && titles.every((title) => /^\d+$/.test(title));

async function readTable(table: Table, file: OpenFile, job: Job): Promise<Found> {
  const { reading, remarks } = job;
  const { header = [] } = table;
  const isObject = file.holds === 'document' && !/^\s*\[/.test(file.head.toString('latin1', 0, 200));
  const mayBeMatrix = (reading.layout ?? 'matrix') === 'matrix';
  // pandas writes a series as {"0": 0, "1": 1, …}.
  const isSeries =
    isObject && areNumbers(header) && table.sample().length === 1 && !reading.transpose && !reading.column;
  if (mayBeMatrix && (isSeries || reading.transpose))
    return (await import('./transposed.js')).readTransposed(table, job, isSeries);
  if (isObject && header[0] === '' && areNumbers(header.slice(1))) {
    const names = table.sample().map((cells) => cellText(cells[0]));
    const text = `${table.name}: each outer key was read as a hypothesis, and ${names.slice(0, 3).join(', ')} as examples. If it is the other way round, as pandas writes orient="index", pass --transpose.`;
    remarks.note('maybe-transposed', text);
  }
  const known = mayBeMatrix ? await recognize(table, job) : undefined;
  for (const { id, text } of known?.notes ?? []) remarks.note(id, text);
  const guess = () =>
    known ? 'matrix' : isLong(table, job) ? 'long' : !reading.label && isSummary(table, job) ? 'summary' : 'matrix';
  const layout = reading.layout ?? guess();
  if (layout === 'matrix') return readMatrix(table, job, known);
  return layout === 'long' ? (await import('./long.js')).readLong(table, job) : readSummary(table, job);
}

/** Undefined for a shard with no rows. */
export async function readFile(file: OpenFile, job: Job): Promise<Found | undefined> {
  if (file.holds === 'tensors') return (await import('./arrays.js')).readArrays(file, job);
  const { reading, takesMissing } = job;
  const table = await openTable(file, {
    ...reading,
    listKeys: ['hypotheses', 'losses'],
    rowKeys: reading.transpose ? [] : RISK_COLUMNS,
    mostColumns: reading.transpose || reading.column ? undefined : LIMITS.hypotheses.most,
    ragged: takesMissing || reading.column !== undefined,
  });
  if (reading.shards && table.isEmpty && !table.beside.has('eval')) return undefined;
  const sample = table.sample();
  job.copies?.begin(table, sample);
  const found = await readTable(table, file, job);
  job.remarks.noteForm(table, sample);
  return found;
}
