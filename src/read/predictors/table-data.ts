/** Examples from a table: a column of labels, and features in the others. */

import type { Batch, Keys } from '../../formats/batch.js';
import { type Cell, cellText, isMissing, isWord } from '../../formats/cells.js';
import type { Table } from '../../formats/table.js';
import { faultAt, flag, words } from '../../problem/errors.js';
import type { Remark } from '../../problem/result.js';
import { counted, foldName, grouped, quote } from '../../problem/words.js';
import { classOf } from '../losses/classes.js';
import { firstOld, IdIndex } from '../losses/id-index.js';
import { Selection } from '../losses/selection.js';
import { kindOf, refuseTotals } from '../names.js';
import { Collector, className } from './collector.js';
import { type Columns, columnsOf, labelColumn } from './columns.js';
import type { DataFile } from './data-file.js';
import { FINITE, outOfRange } from './numbers.js';

function labelOf(table: Table, cell: Cell, column: number): string {
  if (isMissing(cell)) throw table.missing(cell, column);
  return className(typeof cell === 'string' ? table.decimal(cell, column) : cellText(cell));
}

function featureOf(table: Table, cell: Cell, column: number): number {
  if (table.row > 1 || !isWord(cell)) return table.number(cell, column);
  const remedy = words`If this column holds the labels, name it with ${flag('label')}; else code it in numbers, or remove it.`;
  throw table.error('value', column, `${quote(cellText(cell))} is not a number.`, remedy);
}

/** The first of the batch's ids that was `seen` before. */
function repeatedId(table: Table, batch: Batch, ids: Keys, seen: IdIndex): string | undefined {
  const rows = new Int32Array(batch.rows).map((_, row) => row);
  const old = firstOld(seen, new Selection(table, batch, rows, batch.before), ids);
  return old.number >= 0 ? ids.text(old.at) : undefined;
}

const repeatNote = (table: Table, column: number, id: string): Remark => ({
  id: 'repeated-values',
  text: `${table.name}: ${table.columnName(column)} repeats (${quote(id)}), and each row counts as an example. If rows that share it belong together, the bound is false: keep one of each.`,
});

/** Returns the notes on ids that repeat. */
async function collect(table: Table, { ids, values: features }: Columns, label: number, into: Collector) {
  const stride = features.length + 1;
  const namedLikeIds = features.filter((column) => kindOf(table.header?.[column] ?? '') === 'id');
  const keys = [...Array(ids).keys(), ...namedLikeIds];
  const seen = keys.map(() => new IdIndex());
  const repeats: (string | undefined)[] = [];
  // Saved weights name a class by its value as a double, which 007 and 7 share.
  const spellings = new Map<string, string>();
  let lastId: Cell;
  for await (const batch of table.batches({ numbers: [...features, label], keys })) {
    const { values, odd } = batch;
    for (let row = 0, at = 0; row < batch.rows; row++, at++) {
      batch.seek(row);
      for (let feature = 0; feature < stride - 1; feature++, at++) {
        const value = Number.isNaN(values[at]) ? featureOf(table, odd.get(at), features[feature]) : values[at];
        if (!FINITE.accepts(value)) throw outOfRange(value, FINITE, table.at(features[feature]));
        into.put(feature, value);
      }
      const name = Number.isNaN(values[at]) ? labelOf(table, odd.get(at), label) : String(values[at]);
      const exact = Number.isNaN(values[at]) ? String(classOf(table, odd.get(at), label)) : name;
      if ((spellings.get(name) ?? exact) !== exact) {
        const fault = `the labels ${quote(exact)} and ${quote(spellings.get(name) ?? '')} would be one class.`;
        throw table.error('ambiguous', label, fault, 'Spell them alike, or further apart.');
      }
      spellings.set(name, exact);
      into.endRow(name, () => table.at(label));
    }
    lastId = label === 0 ? odd.get(batch.rows * stride - 1) : batch.keys[0]?.text(batch.rows - 1);
    for (const i of keys.keys()) repeats[i] ??= repeatedId(table, batch, batch.keys[i], seen[i]);
  }
  refuseTotals(table, lastId);
  return repeats.flatMap((id, i) => (id === undefined ? [] : [repeatNote(table, keys[i], id)]));
}

function checkSameFeatures(name: string, width: number, names: string[] | undefined, like: DataFile): void {
  const mismatch = (text: string) =>
    faultAt({ file: name }, 'mismatch', `it has ${text}.`, 'Give both the same columns, in the same order.');
  if (width !== like.examples.rows.width)
    throw mismatch(`${counted(width, 'feature')}, and ${like.name} has ${like.examples.rows.width}`);
  const theirs = like.featureNames;
  if (!names || !theirs) return;
  const odd = names.findIndex((title, i) => foldName(title) !== foldName(theirs[i]));
  if (odd >= 0) throw mismatch(`the column ${quote(names[odd])} where ${like.name} has ${quote(theirs[odd])}`);
}

export async function readTableData(table: Table, labelName?: string, like?: DataFile): Promise<DataFile> {
  const { name, header } = table;
  const label = labelColumn(table, labelName);
  const columns = columnsOf(table, label);
  const { values, notes } = columns;
  const width = values.length;
  if (width === 0) {
    const remedy = words`Add their columns, or check ${flag('separator')}.`;
    throw faultAt({ file: name }, 'format', 'it has labels and no features.', remedy);
  }
  const featureNames = header && values.map((column) => header[column]);
  if (like) checkSameFeatures(name, width, featureNames, like);
  const collector = new Collector(like?.examples.classes);
  const repeats = await collect(table, columns, label, collector);
  // No bound rests on test data.
  if (!like) notes.push(...repeats);
  const { places, rows } = collector;
  const fault = `${counted(rows, 'row')} hold ${grouped(places.size)} different values, which are hardly classes.`;
  if (!like && places.size > Math.max(20, rows / 2))
    throw faultAt(table.at(label, 0, 0), 'ambiguous', fault, words`Name the column of labels with ${flag('label')}.`);
  const examples = collector.examples(width);
  return { name, form: 'a table', examples, places, labelColumn: table.columnName(label), featureNames, notes };
}
