/** What the reading of losses has to tell, what it assumes, and what it guesses. */
import { flag, words } from '../errors.js';
import { type Condition, type MergeRule, passRuleOf } from '../fields/reading.js';
import { shellWord } from '../shell-word.js';
import { counted, either, grouped, quote, someOf } from '../words.js';
import { defineAssumption, defineGuess, defineNote, type Remark } from './remark.js';

const wereTaken = (titles: string[]) => `${someOf(titles)} ${titles.length > 1 ? 'were' : 'was'} taken`;

/** The last of several notes of one kind also counts those that are not shown. */
export function withMoreLikeIt({ id, text }: Remark, more: number): Remark {
  return { id, text: `${text} Other files have ${counted(more, 'more note')} like this.` };
}

// What the columns hold.

export const idColumns = defineNote('id-columns', (file: string, titles: string[], areTheId: boolean) => ({
  file,
  text: `${wereTaken(titles)} for ids, and left out.`,
  restatesReading: areTheId,
}));

export const bookkeepingColumns = defineNote('bookkeeping', (file: string, titles: string[]) => ({
  file,
  text: `${wereTaken(titles)} for bookkeeping, and left out. If it is a hypothesis, name it with --column.`,
}));

export const bookkeepingAmongExamples = defineNote('bookkeeping', (file: string, titles: string[]) => ({
  file,
  text: `${wereTaken(titles)} for bookkeeping, and left out. If it is an example, pass --layout matrix.`,
}));

export const bookkeepingRow = defineNote('bookkeeping', (file: string, title: string) => ({
  file,
  text: `the row ${title} was taken for bookkeeping, and left out. If it is a hypothesis, pass --layout matrix.`,
}));

export const doubtfulNames = defineNote('doubtful-name', (file: string, readAs: string, titles: string[]) => ({
  file,
  text: `the ${readAs} include ${someOf(titles)}, despite the name. If that is wrong, pick the others with --column.`,
}));

export const scoresAmongLosses = defineNote('doubtful-name', (file: string, titles: string[]) => ({
  file,
  text: `the losses include ${someOf(titles)}, despite the name. For a score, pass --column score=NAME.`,
}));

export const lossReadAsScore = defineNote('doubtful-name', (file: string, title: string) => ({
  file,
  text: `${quote(title)} was read as a score, despite the name. If lower is better, leave --correct or --higher-is-better out.`,
}));

export const trueIsError = defineNote('true-is-error', (file: string) => ({
  file,
  text: 'True was read as an error, and False as none. If True means right, pass --correct.',
}));

export const praiseAsLoss = defineNote(
  'doubtful-values',
  (text: string, value: number) => `"${text}" was read as a loss of ${value}. If it is a score, pass --correct.`,
);

export const nullAsClass = defineNote('null-class', (file: string, spelling: string) => ({
  file,
  text: `${spelling} was read as a class, so it is right where label and prediction both say it. If it is a database's missing value, leave those cells empty.`,
}));

export const leadingZeros = defineNote('leading-zeros', (file: string, errors: number) => ({
  file,
  text: `${counted(errors, 'error differs', 'errors differ')} from the label only by leading zeros, which make a number text (007 is not 7).`,
}));

export const probabilitiesAsClasses = defineNote('probabilities', (file: string, column: string) => ({
  file,
  text: `${column} seems to hold probabilities, which equal no label and so count as errors. Save the predicted classes, or pass --loss-function: squared for the Brier score, or top-1 with a column for each class.`,
}));

export const takenAsZeroOne = defineNote(
  'zero-one-loss',
  (maxLoss: number) => `Every loss in the data is 0 or ${maxLoss}, so the loss is taken to be 0-1.`,
);

