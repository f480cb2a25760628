/** What each column of a matrix is for. */

import type { Table } from '../../formats/table.js';
import { faultAt, flag, words } from '../../problem/errors.js';
import { quote, repeatedName, someOf } from '../../problem/words.js';
import { isUnnamed } from '../names.js';
import type { Chosen } from './chosen.js';
import type { Job } from './job.js';
import type { Looks } from './looks.js';
import { noteRepeats } from './loose-ids.js';
import { checkSorters, type Named, sorters } from './named.js';
import type { Marks } from './rows.js';
import { trainingLog } from './watches.js';

export interface Roles extends Pick<Marks, 'ids' | 'loose' | 'constant' | 'rising'> {
  losses: Chosen[];
  /** The columns before the losses that tell of the row. */
  leading: number[];
}

/** The first of these that varies is the id. */
function findId({ job, ids, looks, sample }: Named, candidates: number[]): Pick<Roles, 'ids' | 'constant'> {
  if (ids) return { ids };
  const varying = candidates.findIndex((column) => looks.varies(column));
  const filled = candidates.filter((column) => looks.texts(column).length > 0);
  // One row shows no variation, and each shard may be all that there is of one patient.
  if (varying < 0 && sample.length === 1) return { ids: filled.slice(-1) };
  if (varying < 0 && job.groups) return { ids: filled.slice(0, 1) };
  const constant = job.reading.repeats === 'independent' ? [] : varying < 0 ? candidates : candidates.slice(0, varying);
  return { ids: varying < 0 ? [] : [candidates[varying]], constant };
}

/** Ids from different columns would never be equal. */
function refuseOtherId({ name, header = [] }: Table, { examples }: Job, [id]: number[], candidates: number[]): void {
  const earlier = candidates.find((column) => header[column] === examples.id);
  if (id === undefined || earlier === undefined || earlier === id) return;
  const fault = `its id would be ${quote(header[id])}, and that of the first shard is ${quote(header[earlier])}.`;
  throw faultAt({ file: name }, 'ambiguous', fault, words`Name one with ${flag('id')}.`);
}

function refuseTrainingLog(table: Table, looks: Looks, columns: number[], hasIds: boolean): void {
  const counter = columns.find((column) => looks.kinds[column] === 'counter' && looks.countsSteps(column, hasIds));
  if (counter !== undefined) throw trainingLog(table.at(counter, 0, 0));
}

function refuseModelsInRows(table: Table, leading: number[], titles: string[]): void {
  const model = leading.find((column) => /^(?:model|hypothesis)$/i.test(titles[column] ?? ''));
  if (model === undefined) return;
  const remedy = words`Name the column of risks with ${flag('column')}, or pass ${flag('transpose')} or ${flag('layout')} long. If it is a matrix of losses after all, pass ${flag('layout')} matrix.`;
  throw faultAt(table.at(model, 0, 0), 'ambiguous', 'the rows seem to be hypotheses, not examples.', remedy);
}

function noteLeftOut({ name, header }: Table, { remarks }: Job, ids: number[], books: number[]): void {
  const wereTaken = (columns: number[]) =>
    `${someOf(columns.map((column) => header?.[column] || `column ${column + 1}`))} ${columns.length > 1 ? 'were' : 'was'} taken`;
  if (ids.length > 0) remarks.note('id-columns', `${name}: ${wereTaken(ids)} for ids, and left out.`);
  const text = `${name}: ${wereTaken(books)} for bookkeeping, and left out. If it is a hypothesis, name it with --column.`;
  if (books.length > 0) remarks.note('bookkeeping', text);
}

/** Notes one of these columns that repeats in the first rows, and gives one that is worth watching in the rest. */
function looseColumn({ table, job, looks }: Named, columns: number[]): number | undefined {
  const { reading, remarks } = job;
  if (reading.repeats) return undefined;
  const telling = columns.filter((column) => looks.kinds[column] !== 'label' && looks.kinds[column] !== 'prediction');
  const repeats = telling.map((column) => repeatedName(looks.texts(column)));
  const repeating = repeats.findIndex((text) => text !== undefined);
  if (repeating >= 0) noteRepeats(remarks, table.name, table.columnName(telling[repeating]), repeats[repeating] ?? '');
  const distinct = telling.filter((_, i) => repeats[i] === undefined);
  return distinct.find((column) => !isUnnamed(looks.titles[column] ?? '')) ?? distinct[0];
}

