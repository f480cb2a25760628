import { describe, expect, test } from 'vitest';
import { pacBayes } from '../../src/commands/pac-bayes.ts';
import { pacBayes as fromFiles } from '../../src/files.ts';
import { Random } from '../../src/numeric/random.ts';
import { readFields } from '../../src/problem/vocabulary.ts';
import { gathering } from '../../src/statistics/gathering.ts';
import { solve, TIME_LIMIT } from '../support/cases.ts';
import { total } from '../support/chances.ts';
import { fixture } from '../support/run.ts';

/** In a row of predictions, where the true class is 0. */
const [MISSING, IN_BAG] = ['missing', 'in bag'];

/** Hands on each member's column in a block of its own, with the rows in reverse for every other member. */
function addByColumn(sink, rows, withLabels) {
  for (const member of rows[0].keys()) {
    const examples = Uint32Array.from(rows.keys());
    if (member % 2) examples.reverse();
    const cells = Array.from(examples, (example) => rows[example][member]);
    const labels = {
      truth: new Uint32Array(rows.length),
      predicted: Uint32Array.from(cells, (cell) => Number(cell) || 0),
      missing: Uint8Array.from(cells, (cell) => cell === MISSING),
    };
    sink.add({
      rows: rows.length,
      hypotheses: [member],
      examples,
      values: Float64Array.from(cells, (cell) => cell !== 0),
      absent: Uint8Array.from(cells, (cell) => cell === IN_BAG),
      labels: withLabels ? labels : undefined,
    });
  }
}

function vote(rows, { weights, ...options }) {
  const posterior = weights && 'weights';
  const fields = readFields({ losses: 'rows', label: 'label', vote: true, posterior, ...options });
  const { sink, needs, finish } = gathering({ ...fields, statistics: pacBayes.statistics(fields) });
  addByColumn(sink, rows, needs.labels);
  const data = finish({ names: rows[0].map((_, member) => `m${member}`) });
  if (weights) data.posterior = { source: 'weights', logs: Float64Array.from(weights, Math.log) };
  return solve('pac-bayes', fields, data);
}

function randomRows(random, n, errorRates, classes) {
  const wrongClass = () => 1 + Math.floor(random.uniform() * (classes - 1));
  return Array.from({ length: n }, () => errorRates.map((rate) => (random.uniform() < rate ? wrongClass() : 0)));
}

const sharesOf = (row, weights, classes) =>
  Array.from({ length: classes }, (_, label) => total(weights.filter((_, member) => row[member] === label)));
const errs = ([right, ...wrong]) => Math.max(...wrong) >= right - 1e-12;
const halfBrierOf = ([right, ...wrong]) => ((1 - right) ** 2 + total(wrong.map((share) => share ** 2))) / 2;
const meanOf = (values) => total(values) / values.length;

const WEIGHTS = [0.1, 0.2, 0.2, 0.25, 0.25];
const RATES = [0.1, 0.3, 0.3, 0.2, 0.4];

