/** A file with one label for each example. Its labels are matched to the predictions by id, or else by position. */
import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { Batch } from '../../../formats/batch.js';
import type { OpenOptions } from '../../../formats/content.js';
import { type OpenFile, openTable, openTensors, withFile } from '../../../formats/file.js';
import { checkLimit } from '../../../formats/limits.js';
import type { Table } from '../../../formats/table.js';
import { sizeOf, type Tensor } from '../../../formats/tensors/tensor.js';
import { faultAt, flag, InputError, type Place, words } from '../../../problem/errors.js';
import { sameOrder } from '../../../problem/remarks/reading.js';
import { counted, grouped } from '../../../problem/words.js';
import { isLabelName, isUnnamed, mayNameIds } from '../../names.js';
import type { Class } from '../class-numbers.js';
import { classOf } from '../classes.js';
import { EMPTY_ROW, hasId, quoteId } from '../examples/ids/arrivals.js';
import { IdIndex } from '../examples/ids/id-index.js';
import { repeatedId } from '../examples/repeated-ids.js';
import type { RemarkCollector } from '../remarks.js';
import type { ReadingFlags } from '../request.js';
import type { Selection } from '../selection.js';
import { ArrayTable } from './array-table.js';
import { allRowsOf, placeInTable } from './batch-rows.js';
import type { CellRules } from './cell-reader.js';
import { ClassReader } from './class-reader.js';

/** What one label takes in memory, at most. */
const BYTES_PER_LABEL = 16;

export class LabelFile {
  /** The current file's rows are matched by id. */
  private matchesIds = false;
  /** The labels run on through shards, so this counts the rows of the earlier ones. */
  private rowsBefore = 0;

  /** A missing label is undefined. `index` has the ids beside the labels, if there are any. */
  constructor(
    private readonly name: string,
    readonly labels: (Class | undefined)[],
    private readonly index: IdIndex | undefined,
    private readonly shards: boolean,
  ) {}

  beginFile(hasIds: boolean, remarks: RemarkCollector): void {
    this.matchesIds = hasIds && this.index !== undefined && !this.shards;
    if (!this.matchesIds) remarks.assume(sameOrder());
  }

  labelOf(selection: Selection, i: number): Class | undefined {
    const position = this.positionOf(selection, i);
    if (position >= this.labels.length) throw this.mismatch(`more than ${grouped(this.labels.length)}`);
    return this.labels[position];
  }

  placeOf(selection: Selection, i: number): Place {
    return { file: this.name, part: `label ${this.positionOf(selection, i) + 1}` };
  }

  endFile(rows: number): void {
    this.rowsBefore += rows;
    if (!this.shards) this.finish();
  }

  /** Refuses labels that were left over. */
  finish(): void {
    const { rowsBefore } = this;
    this.rowsBefore = 0;
    if (!this.matchesIds && rowsBefore > 0 && rowsBefore !== this.labels.length)
      throw this.mismatch(grouped(rowsBefore));
  }

  private positionOf(selection: Selection, i: number): number {
    const { ids, rows } = selection;
    if (!this.matchesIds || !ids) return this.rowsBefore + (selection.slots?.[i] ?? selection.position(i));
    const position = hasId(ids, rows[i]) ? this.index?.find(ids, rows[i]) : undefined;
    if (position !== undefined) return position;
    const id = quoteId(rows[i] === EMPTY_ROW ? '' : ids.text(rows[i]));
    throw faultAt(selection.place(i), 'mismatch', `${this.name} has no label for the id ${id}.`, 'Add it.');
  }

  private mismatch(examples: string): InputError {
    const fault = `${this.name} has ${counted(this.labels.length, 'label')}, and the predictions cover ${examples} examples.`;
    const remedy = words`Give each example one label, or check ${flag('transpose')}.`;
    return new InputError('mismatch', fault, { remedy });
  }
}

/** The labels among a file's arrays, and their ids, as a table. */
async function tableOfArrays(file: OpenFile): Promise<Table> {
  const tensors = await openTensors(file, undefined, false, true);
  const isId = ({ name }: Tensor) => mayNameIds(name);
  const others = tensors.length === 1 ? tensors : tensors.filter((one) => !isId(one));
  const tensor = others.length === 1 ? others[0] : others.find(({ name }) => isLabelName(name) || name === 'y');
  if (!tensor || tensor.shape.filter((length) => length !== 1).length > 1) {
    const fault = 'labels are one vector, with a class for each example.';
    throw faultAt({ file: file.name }, 'format', fault, 'Save that alone.');
  }
  const examples = sizeOf(tensor.shape);
  checkLimit('inMemory', BYTES_PER_LABEL * examples, tensor.place);
  const ids = tensors.filter((one) => one !== tensor && isId(one) && sizeOf(one.shape) === examples);
  const table =
    ids.length > 0
      ? new ArrayTable(file.name, examples, [...ids, { ...tensor, name: 'label' }])
      : new ArrayTable(file.name, examples, [], { tensor, examples, width: 1, isStoredByColumn: false });
  return table.withSample(isId);
}

