/** The plan for a table in which each row is a hypothesis, with its mean loss. */
import { isWord, looseValue } from '../../../formats/cells.js';
import type { Table } from '../../../formats/table.js';
import { faultAt, flag, InputError, usage, words } from '../../../problem/errors.js';
import { mergeRuleOf } from '../../../problem/fields/reading.js';
import { readAt, whole } from '../../../problem/readers.js';
import * as remark from '../../../problem/remarks/reading.js';
import { shellWord } from '../../../problem/shell-word.js';
import { either, foldName, quote } from '../../../problem/words.js';
import {
  coreOf,
  isNoMeanOverExamples,
  kindOf,
  NAME_COLUMNS,
  namesScores,
  PRIOR_COLUMNS,
  RISK_COLUMNS,
  riskKindOf,
} from '../../names.js';
import type { RemarkCollector } from '../remarks.js';
import type { ReadingFlags } from '../request.js';
import { columnPicks } from './column-picks.js';
import { directionsIn, titleOf } from './direction.js';
import type { FileRequest } from './file-request.js';
import type { Reason, SummaryColumn, SummaryPlan } from './plan.js';

/** Each role, and the names of the columns that can play it. */
const ROLES = {
  name: NAME_COLUMNS,
  risk: RISK_COLUMNS,
  n: ['n'],
  prior: PRIOR_COLUMNS,
  posterior: ['posterior'],
  penalty: ['penalty'],
  complexity: ['complexity'],
};
type Role = keyof typeof ROLES;

/** The fields of `--column` in a summary. */
export const SUMMARY_FIELDS = Object.values(ROLES).flat().map(foldName);

const IF_EXAMPLES = words`If its rows are examples, pass ${flag('layout')} matrix`;

/** The flag that says that the summary holds scores. The older `--correct` has always been refused here. */
const scoreFlagOf = ({ higherIsBetter, scoreRange }: ReadingFlags) =>
  scoreRange ? 'scoreRange' : higherIsBetter ? 'higherIsBetter' : undefined;

/** How to read a column that `--column` names with no field. */
function kindOfPick(name: string, flags: ReadingFlags): string {
  if (SUMMARY_FIELDS.includes(foldName(name))) return foldName(name);
  if (riskKindOf(name) === 'accuracy') return 'accuracy';
  const isLoss = kindOf(name) === 'loss';
  if (scoreFlagOf(flags) && !isLoss) return 'accuracy';
  const mayBeScore = !isLoss && !flags.lowerIsBetter && (namesScores(name) || /acc|correct/i.test(name));
  if (!mayBeScore) return /loss/i.test(name) ? 'loss' : 'risk';
  const fault = `say what ${quote(name)} holds, as ${shellWord(`accuracy=${name}`)} or ${shellWord(`risk=${name}`)}.`;
  throw new InputError('ambiguous', fault, { field: 'column' });
}

/** Adds the columns that differ from these only by a qualifier, as `val_accuracy` does from `accuracy`. */
function withRivals(table: Table, role: Role, titled: SummaryColumn[]): SummaryColumn[] {
  const header = table.header ?? [];
  const [own] = titled;
  const others = header
    .map((title, column) => ({ column, kind: riskKindOf(title) ?? '' }))
    .filter(({ column }) => column !== own?.column);
  if (role === 'risk' && titled.length < 2)
    return [...titled, ...others.filter(({ kind }) => (own ? kind === riskKindOf(own.kind) : kind !== ''))];
  if (role !== 'n' || titled.length !== 1) return titled;
  // Only a smaller n beside it could mean that the bound is too small.
  const isSmaller = (column: number) =>
    table.sample().some((cells) => looseValue(cells[column]) < looseValue(cells[own.column]));
  const isSize = (column: number) => coreOf(header[column]) === 'n' && !/train/i.test(header[column]);
  return [own, ...others.filter(({ column }) => isSize(column) && isSmaller(column))];
}

