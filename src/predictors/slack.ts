/**
 * The slack-rescaled hinge loss of a chain. A labelling's slack is its number of wrong positions times its violation,
 * 1 + its score, where scores are relative to the truth. The product is no sum over positions, so the search keeps the
 * best score for each count of errors, which is quadratic in the length.
 */
import { largest } from '../numeric/sums.js';
import { type Chain, FORBIDDEN, type Labels } from './chain.js';
import { BestArrivals, Viterbi } from './viterbi.js';

const TRIES = 3;

/** A slack that some labelling has, and a bonus for each error under which such labellings score best. */
function goodSlack(chain: Chain, truth: Labels): { slack: number; bonus: number } {
  const viterbi = new Viterbi();
  let found = { slack: 0, bonus: 0 };
  for (let tries = 0, bonus = 1; tries < TRIES; tries++) {
    const { score, wrong } = viterbi.solve(chain, truth, bonus);
    const violation = 1 + score - bonus * wrong;
    if (wrong === 0) break;
    if (wrong * violation > found.slack) found = { slack: wrong * violation, bonus: violation / wrong };
    // At the largest slack, one more error is worth violation/wrong of score. Going halfway there avoids swinging.
    bonus = (bonus + Math.max(0, violation) / wrong) / 2;
  }
  return found;
}

/** For each position and state, the best score of the positions after it, when each error earns `bonus`. */
function bestEndings({ states, unary, transition }: Chain, truth: Labels, bonus: number): Float64Array {
  const backward = transition.map((_, move) => transition[(move % states) * states + Math.floor(move / states)]);
  const arrivals = new BestArrivals();
  arrivals.useTransitionsOf({ states, unary, transition: backward });
  const endings = new Float64Array(unary.length);
  const fromHere = new Float64Array(states);
  for (let position = truth.length - 1; position > 0; position--) {
    const here = position * states;
    for (let state = 0; state < states; state++)
      fromHere[state] = endings[here + state] + unary[here + state] + (state === truth[position] ? 0 : bonus);
    arrivals.step(fromHere, 0);
    endings.set(arrivals.scores.subarray(0, states), here - states);
  }
  return endings;
}

/** The largest slack of any labelling. The true labelling of `chain` must score 0. */
export function largestSlack(chain: Chain, truth: Labels): number {
  const { states, unary } = chain;
  // A labelling can beat this slack only if violation + bonus·errors ≥ 2√(bonus·slack), since the mean of two numbers is
  // at least the root of their product. Few beginnings can still reach that, and the others are dropped.
  const { slack, bonus } = goodSlack(chain, truth);
  const leastPromise = 2 * Math.sqrt(bonus) * Math.sqrt(slack);
  const endings = bestEndings(chain, truth, bonus);
  const arrivals = new BestArrivals();
  arrivals.useTransitionsOf(chain);
  // For each count of errors that is still in the running, the best score of each state at the current position.
  let rows = new Map<number, Float64Array>();
  const extend = (position: number, errorsBefore: number, arrived: Float64Array) => {
    for (let state = 0, at = position * states; state < states; state++, at++) {
      const errors = state === truth[position] ? errorsBefore : errorsBefore + 1;
      const score = arrived[state] + unary[at];
      if (1 + score + endings[at] + bonus * errors < leastPromise) continue;
      const row = rows.get(errors) ?? new Float64Array(states).fill(FORBIDDEN);
      row[state] = score;
      rows.set(errors, row);
    }
  };
  extend(0, 0, new Float64Array(states));
  for (let position = 1; position < truth.length; position++) {
    const rowsBefore = rows;
    rows = new Map();
    for (const [errors, row] of rowsBefore) {
      arrivals.step(row, 0);
      extend(position, errors, arrivals.scores);
    }
  }
  return largest([slack, ...Array.from(rows, ([errors, row]) => errors * (1 + largest(row)))]);
}
