/** Seeded inputs that crowd the edges, and one way to ask the engine for any bound of the catalogue. */
import fc from 'fast-check';
import { CATALOGUE } from '../../src/bounds/catalogue.ts';
import { COMMANDS } from '../../src/commands/list.ts';
import { checkRequest } from '../../src/commands/request.ts';
import { readFields } from '../../src/problem/vocabulary.ts';

/** THOROUGH=30 tries thirty times as many cases. */
export const THOROUGH = Number(process.env.THOROUGH ?? 1);
export const TIME_LIMIT = { timeout: 60_000 * THOROUGH };

/** The Occam bounds that are computed on request take inputs of their own, and each has its own tests. */
export const WALKED_BOUNDS = CATALOGUE.filter(({ onRequest, command }) => !(onRequest && command === 'occam'));

export function forAll(cases, arbitrary, check) {
  fc.assert(
    fc.property(arbitrary, (value) => void check(value)),
    { seed: 20_030_101, numRuns: cases * THOROUGH, endOnFailure: true },
  );
}

/** Evenly spread. `fc.double` is even over bit patterns, which leaves the middle of a range almost untried. */
export const between = (low, high) =>
  fc.noBias(fc.integer({ min: 0, max: 2 ** 40 })).map((step) => low + ((high - low) * step) / 2 ** 40);
export const powerOfTen = (low, high) => between(low, high).map((power) => 10 ** power);
export const wholeUpTo = (power) => powerOfTen(0, power).map(Math.round);
export const sometimes = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });

export const sampleSizes = fc.oneof(
  fc.constantFrom(1, 2, 3, 299, 300, 999, 1000, 1e12),
  wholeUpTo(4),
  wholeUpTo(12),
  wholeUpTo(12),
);
export const risks = fc.oneof(
  fc.constantFrom(0, 1, 5e-324, 1e-300, 0.5, 1 - 2 ** -53),
  powerOfTen(-17, 0),
  powerOfTen(-16, 0).map((rest) => 1 - rest),
  between(0, 0.3),
  between(0, 1),
);
/** Few losses, for which the divided difference is quick. Some nearly coincide, or lie next to an end. */
export const smallSamples = fc.array(
  fc.oneof(
    fc.constantFrom(0, 0, 1, 0.3, 0.1 + 0.2, 1e-12, 1 - 2 ** -53),
    between(0, 1),
    between(0, 1),
    powerOfTen(-15, 0),
  ),
  { minLength: 1, maxLength: 14 },
);

/** The inputs that these losses give. */
export function sampleInputs(losses) {
  const values = [...new Set(losses)];
  const counts = values.map((value) => losses.filter((loss) => loss === value).length);
  const n = losses.length;
  return {
    n,
    risk: Math.min(Math.max(...values), losses.reduce((sum, loss) => sum + loss) / n),
    histogram: { values, counts },
  };
}

export const deltas = fc.oneof(
  fc.constantFrom(0.05, 0.5, 1e-100),
  powerOfTen(-100, -1),
  powerOfTen(-4, -0.01),
  powerOfTen(-3, -0.3).map((rest) => 1 - rest),
);
export const costs = (n) =>
  fc.oneof(
    fc.constant(0),
    powerOfTen(-12, 1),
    powerOfTen(0, 3),
    powerOfTen(-4, 3).map((share) => share * n),
  );

/** The statistics that a bound needs beside the risk, for 0-1 losses with this mean. */
export function zeroOneStatistics(id, n, errors) {
  const risk = errors / n;
  return {
    'occam-binomial': { errors, risk: undefined },
    'occam-gaffke': { histogram: { values: [0, 1], counts: [n - errors, errors] } },
    'occam-bernstein': { variance: (risk * (1 - risk) * n) / (n - 1) },
    'split-kl': { excess: risk / 2 },
    'unexpected-bernstein': { meanSquare: risk },
    betting: { lossShares: { values: [0, 1], shares: [(n - errors) / n, risk] } },
    'vote-tandem': { tandem: risk },
    'vote-brier': { halfBrier: risk },
    'vote-holdout': { voteErrors: errors },
  }[id];
}

export function solve(name, fields, data) {
  const command = COMMANDS.find((entry) => entry.name === name);
  checkRequest(command, fields);
  return command.solve(fields, data);
}

/** The result whose certificate is `bound`. `cost` is the complexity, the KL or the log-ratio, whichever it takes. */
export function resultOf({ id, command, subject, needs = [] }, { cost, ...inputs }) {
  if (command === 'probit') {
    const { n, risk, ...fields } = inputs;
    return solve(command, readFields({ ...fields, bound: id, data: 'measured' }), { measured: { n, risk, kl: cost } });
  }
  const costName = command === 'occam' ? 'complexity' : id === 'one-draw' ? 'logRatio' : 'kl';
  const fields = { ...inputs, bound: id, vote: subject === 'vote', [costName]: cost };
  const measured = Object.fromEntries([...needs, { name: 'gridIndex' }].map(({ name }) => [name, inputs[name]]));
  return solve(command, readFields(fields), { measured });
}
