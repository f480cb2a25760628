/**
 * Sums over all the labellings of a chain, under p(y) ∝ exp(score).
 *
 * The sums are kept as logarithms, but each step multiplies scaled numbers. That takes one exponential for each state,
 * and not one for each pair of states. A state whose product is so small that it may have underflowed is redone in logs.
 */
import { argMax, withRoom } from '../numeric/sums.js';
import { type Chain, FORBIDDEN } from './chain.js';

/** A term that underflowed is below 1e-307, so it is nothing beside a product of at least this size. */
const LEAST_SAFE_PRODUCT = 1e-200;

/** Turns logs into the distribution proportional to their exponentials, and returns ln of their sum. */
export function normalizeLogs(logs: Float64Array): number {
  const top = argMax(logs);
  const most = logs[top];
  let rest = 0;
  for (let i = 0; i < logs.length; i++) {
    logs[i] = most === FORBIDDEN ? 0 : Math.exp(logs[i] - most);
    if (i !== top) rest += logs[i];
  }
  for (let i = 0; i < logs.length; i++) logs[i] /= 1 + rest;
  return most + Math.log1p(rest);
}

/** It serves every chain that has these transitions. */
export class ForwardBackward {
  private readonly states: number;
  private readonly transition: Float64Array;
  /** For each state, the score of the best transition into it. */
  private readonly bestEntries: Float64Array;
  /** At to·states + from: the exponential of that transition's score, over that of the best one into `to`. */
  private readonly factors: Float64Array;
  /** Room for a distribution over the states of one position. */
  private readonly origins: Float64Array;
  /** For each position and state: ln Σ exp(score) over the labellings that end there. */
  private logSums = new Float64Array(0);
  /** The same sums, over the largest at their position. */
  private scaledSums = new Float64Array(0);
  /** For each position and state: the scaled sums of the position before, times the factors into this state. */
  private products = new Float64Array(0);

  constructor({ states, transition }: Pick<Chain, 'states' | 'transition'>) {
    this.states = states;
    this.transition = transition;
    this.bestEntries = new Float64Array(states);
    this.factors = new Float64Array(states * states);
    this.origins = new Float64Array(states);
    for (let to = 0; to < states; to++) {
      let best = FORBIDDEN;
      for (let from = 0; from < states; from++) best = Math.max(best, transition[from * states + to]);
      this.bestEntries[to] = best;
      if (best === FORBIDDEN) continue;
      for (let from = 0; from < states; from++)
        this.factors[to * states + from] = Math.exp(transition[from * states + to] - best);
    }
  }

  /** ln Σ exp(score) over all labellings. */
  logPartition(unary: Float64Array): number {
    this.forward(unary);
    return normalizeLogs(this.logSums.slice(unary.length - this.states, unary.length));
  }

  /** The distribution of each position's label. The expected count of each transition is added to `moves`. */
  marginals(unary: Float64Array, moves?: Float64Array): { marginals: Float64Array; logPartition: number } {
    this.forward(unary);
    const { states, factors, origins, scaledSums, products } = this;
    const last = unary.length - states;
    const marginals = new Float64Array(unary.length);
    marginals.set(this.logSums.subarray(last, unary.length), last);
    const logPartition = normalizeLogs(marginals.subarray(last));
    for (let here = last; here > 0; here -= states) {
      const before = here - states;
      for (let to = 0; to < states; to++) {
        if (marginals[here + to] === 0) continue;
        const isScaled = products[here + to] >= LEAST_SAFE_PRODUCT;
        if (!isScaled) this.arriveInLogs(before, to);
        const share = isScaled ? marginals[here + to] / products[here + to] : marginals[here + to];
        for (let from = 0, move = to * states; from < states; from++, move++) {
          const both = share * (isScaled ? scaledSums[before + from] * factors[move] : origins[from]);
          marginals[before + from] += both;
          if (moves) moves[from * states + to] += both;
        }
      }
    }
    return { marginals, logPartition };
  }

  private forward(unary: Float64Array): void {
    this.logSums = withRoom(this.logSums, unary.length);
    this.scaledSums = withRoom(this.scaledSums, unary.length);
    this.products = withRoom(this.products, unary.length);
    const { states, factors, bestEntries, logSums, scaledSums, products } = this;
    logSums.set(unary);
    for (let before = 0, here = states; here < unary.length; before = here, here += states) {
      let top = FORBIDDEN;
      for (let at = before; at < here; at++) if (logSums[at] > top) top = logSums[at];
      for (let at = before; at < here; at++) scaledSums[at] = top === FORBIDDEN ? 0 : Math.exp(logSums[at] - top);
      for (let to = 0; to < states; to++) {
        let product = 0;
        for (let at = before, move = to * states; at < here; at++, move++) product += scaledSums[at] * factors[move];
        products[here + to] = product;
        logSums[here + to] +=
          product >= LEAST_SAFE_PRODUCT ? top + bestEntries[to] + Math.log(product) : this.arriveInLogs(before, to);
      }
    }
  }

  /** Writes into `origins` the distribution of the state before `to`, and returns the log of its mass. */
  private arriveInLogs(before: number, to: number): number {
    const { states, transition, logSums, origins } = this;
    for (let from = 0; from < states; from++) origins[from] = logSums[before + from] + transition[from * states + to];
    return normalizeLogs(origins);
  }
}
