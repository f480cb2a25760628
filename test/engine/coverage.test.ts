/** The probability that a certificate is false, summed over every possible sample. Nothing here is simulated. */
import { describe, expect, test } from 'vitest';
import { boundNamed } from '../../src/bounds/catalogue.ts';
import { catoni, compare, holdout, occam, pacBayes } from '../../src/index.ts';
import { resultOf, TIME_LIMIT, WALKED_BOUNDS, zeroOneStatistics } from '../support/cases.ts';
import { binomial, divisions, fewestErrors, multinomial, total, upTo } from '../support/chances.ts';

const delta = 0.1;
const TRUE_RISKS = upTo(48).map((i) => (i + 1) / 50);

/** A failure probability of 0 would mean that the bound was vacuous throughout, and the test empty. */
function expectKept(failure, allowed = delta) {
  expect(failure).toBeLessThanOrEqual(allowed);
  expect(failure).toBeGreaterThan(0);
}

describe('the best of many independent hypotheses', TIME_LIMIT, () => {
  const n = 120;

  /** The worst over the true risks. `certificateAt` takes the errors of the winner. */
  function failure(size, certificateAt) {
    const certificates = upTo(n).map(certificateAt);
    const misses = (errors, p) => certificates[errors].value < p || certificates[errors].lower > p;
    return Math.max(...TRUE_RISKS.map((p) => total(fewestErrors(size, n, p).filter((_, errors) => misses(errors, p)))));
  }

  // No prior can pay for picking weights that must be fixed beforehand. The tests of votes cover that bound.
  describe.each(WALKED_BOUNDS.filter(({ fixedWeights }) => !fixedWeights))('$id', (bound) => {
    const paying = (price) => (errors) =>
      resultOf(bound, { n, delta, risk: errors / n, ...zeroOneStatistics(bound.id, n, errors), cost: 0, ...price })
        .certificate;

    test('keeps its promise when the pick is paid for, by a prior or as a union', () => {
      for (const size of [1, 30, 1e12]) {
        const failures = [{ cost: Math.log(size) }, { union: size }].map((price) => failure(size, paying(price)));
        expect(Math.max(...failures)).toBeLessThanOrEqual(delta);
      }
    });

    test('is caught when it is not', () => {
      expect(failure(1e30, paying({}))).toBeGreaterThan(0.9);
    });
  });

  test('the binomial tail uses nearly all of δ, so paying for half of the class is caught', () => {
    const payingFor = (hypotheses) => (errors) => occam({ n, errors, hypotheses, delta }).certificate;
    expect(failure(30, payingFor(30))).toBeGreaterThan(0.9 * delta);
    expect(failure(30, payingFor(15))).toBeGreaterThan(delta);
  });

  test.each(WALKED_BOUNDS.filter(({ lower }) => lower))('both ends of $id hold together', (bound) => {
    const inputs = (errors) => ({
      n,
      delta,
      risk: errors / n,
      ...zeroOneStatistics(bound.id, n, errors),
      cost: 0,
      twoSided: true,
    });
    expectKept(failure(1, (errors) => resultOf(bound, inputs(errors)).certificate));
  });
});