/** `picks` are the columns that a flag chose. Without them, every column that is nothing else is a hypothesis. */
export function matrixRoles(named: Named, picks: Chosen[] | undefined): Roles {
  const { table, job, known, looks, label, by, conditions } = named;
  const { reading } = job;
  const { kinds, titles } = looks;
  const all = Array.from({ length: table.countColumns() }, (_, column) => column);
  const picked = new Set(picks?.map(({ column }) => column));
  const taken = new Set([label, ...sorters(named).map(({ column }) => column)]);
  const fixed = new Set([label, by, ...conditions.flatMap(({ column, negated }) => (negated ? [] : column))]);
  const candidates = all.filter(
    (column) => all.length > 1 && !picked.has(column) && !fixed.has(column) && looks.namesExamples(column),
  );
  const isBookkeeping = (column: number) =>
    kinds[column] === 'counter'
      ? (!looks.likeLosses(column) && looks.numbers(column).every(Number.isInteger)) ||
        looks.countsSteps(column, false) ||
        (/epoch/i.test(titles[column]) && !looks.varies(column))
      : kinds[column] === 'bookkeeping' && reading.layout !== 'matrix';
  const likeIds = new Set(candidates);
  const free = all.filter((column) => !taken.has(column) && !likeIds.has(column));
  const books = new Set(free.filter((column) => !picked.has(column) && isBookkeeping(column)));
  const open = free.filter((column) => !books.has(column));
  const leading: number[] = [];
  for (const column of open.slice(0, -1)) {
    if (picked.has(column) || (typeof label === 'number' && column > label) || !looks.leads(column)) break;
    leading.push(column);
  }
  const { ids, constant } = findId(named, candidates);
  if (reading.shards && !named.ids) refuseOtherId(table, job, ids, candidates);
  if (reading.layout !== 'matrix' && !named.ids) refuseTrainingLog(table, looks, [...books], ids.length > 0);
  // Were a constant model to change further down, the ids would repeat.
  const mayVary = (column: number) =>
    looks.varies(column) || ids.length === 0 || reading.repeats || named.sample.length < 2;
  if (!reading.layout && !known) refuseModelsInRows(table, leading.filter(mayVary), titles);
  const losses = picks ?? open.slice(leading.length).map((column) => ({ column }));
  const columns = losses.map(({ column }) => column);
  checkSorters(named, columns, picks !== undefined);
  const file = { file: table.name };
  if (losses.length === 0) {
    const fault = label === undefined ? 'no column is left to hold losses.' : 'it has labels and no predictions.';
    const remedy = words`Add a column for each hypothesis, or name one with ${flag('column')}.`;
    throw faultAt(file, 'format', fault, remedy);
  }
  const unnamed = losses.length > 1 && columns.find((column) => titles[column] === '');
  if (typeof unnamed === 'number')
    throw faultAt(file, 'format', `column ${unnamed + 1} has no name.`, 'Name it in the header, or remove it.');
  if (known) return { losses, ids, constant, leading: [] };
  const others = [...leading, ...candidates].filter((column) => !taken.has(column)).sort((a, b) => a - b);
  noteLeftOut(table, job, others, picks ? [] : [...books]);
  const spare = others.filter((column) => !ids.includes(column));
  const loose = looseColumn(named, spare);
  if (ids.length > 0) return { losses, ids, constant, leading };
  const mayRise = (column: number) =>
    (kinds[column] === 'counter' || kinds[column] === 'example') && !picked.has(column) && looks.startsFlat(column);
  return { losses, ids, constant, leading, loose, rising: reading.layout ? [] : free.filter(mayRise) };
}
