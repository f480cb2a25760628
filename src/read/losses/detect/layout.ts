/** Tells the layout of a table from its header and its first rows, where no flag says it. */
import { type Cell, isWord, looseValue } from '../../../formats/cells.js';
import type { Table } from '../../../formats/table.js';
import { takenForSummary } from '../../../problem/remarks/reading.js';
import { foldName } from '../../../problem/words.js';
import { kindOf, mayNameIds, NAME_COLUMNS, namesScores, PRIOR_COLUMNS, RISK_COLUMNS, riskKindOf } from '../../names.js';
import type { RemarkCollector } from '../remarks.js';
import { flagsSayScores } from '../request.js';
import { CELL_FIELDS, type ColumnPick, columnPicks } from './column-picks.js';
import type { FileRequest } from './file-request.js';
import { picksOfHypotheses } from './long-plan.js';
import { OUTCOME_KINDS } from './outcome-columns.js';
import { SUMMARY_FIELDS } from './summary-plan.js';

const hasIds = ({ header = [] }: Table) => header.some(mayNameIds);

const firstCellsOf = (table: Table, column: number) => table.sample().map((cells) => cells[column]);

/** Whether just one column is named for losses, scores or predictions, so that the models are not the columns. */
function hasOneOutcome({ header = [] }: Table): boolean {
  return header.filter((title) => OUTCOME_KINDS.includes(kindOf(title))).length === 1;
}

function isLong(table: Table, { flags, models, needsSeveralModels }: FileRequest): boolean {
  const { label, id, by } = flags;
  const picksRole = columnPicks(flags.column, ['example', 'hypothesis'], table.header).some(({ field }) => field);
  if (picksRole && !label) return true;
  const [nameColumn] = table.columnsNamed(...NAME_COLUMNS);
  if (nameColumn === undefined || (table.header?.length ?? 0) < 3) return false;
  const hasExample = table.columnsNamed('example').length > 0;
  // In a matrix, a hypothesis may be called "model".
  if (hasExample && !label) return table.columnsNamed('loss').length > 0 || isWord(firstCellsOf(table, nameColumn)[0]);

  // Otherwise it takes a column of models whose names repeat, and a request that would make no sense for a matrix.
  const [modelColumn] = table.columnsNamed('model', 'hypothesis');
  if (modelColumn === undefined || table.columnsNamed(by ?? '', ...(id ?? [])).includes(modelColumn)) return false;
  const cells = firstCellsOf(table, modelColumn);
  const names = new Set(cells);
  if (![...names].every(isWord) || 2 * names.size > cells.length) return false;
  const modelsAreNoColumns = models !== undefined && table.columnsNamed(...models.map(({ name }) => name)).length === 0;
  const keepsHypothesis = picksOfHypotheses(table, flags).length > 0;
  const comparesUnnamedModels = needsSeveralModels && !models && hasOneOutcome(table);
  const asksForRows = id !== undefined || (hasIds(table) && (keepsHypothesis || comparesUnnamedModels));
  if (!label) return asksForRows || modelsAreNoColumns;
  const labels = table.columnsNamed(label).flatMap((column) => firstCellsOf(table, column));
  const hasPredictions = table.header?.some((title) => kindOf(title) === 'prediction') === true;
  return (hasExample || asksForRows) && hasPredictions && !labels.some((cell) => names.has(cell));
}

/** Whether the rows are examples, each with the name of the same model. */
function isOfOneModel(table: Table): boolean {
  const [nameColumn] = table.columnsNamed(...NAME_COLUMNS);
  if (nameColumn === undefined || !hasIds(table)) return false;
  const names = firstCellsOf(table, nameColumn);
  return names.length > 1 && names.every((name) => name === names[0]);
}

/** With neither names nor a column n, only far fewer rows than the given n show that the rows are hypotheses. */
function hasTooFewRows(table: Table, picks: ColumnPick[], n: number): boolean {
  const { header = [] } = table;
  const sample = table.sample();
  const sampleIsWholeTable = sample.length < 200 && sample.length * header.length < 20_000;
  if (!sampleIsWholeTable || hasIds(table) || 2 * sample.length >= n) return false;
  const pickedRisks = picks.flatMap(({ field, name }) => (field === 'risk' ? table.columnsNamed(name) : []));
  const rates = [...header.keys()].filter((column) =>
    ['errors', 'accuracy'].includes(riskKindOf(header[column]) ?? ''),
  );
  const columns = picks.length > 0 ? pickedRisks : [...table.columnsNamed('risk'), ...rates];
  const isMean = (cell: Cell) => looseValue(cell) > 0 && looseValue(cell) !== 1;
  return columns.some((column) => sample.some((cells) => isMean(cells[column])));
}

function isSummary(table: Table, { flags, n }: FileRequest, remarks: RemarkCollector): boolean {
  const { header = [] } = table;
  const titles = new Set(header.map(foldName).filter((title) => SUMMARY_FIELDS.includes(title)));
  const has = (...names: string[]) => names.some((name) => titles.has(foldName(name)));
  const picks = columnPicks(flags.column, [...SUMMARY_FIELDS, ...CELL_FIELDS], header);
  const picksSummaryRole = picks.some(({ field }) => field !== undefined && !CELL_FIELDS.includes(field));
  if (picksSummaryRole) return true;
  const hasSize = has('n') || table.siblingEntries.has('n');
  const hasNames = has(...NAME_COLUMNS);
  if (!hasSize && (flags.id || isOfOneModel(table))) return false;
  if (picks.some(({ field }) => field === 'score')) return hasSize && hasNames;
  const hasRisks = has(...RISK_COLUMNS) || picks.length > 0;
  if (hasRisks && (hasSize || hasNames || has('penalty', 'posterior', ...PRIOR_COLUMNS))) return true;
  // pandas writes its index of names under no title. One example has a loss or an error, but hardly a risk.
  if (header[0] === '' && isWord(table.sample()[0]?.[0]) && has('risk', 'errors', 'accuracy')) return true;
  if (hasSize && (header.some(riskKindOf) || (hasNames && header.some(namesScores)))) return true;
  const flagsSayExamples = flagsSayScores(flags) || flags.where || flags.repeats || flags.by;
  if (n === undefined || flagsSayExamples || !hasTooFewRows(table, picks, n)) return false;
  remarks.note(takenForSummary(table.name));
  return true;
}

export function layoutOf(table: Table, request: FileRequest, remarks: RemarkCollector): 'matrix' | 'long' | 'summary' {
  if (isLong(table, request)) return 'long';
  return !request.flags.label && isSummary(table, request, remarks) ? 'summary' : 'matrix';
}
