/** The entry of the detect stage for a table: from its header, its first rows and the flags to a plan. */
import { cellText } from '../../../formats/cells.js';
import type { Table } from '../../../formats/table.js';
import { maybeTransposed, maybeTransposedGuess } from '../../../problem/remarks/reading.js';
import type { LogPreset, LogRequest } from '../../harnesses/preset.js';
import type { RemarkCollector } from '../remarks.js';
import { flagsSayScores } from '../request.js';
import { CELL_FIELDS, columnPicks, saidBy } from './column-picks.js';
import type { FileRequest } from './file-request.js';
import { layoutOf } from './layout.js';
import { planLong } from './long-plan.js';
import { planMatrix } from './matrix-plan.js';
import type { ReadingPlan } from './plan.js';
import { planSummary } from './summary-plan.js';
import { planTransposed } from './transposed-plan.js';

/** What the table does not show about itself. */
export interface TableOrigin {
  /** It was made from one JSON object, whose keys are its columns. */
  isJsonObject: boolean;
  /** Gives the preset of a harness's log, or undefined for any other table. */
  presetOf(table: Table, request: LogRequest): Promise<LogPreset | undefined>;
}

/** These are among the columns that `surrogates --per-example` writes. Only the first is a bounded loss. */
const SURROGATE_COLUMNS = ['task', 'perceptron', 'hinge-margin'];

const areNumbers = (titles: string[]) => titles.length > 1 && titles.every((title) => /^\d+$/.test(title));

function logRequestOf({ flags, models = [] }: FileRequest): LogRequest {
  const byColumn = columnPicks(flags.column, CELL_FIELDS).map(({ name, field }) => ({ name, said: saidBy(field) }));
  const picks = byColumn.length > 0 ? byColumn : models.map(({ name }) => ({ name }));
  return { picks, cellsAre: flagsSayScores(flags) ? 'score' : flags.lowerIsBetter ? 'loss' : undefined, flags };
}

/** Outer keys that count upward may be pandas' `orient="index"`, where each of them is an example. */
function doubtOrientation(table: Table, { flags }: FileRequest, remarks: RemarkCollector): void {
  const [first, ...others] = table.header ?? [];
  if (first !== '' || !areNumbers(others)) return;
  const innerKeys = table.sample().map((cells) => cellText(cells[0]));
  remarks.note(maybeTransposed(table.name, innerKeys.slice(0, 3)));
  if (!flags.layout) remarks.guess(maybeTransposedGuess(table.name, innerKeys.slice(0, 3)));
}

export async function planTable(
  table: Table,
  request: FileRequest,
  origin: TableOrigin,
  remarks: RemarkCollector,
): Promise<ReadingPlan> {
  const { flags } = request;
  const mayBeMatrix = (flags.layout ?? 'matrix') === 'matrix';
  // pandas writes a series as {"0": 0, "1": 1, …}.
  const isSeries =
    origin.isJsonObject &&
    areNumbers(table.header ?? []) &&
    table.sample().length === 1 &&
    !flags.transpose &&
    !flags.column;
  if (mayBeMatrix && (isSeries || flags.transpose)) return planTransposed(table, request, isSeries, remarks);
  if (origin.isJsonObject) doubtOrientation(table, request, remarks);

  if (mayBeMatrix && table.columnsNamed(...SURROGATE_COLUMNS).length === SURROGATE_COLUMNS.length)
    return planMatrix(table, request, { layoutReason: 'name', ownLosses: SURROGATE_COLUMNS.slice(0, 1) }, remarks);
  // Plain text can hold no nested log, and should not pay for loading the harnesses.
  const mayBeLog = mayBeMatrix && (table.placesNameRows || table.columnsNamed('task_id', 'doc_id').length > 0);
  const preset = mayBeLog ? await origin.presetOf(table, logRequestOf(request)) : undefined;
  if (preset) return planMatrix(table, request, { layoutReason: 'harness', preset }, remarks);

  const layout = flags.layout ?? layoutOf(table, request, remarks);
  const layoutReason = flags.layout ? 'flag' : 'content';
  if (layout === 'long') return planLong(table, request, layoutReason, remarks);
  if (layout === 'summary') return planSummary(table, request, layoutReason, remarks);
  return planMatrix(table, request, { layoutReason }, remarks);
}
