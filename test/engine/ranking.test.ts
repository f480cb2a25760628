/** The intervals and the ranks, against plain formulas and against worlds whose truth is known. */
import { describe, expect, test } from 'vitest';
import { diff, rank } from '../../src/index.ts';
import { TIME_LIMIT } from '../support/cases.ts';
import { binomial, total, upTo } from '../support/chances.ts';
import { binomialUp } from '../support/plain-bounds.ts';
import { allowedFailures, seeded, times } from '../support/sampling.ts';

/** Each example has a difficulty that the models share half of the time. Model k errs with the chance `risks[k]`. */
function zeroOneLosses(random, risks, n) {
  const difficulty = times(n, random);
  const column = (risk) => difficulty.map((shared) => Number((random() < 0.5 ? shared : random()) < risk));
  return Object.fromEntries(risks.map((risk, k) => [`m${k}`, column(risk)]));
}

/** Skewed losses with the mean `risks[k]`, since a uniform number to the power a has the mean 1/(a + 1). */
function gradedLosses(random, risks, n) {
  return Object.fromEntries(risks.map((risk, k) => [`m${k}`, times(n, () => random() ** (1 / risk - 1))]));
}

/** Holm's rule, step by step, on sums of binomial terms. */
function plainWins(losses, delta) {
  const names = Object.keys(losses);
  const pairs = names.flatMap((one) => names.filter((other) => other !== one).map((other) => [one, other]));
  const tests = pairs.map(([one, other]) => {
    const count = (sign) => losses[one].filter((loss, i) => loss - losses[other][i] === sign).length;
    const disagreements = count(1) + count(-1);
    return { pair: `${one}>${other}`, p: total(upTo(count(1)).map((k) => binomial(k, disagreements, 0.5))) };
  });
  tests.sort((one, other) => one.p - other.p);
  const stop = tests.findIndex(({ p }, r) => p > delta / 2 / (tests.length - r));
  return tests.slice(0, stop).map(({ pair }) => pair);
}

const winsOf = ({ models }) => models.flatMap(({ name, beats }) => beats.map((other) => `${name}>${other}`));

describe('a ranking', TIME_LIMIT, () => {
  test("follows Holm's rule on the sign tests, with exact binomial intervals", () => {
    const random = seeded(1);
    let decided = 0;
    for (let trial = 0; trial < 40; trial++) {
      const losses = zeroOneLosses(random, [0.3, 0.1, 0.5, 0.35, 0.2], 100);
      const ranking = rank({ losses, delta: 0.2, union: 2 });
      const wins = plainWins(losses, 0.1);
      expect(winsOf(ranking).sort()).toEqual(wins.sort());
      decided += wins.length;
      for (const { name, risk, lower, upper, bestRank, worstRank } of ranking.models) {
        const errors = total(losses[name]);
        expect(risk).toBe(errors / 100);
        expect(upper).toBeCloseTo(binomialUp(errors, 100, 0.1 / 20), 10);
        expect(lower).toBeCloseTo(1 - binomialUp(100 - errors, 100, 0.1 / 20), 10);
        expect(bestRank).toBe(1 + wins.filter((pair) => pair.endsWith(name)).length);
        expect(worstRank).toBe(5 - wins.filter((pair) => pair.startsWith(name)).length);
      }
    }
    expect(decided).toBeGreaterThan(100);
  });

  test('decides two graded models just where diff does at a quarter of δ', () => {
    const random = seeded(2);
    const verdicts = times(60, () => {
      const losses = gradedLosses(random, [0.25, 0.35], 80);
      const { value } = diff({ baseline: losses.m1, candidate: losses.m0, delta: 0.05 / 4 }).certificate;
      expect(winsOf(rank({ losses })).includes('m0>m1')).toBe(value < 0);
      return value < 0;
    });
    expect(new Set(verdicts).size).toBe(2);
  });

  test('is the same in other units, by rows, and where a column turns graded late', () => {
    const losses = zeroOneLosses(seeded(3), [0.1, 0.3, 0.5], 400);
    const ranking = rank({ losses });
    const scaled = Object.entries(losses).map(([name, column]) => [name, column.map((loss) => 8 * loss)]);
    expect(rank({ losses: Object.fromEntries(scaled), maxLoss: 8 }).models).toEqual(
      ranking.models.map((model) => ({
        ...model,
        risk: 8 * model.risk,
        lower: 8 * model.lower,
        upper: 8 * model.upper,
      })),
    );
    const rows = times(400, (i) => Object.values(losses).map((column) => column[i]));
    expect(rank({ losses: rows }).inputs.pairs).toEqual(ranking.inputs.pairs);
    const { wins } = ranking.inputs.pairs;
    const tail = total(upTo(wins[1][0]).map((k) => binomial(k, wins[0][1] + wins[1][0], 0.5)));
    // At this δ the strictest level is that very p-value, so it is computed in full.
    const late = rank({ losses: [...rows, [0.5, 0.5, 0.5]], delta: 12 * tail }).inputs.pairs.logPValues;
    expect(late[0][1]).toBeCloseTo(Math.log(tail), 7);
  });

  test.each([
    ['tied models with 0-1 losses', zeroOneLosses, [0.3, 0.3, 0.3, 0.3], 120],
    ['two tiers with 0-1 losses', zeroOneLosses, [0.1, 0.1, 0.6, 0.6], 120],
    ['tied models with graded losses', gradedLosses, [0.2, 0.2, 0.2], 40],
    ['two tiers with graded losses', gradedLosses, [0.1, 0.1, 0.7], 40],
  ])('keeps its confidence on %s', (_, draw, risks, n) => {
    const [random, trials, delta] = [seeded(5), 600, 0.3];
    const truth = (name) => risks[name.slice(1)];
    const failures = { intervals: 0, pairs: 0 };
    for (let trial = 0; trial < trials; trial++) {
      const { models } = rank({ losses: draw(random, risks, n), delta });
      if (models.some(({ name, lower, upper }) => truth(name) < lower || truth(name) > upper)) failures.intervals++;
      if (models.some(({ name, beats }) => beats.some((other) => truth(other) <= truth(name)))) failures.pairs++;
    }
    for (const count of Object.values(failures)) {
      expect(count).toBeLessThanOrEqual(allowedFailures(trials, delta / 2));
      // A method that never decided anything would pass the line above.
      expect(count).toBeGreaterThan(0);
    }
  });

  test('takes 500 models, and refuses one, or more than 1,000', () => {
    const columns = (count) =>
      Object.fromEntries(times(count, (k) => [`m${k}`, times(64, (i) => Number(k > 0 && i > 0))]));
    expect(rank({ losses: columns(500) }).models[0]).toMatchObject({ name: 'm0', bestRank: 1, worstRank: 1 });
    expect(() => rank({ losses: columns(1) })).toThrow('two or more');
    expect(() => rank({ losses: columns(1001) })).toThrow('At most 1,000 models');
  });
});
