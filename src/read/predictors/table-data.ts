/** Examples from a table: a column of labels, and features in the others. */

import { type Cell, cellText, isMissing, isWord } from '../../formats/cells.js';
import type { Table } from '../../formats/table.js';
import { faultAt, flag, words } from '../../problem/errors.js';
import { emptyRowsAreNoExamples } from '../../problem/remarks/predictors.js';
import { counted, foldName, grouped, quote } from '../../problem/words.js';
import { classOf } from '../losses/classes.js';
import { kindOf, refuseTotals } from '../names.js';
import { FINITE, notAllowed } from './checked-values.js';
import { type Columns, columnsOf, labelColumn } from './columns.js';
import type { DataFile } from './data-file.js';
import { IdWatch } from './doubtful-ids.js';
import { className, ExampleCollector } from './example-collector.js';
import { remarksOnTable } from './file-remarks.js';

function labelOf(table: Table, cell: Cell, column: number): string {
  if (isMissing(cell)) throw table.missing(cell, column);
  return className(typeof cell === 'string' ? table.decimal(cell, column) : cellText(cell));
}

function featureOf(table: Table, cell: Cell, column: number): number {
  if (table.row > 1 || !isWord(cell)) return table.number(cell, column);
  const remedy = words`If this column holds the labels, name it with ${flag('label')}; else code it in numbers, or remove it.`;
  throw table.error('value', column, `${quote(cellText(cell))} is not a number.`, remedy);
}

/** Saved weights name a class by its value as a double, so two labels that share one, as 007 and 7 do, are refused. */
function labelReader(table: Table, column: number): (value: number, cell: Cell) => string {
  const spellings = new Map<string, string>();
  return (value, cell) => {
    const isPlainNumber = !Number.isNaN(value);
    const name = isPlainNumber ? String(value) : labelOf(table, cell, column);
    const spelling = isPlainNumber ? name : String(classOf(table, cell, column));
    const earlier = spellings.get(name) ?? spelling;
    if (earlier !== spelling) {
      const fault = `the labels ${quote(spelling)} and ${quote(earlier)} would be one class.`;
      throw table.error('ambiguous', column, fault, 'Spell them alike, or further apart.');
    }
    spellings.set(name, spelling);
    return name;
  };
}

/** Reads the rows into the collector. A batch has NaN for a cell that is no plain number, and keeps that cell in `odd`. */
async function collect(table: Table, columns: Columns, label: number, into: ExampleCollector) {
  const features = columns.values;
  const stride = features.length + 1;
  const namedLikeIds = features.filter((column) => kindOf(table.header?.[column] ?? '') === 'id');
  const idColumns = [...columns.ids, ...namedLikeIds];
  const ids = new IdWatch();
  const classNameOf = labelReader(table, label);
  let firstCellOfLastRow: Cell;
  let emptyRows = 0;
  for await (const batch of table.batches({ numbers: [...features, label], keys: idColumns })) {
    const { values, nonNumbers } = batch;
    for (let row = 0, at = 0; row < batch.rows; row++, at++) {
      batch.seek(row);
      for (let feature = 0; feature < features.length; feature++, at++) {
        const value = Number.isNaN(values[at]) ? featureOf(table, nonNumbers.get(at), features[feature]) : values[at];
        if (!FINITE.accepts(value)) throw notAllowed(value, FINITE, table.at(features[feature]));
        into.put(feature, value);
      }
      into.endRow(classNameOf(values[at], nonNumbers.get(at)), () => table.at(label));
    }
    for (const [i, column] of idColumns.entries()) {
      const columnName = table.columnName(column);
      for (let row = 0; row < batch.rows; row++) ids.see(columnName, batch.keys[i].text(row));
    }
    emptyRows += batch.gaps.filter(({ bare }) => bare).length;
    firstCellOfLastRow = label === 0 ? nonNumbers.get(batch.rows * stride - 1) : batch.keys[0]?.text(batch.rows - 1);
  }
  refuseTotals(table, firstCellOfLastRow);
  return { doubtfulIds: ids.doubts, emptyRows };
}

function checkSameFeatures(name: string, width: number, names: string[] | undefined, training: DataFile): void {
  const mismatch = (text: string) =>
    faultAt({ file: name }, 'mismatch', `it has ${text}.`, 'Give both the same columns, in the same order.');
  if (width !== training.examples.rows.width)
    throw mismatch(`${counted(width, 'feature')}, and ${training.name} has ${training.examples.rows.width}`);
  const theirs = training.featureNames;
  if (!names || !theirs) return;
  for (const [i, title] of names.entries())
    if (foldName(title) !== foldName(theirs[i]))
      throw mismatch(`the column ${quote(title)} where ${training.name} has ${quote(theirs[i])}`);
}

export async function readTableData(table: Table, labelName?: string, training?: DataFile): Promise<DataFile> {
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
  if (training) checkSameFeatures(name, width, featureNames, training);
  const collector = new ExampleCollector(training?.examples.classes);
  const { doubtfulIds, emptyRows } = await collect(table, columns, label, collector);
  const { places, rows } = collector;
  const fault = `${counted(rows, 'row')} hold ${grouped(places.size)} different values, which are hardly classes.`;
  if (!training && places.size > Math.max(20, rows / 2))
    throw faultAt(table.at(label, 0, 0), 'ambiguous', fault, words`Name the column of labels with ${flag('label')}.`);
  const remarks = remarksOnTable(table, notes);
  if (emptyRows > 0) remarks.guesses.push(emptyRowsAreNoExamples(name, emptyRows));
  const examples = collector.examples(width);
  return {
    name,
    form: 'a table',
    examples,
    places,
    labelColumn: table.columnName(label),
    featureNames,
    doubtfulIds,
    ...remarks,
  };
}
