/** From the plans of the files to what a result says about its reading. */
import { mergeRuleOf } from '../../problem/fields/reading.js';
import type { ReadingSummary } from '../../problem/reading-summary.js';
import { higherGuessedBetter, lowerGuessedBetter } from '../../problem/remarks/reading.js';
import type { Guess } from '../../problem/remarks/remark.js';
import { counted, either, grouped, quote } from '../../problem/words.js';
import type { ExamplesPlan, LossColumn, ReadingPlan, SummaryPlan } from './detect/plan.js';
import type { MergedRows } from './examples/loss-pipeline.js';
import type { ReadingFlags } from './request.js';

/** What is kept of a file's plan. A plan may list a million columns, and there may be a thousand files. */
export interface FileDescription {
  file: string;
  layout: ReadingPlan['layout'];
  /** What its cells are, as in "passed is a score". */
  cells: string;
  /** Some of its cells are scores, or its column is an accuracy. */
  hasScores: boolean;
  /** Its one column of scores gives the hypothesis its name. */
  isNamedAfterMetric: boolean;
  /** The titles of the first few columns whose direction is a guess, by what they were read as. */
  guessed: { losses: string[]; scores: string[] };
}

const MOST_TITLES_SHOWN = 3;
const SUMMARY_CELLS: Record<string, string> = { errors: 'a count of errors', accuracy: 'an accuracy' };
const MEASURES: Record<string, string> = { absolute: ', by absolute error', squared: ', by squared error' };

const shortened = (title: string) => (title.length > 40 ? `${title.slice(0, 37)}...` : title);

function cellsInWords({ layout, losses }: ExamplesPlan, rowTitles: string[], flags: ReadingFlags): string {
  const { label, lossFunction = 'zero-one', scoreRange } = flags;
  if (lossFunction === 'top-1')
    return `scores of ${counted(losses.length, 'class', 'classes')}, top-1 against ${shortened(label ?? '')}`;
  const count = layout === 'transposed' ? Math.max(1, rowTitles.length) : losses.length;
  const title = layout === 'transposed' ? rowTitles[0] : losses[0].title;
  const scores = losses.filter(({ isScore }) => isScore).length;
  const [one, many] = label ? ['prediction', 'predictions'] : scores > 0 ? ['score', 'scores'] : ['loss', 'losses'];
  const against = label === undefined ? '' : ` of ${shortened(label)}${MEASURES[lossFunction] ?? ''}`;
  const scale = scoreRange ? ` from ${scoreRange[0]} to ${scoreRange[1]}` : '';
  const details = `${against}${scale}${layout === 'long' ? ', in the long layout' : ''}`;
  if (count === 1) return `${title && title !== one ? shortened(title) : 'each cell'} is a ${one}${details}`;
  const contents = scores > 0 && scores < losses.length ? 'scores and losses' : many;
  return `${counted(count, layout === 'transposed' ? 'row' : 'column')} of ${contents}${details}`;
}

function guessedTitles(columns: Pick<LossColumn, 'title' | 'isScore' | 'reason'>[]): FileDescription['guessed'] {
  const guessed: FileDescription['guessed'] = { losses: [], scores: [] };
  for (const { title, isScore, reason } of columns) {
    const titles = isScore ? guessed.scores : guessed.losses;
    if (reason === 'guess' && titles.length <= MOST_TITLES_SHOWN && !titles.includes(title)) titles.push(title);
  }
  return guessed;
}

function describeSummary({ file, layout, risk }: SummaryPlan, { scoreRange }: ReadingFlags): FileDescription {
  const hasScores = risk.kind === 'accuracy';
  const meanScore = scoreRange && `a mean score from ${scoreRange[0]} to ${scoreRange[1]}`;
  const cells = `${risk.title} is ${meanScore ?? SUMMARY_CELLS[risk.kind] ?? 'a mean loss'}`;
  const guessed = guessedTitles([{ ...risk, isScore: hasScores }]);
  return { file, layout, cells, hasScores, isNamedAfterMetric: false, guessed };
}

