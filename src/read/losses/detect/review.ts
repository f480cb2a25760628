/** What can be told about a file only after its last row: from the names in its rows, and from its form. */
import { type Cell, cellText, isNumeric } from '../../../formats/cells.js';
import type { Table } from '../../../formats/table.js';
import { faultAt, flag, words } from '../../../problem/errors.js';
import * as remark from '../../../problem/remarks/reading.js';
import { quote } from '../../../problem/words.js';
import { kindOf, mayBeBestOfOthers } from '../../names.js';
import type { RemarkCollector } from '../remarks.js';
import type { ReadingFlags } from '../request.js';
import { checkTitles, directionsIn, isNamedAsLoss, noteTruths, titleOf } from './direction.js';
import type { ExamplesPlan, LossColumn } from './plan.js';

/** What the rows of a file showed. */
export interface RowFindings {
  /** The titles of the hypotheses, where the rows name them. */
  rowTitles: string[];
  /** The columns of losses that held True or False. */
  withTruths: LossColumn[];
}

/** A JSON record may bring a key that none of the first had. It would be a hypothesis that was left out. */
function refuseLateColumn(table: Table, width: number): void {
  const late = table.header?.[width];
  if (late === undefined) return;
  const remedy = words`Give it to the first, or pick the losses with ${flag('column')}.`;
  throw faultAt({ file: table.name }, 'format', `${quote(late)} is in none of the first records.`, remedy);
}

/** Checks the names of the hypotheses, and gives the plan with a direction that those names may have settled or put in doubt. */
export function reviewHypotheses(
  table: Table,
  plan: ExamplesPlan,
  { rowTitles, withTruths }: RowFindings,
  flags: ReadingFlags,
  remarks: RemarkCollector,
): ExamplesPlan {
  const { file, layout, losses } = plan;
  const [first] = losses;
  if (layout === 'matrix' && !plan.isPicked) refuseLateColumn(table, plan.width);
  // A wide table that was melted into a long one has its telling names in the rows.
  const rowsTell = layout === 'transposed' || (layout === 'long' && !plan.isDirectionSaid && !kindOf(first.title));
  // Rows without names have nothing to tell, and there may be a million of them.
  if (rowsTell && rowTitles[0] !== '')
    checkTitles(file, rowTitles.map(titleOf), layout === 'long' ? 'hypothesis' : 'row', flags, remarks);
  const unsaid = withTruths.filter(({ reason }) => reason !== 'flag' && reason !== 'harness');
  const truthTitles = layout === 'transposed' && unsaid.length > 0 ? rowTitles : unsaid.map(({ title }) => title);
  noteTruths(file, truthTitles, flags, remarks);

  const titles = layout === 'matrix' ? (plan.hypothesisTitles ?? []) : rowTitles;
  const bestOfOthers =
    titles.length > 1 && !plan.isPicked && !flags.layout ? titles.find(mayBeBestOfOthers) : undefined;
  if (bestOfOthers !== undefined)
    remarks.guess(remark.bestOfOthers(file, bestOfOthers, layout === 'long' ? 'long' : 'matrix'));

  if (!rowsTell || first.reason === 'flag' || isNamedAsLoss(titleOf(first.title))) return plan;
  const directionOf = directionsIn(file, flags);
  const isGuess = rowTitles.some((title) => directionOf(titleOf(title)).reason === 'guess');
  return { ...plan, losses: [{ ...first, reason: isGuess ? 'guess' : 'name' }] };
}

const digitsOf = (cell: Cell) => cellText(cell).replace(/\D/g, '').length;

/** Passes on what the format has to say, and what the table's form leaves in doubt. `sample` is its first rows. */
export function reviewForm(table: Table, sample: Cell[][], remarks: RemarkCollector): void {
  const { name, unended } = table;
  for (const note of table.notes) remarks.note(note);
  for (const guess of table.guesses) remarks.guess(guess);
  if (table.maybeHeader) {
    remarks.note(remark.noHeader(name));
    remarks.guess(remark.noHeaderGuess(name));
  }
  if (unended === undefined || !isNumeric(unended)) return;
  const cellsAbove = sample.slice(0, -1).map((cells) => cells.at(-1));
  const longer = cellsAbove.filter((cell) => digitsOf(cell) > digitsOf(unended));
  if (longer.length > 0.75 * cellsAbove.length) remarks.note(remark.cutOff(name, unended));
}
