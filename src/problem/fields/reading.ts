/** The fields that say how a file is read. */
import { badValue } from '../errors.js';
import { plainDecimal } from '../quantity.js';
import * as read from '../readers.js';
import { quote } from '../words.js';
import type { FieldTable, ValuesOf } from './field.js';
import { type ScoreRange, scoreRange, widthOf } from './metrics.js';

const LOSSES = ['losses', 'draws', 'drawRisks'];
const ANY_TABLE = [...LOSSES, 'data', 'scores'];

function refuse(item: string, fault: string, remedy: string): never {
  return badValue(`${quote(item)} ${fault}`, remedy);
}

/** One condition of `--where`. */
export interface Condition {
  /** The condition as it was typed. */
  text: string;
  name: string;
  value: string;
  /** It is `!=`. */
  negated: boolean;
  /** Where it orders numbers, and does not test for equality. */
  comparison?: '<' | '<=' | '>' | '>=';
}

/** A name, a sign and a value. A name that is a path may have an `=` of its own, in brackets. */
const CONDITION = /^((?:\[[^\]]*\]|[^=[])+?)(!=|<=|>=|==?)(.*)$/s;
/** It is tried second, so that a name may hold `<` or `>`, as in `len>100=true`. */
const STRICT_COMPARISON = /^(.+?)([<>])(.*)$/s;

function readCondition(text: string): Condition {
  const [, name = '', sign, value = ''] = CONDITION.exec(text) ?? STRICT_COMPARISON.exec(text) ?? [];
  if (name.trim() === '' || /[<>]$/.test(name))
    refuse(
      text,
      'is no condition.',
      'Write NAME=VALUE or NAME!=VALUE, or compare numbers with <, <=, > or >= in quotes.',
    );
  const condition = { text, name: name.trim(), value: value.trim(), negated: sign === '!=' };
  if (sign !== '<' && sign !== '<=' && sign !== '>' && sign !== '>=') return condition;
  if (plainDecimal(condition.value) === undefined)
    refuse(text, `compares with ${quote(condition.value)}, which is no number.`, 'For text, use = or !=.');
  return { ...condition, comparison: sign };
}

const conditions = (raw: unknown) => read.texts(raw).map(readCondition);

/** `right=1,wrong=0`, or the library's `{right: 1, wrong: 0}`. */
function numbersOfTexts(raw: unknown): [text: string, value: number][] {
  const items =
    raw && typeof raw === 'object' && !Array.isArray(raw)
      ? [...(raw instanceof Map ? raw : Object.entries(raw))].map((entry) => entry.join('='))
      : read.texts(raw).flatMap((list) => list.split(/(?<==[^,=]*),/));
  const values = new Map<string, number>();
  for (const item of items) {
    const at = item.lastIndexOf('=');
    const [text, digits] = [item.slice(0, Math.max(0, at)).trim(), plainDecimal(item.slice(at + 1))];
    if (text === '' || digits === undefined) refuse(item, 'is not TEXT=NUMBER.', 'Write a list like right=1,wrong=0.');
    if (/^(?:true|false)$/i.test(text) && Number(digits) !== (text.length === 4 ? 1 : 0))
      refuse(item, 'changes a truth value.', 'True and False are 1 and 0. To turn them round, say which is better.');
    if ((values.get(text) ?? Number(digits)) !== Number(digits)) refuse(text, 'has two numbers.', 'Give it one.');
    values.set(text, Number(digits));
  }
  return [...values];
}

/** How the rows of one id become one example. */
export type MergeRule = 'mean' | 'best' | 'worst' | `pass@${number}` | `pass^${number}`;
export type RepeatRule = MergeRule | 'independent';

const PLAIN_RULES = ['mean', 'best', 'worst', 'independent'] as const;

/** pass@K asks for one pass among K tries, and pass^K for K passes. Any other rule gives undefined. */
export function passRuleOf(rule: string | undefined): { tries: number; needsAll: boolean } | undefined {
  const [, sign, tries] = /^pass([@^])([1-9]\d{0,8})$/.exec(rule ?? '') ?? [];
  return sign ? { tries: Number(tries), needsAll: sign === '^' } : undefined;
}

/** The rule of `--repeats`, unless that leaves every row an example of its own. */
export const mergeRuleOf = (rule: RepeatRule | undefined) => (rule === 'independent' ? undefined : rule);

function readRepeatRule(raw: unknown): RepeatRule {
  const rule = String(raw).toLowerCase();
  if (passRuleOf(rule)) return rule as MergeRule;
  if (rule.startsWith('pass'))
    refuse(String(raw), 'has no number of tries.', 'Write pass@K or pass^K with a K of 1 or more, as in pass@4.');
  return read.oneOf([...PLAIN_RULES, 'pass@K', 'pass^K'])(raw) as RepeatRule;
}

/** Shell completion offers the choices. */
const repeatRule: read.Reader<RepeatRule> = Object.assign(readRepeatRule, { choices: PLAIN_RULES });

