/**
 * Plans for `diff` on 0-1 losses. It shows the candidate to be better where the sign test does, on the examples on which
 * the two models disagree.
 */

import { binomialAtMost } from '../numeric/binomial.js';
import { natsOf, roundDown } from '../numeric/outward.js';
import { signTest } from '../numeric/paired-tests.js';
import { leastWhole } from '../numeric/search.js';

export interface Comparison {
  /** By how much the candidate's true risk is lower. */
  difference: number;
  /** The share of examples on which exactly one of the two models errs. */
  disagreement: number;
  delta: number;
  union?: number;
}

/** A plan for more examples than this would take too long to compute, and no test set is as large. */
export const MOST_PLANNED_EXAMPLES = 1e9;

/** Counts of disagreements that are this much less likely than the likeliest change no digit of the power. */
const NEGLIGIBLE = 1e-18;

/** Gives the power at any n. It remembers its terms, since nearby sizes share most of them. */
export function comparisonPower({ difference, disagreement, delta, union = 1 }: Comparison): (n: number) => number {
  const logLevel = -(natsOf(delta) + Math.log(union));
  const chanceOfDefeat = (disagreement - difference) / (2 * disagreement);
  const convinces = (defeats: number, count: number) => signTest(count - defeats, defeats) < logLevel;
  const known = new Map<number, { tooMany: number; chance: number }>();

  /** The fewest defeats that do not convince, among `count` disagreements. One more disagreement adds 0 or 1 to it. */
  function tooManyDefeats(count: number): number {
    const [below, above] = [known.get(count - 1), known.get(count + 1)];
    if (below) return below.tooMany + Number(convinces(below.tooMany, count));
    if (above) return above.tooMany - Number(above.tooMany > 0 && !convinces(above.tooMany - 1, count));
    return (leastWhole((tried) => !convinces(tried - 1, count)) as number) - 1;
  }

  function chanceToConvince(count: number): number {
    let term = known.get(count);
    if (!term) {
      const tooMany = tooManyDefeats(count);
      term = { tooMany, chance: tooMany === 0 ? 0 : binomialAtMost(tooMany - 1, count, chanceOfDefeat) };
      known.set(count, term);
    }
    return term.chance;
  }

  return (n) => {
    // The binomial weights of the counts are built outward from the likeliest, and divided by their sum.
    const likeliest = Math.min(n, Math.floor((n + 1) * disagreement));
    const odds = disagreement / (1 - disagreement);
    let total = 0;
    let successes = 0;
    for (let count = likeliest, weight = 1; count <= n && weight > NEGLIGIBLE; count++) {
      total += weight;
      successes += weight * chanceToConvince(count);
      weight *= (odds * (n - count)) / (count + 1);
    }
    for (let count = likeliest - 1, weight = 1; count >= 0 && weight > NEGLIGIBLE; count--) {
      weight *= (count + 1) / (odds * (n - count));
      total += weight;
      successes += weight * chanceToConvince(count);
    }
    return roundDown(successes / total, successes / total);
  };
}

/** Roughly the power, from only the expected count of disagreements. */
function roughPower(comparison: Comparison, n: number): number {
  const { difference, disagreement } = comparison;
  const count = Math.floor(n * disagreement);
  return comparisonPower({ ...comparison, difference: difference / disagreement, disagreement: 1 })(count);
}

/** An n that has the power while n − 1 does not; undefined if it lies beyond `MOST_PLANNED_EXAMPLES`. */
export function planComparison(comparison: Comparison, power: number): { n: number; power: number } | undefined {
  // The estimate may be a little too high, so it is followed a little past the limit.
  const farthest = 1.01 * MOST_PLANNED_EXAMPLES;
  const estimate = leastWhole((n) => n > farthest || roughPower(comparison, n) >= power) as number;
  if (estimate > farthest) return undefined;
  const powerAt = comparisonPower(comparison);
  let tooFew = estimate;
  for (let step = 1; tooFew > 0 && powerAt(tooFew) >= power; step *= 2) tooFew = Math.max(0, tooFew - step);
  const endsSearch = (size: number) => size > MOST_PLANNED_EXAMPLES || powerAt(size) >= power;
  const n = tooFew + (leastWhole((more) => endsSearch(tooFew + more)) as number);
  return n > MOST_PLANNED_EXAMPLES ? undefined : { n, power: powerAt(n) };
}
