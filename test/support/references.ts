/** Every bound as its source states it, in 50 digits, sharing no code with src/. */
import {
  big,
  dirichletTail,
  klLower,
  klUpper,
  least,
  logAnytimeFactor,
  logBinomialTail,
  ONE,
  PI,
  sum,
  xi,
} from './exact.ts';

/** The inputs with losses scaled to [0, 1], the Monte Carlo correction made, and δ divided among the choices. */
function prepare(inputs) {
  const { n, errors, maxLoss = 1, union = 1, gridIndex, mcSamples, mcDelta, twoSided } = inputs;
  const scaled = (name, power = 1) => big(inputs[name] ?? 0).div(big(maxLoss).pow(power));
  const measured = errors === undefined ? scaled('risk') : big(errors).div(n);
  const gridShare = gridIndex ? big(6).div(PI.times(gridIndex).pow(2)) : 1;
  const delta = big(inputs.delta).div(union).times(gridShare);
  const noise = mcSamples && big(union).times(2).div(mcDelta).ln().div(mcSamples);
  const cost = big(inputs.cost);
  const nats = (factor) => cost.plus(big(factor).div(delta).ln());
  return {
    n,
    errors,
    delta,
    cost,
    nats,
    budget: (factor) => nats(factor).div(n),
    sides: twoSided ? 2 : 1,
    lambda: inputs.lambda,
    risk: noise ? klUpper(measured, noise) : measured,
    lowRisk: noise ? klLower(measured, noise) : measured,
    losses: inputs.histogram?.values.flatMap((value, i) =>
      Array(inputs.histogram.counts[i]).fill(big(value).div(big(maxLoss))),
    ),
    variance: scaled('variance', 2),
    meanSquare: scaled('meanSquare', 2),
    excess: scaled('excess'),
    tandem: scaled('tandem'),
    halfBrier: scaled('halfBrier'),
    voteErrors: inputs.voteErrors,
    weightedLosses: inputs.lossShares?.values.map((value, i) => ({
      loss: big(value).div(big(maxLoss)),
      share: big(inputs.lossShares.shares[i]),
    })),
  };
}

const maurer = (given) => given.budget(big(given.n).sqrt().times(2));
const klEnds = (budget) => ({
  upper: (given) => klUpper(given.risk, budget(given)),
  lower: (given) => klLower(given.lowRisk, budget(given)),
});
const rootEnds = (square) => ({
  upper: (given) => given.risk.plus(square(given).sqrt()),
  lower: (given) => given.lowRisk.minus(square(given).sqrt()),
});

function defaultGrid(n) {
  const step = big(n).sqrt().times(16).pow(ONE.div(31));
  return Array.from({ length: 32 }, (_, j) => step.pow(j).div(16));
}

function overLambdas(formula) {
  return {
    upper(given) {
      const lambdas = given.lambda?.map(big) ?? defaultGrid(given.n);
      const budget = given.budget(lambdas.length);
      return least(lambdas.map((lambda) => formula(given.risk, budget, lambda)));
    },
  };
}

const oneLessExp = (x) => (x.gt(200) ? ONE : ONE.minus(x.neg().exp()));
const kl = klEnds((given) => given.budget(xi(given.n)));
const twiceKl = { upper: (given) => kl.upper(given).times(2) };

/** Has no closed form, so it answers only whether its root is at most p. */
const binomialRootAtMost = (errors, given) => (p) =>
  p.gte(1) || (p.gt(0) && errors < given.n && logBinomialTail(errors, given.n, p).lte(given.nats(given.sides).neg()));

/** The same, for the quantile of the mean of `points`. */
const quantileAtMost = (points, given) => (p) => dirichletTail(points, p).lte(given.nats(given.sides).neg().exp());

/**
 * The dual of the betting bound: it is at most p if some bet that the mean is below p grows by the budget on each
 * example. The best bet is found by bisection on the derivative.
 */
const bettingAtMost = (weightedLosses, budget) => (p) => {
  if (p.gte(1)) return true;
  const gains = weightedLosses.map(({ loss, share }) => ({ share, gain: p.minus(loss).div(ONE.minus(p)) }));
  let [low, high] = [big(0), ONE];
  for (let step = 0; step < 75; step++) {
    const bet = low.plus(high).div(2);
    const slope = sum(gains.map(({ share, gain }) => share.times(gain).div(gain.times(bet).plus(1))));
    if (slope.gt(0)) low = bet;
    else high = bet;
  }
  return sum(gains.map(({ share, gain }) => share.times(gain.times(low).plus(1).ln()))).gte(budget);
};

const fromPairs = (name) => ({
  upper: (given) => klUpper(given[name], given.budget(xi(given.n)).plus(given.cost.div(given.n))).times(4),
});