function findColumn(table: Table, role: Role, flags: ReadingFlags): SummaryColumn | undefined {
  const kinds = ROLES[role].map(foldName);
  const picked = columnPicks(flags.column, [...SUMMARY_FIELDS, 'score'])
    .map(({ field, name }) => ({ name, kind: field === 'score' ? 'accuracy' : (field ?? kindOfPick(name, flags)) }))
    .filter(({ kind }) => kinds.includes(kind))
    .map(({ name, kind }) => ({ column: table.column(name, 'column'), kind }));
  const titled = kinds.flatMap((kind) => table.columnsNamed(kind).map((column) => ({ column, kind })));
  if (picked.length === 0 && role === 'name') return titled[0];
  const found = picked.length > 0 ? picked : withRivals(table, role, titled);
  if (found.length < 2) return found[0];
  const titles = found.map(({ column }) => table.header?.[column] ?? '');
  const lastTitle = titles[titles.length - 1];
  const lastField = role === 'n' ? role : found[found.length - 1].kind;
  const example = SUMMARY_FIELDS.includes(foldName(lastTitle)) ? titles[0] : `${lastField}=${lastTitle}`;
  const remedy = words`Pick one, as in ${flag('column')} ${shellWord(example)}.`;
  throw faultAt({ file: table.name }, 'ambiguous', `the ${role} could be ${either(titles.map(quote))}.`, remedy);
}

/** A summary has no examples to pick, group or pair. */
function refuseFlags({ name, header }: Table, { flags, needsExamples }: FileRequest): void {
  if (flags.where)
    usage(
      words`${name} is a summary, where ${flag('where')} would pick among hypotheses after looking.`,
      words`Leave it out. ${IF_EXAMPLES}.`,
    );
  if (mergeRuleOf(flags.repeats))
    usage(
      words`${name} is a summary, which has no ids for ${flag('repeats')}.`,
      words`${IF_EXAMPLES} and ${flag('id')}.`,
    );
  if (needsExamples)
    usage(`${name} is a summary, and the loss on each example is needed here.`, words`${IF_EXAMPLES}.`);
  const given = (['correct', 'label', 'transpose', 'id', 'by'] as const).filter((field) => flags[field]);
  const idle = given.find((field) => field !== 'correct' || !scoreFlagOf(flags));
  if (!idle) return;
  const score = idle === 'correct' && header?.find((title) => namesScores(title) && !riskKindOf(title));
  const instead = score ? words`Pass ${flag('column')} ${shellWord(`accuracy=${score}`)} in its place` : 'Leave it out';
  usage(words`${name} is a summary, where ${flag(idle)} has no effect.`, words`${instead}. ${IF_EXAMPLES}.`);
}

function riskColumn(table: Table, flags: ReadingFlags): SummaryColumn {
  const place = { file: table.name };
  const risk = findColumn(table, 'risk', flags);
  if (!risk) {
    const score = table.header?.find(namesScores);
    const scale = flags.scoreRange ? '' : ' in [0, 1]';
    const example = score
      ? `${shellWord(`accuracy=${score}`)}, if that is a mean of scores${scale}`
      : 'risk=NAME if lower is better, or accuracy=NAME if higher is';
    const remedy = words`Name yours with ${flag('column')} ${example}.`;
    throw faultAt(place, 'format', `a summary needs a column ${either(RISK_COLUMNS)}.`, remedy);
  }
  const isAccuracy = risk.kind === 'accuracy';
  const contradicting = isAccuracy ? flags.lowerIsBetter && 'lowerIsBetter' : scoreFlagOf(flags);
  if (contradicting) {
    const fault = words`${table.columnName(risk.column)} holds ${isAccuracy ? 'scores' : 'losses'}, which ${flag(contradicting)} contradicts.`;
    throw faultAt(place, 'usage', fault, 'Leave it out.');
  }
  if (risk.kind === 'loss' && flags.maxLoss === undefined) {
    const fault = 'a mean loss is often an unbounded cross-entropy, for which no bound holds.';
    const remedy = words`Say how large one loss can be with ${flag('maxLoss')}. If the rows are examples, pass ${flag('layout')} matrix.`;
    throw faultAt(place, 'ambiguous', fault, remedy);
  }
  if (isAccuracy && (flags.maxLoss ?? 1) !== 1 && !flags.scoreRange) {
    const remedy = words`Leave ${flag('maxLoss')} out. For scores on another scale, pass ${flag('scoreRange')}.`;
    throw faultAt(place, 'usage', 'accuracy is for losses in [0, 1].', remedy);
  }
  return risk;
}

