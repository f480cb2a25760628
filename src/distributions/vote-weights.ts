/** Weights for a majority vote that minimize a bound on its tandem loss. No Gibbs posterior does that. */
import { softmax, weightedSum } from '../numeric/sums.js';
import { jointWith } from '../statistics/voter-pairs.js';
import { discreteKl } from './discrete.js';
import type { Objective } from './gibbs.js';

/** Multiplications for each start. Any weights give a valid bound, so stopping early costs tightness alone. */
const WORK = 2e9;
const MOST_STEPS = 20_000;

/** Mirror descent: each step moves the logs toward the posterior that is best for the bound's linearization. */
function descend(start: Float64Array, jointErrors: Float64Array, logPrior: Float64Array, objective: Objective) {
  const assess = (logs: Float64Array) => {
    const masses = softmax(logs);
    const joint = jointWith(jointErrors, masses);
    const tandem = weightedSum(masses, joint);
    const kl = discreteKl(masses, logPrior);
    return { logs, masses, joint, tandem, kl, value: objective(tandem, kl) };
  };
  let current = assess(start.map((mass, h) => (Number.isFinite(logPrior[h]) ? Math.log(mass + 1e-30) : logPrior[h])));
  let rate = 0.5;
  for (let step = 0; step < Math.min(MOST_STEPS, WORK / jointErrors.length) && rate > 1e-10; step++) {
    const { logs, joint, tandem, kl, value } = current;
    const tandemStep = 1e-6 * tandem + 1e-13;
    const klStep = 1e-6 * (kl + 1);
    const beta =
      ((objective(tandem + tandemStep, kl) - value) * klStep) / ((objective(tandem, kl + klStep) - value) * tandemStep);
    if (!(beta > 0 && Number.isFinite(beta))) break;
    const next = assess(
      logs.map((log, h) => (Number.isFinite(log) ? log + rate * (logPrior[h] - 2 * beta * joint[h] - log) : log)),
    );
    const gained = next.value < value * (1 - 1e-15);
    if (gained) current = next;
    rate = gained ? Math.min(1, rate * 1.3) : rate / 2;
  }
  return current;
}

/** The bound is not convex in the weights, so the best of several descents is kept. */
export function bestVoteWeights(
  starts: Float64Array[],
  jointErrors: Float64Array,
  logPrior: Float64Array,
  objective: Objective,
): Float64Array {
  if (!logPrior.some(Number.isFinite)) return starts[0];
  const ends = starts.map((start) => descend(start, jointErrors, logPrior, objective));
  return ends.reduce((best, end) => (end.value < best.value ? end : best)).masses;
}
