/** A file with one label an example. */
import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { Batch } from '../../formats/batch.js';
import { type OpenFile, openTable, openTensors, withFile } from '../../formats/file.js';
import { checkLimit } from '../../formats/limits.js';
import type { Table } from '../../formats/table.js';
import { sizeOf, type Tensor } from '../../formats/tensors/tensor.js';
import { faultAt, flag, InputError, type Place, placeText, words } from '../../problem/errors.js';
import { counted, grouped, quote } from '../../problem/words.js';
import { isLabelName, isUnnamed, mayNameIds } from '../names.js';
import { ArrayTable } from './array-table.js';
import { valuesOf } from './cells.js';
import { type Class, Classes, classOf } from './classes.js';
import { IdIndex } from './id-index.js';
import { hasId, quoteId } from './ids.js';
import type { Job } from './job.js';
import { placeOfSpot, Selection } from './selection.js';

export class LabelFile {
  readonly classes: Class[] = [];
  /** The ids beside the labels, if there are any. */
  index: IdIndex | undefined;
  /** The rows of the current file are matched by id. */
  private byId = false;
  /** The rows of earlier shards. */
  private before = 0;

  constructor(readonly name: string) {}

  begin(hasIds: boolean, { reading, remarks }: Job): void {
    this.byId = hasIds && this.index !== undefined && !reading.shards;
    if (!this.byId) remarks.assumeSameOrder();
  }

  private numberOf(selection: Selection, i: number): number {
    const { ids, rows } = selection;
    if (!this.byId || !ids || !this.index) return this.before + (selection.slots?.[i] ?? selection.position(i));
    const number = hasId(ids, rows[i]) ? this.index.find(ids, rows[i]) : -1;
    if (number >= 0) return number;
    const id = quoteId(rows[i] < 0 ? '' : ids.text(rows[i]));
    throw faultAt(selection.place(i), 'mismatch', `${this.name} has no label for the id ${id}.`, 'Add it.');
  }

  of(selection: Selection, i: number): Class {
    const number = this.numberOf(selection, i);
    if (number >= this.classes.length) throw this.mismatch(`more than ${grouped(this.classes.length)}`);
    return this.classes[number];
  }

  placeOf(selection: Selection, i: number): Place {
    return { file: this.name, part: `label ${this.numberOf(selection, i) + 1}` };
  }

  /** Call it with the rows of each file; the labels run on through shards. */
  end(rows: number, shards = false): void {
    this.before += rows;
    if (!shards) this.finish();
  }

  finish(): void {
    if (!this.byId && this.before > 0 && this.before !== this.classes.length) throw this.mismatch(grouped(this.before));
    this.before = 0;
  }

  mismatch(examples: string): InputError {
    const fault = `${this.name} has ${counted(this.classes.length, 'label')}, and the predictions cover ${examples} examples.`;
    return new InputError('mismatch', fault, {
      remedy: words`Give each example one label, or check ${flag('transpose')}.`,
    });
  }
}

/** The labels among arrays, and their ids, as a table. */
async function arrayTable(file: OpenFile): Promise<Table> {
  const tensors = await openTensors(file, undefined, false, true);
  const isId = ({ name }: Tensor) => mayNameIds(name);
  const others = tensors.length === 1 ? tensors : tensors.filter((one) => !isId(one));
  const tensor = others.length === 1 ? others[0] : others.find(({ name }) => isLabelName(name) || name === 'y');
  if (!tensor || tensor.shape.filter((length) => length !== 1).length > 1) {
    const fault = 'labels are one vector, with a class for each example.';
    throw faultAt({ file: file.name }, 'format', fault, 'Save that alone.');
  }
  const examples = sizeOf(tensor.shape);
  checkLimit('inMemory', 16 * examples, tensor.place);
  const ids = tensors.filter((one) => one !== tensor && isId(one) && sizeOf(one.shape) === examples);
  const table =
    ids.length > 0
      ? new ArrayTable(file.name, examples, [...ids, { ...tensor, name: 'label' }])
      : new ArrayTable(file.name, examples, [], { tensor, examples, width: 1, byColumn: false });
  return table.sampled(isId);
}

function addIds(table: Table, batch: Batch, index: IdIndex, mayRepeat: boolean): void {
  const [ids] = batch.keys;
  const rows = new Int32Array(batch.rows).map((_, row) => row);
  const selection = new Selection(table, batch, rows, batch.before);
  for (const row of rows) {
    const number = index.add(selection, ids, row);
    if (number === batch.before + row || number < 0 || mayRepeat) continue;
    const fault = `the id ${quote(ids.text(row))} is at ${placeText(placeOfSpot(table, index.spotOf(number)))} too.`;
    const remedy = words`Give it one label, or pass ${flag('repeats')}.`;
    throw faultAt(batch.place(row, batch.wanted.keys[0]), 'ambiguous', fault, remedy);
  }
}

async function readLabels(table: Table, job: Job): Promise<LabelFile> {
  const labels = new LabelFile(table.name);
  const titles = Array.from({ length: table.countColumns() }, (_, column) => table.header?.[column] ?? '');
  const given = job.reading.id?.length === 1 ? table.columnsNamed(job.reading.id[0]) : [];
  const likeIds = [...titles.keys()].filter((at) => mayNameIds(titles[at]));
  const varies = (at: number) => new Set(table.sample().map((cells) => cells[at])).size > 1;
  const id = titles.length < 2 ? -1 : (given[0] ?? likeIds.find(varies) ?? likeIds[0] ?? -1);
  const others = [...titles.keys()].filter((at) => at !== id && (at === titles.length - 1 || !isUnnamed(titles[at])));
  const named = others.filter((at) => isLabelName(titles[at]));
  const [column, rival] = named.length > 0 ? named : others;
  if (column === undefined || rival !== undefined) {
    const fault = 'it is not clear which column holds the labels.';
    throw faultAt({ file: table.name }, 'ambiguous', fault, 'Call that one "label".');
  }
  const values = valuesOf(job.reading.values);
  const classes = new Classes(table, job, values);
  const index = id < 0 || (job.reading.id?.length ?? 1) > 1 ? undefined : new IdIndex();
  let headerIsLabel = false;
  for await (const batch of table.batches({ numbers: [column], keys: index ? [id] : [] })) {
    headerIsLabel ||= titles.length === 1 && !table.namesRows && [...batch.odd.values()].includes(titles[0]);
    for (let row = 0; row < batch.rows; row++) labels.classes.push(classes.among(batch, row, 0, true));
    // Where rows repeat an id, so may their labels. They then pair by position.
    if (index) addIds(table, batch, index, job.reading.repeats !== undefined);
    checkLimit('inMemory', 16 * labels.classes.length, table.name);
  }
  // A column of words has no header if its first word is among the others.
  if (headerIsLabel && table.header) labels.classes.unshift(classOf(table, titles[0], 0, values));
  labels.index = index?.size === labels.classes.length ? index : undefined;
  return labels;
}

/** Reads --label as a file, once. `noColumn` is the error for a name that is neither. */
export async function labelFile(job: Job, name: string, noColumn: InputError): Promise<LabelFile> {
  if (job.labels) return job.labels;
  const { folder } = job.purpose;
  const path = folder && name !== '-' && !isAbsolute(name) ? join(folder, name) : name;
  if (path !== '-' && !existsSync(path)) throw noColumn;
  job.labels = await withFile(path, { progress: job.progress }, async (file) => {
    const options = { listKeys: ['labels'], sideSheet: 'labels' };
    return readLabels(await (file.holds === 'tensors' ? arrayTable(file) : openTable(file, options)), job);
  });
  return job.labels;
}