export const missingValues = defineNote('missing-values', (count: number, maxLoss: number, areCompared: boolean) => {
  const how = areCompared
    ? `${maxLoss} for the model that is to be shown better, and 0 for the other`
    : `${maxLoss} for an upper bound, and 0 for a lower`;
  return `${counted(count, 'missing loss', 'missing losses')} counted at the worst: ${how}.`;
});

export const clippedLoss = defineAssumption('clipped-loss', (maxLoss: number, hasSummary: boolean) => {
  const summaries = hasSummary ? " A summary's risks must be means of clipped losses." : '';
  return `The result bounds the loss clipped at ${maxLoss}: the risk without clipping may be higher.${summaries}`;
});

/** `subject` is what was read, such as `"gpt4"` or `losses.npy`. */
export const lowerGuessedBetter = defineGuess('direction', (subject: string) => ({
  text: `Nothing says whether lower or higher is better in ${subject}. The cells were read as losses, where lower is better.`,
  remedy: words`Pass ${flag('lowerIsBetter')} or ${flag('higherIsBetter')}.`,
}));

export const higherGuessedBetter = defineGuess('direction', (subject: string) => ({
  text: `Nothing says whether lower or higher is better in ${subject}. The cells were read as scores, where higher is better.`,
  remedy: words`Pass ${flag('higherIsBetter')} or ${flag('lowerIsBetter')}.`,
}));

export const bestOfOthers = defineGuess('summary-column', (file: string, title: string, layout: string) => ({
  file,
  text: `${quote(title)} was read as a hypothesis. If it is the best of the others on each example, no model can reach its bound.`,
  remedy: words`Remove it. If it is a real hypothesis, pass ${flag('layout')} ${layout}.`,
}));

// The form of a file.

export const noHeader = defineNote('no-header', (file: string) => ({
  file,
  text: 'the first row was read as data. If it names the columns, pass --header yes.',
}));

export const noHeaderGuess = defineGuess('no-header', (file: string) => ({
  file,
  text: 'the first row was read as data, though it could be a header of numbers.',
  remedy: words`Pass ${flag('header')} yes or ${flag('header')} no.`,
}));

const keysAsExamples = (keys: string[]) =>
  `each outer key was read as a hypothesis, and ${keys.join(', ')} as examples.`;

export const maybeTransposed = defineNote('maybe-transposed', (file: string, keys: string[]) => ({
  file,
  text: `${keysAsExamples(keys)} If it is the other way round, as pandas writes orient="index", pass --transpose.`,
}));

export const maybeTransposedGuess = defineGuess('maybe-transposed', (file: string, keys: string[]) => ({
  file,
  text: keysAsExamples(keys),
  remedy: words`If it is the other way round, as pandas writes orient="index", pass ${flag('transpose')}. If not, pass ${flag('layout')} matrix.`,
}));

const passedOver = (rows: number) => `${counted(rows, 'empty row was', 'empty rows were')} passed over.`;

export const emptyExampleRows = defineNote('empty-rows', (file: string, rows: number, hasMissingFlag: boolean) => {
  const advice = hasMissingFlag
    ? 'Only a row of bare separators in a matrix counts for --missing.'
    : 'If such a row is an example with no losses, as pandas writes NaN, pass --missing worst.';
  return { file, text: `${passedOver(rows)} ${advice}` };
});

export const emptyHypothesisRows = defineNote('empty-rows', (file: string, rows: number) => ({
  file,
  text: `${passedOver(rows)} Here a row is a hypothesis, so --missing does not count it.`,
}));

export const emptyRowsGuess = defineGuess('empty-rows', (file: string, rows: number) => ({
  file,
  text: `${passedOver(rows)} pandas writes an example with no losses that way.`,
  remedy: words`Pass ${flag('missing')} worst, or remove the empty rows.`,
}));

export const cutOff = defineNote(
  'cut-off',
  (file: string, lastCell: string) =>
    `${file} may be cut off: it has no last line end, and ${quote(lastCell)} has fewer digits than the cells above it.`,
);

// What an example is.

