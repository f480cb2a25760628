/** Dynamic programs over the labellings of a chain. A score of −∞ forbids a label or a transition. */
import { argMax, largest } from '../numeric/sums.js';

/** A labelling y scores Σ unary[i·states + yᵢ] + Σ transition[yᵢ·states + yᵢ₊₁]. */
export interface Chain {
  states: number;
  unary: Float64Array;
  transition: Float64Array;
}

export type Labels = Uint32Array;

const NONE = Number.NEGATIVE_INFINITY;

/** Viterbi's algorithm. It keeps its tables between calls, since a certificate makes millions. */
export class Viterbi {
  private scores = new Float64Array(0);
  private wrong = new Uint32Array(0);
  private before = new Uint32Array(0);

  /**
   * The best score when each position that differs from `truth` earns `bonus`, and how many differ: the most, among
   * ties. Writes that labelling into `path`.
   */
  solve(chain: Chain, truth?: Labels, bonus = 0, path?: Labels): { score: number; wrong: number } {
    const { states, unary, transition } = chain;
    const size = unary.length;
    if (this.scores.length < size) {
      this.scores = new Float64Array(size);
      this.wrong = new Uint32Array(size);
      this.before = new Uint32Array(size);
    }
    const { scores, wrong, before } = this;
    for (let position = 0, here = 0; here < size; position++, here += states) {
      for (let state = 0; state < states; state++) {
        let best = 0;
        let from = 0;
        if (position > 0) {
          best = NONE;
          from = here - states;
          for (let at = from, move = state; at < here; at++, move += states) {
            const score = scores[at] + transition[move];
            if (score > best || (score === best && wrong[at] > wrong[from])) {
              best = score;
              from = at;
            }
          }
        }
        const differs = truth !== undefined && truth[position] !== state ? 1 : 0;
        scores[here + state] = best + unary[here + state] + bonus * differs;
        wrong[here + state] = (position > 0 ? wrong[from] : 0) + differs;
        before[here + state] = from;
      }
    }
    let end = size - states;
    for (let at = end + 1; at < size; at++)
      if (scores[at] > scores[end] || (scores[at] === scores[end] && wrong[at] > wrong[end])) end = at;
    if (path)
      for (let position = size / states - 1, at = end; position >= 0; position--, at = before[at])
        path[position] = at - position * states;
    return { score: scores[end], wrong: wrong[end] };
  }
}

/** For each count of wrong positions, the best score of a labelling with just that many. Quadratic in the length. */
export function bestByErrors({ states, unary, transition }: Chain, truth: Labels): Float64Array {
  const table = () => new Float64Array((truth.length + 1) * states).fill(NONE);
  let [last, next] = [table(), table()];
  for (let state = 0; state < states; state++) last[state === truth[0] ? state : states + state] = unary[state];
  for (let position = 1; position < truth.length; position++) {
    next.fill(NONE);
    for (let errors = 0; errors <= position; errors++)
      for (let state = 0; state < states; state++) {
        let best = NONE;
        for (let from = 0; from < states; from++) {
          const score = last[errors * states + from] + transition[from * states + state];
          if (score > best) best = score;
        }
        next[(state === truth[position] ? errors : errors + 1) * states + state] =
          best + unary[position * states + state];
      }
    [last, next] = [next, last];
  }
  return new Float64Array(truth.length + 1).map((_, errors) =>
    largest(last.subarray(errors * states, (errors + 1) * states)),
  );
}

/** Turns logs into the distribution proportional to their exponentials, and returns ln of their sum. */
export function normalizeLogs(logs: Float64Array): number {
  const top = argMax(logs);
  const most = logs[top];
  let rest = 0;
  for (let i = 0; i < logs.length; i++) {
    logs[i] = most === NONE ? 0 : Math.exp(logs[i] - most);
    if (i !== top) rest += logs[i];
  }
  for (let i = 0; i < logs.length; i++) logs[i] /= 1 + rest;
  return most + Math.log1p(rest);
}

/** Writes the distribution of the state before `state`, given the sums from `first` on, and returns its log mass. */
function arrivals({ states, transition }: Chain, sums: Float64Array, first: number, state: number, into: Float64Array) {
  for (let from = 0; from < states; from++) into[from] = sums[first + from] + transition[from * states + state];
  return normalizeLogs(into);
}

/** For each position and state, ln Σ exp(score) over the labellings up to there. */
function forward(chain: Chain): Float64Array {
  const { states } = chain;
  const sums = chain.unary.slice();
  const shares = new Float64Array(states);
  for (let here = states; here < sums.length; here += states)
    for (let state = 0; state < states; state++)
      sums[here + state] += arrivals(chain, sums, here - states, state, shares);
  return sums;
}

/** ln Σ exp(score) over all labellings. */
export function logPartition(chain: Chain): number {
  return normalizeLogs(forward(chain).subarray(-chain.states));
}

/** Each position's distribution under p(y) ∝ exp(score). The expected count of each transition is added to `moves`. */
export function marginalsOf(chain: Chain, moves?: Float64Array): { marginals: Float64Array; logPartition: number } {
  const { states } = chain;
  const sums = forward(chain);
  const last = sums.length - states;
  const marginals = new Float64Array(sums.length);
  const shares = new Float64Array(states);
  marginals.set(sums.subarray(last), last);
  const logPartition = normalizeLogs(marginals.subarray(last));
  for (let here = last; here > 0; here -= states)
    for (let state = 0; state < states; state++) {
      arrivals(chain, sums, here - states, state, shares);
      for (let from = 0; from < states; from++) {
        const both = marginals[here + state] * shares[from];
        marginals[here - states + from] += both;
        if (moves) moves[from * states + state] += both;
      }
    }
  return { marginals, logPartition };
}

/** The same chain with the score of `truth` taken off every labelling, position by position so that little cancels. */
export function relativeTo({ states, unary, transition }: Chain, truth: Labels): Chain {
  const shifted = unary.map((score, at) => {
    const position = Math.floor(at / states);
    const move = position > 0 ? transition[truth[position - 1] * states + truth[position]] : 0;
    return score - unary[position * states + truth[position]] - move;
  });
  return { states, unary: shifted, transition };
}
