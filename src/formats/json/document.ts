/** What a file of JSON holds: a list that streams past, or one value. */
import { flag, InputError, words } from '../../problem/errors.js';
import { quote, someOf } from '../../problem/words.js';
import type { Cell, Json } from '../cells.js';
import type { Content, TableOptions } from '../content.js';
import { decodeText } from '../encoding.js';
import { checkLimit } from '../limits.js';
import { listAdvice } from './advice.js';
import { INSPECT_HEADER, isInspectLog } from './inspect.js';
import { type Items, itemsAtHand, type JsonItem, take } from './items.js';
import { parsePreview } from './json.js';
import { JsonStream } from './json-stream.js';
import { JsonTable } from './json-table.js';
import { follow, parsePath } from './path.js';
import { RecordWalk, recordsIn } from './records.js';
import { tableOfValue } from './value-table.js';

export type { JsonItem };

/** Rows that come some at a time. Take them either as `batches` or as `items`. */
export interface List {
  /** An empty record stands in where the list is empty. */
  first: JsonItem;
  batches: AsyncIterable<JsonItem[]>;
  items: Items;
  /** The entries of the document around the list. */
  siblingEntries?: Map<string, Json>;
}

/** A list is JSON Lines, an array of arrays or objects, or the records at a path. Anything else is one value. */
export type Document = List | JsonItem;

/** The items that were already `taken` from a stream, and then the `rest` of it. */
export function listOf(taken: JsonItem[], rest: Items = itemsAtHand([])): List {
  let given = 0;
  const items: Items = {
    next: (wanted) => (given < taken.length ? taken[given++] : rest.next(wanted)),
    load: () => rest.load(),
  };
  async function* batches() {
    do {
      const batch: JsonItem[] = [];
      for (let item = items.next(); item; item = items.next()) {
        if (item.repeatedName) throw item.repeatedName;
        batch.push(item);
      }
      yield batch;
    } while (await items.load());
  }
  return { first: taken[0] ?? { value: new Map(), line: 0 }, batches: batches(), items };
}

/** The path of `--records`, in which `.` is the document itself. */
const recordsPath = (records: string) => parsePath(records.replace(/^\./, ''));

/** The entries beside the records that tell about them. An `n` beside a list of examples must not make it a summary. */
function keysToKeep(records: string, isInspect: boolean): string[] {
  if (isInspect) return INSPECT_HEADER;
  return records === 'hypotheses' ? ['n'] : ['status'];
}

/** A log of Inspect with no samples is let through, to get that harness's own error. */
const mayLackRecords = (records: string, isInspect: boolean) => isInspect && records === 'samples';

function noRecords(file: string, records: string, document: Cell): InputError {
  const keys = document instanceof Map ? `Its entries include ${someOf([...document.keys()], 12)}.` : undefined;
  const remedy = listAdvice(file, document, records) ?? keys;
  return new InputError('mismatch', `${file} has no list at ${quote(records)}.`, { field: 'records', remedy });
}

/** The records at a path in a document that is at hand. */
export function recordsOfValue(file: string, value: Json, records: string): List {
  const isInspect = isInspectLog(value);
  const items = recordsIn(follow(value, recordsPath(records)));
  if (!items && !mayLackRecords(records, isInspect)) throw noRecords(file, records, value);
  const kept = keysToKeep(records, isInspect);
  const entries = value instanceof Map ? [...value] : [];
  return { ...listOf(items ?? []), siblingEntries: new Map(entries.filter(([key]) => kept.includes(key))) };
}

/** The records at a path in a document that streams past. */
async function recordsOfStream(stream: JsonStream, records: string, preview: Cell): Promise<List> {
  const isInspect = isInspectLog(preview);
  const walk = new RecordWalk(stream, keysToKeep(records, isInspect));
  stream.walk = walk.records(recordsPath(records), preview, () => {
    if (!mayLackRecords(records, isInspect)) throw noRecords(stream.name, records, preview);
  });
  return { ...listOf(await take(stream, 1), stream), siblingEntries: walk.siblingEntries };
}

/** With `numbersAsText`, numbers come back as they were typed. With `records`, the document is the list at that path. */
export async function openJson(content: Content, numbersAsText: boolean, records?: string): Promise<Document> {
  const { name, head } = content;
  const stream = new JsonStream(name, content.stream, numbersAsText);
  const preview = () => parsePreview(decodeText(head));
  if (records !== undefined) return recordsOfStream(stream, records, preview());
  const headText = head.toString('latin1');
  // The pattern spares most files the parsing of a preview.
  if (/"(?:eval|epoch)"/.test(headText) && isInspectLog(preview()))
    return recordsOfStream(stream, 'samples', preview());
  if (/^\s*\[\s*[[{]/.test(headText)) {
    stream.walk = stream.rowsOfArray();
    return listOf(await take(stream, 2), stream);
  }
  const taken = await take(stream, 2).catch((error) => {
    if (!(error instanceof InputError) || error.code !== 'limit') throw error;
    const advice = listAdvice(name, preview());
    throw error.advising(advice ?? words`A list inside it can be read at any size, with ${flag('records')}.`);
  });
  const isJsonLines = taken.length > 1;
  if (isJsonLines) return listOf(taken, stream);
  const [only] = taken;
  if (only.repeatedName) throw only.repeatedName;
  return isInspectLog(only.value) ? recordsOfValue(name, only.value, 'samples') : only;
}

/** The document as one value. JSON Lines come back as an array. */
export async function wholeValue(name: string, document: Document): Promise<Json> {
  if ('value' in document) return document.value;
  const values: Json[] = [];
  for await (const items of document.batches)
    for (const { value } of items) {
      values.push(value);
      checkLimit('jsonContainers', values.length, name);
    }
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
  if ('siblingEntries' in document && document.siblingEntries) table.siblingEntries = document.siblingEntries;
  table.ragged = options.ragged === true;
  return table.ready();
}
