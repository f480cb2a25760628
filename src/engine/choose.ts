/** The hypothesis or posterior that is best for a bound. The bound holds for all of them at once, so this is free. */
import { type Bound, gatheredFor } from '../bounds/bound.js';
import { discreteKl } from '../distributions/discrete.js';
import { weightedSum } from '../numeric/sums.js';
import type { Candidates, Hypotheses } from '../problem/problem.js';
import type { Inputs } from '../problem/result.js';
import { evidenceOf, refusal, upperValue } from './evaluate.js';
import { boundNats } from './ledger.js';
import { posteriorFor } from './posterior.js';

export interface Choice {
  inputs: Inputs;
  /** The number of the chosen hypothesis, and the bound on each. */
  hypothesis?: { index: number; values: Float64Array };
  masses?: Float64Array;
}

function saveStatistic(inputs: object, name: string, value: unknown): void {
  (inputs as Record<string, unknown>)[name] = value;
}

/** Writes into `inputs` what is known of the losses of one hypothesis. */
function setLosses(inputs: Pick<Inputs, 'risk' | 'errors'>, { risk, errors, statistics }: Hypotheses, h: number) {
  inputs.risk = risk[h];
  if (errors) inputs.errors = errors[h];
  for (const { name, of } of statistics) if (of) saveStatistic(inputs, name, of(h));
  return inputs;
}

/** Writes one hypothesis into `inputs`. A copy for each of a million hypotheses would be most of the time. */
export function setHypothesis(inputs: Inputs, { hypotheses, logPrior }: Candidates, h: number): Inputs {
  inputs.n = hypotheses.n[h];
  inputs.complexity = 0 - logPrior[h];
  setLosses(inputs, hypotheses, h);
  if (inputs.difference !== undefined) inputs.difference = inputs.risk;
  if (hypotheses.least) inputs.lowerEnd = setLosses({ risk: 0 }, hypotheses.least, h);
  return inputs;
}

function chooseHypothesis(bound: Bound, base: Inputs, candidates: Candidates): Choice {
  const { hypotheses, logPrior } = candidates;
  const { n, risk, errors } = hypotheses;
  const values = new Float64Array(risk.length);
  const nats = boundNats(bound, base);
  const inputs = { ...base };
  // In a large class, many hypotheses have the same count of errors, and so the same bound.
  const latestWithErrors = new Map<number, number>();
  let index = 0;
  for (let h = 0; h < risk.length; h++) {
    const twin = errors && !bound.needs ? latestWithErrors.get(errors[h]) : undefined;
    if (twin !== undefined && n[twin] === n[h] && logPrior[twin] === logPrior[h]) values[h] = values[twin];
    else {
      setHypothesis(inputs, candidates, h);
      const evidence = evidenceOf(inputs);
      if (refusal(bound, inputs, evidence)) return { inputs };
      values[h] = upperValue(bound, inputs, evidence, nats + (bound.overhead?.(n[h]) ?? 0));
      if (errors) latestWithErrors.set(errors[h], h);
    }
    // Equal bounds are told apart by their risks. Of hypotheses the best is kept, and of slices the worst.
    const worseBy = values[h] - values[index] || risk[h] - risk[index];
    if (candidates.sliced ? worseBy > 0 : worseBy < 0) index = h;
  }
  return { inputs: setHypothesis(inputs, candidates, index), hypothesis: { index, values } };
}

function choosePosterior(bound: Bound, base: Inputs, candidates: Candidates): Choice {
  const { risk, statistics, least } = candidates.hypotheses;
  const masses = posteriorFor(bound, base, candidates);
  const inputs: Inputs = {
    ...base,
    risk: Math.min(base.maxLoss ?? 1, weightedSum(masses, risk)),
    kl: discreteKl(masses, candidates.logPrior),
  };
  for (const { name, under } of statistics) if (under) saveStatistic(inputs, name, under(masses));
  if (least) {
    inputs.lowerEnd = { risk: weightedSum(masses, least.risk) };
    const ofLowerEnd = bound.lower ? gatheredFor(bound, least) : [];
    for (const { name, under } of ofLowerEnd) if (under) saveStatistic(inputs.lowerEnd, name, under(masses));
  }
  return { inputs, masses };
}

/** The n behind a bound on a posterior. Out of bag, it is the fewest examples of any member, or of any pair. */
export function sizeFor(bound: Bound, hypotheses: Hypotheses): number {
  const fewest = hypotheses.n.reduce((one, other) => Math.min(one, other));
  return Math.min(fewest, ...gatheredFor(bound, hypotheses).map((statistic) => statistic.n ?? fewest));
}

export function choose(bound: Bound, base: Inputs, candidates?: Candidates): Choice {
  if (!candidates) return { inputs: base };
  if (bound.subject === 'hypothesis') return chooseHypothesis(bound, base, candidates);
  return choosePosterior(bound, { ...base, n: sizeFor(bound, candidates.hypotheses) }, candidates);
}
