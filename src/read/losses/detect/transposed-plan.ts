/** The plan for a matrix in which each row is a hypothesis, named by its leading cells, and the header holds the ids. */
import { type Cell, cellText, isWord } from '../../../formats/cells.js';
import type { Table } from '../../../formats/table.js';
import * as remark from '../../../problem/remarks/reading.js';
import { repeatedName } from '../../../problem/words.js';
import { isUnnamed, kindOf, renamedRepeats } from '../../names.js';
import type { RemarkCollector } from '../remarks.js';
import type { ReadingFlags } from '../request.js';
import { gradesOfFlag, valueMapOf } from '../value-map.js';
import { ColumnSample } from './column-sample.js';
import { directionsIn, titleOf } from './direction.js';
import type { FileRequest } from './file-request.js';
import { HEADER_COLUMN, HEADER_TITLE, type RowRoles, type TransposedPlan } from './plan.js';

/** Whether a flag names a row, which in the turned table is a column. */
const flagsNameRows = ({ label, where, by, id }: ReadingFlags) => (label ?? where ?? by ?? id) !== undefined;

/** The number of columns that stand before the examples. */
function countLeadingColumns(table: Table, rows: Cell[][], sample: ColumnSample, flags: ReadingFlags): number {
  // Beside pandas' index of names, the first examples may hold text too: predictions, or a row of ids.
  const most = table.placesNameRows && table.header?.[0] === '' ? 1 : table.countColumns() - 1;
  const mayDescribeRow = (column: number) => column === 0 || !flagsNameRows(flags) || !isWord(rows[0][column - 1]);
  // A row may be called "correct", which in a matrix would be a mark.
  const startWithName =
    !flags.values && !flags.label && rows.every(([first, second]) => isWord(first) && !isWord(second));
  let count = most > 0 && startWithName ? 1 : 0;
  while (count < most && mayDescribeRow(count) && sample.isLeading(count)) count++;
  return count;
}

/** A column such as `seed` describes each hypothesis, and is no example. */
function withoutBookkeeping(file: string, columns: number[], sample: ColumnSample, remarks: RemarkCollector): number[] {
  const bookkeeping = columns.filter((column) => sample.kinds[column] === 'bookkeeping');
  if (bookkeeping.length === 0 || bookkeeping.length === columns.length) return columns;
  remarks.note(
    remark.bookkeepingAmongExamples(
      file,
      bookkeeping.map((column) => sample.titles[column]),
    ),
  );
  return columns.filter((column) => sample.kinds[column] !== 'bookkeeping');
}

/** Reading a header that has `q7` twice, pandas calls the second `q7.1`. */
function checkRenamedRepeats(file: string, titles: string[], remarks: RemarkCollector): void {
  const all = new Set(titles);
  const renamed = titles.find((title) => title.endsWith('.1') && all.has(title.slice(0, -2)));
  if (renamed === undefined) return;
  const original = renamed.slice(0, -2);
  remarks.note(remark.renamedRepeat(file, original));
  remarks.guess(remark.renamedRepeatsGuess(file, renamedRepeats(titles) ?? [original, renamed]));
}

/** The titles are ids, unless they are all the same, or are an unnamed index of pandas that repeats. */
function titlesAreIds(titles: string[], corner: string, { repeats }: ReadingFlags): boolean {
  const isIndex = isUnnamed(corner) && !repeats && titles.every((title) => /^\d+$/.test(title));
  return (titles.length === 1 || new Set(titles).size > 1) && !(isIndex && repeatedName(titles) !== undefined);
}

function rolesOfHeader(hasHeader: boolean, hasIds: boolean): RowRoles {
  return {
    id: hasIds
      ? { columns: [HEADER_COLUMN], titles: [HEADER_TITLE], flagValues: [HEADER_TITLE], reason: 'content' }
      : undefined,
    looseId: hasHeader && !hasIds ? { column: HEADER_COLUMN, title: 'the header', flagValue: HEADER_TITLE } : undefined,
    spareColumns: [],
    content: [],
    constantIds: [],
    mayCountUp: [],
    footers: hasHeader ? [HEADER_COLUMN] : [],
    conditions: [],
    emptyExamples: 'none',
  };
}

export function planTransposed(
  table: Table,
  request: FileRequest,
  isSeries: boolean,
  remarks: RemarkCollector,
): TransposedPlan {
  const { flags, models } = request;
  const file = table.name;
  const width = table.countColumns();
  const rows = table.sample();
  const grades = gradesOfFlag(flags.values);
  const sample = new ColumnSample(table, rows, flags, valueMapOf(grades));
  const leading = countLeadingColumns(table, rows, sample, flags);
  const cornerColumn = Math.max(0, rows[0].slice(0, leading).findLastIndex(isWord));
  const others = Array.from({ length: width - leading }, (_, i) => leading + i);
  const exampleColumns = flags.layout === 'matrix' ? others : withoutBookkeeping(file, others, sample, remarks);
  const exampleTitles = table.header && exampleColumns.map((column) => sample.titles[column]);
  if (exampleTitles && flags.repeats !== 'independent') checkRenamedRepeats(file, exampleTitles, remarks);
  const hasIds = exampleTitles !== undefined && titlesAreIds(exampleTitles, sample.titles[cornerColumn], flags);
  const rowKinds = leading > 0 ? rows.map((cells) => kindOf(cellText(cells[cornerColumn]))) : [];
  const logsLosses = rowKinds.includes('loss') || rowKinds.includes('score');
  const isTrainingLog = logsLosses && sample.kinds[cornerColumn] === 'counter';
  const rowsHaveRoles =
    flagsNameRows(flags) || models !== undefined || rowKinds.includes('id') || rowKinds.includes('counter');
  return {
    file,
    layout: 'transposed',
    layoutReason: isSeries ? 'content' : 'flag',
    losses: [{ column: exampleColumns[0], title: '', ...directionsIn(file, flags)(titleOf('')) }],
    exampleColumns,
    exampleTitles,
    nameColumn: leading > 0 ? cornerColumn : undefined,
    roles: rolesOfHeader(exampleTitles !== undefined, hasIds),
    grades,
    isSeries,
    isTrainingLog,
    mustBeTurned: rowsHaveRoles || isTrainingLog,
    isPicked: false,
    isTurned: true,
  };
}
