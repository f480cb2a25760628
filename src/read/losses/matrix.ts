/** A table with a row an example and a column a hypothesis. */

import { isWord } from '../../formats/cells.js';
import type { Table } from '../../formats/table.js';
import { faultAt, flag, usage, words } from '../../problem/errors.js';
import { quote } from '../../problem/words.js';
import { kindOfPath } from '../names.js';
import { type LossReader, numberReader } from './cells.js';
import { type Chosen, pickedColumns, pickUnnamed } from './chosen.js';
import { cellsInWords, noteTruths, questionNames, titledAs } from './doubts.js';
import type { Found, Job } from './job.js';
import type { Known } from './known.js';
import { type Named, namedColumns } from './named.js';
import { matrixRoles } from './roles.js';
import { Rows } from './rows.js';
import { placeOfSpot, type Selection } from './selection.js';

/** What a file of arrays knows of its table. */
export interface Storage {
  /** The columns of one array, which have no names of their own. */
  array?: { title: string; columns: Chosen[] };
  /** Splits columns into groups that are best read together, in the order in which to read them. */
  passes(columns: number[]): number[][];
}

/** The reader of these columns, as the flags have it. */
export async function readerOf(
  named: Named,
  columns: number[],
  scores: boolean[],
  hasKeys = true,
): Promise<LossReader> {
  const { table, job, label, values, sample, byLabels } = named;
  if (label === undefined) return numberReader(table, job, columns, scores, values);
  const inWords = hasKeys && typeof label === 'number' && !values && sample.every((cells) => isWord(cells[label]));
  if (inWords && job.lossFunction === 'zero-one')
    return (await import('./word-predictions.js')).wordReader(table, job, columns, label);
  return new (await import('./predictions.js')).Predictions(table, job, columns, label, values, byLabels);
}

interface Pass {
  rows: Rows;
  reader: LossReader;
  hypotheses: number[];
  isFirst: boolean;
}

/** Reads some columns from the first row to the last, and tells which of them held True or False. */
async function readPass({ table, job, by }: Named, { rows, reader, hypotheses, isFirst }: Pass): Promise<Uint8Array> {
  let examples = 0;
  let truths: Uint8Array = new Uint8Array(0);
  const take = (selection: Selection) => {
    const values = reader.read(selection);
    if (isFirst) job.examples.introduce(selection);
    const { count, slices } = selection;
    job.flow.add({ rows: count, hypotheses, values, examples, slices, place: (i) => selection.place(i, by) });
    examples += count;
  };
  const digest = job.copies?.follow(table, reader.numbers);
  for await (const batch of table.batches({ numbers: reader.numbers, keys: rows.keysWith(reader.keys) })) {
    digest?.(batch);
    take(rows.select(batch));
    truths = batch.truths;
  }
  const last = rows.finish();
  if (last) take(last);
  reader.finish?.();
  return truths;
}

export async function readMatrix(table: Table, job: Job, known?: Known, storage?: Storage): Promise<Found> {
  const { reading, roster, examples, purpose } = job;
  const array = storage?.array;
  const picks = array?.columns ?? pickedColumns(table, job, known);
  const named = await namedColumns(table, job, known);
  const { label, looks } = named;
  const besideLabel = picks?.filter(({ column }) => column !== label);
  const roles = matrixRoles(named, besideLabel);
  const { ids, leading, loose } = roles;
  const file = { file: table.name };
  const { losses, titles } =
    table.header && !array
      ? { losses: roles.losses, titles: roles.losses.map(({ column }) => looks.titles[column] || 'h1') }
      : pickUnnamed(table, job, roles.losses);
  const titled = ({ column }: Chosen) =>
    array
      ? titledAs(array.title)
      : { title: looks.titles[column], kind: looks.kinds[column] ?? kindOfPath(looks.titles[column]) };
  const unsaid = losses.filter(({ said }) => !said);
  questionNames(table.name, (array ? unsaid.slice(0, 1) : unsaid).map(titled), job);
  const oneModel = job.lossFunction === 'top-1';
  if (label !== undefined && unsaid.length < losses.length && !oneModel)
    usage(words`With ${flag('label')} the cells are predictions.`, words`Give ${flag('column')} their names alone.`);
  if (oneModel && losses.length < 2) {
    const remedy = words`For predicted classes, leave ${flag('lossFunction')} out.`;
    throw faultAt(file, 'format', 'top-1 needs a column of scores for each class, and there is one.', remedy);
  }
  const names = oneModel ? roster.nameColumns(1) : roster.nameColumns(losses.length, titles);
  const claimed = names.map((name) => roster.claim(name, () => file));
  const scores = losses.map(({ said }) => label === undefined && (said === 'score' || reading.correct === true));
  const columns = losses.map(({ column }) => column);
  const passes = storage && !oneModel ? storage.passes(columns) : [columns];
  const order = new Map(storage ? columns.map((column, i) => [column, i]) : []);
  const id =
    ids.length > 0 ? ids.map((column) => looks.titles[column] || `column ${column + 1}`).join(' and ') : undefined;
  examples.begin({
    name: table.name,
    id,
    loose: loose === undefined ? undefined : table.columnName(loose),
    placeOf: (spot) => placeOfSpot(table, spot, ids[0]),
    streams: passes.length === 1,
    sharesIds: known?.sharesIds,
    advice: known?.advice,
  });
  if (typeof label === 'object') label.begin(id !== undefined, job);
  const isFirstFree = !columns.includes(0) && label !== 0;
  const footers = [...(isFirstFree ? [0] : []), ...(id ? ids : leading).slice(0, 1)];
  const countsGaps = reading.missing !== undefined || (purpose.outOfBag && !id);
  const width = looks.titles.length;
  const truths: Chosen[] = [];
  for (const pass of passes) {
    const own = pass.map((column, i) => order.get(column) ?? i);
    const hypotheses = oneModel ? claimed : own.map((i) => claimed[i]);
    const ownScores = own.map((i) => scores[i]);
    const reader = await readerOf(named, pass, ownScores, !array);
    const rows = new Rows(named, { ...roles, footers, countsGaps });
    const truthful = await readPass(named, { rows, reader, hypotheses, isFirst: pass === passes[0] });
    for (const [at, i] of own.entries()) if (truthful[at] && !losses[i].said) truths.push(losses[i]);
    if (typeof label === 'object' && pass === passes.at(-1)) label.end(rows.total, reading.shards);
  }
  const late = picks ? undefined : table.header?.[width];
  if (late !== undefined) {
    const remedy = words`Give it to the first, or pick the losses with ${flag('column')}.`;
    throw faultAt(file, 'format', `${quote(late)} is in none of the first records.`, remedy);
  }
  noteTruths(table.name, (array ? truths.slice(0, 1) : truths).map(titled), job);
  const shown = columns.map((column) => (array ? array.title : looks.titles[column]));
  return { cells: cellsInWords(shown, scores, job), scores: scores.includes(true) };
}