describe('a small class, with the pick left to pacbound', TIME_LIMIT, () => {
  /**
   * An example is one of three kinds, each a row of losses. `claim` takes a sample, and gives the certified value and
   * the certified predictor's loss on each kind. The result is the worst over a grid of distributions of the kinds.
   */
  function failure(kinds, n, claim) {
    const samples = divisions(n, kinds.length).map((counts) => ({
      counts,
      ...claim(counts.flatMap((count, kind) => Array(count).fill(kinds[kind]))),
    }));
    const failureUnder = (chances) => {
      const failed = samples.filter(
        ({ value, losses }) => value < total(losses.map((loss, kind) => loss * chances[kind])),
      );
      return total(failed.map(({ counts }) => multinomial(counts, chances)));
    };
    return Math.max(...divisions(15, kinds.length).map((parts) => failureUnder(parts.map((part) => part / 15))));
  }

  function claimOf(command, kinds, options) {
    return (losses) => {
      const { certificate, posterior } = command({ losses, delta, prior: [0.5, 0.3, 0.2], ...options });
      const picked = certificate.subject === 'hypothesis' ? [{ name: certificate.hypothesis, mass: 1 }] : posterior;
      const meanLoss = (row) => total(picked.map(({ name, mass }) => mass * row[Number(name.slice(1)) - 1]));
      const lossOf = certificate.subject === 'vote' ? (row) => Number(meanLoss(row) >= 0.5) : meanLoss;
      return { value: certificate.value, losses: kinds.map(lossOf) };
    };
  }

  // biome-ignore format: a row a kind of example
  const [ZERO_ONE, GRADED] = [
    [[0, 0, 0], [1, 1, 0], [1, 0, 1]],
    [[0, 0.1, 0.05], [1, 0.6, 0.9], [0.3, 0.9, 0.5]],
  ];
  const COMMANDS = { occam, 'pac-bayes': pacBayes, catoni };

  const NEEDS_MORE_THAN_LOSSES = ['vote-brier', 'vote-holdout', 'one-draw'];
  const fromLosses = WALKED_BOUNDS.filter(
    ({ id, command }) => command in COMMANDS && !NEEDS_MORE_THAN_LOSSES.includes(id),
  );

  test.each(fromLosses)('$id', ({ id, command, subject }) => {
    const vote = subject === 'vote';
    const kinds = vote || id === 'occam-binomial' ? ZERO_ONE : GRADED;
    expectKept(failure(kinds, 30, claimOf(COMMANDS[command], kinds, { bound: id, vote })));
  });

  test('catoni over a list of λ', () => {
    expectKept(failure(ZERO_ONE, 30, claimOf(catoni, ZERO_ONE, { lambda: [0.2, 1, 5] })));
  });

  test('compare, which picks between a hypothesis and a posterior', () => {
    expectKept(failure(ZERO_ONE, 30, claimOf(compare, ZERO_ONE, {})));
  });

  test('deterministic, for the best of four weights on one feature', () => {
    // Φ(−1) and Φ(−2). An example's kind is the sign of y·x.
    const TAILS = { 1: 0.15865525393145707, 2: 0.02275013194817921 };
    const signs = [1, -1];
    const claims = (sample) =>
      [1, 2, -1, -2].map((weight) => {
        const tail = TAILS[Math.abs(weight)];
        const risk = total(sample.map((sign) => (sign * weight > 0 ? tail : 1 - tail))) / sample.length;
        const { value } = resultOf(boundNamed('deterministic'), {
          n: sample.length,
          risk,
          cost: weight ** 2 / 2,
          delta,
        }).certificate;
        return { value, losses: signs.map((sign) => Number(sign * weight < 0)) };
      });
    expectKept(failure(signs, 100, (sample) => claims(sample).toSorted((one, other) => one.value - other.value)[0]));
  });

  test('the winner, certified as if it had been the only one, is caught', () => {
    const claim = (sample) => {
      const errors = [0, 1, 2].map((h) => total(sample.map((row) => row[h])));
      const best = errors.indexOf(Math.min(...errors));
      const { value } = holdout({ n: sample.length, errors: errors[best], delta }).certificate;
      return { value, losses: ZERO_ONE.map((row) => row[best]) };
    };
    expect(failure(ZERO_ONE, 30, claim)).toBeGreaterThan(delta);
  });
});

describe('a risk that is estimated from draws of the posterior', TIME_LIMIT, () => {
  const [n, draws, mcDelta] = [200, 12, 0.05];

  /** The posterior is the prior: mass `share` on a hypothesis that always errs, the rest on one of true risk p. */
  function failure(options) {
    const outcomes = upTo(draws).flatMap((bad) =>
      upTo(n).map((errors) => {
        const risk = (bad * n + (draws - bad) * errors) / (draws * n);
        return { bad, errors, value: pacBayes({ n, risk, kl: 0, delta, ...options }).certificate.value };
      }),
    );
    const failureAt = (share, p) => {
      const failed = outcomes.filter(({ value }) => value < share + (1 - share) * p);
      return total(failed.map(({ bad, errors }) => binomial(bad, draws, share) * binomial(errors, n, p)));
    };
    return Math.max(...[0.1, 0.2, 0.4, 0.6, 0.8].flatMap((share) => [0.01, 0.1, 0.4].map((p) => failureAt(share, p))));
  }

  test('keeps the promise with its correction', () =>
    expectKept(failure({ mcSamples: draws, mcDelta }), delta + mcDelta));
  test('is caught without it', () => expect(failure({})).toBeGreaterThan(delta + mcDelta));
});

describe('looking again after every example', TIME_LIMIT, () => {
  /** The chance that the certificate falls below the true risk at any time in 400 examples. */
  function failure(valueAt, p) {
    let unfailed = [1];
    let failed = 0;
    for (let n = 1; n <= 400; n++) {
      const before = unfailed;
      unfailed = upTo(n).map((errors) => (before[errors] ?? 0) * (1 - p) + (before[errors - 1] ?? 0) * p);
      for (let errors = unfailed.findIndex((chance) => chance > 0); valueAt(n, errors) < p; errors++) {
        failed += unfailed[errors];
        unfailed[errors] = 0;
      }
    }
    return failed;
  }

  test.each([0.1, 0.5, 0.9])('is safe with kl-anytime and caught with a hold-out bound, at a true risk of %d', (p) => {
    expectKept(
      failure((n, errors) => pacBayes({ n, risk: errors / n, kl: 0, delta, bound: 'kl-anytime' }).certificate.value, p),
    );
    expect(failure((n, errors) => holdout({ n, errors, delta }).certificate.value, p)).toBeGreaterThan(delta);
  });
});