const SEPARATE_OR_NOT = words`If rows belong together, pass ${flag('id')} with ${flag('repeats')} mean, best or worst. If they are separate draws, pass ${flag('repeats')} independent.`;

const repeatsIn = (column: string, text: string) =>
  `${column} repeats (${quote(text)}), and each row counts as an example.`;

export const repeatedValues = defineNote('repeated-values', (file: string, column: string, text: string) => ({
  file,
  text: `${repeatsIn(column, text)} If rows that share it belong together, pass --id and --repeats.`,
}));

/** A column as a message names it, and as `--id` would. */
interface ColumnNames {
  title: string;
  flagValue: string;
}

export const repeatedValuesGuess = defineGuess(
  'separate-examples',
  (file: string, column: ColumnNames, text: string) => ({
    file,
    text: `${column.title} repeats (${quote(text)}), and the rows that share it count as separate examples.`,
    remedy: words`If they belong together, pass ${flag('id')} ${shellWord(column.flagValue)} ${flag('repeats')} mean, best or worst. If they are separate draws, name the real id with ${flag('id')}, or pass ${flag('repeats')} independent.`,
  }),
);

export const renamedRepeat = defineNote('repeated-values', (file: string, original: string) => ({
  file,
  text: `${quote(`${original}.1`)} counts as an example of its own, but may be pandas' name for a second ${quote(original)}. If so, give both that name and pass --repeats.`,
}));

export const renamedRepeatsGuess = defineGuess('separate-examples', (file: string, names: string[]) => ({
  file,
  text: `${either(names.map(quote), 'and')} count as separate examples, but that is how pandas renames the repeats of ${quote(names[0])}.`,
  remedy: words`If they are repeats, give them one name and pass ${flag('repeats')} mean, best or worst. If not, pass ${flag('repeats')} independent.`,
}));

const EMPTY_ID = 'the id is empty, and each such row counts as a new example.';

export const emptyIds = defineNote(
  'empty-ids',
  (place: string) =>
    `${place}: ${EMPTY_ID} If it has the id above it, as in merged cells, fill that in and pass --repeats.`,
);

export const emptyIdsGuess = defineGuess('separate-examples', (place: string) => ({
  text: `${place}: ${EMPTY_ID}`,
  remedy: words`Fill in the ids. ${SEPARATE_OR_NOT}`,
}));

export const idsUnread = defineNote('ids-unread', (file: string, array: string) => ({
  file,
  text: `${quote(array)} holds neither numbers nor text, so it was not checked for repeats. Number the ids.`,
}));

export const idsUnchecked = defineAssumption(
  'ids-unchecked',
  (checked: number) => `No id repeats among those after the first ${grouped(checked)}, where the check stopped.`,
);

export const unequalRepeats = defineNote(
  'unequal-repeats',
  (fewest: number, most: number) =>
    `The counts of repeats are unequal: an id has from ${grouped(fewest)} to ${grouped(most)} rows. Each id counts once.`,
);

function mergedLoss(rule: MergeRule): string {
  if (passRuleOf(rule)) return `its estimate of ${rule}`;
  return `the ${rule === 'mean' ? 'mean' : rule === 'best' ? 'least' : 'largest'} of its losses`;
}

export const perId = defineAssumption('per-id', (id: string, rows: number, ids: number, rule: MergeRule) => {
  const tries = passRuleOf(rule) ? ' The tries of an id were independent and alike.' : '';
  return `The result is about a new ${id}, not a new row: ${counted(rows, 'row')} made ${counted(ids, 'id')}, each with ${mergedLoss(rule)}. The number of repeats did not depend on how they came out.${tries}`;
});

// Several files.

export const sameOrder = defineAssumption(
  'same-order',
  () => 'The files list the same examples in the same order: no ids pair their rows.',
);

export const sameOrderOfRepeats = defineAssumption(
  'same-order',
  () => 'Rows that share an id come in the same order in each file.',
);

