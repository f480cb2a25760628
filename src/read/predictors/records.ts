/** A file of data or scores is a table, or JSON records that hold lists. */
import type { OpenOptions } from '../../formats/content.js';
import { type OpenFile, openDocument, openTable } from '../../formats/file.js';
import { type Document, documentTable } from '../../formats/json/document.js';
import type { Table } from '../../formats/table.js';
import { flag, usage, words } from '../../problem/errors.js';
import { JsonRecord } from './json-record.js';

export type TableOptions = OpenOptions & { label?: string };

/** Visits each record as it is read. */
export type Records = (visit: (record: JsonRecord) => void) => Promise<void>;

function recordsOf(document: Document, file: string): Records {
  return async (visit) => {
    let count = 0;
    for await (const items of 'batches' in document ? document.batches : [[document]])
      for (const { value, line } of items) {
        count++;
        // In JSON Lines the line already says which record it is.
        visit(new JsonRecord(value, { file, line, part: count === line ? undefined : `record ${count}` }));
      }
  };
}

type TableOrRecords = { table: Table; records?: undefined } | { table?: undefined; records: Records };

/** The file holds records if its first one has a list under one of `keys`. */
export async function tableOrRecords(file: OpenFile, options: OpenOptions, keys: string[]): Promise<TableOrRecords> {
  if (file.holds !== 'document') return { table: await openTable(file, options) };
  const document = await openDocument(file, false, options.records);
  const { value } = 'first' in document ? document.first : document;
  const holdsLists = value instanceof Map && keys.some((key) => Array.isArray(value.get(key)));
  return holdsLists ? { records: recordsOf(document, file.name) } : { table: await documentTable(file.name, document) };
}

/** The flags that describe a table would have no effect on other files. */
export function refuseTableOptions(options: TableOptions, { name, holds }: OpenFile, hasRows: boolean): void {
  const isDelimited = hasRows && holds === 'table';
  const hasEffect = { separator: isDelimited, header: isDelimited, label: hasRows };
  const idle = (['separator', 'header', 'label'] as const).find((field) => options[field] && !hasEffect[field]);
  if (idle) usage(words`${flag(idle)} has no effect on ${name}, which is no delimited table.`, 'Leave it out.');
}