describe('the statistics of a vote', () => {
  const rows = randomRows(new Random(1), 400, RATES, 5);
  const shares = rows.map((row) => sharesOf(row, WEIGHTS, 5));

  test('equal their definitions, whatever the order in which the votes arrive', () => {
    const { inputs, voteRisks } = vote(rows, { weights: WEIGHTS, bound: 'vote-brier' });
    expect(inputs.halfBrier).toBeCloseTo(meanOf(shares.map(halfBrierOf)), 14);
    expect(voteRisks).toEqual({
      members: expect.closeTo(meanOf(shares.map(([right]) => 1 - right)), 14),
      tandem: expect.closeTo(meanOf(shares.map(([right]) => (1 - right) ** 2)), 14),
      vote: shares.filter(errs).length / 400,
    });
  });

  test('from losses alone, the vote errs wherever half of its weight does', () => {
    const { voteRisks, certificate, notes } = vote(rows, { weights: WEIGHTS, bound: 'vote-holdout', label: undefined });
    const errors = shares.filter(([right]) => right < 0.5 + 1e-12).length;
    expect(errors).toBeGreaterThan(shares.filter(errs).length);
    expect([voteRisks.voteAtMost, voteRisks.vote, certificate.risk]).toEqual([errors / 400, undefined, errors / 400]);
    expect(notes.map(({ id }) => id)).toContain('vote-errors-from-losses');
  });

  test('a tie is an error, although 0.1 + 0.2 is above 0.3 in doubles', () => {
    const options = { weights: [0.1, 0.2, 0.3, 0.2, 0.2], bound: 'vote-holdout' };
    expect(vote([[0, 0, 1, 2, 3]], options).inputs.voteErrors).toBe(1);
    expect(vote([[0, 0, 0, 2, 2]], options).inputs.voteErrors).toBe(0);
  });

  test('missing predictions are as bad as the worst way to fill them in', () => {
    const random = new Random(2);
    const gappy = rows.map((row) => row.map((cell) => (random.uniform() < 0.15 ? MISSING : cell)));
    const fillings = (row) =>
      row.includes(MISSING)
        ? [0, 1, 2, 3, 4].flatMap((label) => fillings(row.with(row.indexOf(MISSING), label)))
        : [row];
    const worst = (loss) =>
      gappy.map((row) => Math.max(...fillings(row).map((way) => loss(sharesOf(way, WEIGHTS, 5)))));
    const { inputs } = vote(gappy, { weights: WEIGHTS, bound: 'vote-brier', missing: 'worst' });
    expect(inputs.halfBrier).toBeCloseTo(meanOf(worst(halfBrierOf)), 14);
    expect(inputs.voteErrors).toBe(total(worst(errs)));
  });

  test('out of bag, each pair is measured on the examples that neither saw', () => {
    const random = new Random(3);
    const bagged = rows.map((row) => row.map((cell) => (random.uniform() < 0.4 ? IN_BAG : cell)));
    const pairs = WEIGHTS.flatMap((weight, one) =>
      WEIGHTS.map((otherWeight, other) => {
        const unseen = bagged.filter((row) => row[one] !== IN_BAG && row[other] !== IN_BAG);
        const bothWrong = unseen.filter((row) => row[one] && row[other]);
        const alike = bothWrong.filter((row) => row[one] === row[other]);
        return {
          n: unseen.length,
          term: (weight * otherWeight * (bothWrong.length + alike.length)) / 2 / unseen.length,
        };
      }),
    );
    const { inputs, voteRisks } = vote(bagged, { weights: WEIGHTS, bound: 'vote-brier', outOfBag: true });
    expect(inputs.halfBrier).toBeCloseTo(total(pairs.map(({ term }) => term)), 14);
    expect(inputs.n).toBe(Math.min(...pairs.map(({ n }) => n)));
    expect(Object.keys(voteRisks)).toEqual(['members', 'tandem']);
  });
});

describe('vote-brier', TIME_LIMIT, () => {
  const valueBy = (bound, rows, weights) => vote(rows, { bound, weights }).certificate.value;

  test('equals vote-tandem for two classes, and is below it for more', () => {
    const [two, five] = [2, 5].map((classes) => randomRows(new Random(4), 2000, RATES, classes));
    expect(valueBy('vote-brier', two, WEIGHTS)).toBeCloseTo(valueBy('vote-tandem', two, WEIGHTS), 13);
    expect(valueBy('vote-brier', five, WEIGHTS)).toBeLessThan(0.9 * valueBy('vote-tandem', five, WEIGHTS));
  });

  test('no weights on a fine grid beat its own', () => {
    const rows = randomRows(new Random(5), 300, [0.1, 0.15, 0.2], 4);
    const best = valueBy('vote-brier', rows);
    const values = [];
    for (let first = 0; first <= 20; first++)
      for (let second = 0; first + second <= 20; second++)
        values.push(valueBy('vote-brier', rows, [first / 20, second / 20, (20 - first - second) / 20]));
    expect(best).toBeLessThanOrEqual(Math.min(...values));
    expect(best).toBeGreaterThan(0.99 * Math.min(...values));
  });
});

test("past a million wrong votes, the vote's own errors are counted only for the bound that needs them", () => {
  const rows = Array(51_000).fill(Array(20).fill(1));
  expect(vote(rows, { posterior: 'prior' }).voteRisks.vote).toBeUndefined();
  expect(vote(rows, { posterior: 'prior', bound: 'vote-holdout' }).voteRisks.vote).toBe(1);
});

test('the digits give what NumPy and SciPy give, through the reader', async () => {
  const options = { losses: fixture('digits-tree-predictions.csv'), label: 'label', vote: true, posterior: 'prior' };
  const valueBy = async (bound) =>
    (await fromFiles({ ...options, prior: fixture('digits-tree-prior.json'), bound })).certificate.value;
  expect(await valueBy('vote-brier')).toBeCloseTo(0.39212137679, 9);
  expect(await valueBy('vote-holdout')).toBeCloseTo(0.04997882569, 9);
});

