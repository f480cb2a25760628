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

/** `NAME=VALUE` or `NAME!=VALUE`. A path may have an `=` of its own, in brackets. */
const conditions = (raw: unknown) =>
  read.texts(raw).map((text) => {
    const [, name = '', sign, value] = /^((?:\[[^\]]*\]|[^=[])+?)(!=|==?)(.*)$/s.exec(text) ?? [];
    if (name.trim() === '' || /[<>]$/.test(name)) refuse(text, 'is no condition.', 'Write NAME=VALUE or NAME!=VALUE.');
    return { text, name: name.trim(), value: value.trim(), negated: sign === '!=' };
  });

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
    const own = /^(?:true|false)$/i.test(text) ? Number(text.length === 4) : plainDecimal(text);
    if (Number(own ?? digits) !== Number(digits))
      refuse(item, 'changes a number, and only text can be given one.', 'True and False are 1 and 0.');
    if ((values.get(text) ?? Number(digits)) !== Number(digits)) refuse(text, 'has two numbers.', 'Give it one.');
    values.set(text, Number(digits));
  }
  return [...values];
}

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
  values: { read: numbersOfTexts, argument: '<text=number,…>', repeated: true, needs: LOSSES, help: 'numbers for text cells, as right=1,wrong=0' },
  lossFunction: { read: read.oneOf(['zero-one', 'absolute', 'squared', 'top-1']), argument: '<name>', needs: ['label'], help: 'with --label: zero-one (default), absolute, squared or top-1' },
  clip: { read: read.toggle, needs: LOSSES, help: 'count a loss above --max-loss as that much' },
  id: { read: read.texts, argument: '<column>', repeated: true, needs: LOSSES, help: 'the column that names an example; repeat it for a compound id' },
  repeats: { read: read.oneOf(['mean', 'best', 'worst', 'independent']), argument: '<rule>', needs: LOSSES, help: 'for rows of one id: mean, best, worst or independent' },
  missing: { read: missingRule, argument: '<worst>', needs: LOSSES, help: 'count a missing loss at the end that widens the bound' },
  where: { read: conditions, argument: '<name=value>', repeated: true, needs: LOSSES, help: 'keep the examples that match (or !=); it may be repeated' },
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
