/** The layout in which each row is a hypothesis with its mean loss. It has no examples, and so no blocks. */
import { type Cell, cellText, looseValue } from '../../../formats/cells.js';
import type { Table } from '../../../formats/table.js';
import { typedDifference } from '../../../numeric/decimal.js';
import { detailed, flag, words } from '../../../problem/errors.js';
import { plainDecimal, quantityOfText } from '../../../problem/quantity.js';
import { whole } from '../../../problem/readers.js';
import { bestOfOthers, emptyHypothesisRows, footerAsHypothesis } from '../../../problem/remarks/reading.js';
import { logMass } from '../../masses.js';
import { isFooterName, mayBeBestOfOthers, refuseTotals } from '../../names.js';
import type { CellRange } from '../cell-range.js';
import type { SummaryColumn, SummaryPlan } from '../detect/plan.js';
import { refusePercentage } from '../detect/row-roles.js';
import type { RemarkCollector } from '../remarks.js';
import type { BlockReceiver } from '../row-block.js';

const positiveWhole = whole(1);

function readSize(table: Table, cells: Cell[], { size }: SummaryPlan): number {
  if ('n' in size) return size.n;
  const value = table.number(cells[size.column], size.column, true);
  return detailed(
    () => positiveWhole(value),
    () => ({ place: table.at(size.column) }),
  );
}

function riskOfErrors(table: Table, cell: Cell, column: number, n: number, { maxLoss }: CellRange): number {
  const errors = table.number(cell, column, true);
  if (Number.isInteger(errors) && errors >= 0 && errors <= n) return (errors / n) * maxLoss;
  const fault = `${errors} is not a count of errors from 0 to n = ${n}.`;
  throw table.error('value', column, fault, 'For a rate, name the column risk.');
}

function remedyForRange(kind: string, { isFromScoreRange }: CellRange) {
  if (isFromScoreRange)
    return words`Correct it, or give ${flag('scoreRange')} the lowest and the highest possible score.`;
  if (kind === 'accuracy') return words`For a percentage, add its % sign, or pass ${flag('scoreRange')} 0..100.`;
  return words`For a percentage, add its % sign; if losses reach higher, pass ${flag('maxLoss')}.`;
}

function readRisk(table: Table, cell: Cell, { column, kind }: SummaryColumn, n: number, range: CellRange): number {
  if (kind === 'errors') return riskOfErrors(table, cell, column, n, range);
  const { low, high, maxLoss, isFromScoreRange } = range;
  if (isFromScoreRange) refusePercentage(table, cell, column, high);
  const value = table.number(cell, column);
  if (!(value >= low && value <= high))
    throw table.error('value', column, `${value} is outside [${low}, ${high}].`, remedyForRange(kind, range));
  if (kind !== 'accuracy') return value;
  // The loss is taken from the typed digits, so that 0.9 gives 0.1 and not the double next to it.
  const digits = plainDecimal(table.decimal(cellText(cell), column)) ?? String(value);
  return isFromScoreRange ? Math.min(maxLoss, typedDifference(high, value)) : quantityOfText(digits).complement;
}

function readAttribute(
  table: Table,
  cell: Cell,
  { attribute, column, kind }: SummaryPlan['attributes'][number],
): number {
  // Under the name "complexity" a cell may say anything. One that is no complexity is NaN, and the column is ignored.
  if (attribute === 'complexity') return looseValue(cell) >= 0 ? table.number(cell, column, true) : Number.NaN;
  if (attribute !== 'penalty') return logMass(table, cell, column, kind);
  const penalty = table.number(cell, column);
  if (Number.isFinite(penalty)) return penalty;
  throw table.error('value', column, `${penalty} is not finite.`, 'Remove the hypothesis.');
}

export async function readSummary(
  table: Table,
  plan: SummaryPlan,
  range: CellRange,
  receiver: BlockReceiver,
  remarks: RemarkCollector,
): Promise<void> {
  const { risk, nameColumn, size, attributes } = plan;
  const placeOfRow = () => table.at();
  let mayBeOracle: string | undefined;
  const readRow = (cells: Cell[]) => {
    const title = nameColumn === undefined ? undefined : table.text(cells[nameColumn], nameColumn);
    const hypothesis = receiver.enrolRow(title, placeOfRow);
    if (title && plan.layoutReason !== 'flag' && mayBeBestOfOthers(title)) mayBeOracle ??= title;
    const n = readSize(table, cells, plan);
    receiver.takeMean(hypothesis, readRisk(table, cells[risk.column], risk, n, range), n, risk.kind === 'errors');
    for (const entry of attributes) {
      const { attribute, column } = entry;
      if (!receiver.takeAttribute(hypothesis, attribute, readAttribute(table, cells[column], entry)))
        throw table.error('mismatch', column, `the ${attribute} differs from an earlier shard's.`, 'Make them agree.');
    }
  };
  // The first column is used too, since a row of totals has its name there.
  const used = [0, risk.column, nameColumn ?? 0, 'column' in size ? size.column : 0];
  table.use([...used, ...attributes.map(({ column }) => column)]);
  table.allowsTotals = true;
  let firstCellOfLastRow: Cell;
  let emptyRows = 0;
  for await (const rows of table.rows())
    for (const { cells, fault, gaps } of rows) {
      if (fault) throw table.error('format', undefined, fault);
      emptyRows += gaps?.length ?? 0;
      readRow(cells);
      firstCellOfLastRow = cells[0];
    }
  if (emptyRows > 0) remarks.note(emptyHypothesisRows(table.name, emptyRows));
  if (mayBeOracle !== undefined && table.row > 1) remarks.guess(bestOfOthers(table.name, mayBeOracle, 'summary'));
  refuseTotals(table, firstCellOfLastRow);
  // A model or a run may well be called "mean", so here a footer is no error.
  const lastTitle = cellText(firstCellOfLastRow);
  if (table.row > 1 && isFooterName(lastTitle)) remarks.note(footerAsHypothesis(table.name, lastTitle));
}