test('vote-holdout pays no KL, even an infinite one', () => {
  const fields = readFields({ n: 100, risk: 0.3, kl: 'inf', vote: true, bound: 'vote-holdout' });
  const { certificate } = solve('pac-bayes', fields, { measured: { voteErrors: 0 } });
  expect(certificate.value).toBeCloseTo(1 - 0.05 ** (1 / 100), 12);
});

describe('coverage, over seeded samples', TIME_LIMIT, () => {
  const [delta, trials] = [0.2, 400];

  /** Every kind of example is equally likely. The result is the share of the trials whose certificate is false. */
  function failureRate(kinds, n, certify) {
    const random = new Random(6);
    let failures = 0;
    for (let trial = 0; trial < trials; trial++) {
      const sample = Array.from({ length: n }, () => kinds[Math.floor(random.uniform() * kinds.length)]);
      const { certificate, posterior } = certify(sample);
      const weights = posterior.map(({ mass }) => mass);
      if (certificate.value < meanOf(kinds.map((kind) => Number(errs(sharesOf(kind, weights, 4)))))) failures++;
    }
    return failures / trials;
  }

  // The vote errs only by a tie between two classes, where the factor 4 is exact.
  const TIES = [...Array(4).fill([0, 0, 0, 0]), [0, 0, 1, 1], [2, 2, 0, 0]];
  const equal = [0.25, 0.25, 0.25, 0.25];

  test('vote-brier keeps its promise where its factor is exact, and would not with a smaller factor', () => {
    const certify = (sample) => vote(sample, { bound: 'vote-brier', weights: equal, delta });
    expect(failureRate(TIES, 600, certify)).toBeLessThanOrEqual(delta);
    const halved = (sample) => {
      const result = certify(sample);
      return { ...result, certificate: { value: result.certificate.value / 2 } };
    };
    expect(failureRate(TIES, 600, halved)).toBeGreaterThan(0.9);
  });

  const SCATTERED = randomRows(new Random(7), 200, Array(12).fill(0.5), 4);

  test('vote-brier keeps its promise with the weights that it chooses', () => {
    const kinds = randomRows(new Random(8), 200, Array(8).fill(0.1), 4);
    const certify = (sample) => {
      const result = vote(sample, { bound: 'vote-brier', delta });
      expect(result.certificate.vacuous).toBe(false);
      return result;
    };
    expect(failureRate(kinds, 100, certify)).toBeLessThanOrEqual(delta);
  });

  test('vote-holdout keeps its promise with fixed weights, and uses most of δ', () => {
    const rate = failureRate(SCATTERED, 100, (sample) =>
      vote(sample, { bound: 'vote-holdout', posterior: 'prior', delta }),
    );
    expect(rate).toBeLessThanOrEqual(delta);
    expect(rate).toBeGreaterThan(delta / 2);
  });

  test('vote-holdout is caught with weights that were chosen on the sample', () => {
    const onBestMember = (sample) => {
      const weights = vote(sample, { posterior: 'erm' }).posterior.map(({ mass }) => mass);
      return vote(sample, { bound: 'vote-holdout', weights, delta });
    };
    expect(failureRate(SCATTERED, 100, onBestMember)).toBeGreaterThan(2 * delta);
  });
});

describe('the note that offers a tighter bound', () => {
  const rows = randomRows(new Random(9), 100, RATES, 5);
  const offers = (options) =>
    vote(rows, options)
      .notes.filter(({ id }) => id === 'tighter-bound')
      .map(({ text }) => /--bound (\S+) .*--union (\d+)/.exec(text).slice(1).join(' '));

  test.each([
    [{}, ['vote-brier 2']],
    [{ label: undefined }, []],
    [{ posterior: 'prior', union: 3 }, ['vote-brier 6', 'vote-holdout 6']],
    [{ posterior: 'prior', outOfBag: true }, ['vote-brier 2']],
    [{ posterior: 'prior', bound: 'vote-holdout' }, []],
    [{ bound: 'vote-brier' }, []],
  ])('with %o names %j', (options, expected) => expect(offers(options)).toEqual(expected));
});

test.each([
  [{ bound: 'vote-holdout' }, /fixed before.*posterior/],
  [{ bound: 'vote-holdout', posterior: 'erm' }, /fixed before/],
  [{ bound: 'vote-holdout', posterior: 'gibbs:3' }, /fixed before/],
  [{ bound: 'vote-holdout', posterior: 'prior', outOfBag: true }, /outOfBag/],
  [{ bound: 'vote-holdout', posterior: 'prior', twoSided: true }, /no lower end/],
  [{ bound: 'vote-brier', label: undefined }, /label/],
])('refuses %o', (options, message) => expect(() => vote([[0, 1]], options)).toThrow(message));