const missingRule = (raw: unknown) =>
  raw === 'worst'
    ? raw
    : refuse(String(raw), 'must be worst.', 'Missing values cannot be dropped, since they are often the failures.');

/** For every command that reads a table. With runs or claims, they are for that table. */
// biome-ignore format: a line a field keeps the table readable
export const TABLES = {
  separator: { read: read.oneOf(['comma', 'semicolon', 'tab', 'space']), argument: '<name>', needs: [...ANY_TABLE, 'posterior'], help: 'comma, semicolon, tab or space (default: told by content)' },
  sheet: { read: read.text, argument: '<name>', needs: [...ANY_TABLE, 'posterior'], help: 'the sheet of a workbook, or the heading above a Markdown table' },
  records: { read: read.text, argument: '<path>', needs: ANY_TABLE, help: 'the list of rows inside a JSON document, as results.items' },
} satisfies FieldTable;

/** For every command that reads a file. A script cannot know beforehand whether there will be a guess. */
export const GUESSES = {
  noGuess: { read: read.toggle, help: 'exit 2 where the reading of a file would be a guess' },
} satisfies FieldTable;

/** For tables of examples: losses, a predictor's data, or scores. */
// biome-ignore format: a line a field
export const EXAMPLES = {
  label: { read: read.text, argument: '<column>', group: 'cells', needs: ANY_TABLE, help: 'the column of true labels' },
  header: { read: read.oneOf(['yes', 'no']), argument: '<yes|no>', needs: ANY_TABLE, help: 'whether the first row holds names (default: told by content)' },
} satisfies FieldTable;

/** For every command that reads losses. */
// biome-ignore format: a line a field
export const LOSS_FILES = {
  losses: { read: read.texts, argument: '<files...>', group: 'risk', path: true, help: 'losses as a matrix, a summary or a long table; - reads stdin' },
  layout: { read: read.oneOf(['matrix', 'summary', 'long']), argument: '<name>', needs: LOSSES, help: 'matrix, summary or long (default: told by content)' },
  key: { read: read.text, argument: '<path>', needs: [...LOSSES, 'posterior'], help: 'the entry of a checkpoint to read, such as its state dict' },
  transpose: { read: read.toggle, needs: LOSSES, excludes: [[['column'], 'a turned matrix has no columns of hypotheses to pick from']], help: 'a row of the matrix is a hypothesis' },
  shards: { read: read.toggle, needs: ['losses'], help: 'several files are more examples, not more hypotheses' },
  correct: { read: read.toggle, group: 'cells', needs: LOSSES, help: 'cells are scores: the loss is 1 − cell' },
  higherIsBetter: { read: read.toggle, group: 'direction', needs: LOSSES, excludes: [[['label'], 'predictions have no direction']], implies: () => ({ correct: true }), help: 'the same as --correct' },
  lowerIsBetter: { read: read.toggle, group: 'direction', needs: LOSSES, excludes: [[['correct', 'scoreRange'], 'that says that higher is better']], help: 'cells are losses' },
  column: { read: read.texts, argument: '<field=name...>', needs: LOSSES, help: 'the column to read, as score=passed, risk=val_err or by its name alone' },
  values: { read: numbersOfTexts, argument: '<text=number,…>', repeated: true, needs: LOSSES, help: 'numbers for the cells, as right=1,wrong=0' },
  lossFunction: { read: read.oneOf(['zero-one', 'absolute', 'squared', 'top-1']), argument: '<name>', needs: ['label'], help: 'with --label: zero-one (default), absolute, squared or top-1' },
  clip: { read: read.toggle, needs: LOSSES, help: 'count a loss above --max-loss as that much' },
  id: { read: read.texts, argument: '<column>', repeated: true, needs: LOSSES, help: 'the column that names an example; repeat it for a compound id' },
  repeats: { read: repeatRule, argument: '<rule>', needs: [...LOSSES, 'data'], help: 'for rows of one id: mean, best, worst, pass@K, pass^K or independent' },
  missing: { read: missingRule, argument: '<worst>', needs: LOSSES, help: 'count a missing loss at the end that widens the bound' },
  where: { read: conditions, argument: '<name=value>', repeated: true, needs: LOSSES, help: 'keep the examples that match; also != < <= > >=; it may be repeated' },
} satisfies FieldTable;

// biome-ignore format: a line a field
export const SLICES = {
  by: { read: read.text, argument: '<column>', needs: ['losses'], help: 'bound each slice of the examples, all at once' },
} satisfies FieldTable;

// biome-ignore format: a line a field
export const SCORE_RANGE = {
  scoreRange: { read: scoreRange, argument: '<A..B>', needs: ['losses'], excludes: [[['label'], 'predictions are no scores']], implies: (range: ScoreRange) => ({ maxLoss: widthOf(range) }), help: 'cells are scores from A to B, such as ratings: 1..10' },
} satisfies FieldTable;

export type Reading = ValuesOf<
  typeof SCORE_RANGE & typeof SLICES & typeof TABLES & typeof EXAMPLES & typeof LOSS_FILES
>;