export const otherOrder = defineNote('other-order', (file: string, column: string, text: string) => ({
  file,
  text: `${column} has ${quote(text)} in another row than the first file has, yet rows were paired by position. To join the files by it, pass --id.`,
}));

export const otherOrderGuess = defineGuess('same-examples', (file: string, column: ColumnNames, text: string) => ({
  file,
  text: `its rows were paired with the first file's by position, though ${column.title} has ${quote(text)} in another row.`,
  remedy: words`To join the files by that column, pass ${flag('id')} ${shellWord(column.flagValue)}.`,
}));

export const otherNamesGuess = defineGuess('same-examples', (file: string, column: ColumnNames) => ({
  file,
  text: `its rows were paired with the first file's by position, though their first values of ${column.title} have none in common.`,
  remedy: words`If that column names the examples, pass ${flag('id')} ${shellWord(column.flagValue)}. If the files do list the same examples in one order, pass ${flag('repeats')} independent.`,
}));

export interface DifferingContent {
  file: string;
  otherFile: string;
  column: string;
  examples: number;
}

export const differingContentGuess = defineGuess('same-examples', (content: DifferingContent) => ({
  text: `The rows of ${either([...new Set([content.otherFile, content.file])], 'and')} were paired as the same examples, though ${quote(content.column)} differs on ${counted(content.examples, 'example')}.`,
  remedy: words`Check that the models were run on the same examples. If so, name the column that pairs them with ${flag('id')}.`,
}));

const numbersRows = (id: string, owner: string) =>
  `Each ${owner}'s ${id} only numbers its rows, and equal numbers were taken for`;

export const numberedShards = defineNote('numbered-shards', (id: string, areSame: boolean) => {
  const takenFor = areSame ? 'the same example.' : 'different examples. If they are the same, pass --repeats.';
  return `${numbersRows(id, 'shard')} ${takenFor}`;
});

/** `flagValues` name the columns of the id, as `--id` takes them. */
export const numberedShardsGuess = defineGuess(
  'numbered-shards',
  (id: string, flagValues: string[], areSame: boolean) => {
    const idFlags = flagValues.map((value) => words` ${flag('id')} ${shellWord(value)}`);
    return {
      text: `${numbersRows(id, 'shard')} ${areSame ? 'the same example' : 'different examples'}.`,
      remedy: words`If they are different examples, pass ${flag('id')} file${idFlags}. If they are the same, pass${idFlags} ${flag('repeats')} mean, best or worst.`,
    };
  },
);

export const numberedSlicesGuess = defineGuess('numbered-shards', (id: string) => ({
  text: `${numbersRows(id, 'slice')} different examples. If the slices share their examples, the mean over them has no such bound.`,
  remedy: words`If they are different examples, pass ${flag('repeats')} independent. If not, leave ${flag('macro')} out.`,
}));

export const translatedIdsGuess = defineGuess('separate-examples', (id: string, slice: string, otherSlice: string) => ({
  text: `The slices ${quote(slice)} and ${quote(otherSlice)} were taken to share no example, though each has an id made of its own name and ${quote(id)}.`,
  remedy: words`If those are versions of one example, leave ${flag('macro')} out. If not, pass ${flag('repeats')} independent.`,
}));

export const likeShards = defineNote(
  'like-shards',
  (file: string, otherFile: string) =>
    `${file} has each number as often as ${otherFile}. If it holds the same examples in another order, they count twice: leave it out.`,
);

export const equalShardsGuess = defineGuess('separate-examples', (file: string, otherFile: string) => ({
  text: `${file} has the same content as ${otherFile}. They were taken for different examples, since all their losses are equal.`,
  remedy: words`If it is a copy, leave it out. If not, pass ${flag('repeats')} independent.`,
}));

// Filters and slices.

export const filtered = defineAssumption(
  'filtered',
  (conditions: string[]) =>
    `The result is about the examples with ${conditions.join(' and ')}, a condition that was chosen before the losses were seen.`,
);