/** `rowTitles` are the titles of the hypotheses, where the rows name them. */
export function describeFile(plan: ReadingPlan, rowTitles: string[], flags: ReadingFlags): FileDescription {
  if (plan.layout === 'summary') return describeSummary(plan, flags);
  const { file, layout, losses } = plan;
  const hasScores = losses.some(({ isScore }) => isScore);
  const titles = layout === 'matrix' ? plan.hypothesisTitles : layout === 'transposed' ? rowTitles : undefined;
  return {
    file,
    layout,
    cells: cellsInWords(plan, rowTitles, flags),
    hasScores,
    isNamedAfterMetric: hasScores && titles?.length === 1 && titles[0] !== '',
    guessed: guessedTitles(losses),
  };
}

/** The first few of some names, and a word for the rest. */
function fewOf(names: string[], rest: string): string {
  return either(names.length > MOST_TITLES_SHOWN ? [...names.slice(0, MOST_TITLES_SHOWN), rest] : names, 'and');
}

/** One guess covers all the files whose cells were read in one direction. */
export function directionGuesses(files: FileDescription[]): Guess[] {
  const subjectOf = (readAs: 'losses' | 'scores') => {
    const inDoubt = files.filter(({ guessed }) => guessed[readAs].length > 0);
    const titles = [...new Set(inDoubt.flatMap(({ guessed }) => guessed[readAs]))].filter((title) => title !== '');
    const names = fewOf(
      inDoubt.map(({ file }) => file),
      'other files',
    );
    return titles.length > 0 ? `${fewOf(titles.map(quote), 'other columns')} of ${names}` : names;
  };
  const [losses, scores] = [subjectOf('losses'), subjectOf('scores')];
  return [...(losses ? [lowerGuessedBetter(losses)] : []), ...(scores ? [higherGuessedBetter(scores)] : [])];
}

/** What the examples stage counted. */
export interface Counts {
  hypotheses: number;
  examples: number;
  idTitle?: string;
  merged?: MergedRows;
}

export function summaryOf(files: FileDescription[], { merged }: Counts, flags: ReadingFlags): ReadingSummary {
  const { clip, maxLoss = 1, where, by } = flags;
  const rule = mergeRuleOf(flags.repeats);
  const guessedLower = files.some(({ guessed }) => guessed.losses.length > 0);
  const guessedHigher = files.some(({ guessed }) => guessed.scores.length > 0);
  const better = !guessedLower && files.some(({ hasScores }) => hasScores) ? 'higher' : 'lower';
  const isOneHypothesis = files.length === 1 || flags.shards === true;
  const summary: ReadingSummary = { direction: { better, guessed: guessedLower || guessedHigher } };
  if (isOneHypothesis && files.every(({ isNamedAfterMetric }) => isNamedAfterMetric)) summary.namedAfterMetric = true;
  if (clip) summary.clippedAt = maxLoss;
  if (rule) summary.repeats = { rule, tries: merged?.tries };
  if (where?.length) summary.filters = where.map(({ text }) => text);
  if (by !== undefined) summary.slicedBy = by;
  return summary;
}

/** One line that would make a misreading obvious, as in "164 examples by task_id; passed is a score". */
export function readingLine(files: FileDescription[], counts: Counts, flags: ReadingFlags): string {
  const { where = [], repeats, shards } = flags;
  const kinds = [...new Set(files.map(({ cells }) => cells))];
  const cells = (kinds.length > 3 ? [...kinds.slice(0, 2), `and ${grouped(kinds.length - 2)} more`] : kinds).join('; ');
  if (files.every(({ layout }) => layout === 'summary'))
    return `a summary of ${counted(counts.hypotheses, 'hypothesis', 'hypotheses')}; ${cells}`;
  const parts = [counted(counts.examples, 'example')];
  if (counts.idTitle && repeats !== 'independent') parts.push(`by ${counts.idTitle}`);
  if (counts.merged) parts.push(`(${repeats} of ${counted(counts.merged.rows, 'row')})`);
  if (where.length > 0) parts.push(`with ${where.map(({ text }) => text).join(' and ')}`);
  if (files.length > 1)
    parts.push(shards ? `in ${counted(files.length, 'shard')}` : `in each of ${counted(files.length, 'file')}`);
  return `${parts.join(' ')}; ${cells}`;
}
