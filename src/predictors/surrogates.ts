/** The task loss of one example, and the losses that training minimizes in its place. */
import { largest } from '../numeric/sums.js';
import { type Chain, type Labels, relativeTo } from './chain.js';
import { ForwardBackward, normalizeLogs } from './forward-backward.js';
import { probitLoss } from './probit-loss.js';
import { largestSlack } from './slack.js';
import { Viterbi } from './viterbi.js';

/** m is the score of the true output less that of another, and ℓ the task loss of that other. */
export const SURROGATES = [
  { id: 'task', formula: 'ℓ of the best-scoring output' },
  { id: 'perceptron', formula: 'max −m' },
  { id: 'hinge-margin', formula: 'max (ℓ − m)' },
  { id: 'hinge-slack', formula: 'max ℓ·(1 − m)' },
  { id: 'crf', formula: '(1/β) ln Σ exp(−βm)' },
  { id: 'softmax-margin', formula: '(1/β) ln Σ exp(β(ℓ − m))' },
  { id: 'probit', formula: 'mean ℓ under unit noise' },
] as const;

export type SurrogateId = (typeof SURROGATES)[number]['id'];

/** A loss is undefined where it does not apply. */
export type Losses = Record<SurrogateId, number | undefined>;

/** Classes, or any list of outputs. With no `losses` the task loss is 0-1. The true output's score is finite. */
export interface ScoredList {
  scores: Float64Array;
  label: number;
  losses?: Float64Array;
}

export interface ScoredChain {
  chain: Chain;
  truth: Labels;
}

export type Hamming = 'share' | 'count';

/** The most positions × states for `hinge-slack`, whose cost is the square of that. */
export const SLACK_LIMIT = 50_000;

export function listLosses({ scores, label, losses: given }: ScoredList, beta: number): Losses {
  const losses = given ?? scores.map((_, output) => Number(output !== label));
  const gains = scores.map((score) => score - scores[label]);
  const augmented = gains.map((gain, output) => gain + losses[output]);
  const softMaximum = (values: Float64Array) => normalizeLogs(values.map((value) => beta * value)) / beta;
  const best = largest(scores);
  const zeroOne = losses.every((loss, output) => loss === Number(output !== label));
  return {
    task: largest(losses.filter((_, output) => scores[output] === best)),
    perceptron: largest(gains),
    'hinge-margin': largest(augmented),
    'hinge-slack': largest(gains.map((gain, output) => losses[output] * Math.max(0, 1 + gain))),
    crf: softMaximum(gains),
    'softmax-margin': softMaximum(augmented),
    probit: zeroOne ? probitLoss(scores, label) : undefined,
  };
}

export function chainLosses({ chain: given, truth }: ScoredChain, beta: number, hamming: Hamming): Losses {
  const chain = relativeTo(given, truth);
  const { states, unary, transition } = chain;
  const positions = hamming === 'share' ? truth.length : 1;
  const viterbi = new Viterbi();
  const best = viterbi.solve(chain, truth);
  // Ties are judged on the scores as given, which the shift would round apart.
  const task = viterbi.solve(given, truth).wrong / positions;
  const sums = new ForwardBackward({ states, transition: transition.map((score) => beta * score) });
  const softMaximum = (bonus: number) => {
    const sharpened = unary.map(
      (score, at) => beta * (at % states === truth[Math.floor(at / states)] ? score : score + bonus),
    );
    return Math.max(0, sums.logPartition(sharpened) / beta);
  };
  // Both hinges are at least the task loss, and rounding must not show otherwise.
  return {
    task,
    perceptron: best.score,
    'hinge-margin': Math.max(task, viterbi.solve(chain, truth, 1 / positions).score),
    'hinge-slack': unary.length > SLACK_LIMIT ? undefined : Math.max(task, largestSlack(chain, truth) / positions),
    crf: softMaximum(0),
    'softmax-margin': softMaximum(1 / positions),
    probit: undefined,
  };
}
