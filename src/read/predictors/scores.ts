/** The file of `--scores`: a table of class scores, or JSON records. Examples are read as they are used. */

import { type Cell, cellText, isMissing, looseValue } from '../../formats/cells.js';
import { withFile } from '../../formats/file.js';
import type { Table } from '../../formats/table.js';
import type { Distribution } from '../../predictors/decoding.js';
import type { ScoredChain, ScoredList } from '../../predictors/surrogates.js';
import { faultAt, flag, words } from '../../problem/errors.js';
import type { Remark } from '../../problem/result.js';
import { quote, someOf } from '../../problem/words.js';
import { refuseTotals } from '../names.js';
import { countedFromZero } from './chain-data.js';
import { allNumbers, className } from './collector.js';
import { type Columns, columnsOf, labelColumn } from './columns.js';
import { type JsonRecord, outOfRange, SCORE } from './numbers.js';
import { refuseTableOptions, type TableOptions, tableOrRecords } from './records.js';
import { classDistribution, distributionOf, forbiddenTruth, scoredOf } from './score-records.js';

/** Resolves to the notes on how the file was read. */
function readScores(
  path: string,
  options: TableOptions,
  onRecord: (record: JsonRecord) => void,
  readTable: (table: Table) => Promise<Remark[]>,
): Promise<Remark[]> {
  return withFile(path, options, async (file) => {
    const source = await tableOrRecords(file, options, ['scores', 'unary', 'marginals', 'outputs']);
    refuseTableOptions(options, file, typeof source !== 'function');
    return typeof source === 'function' ? source(onRecord).then(() => []) : readTable(source);
  });
}

async function eachRow(table: Table, { values, notes }: Columns, visit: (scores: Float64Array, cells: Cell[]) => void) {
  if (values.length < 2) {
    const fault = 'it needs a column of scores for each of two or more classes.';
    throw faultAt({ file: table.name }, 'format', fault, words`Check ${flag('label')} and ${flag('separator')}.`);
  }
  let lastId: Cell;
  await table.each((cells) => {
    const scores = new Float64Array(values.length);
    for (const [i, column] of values.entries()) {
      scores[i] = table.number(cells[column], column);
      if (!SCORE.accepts(scores[i])) throw outOfRange(scores[i], SCORE, table.at(column));
    }
    visit(scores, cells);
    lastId = cells[0];
  });
  refuseTotals(table, lastId);
  return notes;
}

/** A label is the header of its column of scores, or counts those columns from 0 where the headers are no numbers. */
function labelsOf({ header }: Table, { values }: Columns) {
  const names = header ? values.map((column) => className(header[column])) : [];
  const numbers = header && allNumbers(names) ? [] : countedFromZero(values.length);
  const places = new Map([numbers, names].flatMap((list) => list.map((name, i) => [name, i] as const)));
  const wanted = [
    numbers.length > 0 && `a whole number from 0 to ${values.length - 1}`,
    header && `one of ${someOf(names)}`,
  ];
  return {
    find: (cell: Cell) => places.get(Number.isNaN(looseValue(cell)) ? cellText(cell) : String(looseValue(cell))),
    wanted: wanted.filter(Boolean).join(', or '),
  };
}

export function withScored(path: string, options: TableOptions, each: (example: ScoredList | ScoredChain) => void) {
  const readTable = (table: Table) => {
    const column = labelColumn(table, options.label);
    const columns = columnsOf(table, column);
    const { find, wanted } = labelsOf(table, columns);
    const remedy = words`Correct it, or check ${flag('label')}.`;
    return eachRow(table, columns, (scores, cells) => {
      const cell = cells[column];
      const label = find(cell);
      if (label === undefined && isMissing(cell)) throw table.missing(cell, column);
      if (label === undefined)
        throw table.error('value', column, `the label ${quote(cellText(cell))} must be ${wanted}.`, remedy);
      if (!Number.isFinite(scores[label])) throw forbiddenTruth(table.at(column));
      each({ scores, label });
    });
  };
  return readScores(path, options, (record) => each(scoredOf(record)), readTable);
}

/** Decoding needs no labels, so the last column is left out only if it looks like them. */
function decodedColumns(table: Table, labelName?: string): Columns {
  const column = labelColumn(table, labelName);
  const columns = columnsOf(table, column);
  if (labelName !== undefined) return columns;
  const { find } = labelsOf(table, columns);
  const labelled = columns.values.length > 1 && table.sample().every((cells) => find(cells[column]) !== undefined);
  const taken = labelled ? columns : columnsOf(table);
  const text = `${table.name}: the last, ${table.columnName(column)}, was read as ${labelled ? 'labels, and left out' : 'scores. If it holds labels, name it with --label'}.`;
  return { ...taken, notes: [...taken.notes, { id: 'label-column', text }] };
}

export function withDistributions(path: string, options: TableOptions, each: (distribution: Distribution) => void) {
  const readTable = (table: Table) => {
    const columns = decodedColumns(table, options.label);
    const { label } = columns;
    const { find } = labelsOf(table, columns);
    return eachRow(table, columns, (scores, cells) => {
      if (label !== undefined && !options.label && find(cells[label]) === undefined) {
        const fault = `${quote(cellText(cells[label]))} is no label, unlike the first rows.`;
        throw table.error('ambiguous', label, fault, words`Correct it, or name the labels with ${flag('label')}.`);
      }
      each(classDistribution(scores, () => table.at()));
    });
  };
  return readScores(path, options, (record) => each(distributionOf(record)), readTable);
}
