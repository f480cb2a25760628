/** Phrases that several views share. */
import Big from 'big.js';
import { complementDown, formatRounded } from '../numeric/decimal.js';
import type { Plan } from '../problem/plan-result.js';
import type { BudgetEntry, Result, Subject } from '../problem/result.js';
import { either, grouped } from '../problem/words.js';
import { aside, type Block } from './view.js';

export const SUBJECTS: Record<Subject, string> = {
  hypothesis: 'the hypothesis',
  randomized: 'the randomized predictor',
  vote: 'the majority vote',
  deterministic: 'the weights without noise',
  difference: 'the candidate less that of the baseline',
};

/** `95%`, or `1 − 1e-100` where the percentage would be a row of nines. */
export function probability(budget: BudgetEntry[]): string {
  const deltas = budget.map(({ delta }) => delta);
  if (deltas.every((delta) => delta < 1e-6)) return ['1', ...deltas].join('\u00a0−\u00a0');
  return `${formatRounded(Number(new Big(complementDown(deltas)).times(100)), 8, 'down')}%`;
}

/** `n = 900`, kept on one line. */
export function equals(name: string, value: string): string {
  return `${name} = ${value}`.replaceAll(' ', '\u00a0');
}

export function rough(value: number, digits = 4): string {
  return formatRounded(value, digits, 'nearest');
}

export const readingBlocks = (reading?: string): Block[] =>
  reading ? [{ text: `Read ${reading}.`, close: true }] : [];

export const SPENT_ON = { bound: 'bound', 'monte-carlo': 'estimate of the risk' };
const SPLITS = { union: 'tries', families: 'families', lambda: 'values of λ', sides: 'sides', slices: 'slices' };

/** What δ is divided by: `10 tries`. */
export function splitText({ id, ways }: NonNullable<BudgetEntry['splits']>[number]): string {
  return id === 'prior-grid' ? `${rough(ways)} for the prior's grid` : `${grouped(ways)} ${SPLITS[id]}`;
}

/** Where δ went, unless all of it went to the one bound. */
export function budgetBlocks(budget: BudgetEntry[]): Block[] {
  if (budget.length === 1 && !budget[0].splits?.length) return [];
  const parts = budget.map(({ id, delta, splits = [] }) => {
    const among = splits.map(splitText);
    return `${delta} for the ${SPENT_ON[id]}${among.length > 0 ? `, divided by ${either(among, 'and by')}` : ''}`;
  });
  return [aside(`δ: ${parts.join('; ')}.`)];
}

export type Extent = [least: number, most: number];
export const NO_EXTENT: Extent = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
export const widened = ([least, most]: Extent, value: number): Extent => [
  Math.min(least, value),
  Math.max(most, value),
];

/** The numbers of examples behind a result: all slices together, or those of each hypothesis. */
export function sizesOf({ inputs, slices, hypotheses = [] }: Result): Extent {
  const n = slices?.map((slice) => slice.n).reduce((sum, size) => sum + size) ?? inputs.n;
  return hypotheses.reduce((range, entry) => (entry.n ? widened(range, entry.n) : range), [n, n] as Extent);
}

/** What a figure or a table in a paper must say of itself. */
export function scopeOf(sizes: Extent, confidence: string): string {
  const n = sizes === NO_EXTENT ? '' : `n = ${[...new Set(sizes)].map(grouped).join(' to ')}, `;
  return `${n}confidence ${confidence}`;
}

export function resultScope(result: Result | Plan): string {
  const sizes: Extent = 'parts' in result ? sizesOf(result) : [result.certificate.n, result.certificate.n];
  return scopeOf(sizes, probability(result.budget));
}

/** Topping up a test set until it passes makes a false pass more likely, unless the bound holds at every look. */
export function moreExamplesAdvice(anytime: boolean): string {
  return anytime
    ? 'To settle it, add examples and look again, which --anytime allows.'
    : 'To settle it, test on fresh examples. Adding to these ones is valid only if --anytime was used from the first look.';
}
