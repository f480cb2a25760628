/** One JSON value as a table, in the shapes that pandas and hand-written scripts give it. */
import { faultAt, flag, words } from '../../problem/errors.js';
import { counted, foldName, quote } from '../../problem/words.js';
import type { TableOptions } from '../file.js';
import type { Json, JsonItem } from './json.js';
import { itemsAtHand, JsonTable } from './json-table.js';
import { listAdvice } from './outline.js';

/** Each row is made as it is asked for. */
function lazyTable(name: string, count: number, rowAt: (row: number) => Json, header?: string[]): JsonTable {
  let row = 0;
  const next = () => (row < count ? { value: rowAt(row++), line: 0 } : undefined);
  return new JsonTable(name, rowAt(0), { next, load: async () => false }, header);
}

const listTable = (name: string, rows: Json[], header?: string[]) =>
  lazyTable(name, rows.length, (row) => rows[row], header);

/** `{"a": [0, 1]}`, or pandas' `{"a": {"0": 0, "1": 1}}`, whose index becomes an unnamed column if it holds names. */
function columnTable(name: string, columns: Map<string, Json>): JsonTable {
  const header = [...columns.keys()];
  const lists = [...columns.values()] as (Json[] | Map<string, Json>)[];
  const sizes = lists.map((list) => (Array.isArray(list) ? list.length : list.size));
  const odd = sizes.findIndex((size) => size !== sizes[0]);
  if (odd >= 0) {
    const fault = `${quote(header[odd])} has ${counted(sizes[odd], 'value')}, and ${quote(header[0])} has ${sizes[0]}.`;
    throw faultAt({ file: name }, 'mismatch', fault, listAdvice(name, columns) ?? 'Make them equally long.');
  }
  const keys = Array.isArray(lists[0]) ? [] : [...lists[0].keys()];
  const named = keys.some((key) => !/^\d+$/.test(key));
  const rowAt = (row: number): Json => {
    const cells = lists.map((list) => (Array.isArray(list) ? list[row] : (list.get(keys[row] ?? String(row)) ?? null)));
    return named ? [keys[row], ...cells] : cells;
  };
  return lazyTable(name, sizes[0], rowAt, named ? ['', ...header] : header);
}

/** `listKeys` are the names under which an object may hold its rows; `rowKeys` mark `{"name": record}`. */
export function tableOfValue(name: string, item: JsonItem, { listKeys = [], rowKeys = [] }: TableOptions): JsonTable {
  const { value } = item;
  if (Array.isArray(value)) return listTable(name, value);
  if (!(value instanceof Map) || value.size === 0) return listTable(name, []);
  const [columns, data] = [value.get('columns'), value.get('data')];
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray))
    return listTable(name, data, columns.map(String));
  const entries = [...value];
  const isRecords = (rows: Json): rows is Json[] => Array.isArray(rows) && rows.every((row) => row instanceof Map);
  const list = entries.find(([key, rows]) => [...listKeys, 'data'].includes(foldName(key)) && isRecords(rows));
  // Beside a list that is named for what is wanted, "data" may well be the inputs. A list of names is no rival.
  const rival = entries.find(
    ([key, rows]) =>
      listKeys.includes(foldName(key)) && Array.isArray(rows) && rows.some((row) => typeof row !== 'string'),
  );
  if (list && rival && foldName(list[0]) === 'data') {
    const fault = `the rows could be those of ${quote(list[0])} or of ${quote(rival[0])}.`;
    const remedy = words`Save the list that is meant alone, or in the main table pick it with ${flag('records')}.`;
    throw faultAt({ file: name }, 'ambiguous', fault, remedy);
  }
  if (list) return Object.assign(listTable(name, list[1] as Json[]), { beside: value });
  const isRecord = (row: Json) => row instanceof Map && [...row.keys()].some((key) => rowKeys.includes(foldName(key)));
  const withName = ([key, row]: [string, Json]) => new Map([['name', key], ...(row as Map<string, Json>)]);
  if (entries.every(([, row]) => isRecord(row))) return listTable(name, entries.map(withName));
  const table = entries.every(([, column]) => typeof column === 'object' && column !== null)
    ? columnTable(name, value)
    : new JsonTable(name, value, itemsAtHand([item]));
  return Object.assign(table, { document: value });
}