/** A summary's own names say its direction, and so does a field. Only a bare `--column NAME` can leave it open. */
function reasonForDirection(file: string, title: string, risk: SummaryColumn, flags: ReadingFlags): Reason {
  const isBarePick = columnPicks(flags.column, [...SUMMARY_FIELDS, 'score']).some(
    ({ field, name }) => field === undefined && foldName(name) === foldName(title),
  );
  if (isBarePick && risk.kind !== 'accuracy') return directionsIn(file, flags)(titleOf(title)).reason;
  return flags.column ? 'flag' : 'name';
}

/** `error` beside `val_acc` may well be the training error. */
function noteOtherRisk({ name, header = [] }: Table, risk: SummaryColumn, remarks: RemarkCollector): void {
  for (const [column, title] of header.entries()) {
    const kind = riskKindOf(title);
    if (column === risk.column || kind === undefined || kind === 'loss') continue;
    remarks.note(remark.otherRisk(name, header[risk.column], title, kind));
    return;
  }
}

/** With neither names nor an n, a picked column of zeros and ones, or of exactly n rows, may well be one of examples. */
function refuseRowsInDoubt(table: Table, risk: SummaryColumn, n: number | undefined): void {
  const values = table.sample().map((cells) => looseValue(cells[risk.column]));
  const areMarks = risk.kind === 'accuracy' && values.length > 1 && values.every((value) => value === 0 || value === 1);
  if (!areMarks && values.length !== n) return;
  const remedy = words`If each is an example, pick its column with ${flag('column')} score=NAME or loss=NAME. If not, pass ${flag('layout')} summary.`;
  throw faultAt({ file: table.name }, 'ambiguous', 'its rows could be examples or hypotheses.', remedy);
}

/** The n of every row, where no column gives it. */
function commonSize(table: Table, { flags, n }: FileRequest): number {
  const beside = [...table.siblingEntries].find(([key]) => foldName(key) === 'n');
  if (beside) return readAt(whole(1), beside[1], { place: { file: table.name, part: '"n"' } });
  if (n !== undefined && !flags.shards) return n;
  return usage(
    `${table.name} is a summary, with a row a hypothesis, and has no n.`,
    words`Add a column n${flags.shards ? '' : [' or pass ', flag('n')]}. ${IF_EXAMPLES}.`,
  );
}

export function planSummary(
  table: Table,
  request: FileRequest,
  layoutReason: Reason,
  remarks: RemarkCollector,
): SummaryPlan {
  const { flags } = request;
  const file = table.name;
  refuseFlags(table, request);
  const risk = riskColumn(table, flags);
  const title = table.header?.[risk.column] ?? '';
  if (!flags.column) noteOtherRisk(table, risk, remarks);
  if (isNoMeanOverExamples(title)) remarks.guess(remark.meanOfExamplesGuess(file, title));
  const named = findColumn(table, 'name', flags);
  const firstCells = table.sample().map((cells) => cells[0]);
  const startsWithNames = isWord(firstCells[0]) && new Set(firstCells).size === firstCells.length;
  const sized = findColumn(table, 'n', flags);
  if (!flags.layout && !sized && !named && flags.column) refuseRowsInDoubt(table, risk, request.n);
  const size = sized ? { column: sized.column } : { n: commonSize(table, request) };
  const attributes: SummaryPlan['attributes'] = [];
  for (const attribute of ['prior', 'posterior', 'penalty', 'complexity'] as const) {
    const isSuperseded = attribute === 'complexity' && attributes[0]?.attribute === 'prior';
    const found = isSuperseded ? undefined : findColumn(table, attribute, flags);
    if (found) attributes.push({ ...found, attribute });
  }
  if (table.isEmpty) throw table.noRows();
  return {
    file,
    layout: 'summary',
    layoutReason,
    risk: { ...risk, title, reason: reasonForDirection(file, title, risk, flags) },
    nameColumn: named?.column ?? (startsWithNames ? 0 : undefined),
    size,
    attributes,
  };
}
