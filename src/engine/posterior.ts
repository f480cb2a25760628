/** The posterior over listed hypotheses: the one that the user named, or the one that is best for a bound. */
import { type Bound, gatheredFor } from '../bounds/bound.js';
import { kl } from '../bounds/kl.js';
import { bestBettingPosterior } from '../distributions/betting-posterior.js';
import { discreteKl, leastRiskMass } from '../distributions/discrete.js';
import { Gibbs } from '../distributions/gibbs.js';
import { bestVoteWeights } from '../distributions/vote-weights.js';
import { weightedSum } from '../numeric/sums.js';
import type { Candidates } from '../problem/problem.js';
import type { Inputs } from '../problem/result.js';
import { evidenceOf, lambdasOf, natsFor, rawUpper, refusal, upperValue } from './evaluate.js';

/** `gibbs` is the family of posteriors that trade the risk against the KL. */
type Search = (bound: Bound, base: Inputs, candidates: Candidates, gibbs: Gibbs) => Float64Array;

/** For a bound that depends on the risk and the KL alone, some Gibbs posterior is the best of all. */
const amongGibbsPosteriors: Search = (bound, base, _, gibbs) => {
  if (refusal(bound, base)) return gibbs.masses(0);
  const evidence = evidenceOf(base);
  const nats = natsFor(bound, base);
  const objective = (risk: number, cost: number) => rawUpper(bound, base, { ...evidence, risk, cost }, nats);
  if (!bound.plannedLambda) return gibbs.best(objective);
  const betas = lambdasOf(base).map((lambda) => base.n / lambda);
  return gibbs.bestAmong(betas, objective);
};

const bestForKl: Search = (_, base, candidates, gibbs) => amongGibbsPosteriors(kl, base, candidates, gibbs);

const overJointErrors: Search = (bound, base, candidates, gibbs) => {
  const forKl = bestForKl(bound, base, candidates, gibbs);
  const [joint] = gatheredFor(bound, candidates.hypotheses);
  if (!joint?.pairs) return forKl;
  const evidence = evidenceOf(base);
  const nats = natsFor(bound, base);
  const starts = [forKl, gibbs.masses(0), gibbs.masses(Number.POSITIVE_INFINITY)];
  return bestVoteWeights(starts, joint.pairs, candidates.logPrior, (value, cost) =>
    bound.upper({ ...evidence, inputs: { ...base, [joint.name]: value }, cost }, nats),
  );
};

/** The scan could miss a narrow minimum. With the posterior of `kl` as a rival, the result is never above `kl`. */
const overStakes: Search = (bound, base, candidates, gibbs) => {
  const { hypotheses, logPrior } = candidates;
  const forKl = bestForKl(bound, base, candidates, gibbs);
  const [losses] = gatheredFor(bound, hypotheses);
  if (!losses?.distributions || !logPrior.some(Number.isFinite)) return forKl;
  const boundUnder = (masses: Float64Array) => {
    const inputs = { ...base, risk: weightedSum(masses, hypotheses.risk), kl: discreteKl(masses, logPrior) };
    return upperValue(bound, { ...inputs, [losses.name]: losses.under?.(masses) });
  };
  const scanned = bestBettingPosterior(losses.distributions, logPrior, base.n, natsFor(bound, base));
  return boundUnder(scanned) < boundUnder(forKl) ? scanned : forKl;
};

const SEARCHES = { 'as-kl': bestForKl, 'joint-errors': overJointErrors, stakes: overStakes };

export function posteriorFor(bound: Bound, base: Inputs, candidates: Candidates): Float64Array {
  const { hypotheses, logPrior, posterior } = candidates;
  if (posterior?.rule === 'given') return posterior.masses;
  if (posterior?.rule === 'erm') return leastRiskMass(hypotheses.risk, logPrior);
  const riskShares = hypotheses.risk.map((risk) => risk / (base.maxLoss ?? 1));
  const gibbs = new Gibbs(riskShares, logPrior);
  if (posterior?.rule === 'prior') return gibbs.masses(0);
  if (posterior?.rule === 'gibbs') return gibbs.masses(posterior.beta);
  const search = bound.posterior ? SEARCHES[bound.posterior] : amongGibbsPosteriors;
  return search(bound, base, candidates, gibbs);
}
