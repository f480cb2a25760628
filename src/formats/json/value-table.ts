/** One JSON value as a table, in the forms that pandas and people's own scripts write. */
import { faultAt, flag, words } from '../../problem/errors.js';
import { counted, foldName, quote } from '../../problem/words.js';
import type { Json } from '../cells.js';
import type { TableOptions } from '../content.js';
import { idListsAdvice, listAdvice } from './advice.js';
import { itemsAtHand, type JsonItem } from './items.js';
import { type JsonRecord, JsonTable } from './json-table.js';

/** A column is a list, or an object from pandas' index to the values. */
type Column = Json[] | JsonRecord;

/** Each row is made only when it is asked for. */
function lazyTable(name: string, count: number, rowAt: (row: number) => Json, header?: string[]): JsonTable {
  let row = 0;
  const next = () => (row < count ? { value: rowAt(row++), line: 0 } : undefined);
  return new JsonTable(name, rowAt(0), { next, load: async () => false }, header);
}

const tableOfRows = (name: string, rows: Json[], header?: string[]) =>
  lazyTable(name, rows.length, (row) => rows[row], header);

/** `{"a": [0, 1]}`, or pandas' `{"a": {"0": 0, "1": 1}}`, whose index becomes an unnamed column unless it counts upward. */
function tableOfColumns(name: string, object: JsonRecord): JsonTable {
  const header = [...object.keys()];
  const columns = [...object.values()] as Column[];
  const sizes = columns.map((column) => (Array.isArray(column) ? column.length : column.size));
  for (const [i, size] of sizes.entries()) {
    if (size === sizes[0]) continue;
    const fault = `${quote(header[i])} has ${counted(size, 'value')}, and ${quote(header[0])} has ${sizes[0]}.`;
    const remedy = idListsAdvice(object) ?? listAdvice(name, object) ?? 'Make them equally long.';
    throw faultAt({ file: name }, 'mismatch', fault, remedy);
  }
  const index = Array.isArray(columns[0]) ? [] : [...columns[0].keys()];
  const keepsIndex = index.some((key, row) => !/^\d+$/.test(key) || Number(key) < Number(index[row - 1]));
  const cellAt = (column: Column, row: number) =>
    Array.isArray(column) ? column[row] : (column.get(index[row] ?? String(row)) ?? null);
  const rowAt = (row: number): Json => {
    const cells = columns.map((column) => cellAt(column, row));
    return keepsIndex ? [index[row], ...cells] : cells;
  };
  return lazyTable(name, sizes[0], rowAt, keepsIndex ? ['', ...header] : header);
}

/** pandas' `orient="split"`: `{"columns": […], "data": [[…]]}`. An index that repeats becomes an unnamed column. */
function tableOfSplit(name: string, object: JsonRecord): JsonTable | undefined {
  const titles = object.get('columns');
  const rows = object.get('data');
  const isSplit = Array.isArray(titles) && Array.isArray(rows) && rows.every(Array.isArray);
  if (!isSplit) return undefined;
  const header = titles.map(String);
  const index = object.get('index');
  if (!Array.isArray(index) || index.length !== rows.length || new Set(index).size === index.length)
    return tableOfRows(name, rows, header);
  return lazyTable(name, rows.length, (row) => [index[row], ...rows[row]], ['', ...header]);
}

/** A list of records under one of `listKeys`, or under "data". The object's other entries are kept beside the table. */
function tableOfInnerList(name: string, object: JsonRecord, listKeys: string[]): JsonTable | undefined {
  const lists = [...object].filter((entry): entry is [string, Json[]] => Array.isArray(entry[1]));
  const isExpected = (key: string) => listKeys.includes(foldName(key));
  const isData = (key: string) => foldName(key) === 'data';
  const found = lists.find(
    ([key, rows]) => (isExpected(key) || isData(key)) && rows.every((row) => row instanceof Map),
  );
  if (!found) return undefined;
  const [foundKey, records] = found;
  // Beside a list that is named for what is wanted, "data" may well be the inputs. A list of names is no such rival.
  const rival = lists.find(([key, rows]) => isExpected(key) && rows.some((row) => typeof row !== 'string'));
  if (rival && isData(foundKey)) {
    const fault = `the rows could be those of ${quote(foundKey)} or of ${quote(rival[0])}.`;
    const remedy = words`Save the list that is meant alone, or in the main table pick it with ${flag('records')}.`;
    throw faultAt({ file: name }, 'ambiguous', fault, remedy);
  }
  const table = tableOfRows(name, records);
  table.siblingEntries = object;
  return table;
}

/** `{"svm": {"risk": 0.1}, "knn": {"risk": 0.2}}`, where every record has one of `rowKeys`. The outer keys become a column. */
function tableOfNamedRecords(name: string, object: JsonRecord, rowKeys: string[]): JsonTable | undefined {
  const records: Json[] = [];
  for (const [key, record] of object) {
    if (!(record instanceof Map) || ![...record.keys()].some((field) => rowKeys.includes(foldName(field))))
      return undefined;
    records.push(new Map([['name', key], ...record]));
  }
  return tableOfRows(name, records);
}

export function tableOfValue(name: string, item: JsonItem, { listKeys = [], rowKeys = [] }: TableOptions): JsonTable {
  const { value } = item;
  if (Array.isArray(value)) return tableOfRows(name, value);
  if (!(value instanceof Map) || value.size === 0) return tableOfRows(name, []);
  const recognized =
    tableOfSplit(name, value) ?? tableOfInnerList(name, value, listKeys) ?? tableOfNamedRecords(name, value, rowKeys);
  if (recognized) return recognized;
  const holdsOnlyColumns = [...value.values()].every((entry) => typeof entry === 'object' && entry !== null);
  const table = holdsOnlyColumns ? tableOfColumns(name, value) : new JsonTable(name, value, itemsAtHand([item]));
  table.document = value;
  return table;
}
