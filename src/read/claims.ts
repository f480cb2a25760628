/** A file of claims: a table, JSON records, or results that were saved as JSON. */
import { dirname, isAbsolute, join } from 'node:path';
import { type Cell, plainValue } from '../formats/cells.js';
import type { OpenOptions } from '../formats/content.js';
import { openDocument, openTable, withFile } from '../formats/file.js';
import { type JsonItem, tableOfItems } from '../formats/json/document.js';
import type { Table } from '../formats/table.js';
import { faultAt, flag, type Place, words } from '../problem/errors.js';
import { FIELDS, type FieldName } from '../problem/fields.js';
import { isPosteriorRule } from '../problem/readers.js';
import type { Guess } from '../problem/result.js';
import { dashed, nameAmong } from '../problem/vocabulary.js';
import { foldName, quote, suggest } from '../problem/words.js';
import { rawValues, splitPick } from './field-cells.js';
import { refuseTotals } from './names.js';

export interface ClaimOptions extends OpenOptions {
  /** All that a claim can hold. */
  names: string[];
  /** Values of the field `column`, and those of them that were found to name a column. */
  picks: string[];
  used: Set<string>;
}

export interface ClaimVisitor {
  /** An empty cell is undefined. `at` gives the place of one of the values, or with no name that of the record. */
  record(raw: Record<string, unknown>, at: (name?: string) => Place): void;
  saved(result: Record<string, unknown>, place: Place): void;
  guessed(guess: Guess): void;
}

/** Paths are relative to the file of claims. */
function beside(file: string, value: unknown, name: string): unknown {
  if (!FIELDS[name as FieldName]?.path) return value;
  if (Array.isArray(value)) return value.map((path) => beside(file, path, name));
  if (typeof value !== 'string' || isAbsolute(value) || value === '-') return value;
  return name === 'posterior' && isPosteriorRule(value) ? value : join(dirname(file), value);
}

/** The fields that picks such as `risk=train/err` give to columns of this table. */
function picked({ header = [] }: Table, { names, picks, used }: ClaimOptions): Map<number, string> {
  const found = new Map<number, string>();
  for (const pick of picks) {
    const [field, title] = splitPick(pick);
    const name = nameAmong(names, field);
    const column = header.includes(title) ? header.indexOf(title) : header.map(foldName).indexOf(foldName(title));
    if (!name || column < 0) continue;
    found.set(column, name);
    used.add(pick);
  }
  return found;
}

/** The column of each field. Any other is an error, since a misspelt cost must not be dropped. */
function columnsOf(table: Table, options: ClaimOptions): Map<string, number> {
  const { names } = options;
  if (!table.header)
    throw faultAt({ file: table.name }, 'format', 'claims need named fields, such as name, n, risk, kl and reported.');
  const renamed = picked(table, options);
  const columns = new Map<string, number>();
  table.header.forEach((title, column) => {
    if (!renamed.has(column) && (/^x[-_]/i.test(title) || (column === 0 && title === ''))) return;
    const name = renamed.get(column) ?? nameAmong(names, title);
    if (!name)
      throw table.error(
        'format',
        undefined,
        `${quote(title)} is no field of a claim.${suggest(title, names.map(dashed))}`,
        words`Start the names of your own fields with x-, or say which field it is with ${flag('column')} FIELD=NAME.`,
      );
    if (columns.has(name)) throw table.error('format', undefined, `${dashed(name)} is given twice.`, 'Keep one.');
    columns.set(name, column);
  });
  return columns;
}

async function visitTable(table: Table, options: ClaimOptions, visitor: ClaimVisitor): Promise<void> {
  let columns: Map<string, number> | undefined;
  let last: Cell[] = [];
  await table.each((cells) => {
    // At the first row, so that a fault in the names has a line.
    columns ??= columnsOf(table, options);
    const raw: Record<string, unknown> = {};
    for (const [name, column] of columns) {
      const cell = cells[column] ?? '';
      raw[name] = cell === '' ? undefined : beside(table.name, rawValues(table, column, name)(cell), name);
    }
    visitor.record(raw, (name) => table.at(name === undefined ? name : columns?.get(name)));
    last = cells;
  });
  refuseTotals(table, last[0]);
  for (const guess of table.guesses) visitor.guessed(guess);
}

/** Returns the file's name. */
export function readClaims(path: string, options: ClaimOptions, visitor: ClaimVisitor): Promise<string> {
  const visitItem = async (file: string, { value, line }: JsonItem): Promise<void> => {
    const listed = value instanceof Map && value.size === 1 ? value.get('claims') : value;
    if (Array.isArray(listed)) for (const inner of listed) await visitItem(file, { value: inner, line });
    else if (value instanceof Map && value.has('schemaVersion'))
      visitor.saved(plainValue(value) as Record<string, unknown>, { file, line });
    else
      await visitTable(
        Object.assign(tableOfItems(file, [{ value, line }]), { placesNameRows: false }),
        options,
        visitor,
      );
  };
  return withFile(path, options, async (file) => {
    if (file.holds !== 'document') await visitTable(await openTable(file, options), options, visitor);
    else {
      const document = await openDocument(file, true, options.records);
      for await (const items of 'batches' in document ? document.batches : [[document]])
        for (const item of items) await visitItem(file.name, item);
    }
    return file.name;
  });
}