export interface NearMatch {
  file: string;
  /** As in `column "lang"`. */
  column: string;
  /** The text of the cell, which may be empty. */
  text: string;
  value: string;
  wasKept: boolean;
}

export const nearMatch = defineNote('near-match', ({ file, column, text, value, wasKept }: NearMatch) => ({
  file,
  text: `rows whose ${column} is ${text ? quote(text) : 'empty'} were ${wasKept ? 'kept' : 'left out'}, since that is not ${quote(value)}.`,
}));

export const excludesNothingGuess = defineGuess('filter', (condition: string) => ({
  text: `The condition ${quote(condition)} excluded no row.`,
  remedy: words`Check its spelling, or leave that ${flag('where')} out.`,
}));

export const severalSpellingsGuess = defineGuess('filter', (condition: string, spellings: string[]) => ({
  text: `The condition ${quote(condition)} took ${either(spellings.map(quote), 'and')} for the same number.`,
  remedy: 'If they are different things, such as versions, make them text, as in v1.10. If not, spell them alike.',
}));

/** `spelling` is how the file writes a missing cell. */
export const missingCellsGuess = defineGuess('filter', ({ text, name }: Condition, rows: number, spelling: string) => ({
  text: `The condition ${quote(text)} dropped ${counted(rows, 'row')} where ${quote(name)} is missing. A run that crashed often leaves such rows.`,
  remedy: words`Fill the cells in. If their losses are missing too, ${flag('missing')} worst counts them. To drop them on purpose, add ${flag('where')} ${shellWord(`${name}!=${spelling}`)}.`,
}));

export const similarSlices = defineNote(
  'similar-slices',
  (one: string, other: string) =>
    `The slices ${quote(one)} and ${quote(other)} differ only in case or punctuation, and were kept apart. If they are one, spell them alike.`,
);

// Summaries, priors and model files.

export const takenForSummary = defineNote(
  'taken-for-summary',
  (file: string) =>
    `${file} has far fewer rows than --n, so each was read as a hypothesis. If they are examples, leave --n out.`,
);

export const otherRisk = defineNote('other-risk', (file: string, taken: string, ignored: string, role: string) => ({
  file,
  text: `the risks were taken from ${quote(taken)}, and ${quote(ignored)} was ignored. To take that, pass --column ${shellWord(`${role}=${ignored}`)}.`,
}));

export const footerAsHypothesis = defineNote('footer', (file: string, title: string) => ({
  file,
  text: `the last row, ${quote(title)}, was read as a hypothesis. If it sums up the others, remove it.`,
}));

export const meanOfExamplesGuess = defineGuess('mean-of-examples', (file: string, title: string) => ({
  file,
  text: `${quote(title)} was read as a mean over the n examples. Such a metric usually is none, and the bound is then false.`,
  remedy: words`For precision, recall or F1, pass a row for each prediction, with ${flag('label')} and ${flag('metric')}. If it is a mean over examples, rename the column.`,
}));

export const unusedComplexity = defineNote(
  'unused-column',
  () =>
    'The complexity column is ignored: it is no ln(1/prior) of every hypothesis, with masses that sum to at most 1.',
);

export const unusedPrior = defineNote('unused-column', (isTestSet: boolean) =>
  isTestSet
    ? 'A test set needs no prior, so that column is not used.'
    : "The summary's prior is not used, since a flag gives one.",
);

export const unusedPenalty = defineNote(
  'unused-column',
  () => 'The penalty column is not used without --regularization.',
);

export const unusedPosterior = defineNote(
  'unused-column',
  () => "The summary's posterior is not used, since --posterior gives one.",
);

export const modelFile = defineNote('model-file', (file: string, bytes: number) => ({
  file,
  text: `${counted(bytes, 'byte')}, and a code for that length.`,
}));