const REFERENCES = {
  occam: rootEnds((given) => given.budget(2).div(2)),
  'occam-kl': klEnds((given) => given.budget(given.sides)),
  'occam-binomial': {
    upperAtMost: (given) => binomialRootAtMost(given.errors, given),
    lowerAtLeast: (given) => (p) => binomialRootAtMost(given.n - given.errors, given)(ONE.minus(p)),
  },
  'occam-gaffke': {
    upperAtMost: (given) => quantileAtMost([...given.losses, ONE], given),
    lowerAtLeast: (given) => (p) => quantileAtMost([...given.losses.map((loss) => loss.neg()), big(0)], given)(p.neg()),
  },
  'occam-bernstein': {
    upper: ({ risk, variance, budget, nats, n }) =>
      sum([
        risk,
        variance.times(2).times(budget(2)).sqrt(),
        nats(2)
          .times(7)
          .div(3)
          .div(n - 1),
      ]),
  },
  kl,
  'kl-maurer': klEnds(maurer),
  'kl-anytime': klEnds((given) => given.budget(logAnytimeFactor(given.n).exp())),
  quadratic: {
    upper(given) {
      const half = maurer(given).div(2);
      return given.risk.plus(half).sqrt().plus(half.sqrt()).pow(2);
    },
  },
  'refined-pinsker': {
    upper(given) {
      const twice = maurer(given).times(2);
      return sum([given.risk, given.risk.times(twice).sqrt(), twice]);
    },
  },
  pinsker: rootEnds((given) => maurer(given).div(2)),
  mcallester: rootEnds(({ nats, n }) => nats(n).div(2 * (n - 1))),
  betting: {
    upperAtMost: ({ weightedLosses, budget, n }) => bettingAtMost(weightedLosses, budget(xi(n))),
    lowerAtLeast({ weightedLosses, budget, n }) {
      const mirrored = weightedLosses.map(({ loss, share }) => ({ loss: ONE.minus(loss), share }));
      return (p) => bettingAtMost(mirrored, budget(xi(n)))(ONE.minus(p));
    },
  },
  'split-kl': {
    upper({ risk, excess, budget, n }) {
      const shortfall = excess.plus(0.5).minus(risk);
      const each = budget(xi(n).times(2));
      return ONE.plus(klUpper(excess.times(2), each))
        .minus(klLower(shortfall.times(2), each))
        .div(2);
    },
  },
  'unexpected-bernstein': {
    upper({ risk, meanSquare, budget, delta, n }) {
      const size = Math.max(1, big(n).div(delta.ln().neg()).sqrt().div(2).log(2).ceil().toNumber());
      const each = budget(size);
      const gap = (gamma) => ONE.minus(gamma).ln().neg().minus(gamma).times(meanSquare).plus(each).div(gamma);
      return risk.plus(least(Array.from({ length: size }, (_, i) => gap(big(0.5).pow(i + 1)))));
    },
  },
  catoni: overLambdas((risk, budget, lambda) =>
    oneLessExp(risk.div(lambda).plus(budget)).div(oneLessExp(ONE.div(lambda))),
  ),
  'catoni-linear': overLambdas((risk, budget, lambda) =>
    lambda.gt(0.5) ? risk.plus(lambda.times(budget)).div(ONE.minus(big(0.5).div(lambda))) : ONE,
  ),
  'catoni-hoeffding': overLambdas((risk, budget, lambda) => sum([risk, lambda.times(budget), big(0.125).div(lambda)])),
  'vote-first-order': twiceKl,
  'vote-tandem': fromPairs('tandem'),
  'vote-brier': fromPairs('halfBrier'),
  'vote-holdout': {
    upperAtMost: (given) => binomialRootAtMost(given.voteErrors, { ...given, nats: () => given.delta.ln().neg() }),
  },
  'one-draw': klEnds(({ cost, delta, n }) =>
    xi(n)
      .div(delta)
      .ln()
      .plus(cost.gt(0) ? cost : 0)
      .div(n),
  ),
  deterministic: twiceKl,
};

export const REFERENCE_IDS = Object.keys(REFERENCES);

/** Tests of where a bound's exact ends lie. They take shares of the largest loss. */
export function exactEnds(id, inputs) {
  const given = prepare(inputs);
  const { upper, lower, upperAtMost, lowerAtLeast } = REFERENCES[id];
  if (upperAtMost) return { upperAtMost: upperAtMost(given), lowerAtLeast: lowerAtLeast?.(given) };
  const high = upper(given);
  const low = inputs.twoSided && lower(given);
  return { upperAtMost: (p) => p.gte(1) || high.lte(p), lowerAtLeast: (p) => p.lte(0) || low.gte(p) };
}