function findColumns(table: Table, { id: idNames = [] }: ReadingFlags): { labelColumn: number; idColumn?: number } {
  const titles = Array.from({ length: table.countColumns() }, (_, column) => table.header?.[column] ?? '');
  const columns = [...titles.keys()];
  const flagged = idNames.length === 1 ? table.columnsNamed(idNames[0]) : [];
  const likeIds = columns.filter((column) => mayNameIds(titles[column]));
  const varies = (column: number) => new Set(table.sample().map((cells) => cells[column])).size > 1;
  const id = titles.length > 1 ? (flagged[0] ?? likeIds.find(varies) ?? likeIds[0]) : undefined;
  const others = columns.filter(
    (column) => column !== id && (column === titles.length - 1 || !isUnnamed(titles[column])),
  );
  const named = others.filter((column) => isLabelName(titles[column]));
  const candidates = named.length > 0 ? named : others;
  if (candidates.length !== 1)
    throw faultAt(
      { file: table.name },
      'ambiguous',
      'it is not clear which column holds the labels.',
      'Call that one "label".',
    );
  // One column cannot match a compound id.
  return { labelColumn: candidates[0], idColumn: idNames.length > 1 ? undefined : id };
}

function addIds(table: Table, batch: Batch, index: IdIndex, mayRepeat: boolean): void {
  const [ids] = batch.keys;
  const rows = allRowsOf(table, batch);
  if (mayRepeat) {
    index.addAll(rows, ids);
    return;
  }
  const repeat = index.addAndFindRepeat(rows, ids);
  if (!repeat) return;
  const place = batch.place(repeat.arrival, batch.wanted.keys[0]);
  const earlier = placeInTable(table, index.locationOf(repeat.number));
  throw repeatedId(ids.text(repeat.arrival), place, earlier, words`Give it one label, or pass ${flag('repeats')}.`);
}

async function readLabels(
  table: Table,
  flags: ReadingFlags,
  rules: CellRules,
  remarks: RemarkCollector,
): Promise<LabelFile> {
  const { labelColumn, idColumn } = findColumns(table, flags);
  const classes = new ClassReader(table, rules, remarks);
  const labels: (Class | undefined)[] = [];
  const index = new IdIndex();
  const loneTitle = table.header?.length === 1 && !table.placesNameRows ? table.header[0] : undefined;
  let titleIsLabel = false;
  for await (const batch of table.batches({ numbers: [labelColumn], keys: idColumn === undefined ? [] : [idColumn] })) {
    titleIsLabel ||= loneTitle !== undefined && [...batch.nonNumbers.values()].includes(loneTitle);
    for (let row = 0; row < batch.rows; row++) labels.push(classes.inBatch(batch, row, 0, true));
    if (idColumn !== undefined) addIds(table, batch, index, flags.repeats !== undefined);
    checkLimit('inMemory', BYTES_PER_LABEL * labels.length, table.name);
  }
  // A lone column of words has no header if its first word is among the others.
  if (titleIsLabel) labels.unshift(classOf(table, loneTitle, 0, rules.valueMap));
  for (const guess of table.guesses) remarks.guess(guess);
  // Where rows repeat an id, so may their labels. They then pair by position.
  return new LabelFile(table.name, labels, index.size === labels.length ? index : undefined, flags.shards === true);
}

export interface LabelFileOptions extends Pick<OpenOptions, 'progress'> {
  /** Where to look for it, if not in the working folder. */
  folder?: string;
}

/** Reads the file that `--label` names. It gives undefined if there is none. */
export async function readLabelFile(
  flags: ReadingFlags,
  rules: CellRules,
  { folder, progress }: LabelFileOptions,
  remarks: RemarkCollector,
): Promise<LabelFile | undefined> {
  const { label = '' } = flags;
  const path = folder && label !== '-' && !isAbsolute(label) ? join(folder, label) : label;
  if (path !== '-' && !existsSync(path)) return undefined;
  return withFile(path, { progress }, async (file) => {
    const options = { listKeys: ['labels'], sideSheet: 'labels' };
    const table = file.holds === 'tensors' ? await tableOfArrays(file) : await openTable(file, options);
    return readLabels(table, flags, rules, remarks);
  });
}
