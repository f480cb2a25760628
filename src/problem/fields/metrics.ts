/** Reads the values of the fields that say which metric is reported. */
import { typedDifference } from '../../numeric/decimal.js';
import { badValue, flag, words } from '../errors.js';
import * as read from '../readers.js';
import type { Metric } from '../result.js';
import { foldName, quote } from '../words.js';

const METRICS = ['precision', 'recall', 'f1'] as const;
const knownMetric = read.oneOf(METRICS);

const RANKS_PAIRS = 'it compares examples with each other';
const POOLS_COUNTS = 'it pools its counts over the whole corpus';

/** Metrics that people report and that no bound here covers, by their folded names, each with the reason. */
const UNBOUNDABLE: [names: RegExp, reason: string][] = [
  [/^(roc|pr)?au(c|roc|prc|pr)(roc|pr|score)?$|^(map|ap|averageprecision)$/, RANKS_PAIRS],
  [/^(corpus|sacre)?(bleu\d?|chrf\+*|ter|wer|cer)$|^perplexity$|^ppl$/, POOLS_COUNTS],
  [/^(macro|weighted)(f1|precision|recall)$|^(f1|precision|recall)(macro|weighted)$/, 'it averages ratios of counts'],
  [/^(mcc|kappa|pearson|spearman|r2|ece)$/, 'it is a function of all the examples together'],
];

function readMetric(raw: unknown): Metric {
  const name = foldName(String(raw));
  const reason = UNBOUNDABLE.find(([names]) => names.test(name))?.[1];
  if (reason)
    badValue(
      `${quote(String(raw))} cannot be bounded: ${reason}, so it is no mean over examples.`,
      words`Bound precision, recall or f1 of one class, or the mean of a score that each example has, with ${flag('scoreRange')}.`,
    );
  if (name === 'accuracy') badValue('accuracy needs no flag.', words`Leave it out, and pass ${flag('as')} accuracy.`);
  return knownMetric(METRICS.find((metric) => metric === name) ?? raw);
}

/** Shell completion offers the choices. */
export const metricName: read.Reader<Metric> = Object.assign(readMetric, { choices: METRICS });

/** A program may name a class by a number or a boolean. */
export const className: read.Reader<string> = (raw) =>
  typeof raw === 'number' || typeof raw === 'boolean' ? String(raw) : read.text(raw);

export type ScoreRange = [low: number, high: number];

/** `1..10`, or a program's `[1, 10]`. */
export const scoreRange: read.Reader<ScoreRange> = (raw, arithmetic) => {
  const ends = Array.isArray(raw) ? raw : String(raw).split('..');
  if (ends.length !== 2 || String(raw).includes('...'))
    badValue(`${quote(String(raw))} is no range.`, 'Write the lowest and the highest possible score, as 1..10.');
  const [low, high] = ends.map((end) => read.finite(end, arithmetic));
  if (!(low < high)) badValue(`${low} is not below ${high}.`, 'Write the lowest possible score first, as 1..10.');
  read.positive(high - low);
  return [low, high];
};

/** The largest loss that a range of scores allows. */
export function widthOf([low, high]: ScoreRange): number {
  return typedDifference(high, low);
}
