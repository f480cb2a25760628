/** What a file of JSON holds. */
import { flag, InputError, words } from '../../problem/errors.js';
import { quote, someOf } from '../../problem/words.js';
import type { Cell } from '../cells.js';
import { decodeText } from '../encoding.js';
import type { Content, TableOptions } from '../file.js';
import { checkLimit } from '../limits.js';
import { INSPECT_HEADER, isInspectLog } from './inspect.js';
import { type Json, type JsonItem, parseStart } from './json.js';
import { type Items, JsonStream } from './json-stream.js';
import { itemsAtHand, JsonTable } from './json-table.js';
import { listAdvice } from './outline.js';
import { follow, parsePath } from './path.js';
import { RecordWalk, recordsIn } from './records.js';
import { tableOfValue } from './shapes.js';

export type { JsonItem };

/** Rows that come some at a time. Take them as `batches`, or else as a table. */
export interface List {
  first: JsonItem;
  batches: AsyncIterable<JsonItem[]>;
  items: Items;
  /** The entries of the document around the list. */
  beside?: Map<string, Json>;
}

/** A list (JSON Lines, an array of arrays or objects, the records at a path), or else one value. */
export type Document = List | JsonItem;

/** The items `taken` from a stream, and then the `rest` of it. */
export function listOf(taken: JsonItem[], rest: Items = itemsAtHand([])): List {
  let given = 0;
  const items: Items = {
    next: (shape) => (given < taken.length ? taken[given++] : rest.next(shape)),
    load: () => rest.load(),
  };
  async function* batches() {
    do {
      const some: JsonItem[] = [];
      for (let item = items.next(); item; item = items.next()) {
        if (item.repeat) throw item.repeat;
        some.push(item);
      }
      yield some;
    } while (await items.load());
  }
  return { first: taken[0] ?? { value: new Map(), line: 0 }, batches: batches(), items };
}

export async function take(items: Items, count: number): Promise<JsonItem[]> {
  const taken: JsonItem[] = [];
  while (taken.length < count) {
    const item = items.next();
    if (item) taken.push(item);
    else if (!(await items.load())) break;
  }
  return taken;
}

/** `.` is the document itself. */
const pathTo = (records: string) => parsePath(records.replace(/^\./, ''));

/** The entries beside the records that tell of them. An `n` beside a list of examples must not make it a summary. */
const keptBeside = (records: string, isInspect: boolean) =>
  isInspect ? INSPECT_HEADER : records === 'hypotheses' ? ['n'] : ['status'];

function noRecords(file: string, records: string, document: Cell): InputError {
  const keys = document instanceof Map ? `Its entries include ${someOf([...document.keys()], 12)}.` : undefined;
  const remedy = listAdvice(file, document, records) ?? keys;
  return new InputError('mismatch', `${file} has no list at ${quote(records)}.`, { field: 'records', remedy });
}

/** The records at a path in a document that is at hand. */
export function recordsOfValue(file: string, value: Json, records: string): List {
  const items = recordsIn(follow(value, pathTo(records)));
  if (!items && !(records === 'samples' && isInspectLog(value))) throw noRecords(file, records, value);
  const kept = keptBeside(records, isInspectLog(value));
  const beside = new Map([...(value instanceof Map ? value : [])].filter(([key]) => kept.includes(key)));
  return { ...listOf(items ?? []), beside };
}

export async function openJson(
  { name, stream: source, head }: Content,
  numbersAsText: boolean,
  asked?: string,
): Promise<Document> {
  const stream = new JsonStream(name, source, numbersAsText);
  const text = head.toString('latin1');
  const start = () => parseStart(decodeText(head));
  const isInspect = /"(?:eval|epoch)"/.test(text) && isInspectLog(start());
  const records = asked ?? (isInspect ? 'samples' : undefined);
  if (records !== undefined) {
    const walk = new RecordWalk(stream, keptBeside(records, isInspect));
    stream.walk = walk.records(pathTo(records), start(), () => {
      if (!isInspect || records !== 'samples') throw noRecords(name, records, start());
    });
    return { ...listOf(await take(stream, 1), stream), beside: walk.beside };
  }
  const isArray = /^\s*\[\s*[[{]/.test(text);
  if (isArray) stream.walk = stream.rows();
  const taken = await take(stream, 2).catch((error) => {
    if (!(error instanceof InputError) || error.code !== 'limit' || isArray) throw error;
    const advice = listAdvice(name, start());
    throw error.advising(advice ?? words`A list inside it can be read at any size, with ${flag('records')}.`);
  });
  if (isArray || taken.length > 1) return listOf(taken, stream);
  if (taken[0].repeat) throw taken[0].repeat;
  return isInspectLog(taken[0].value) ? recordsOfValue(name, taken[0].value, 'samples') : taken[0];
}

/** The document as one value; JSON Lines come back as an array. */
export async function wholeValue(name: string, document: Document): Promise<Json> {
  if ('value' in document) return document.value;
  const values: Json[] = [];
  for await (const items of document.batches)
    for (const { value } of items) checkLimit('jsonContainers', values.push(value), name);
  return values;
}

/** Values that are at hand, as the rows of a table. */
export function tableOfItems(name: string, items: JsonItem[]): JsonTable {
  return new JsonTable(name, items[0]?.value, itemsAtHand(items));
}

export function documentTable(name: string, document: Document, options: TableOptions = {}): Promise<JsonTable> {
  const table =
    'value' in document
      ? tableOfValue(name, document, options)
      : new JsonTable(name, document.first.value, document.items);
  if ('beside' in document && document.beside) table.beside = document.beside;
  table.ragged = options.ragged === true;
  return table.ready();
}
