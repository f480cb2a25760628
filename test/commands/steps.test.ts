/**
 * Every step with every use of losses. A pair is either refused, or its certificates are counted against the truth in a
 * seeded world. The truth comes from a large population, whose losses are worked out here and not read from any file.
 */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { STEPS, USES } from '../../src/commands/steps.ts';
import { diff, holdout, InputError, occam, pacBayes, rank } from '../../src/files.ts';
import { THOROUGH, TIME_LIMIT } from '../support/cases.ts';
import { total } from '../support/chances.ts';
import { folderWith } from '../support/run.ts';
import { allowedFailures, seeded, times } from '../support/sampling.ts';

const delta = 0.2;
const [EXAMPLES, TRIALS] = [240, 25 * THOROUGH];
const folder = folderWith();
const mean = (values) => total(values) / values.length;

/** The chance that each of two models fails a try, on each kind of example. They seldom fail on the same kind. */
const KINDS = [
  [0.9, 0],
  [0, 0.7],
  [0.02, 0.02],
];

/** One example in four is in the hard slice. Examples of the training split are never failed. */
function drawExample(random, index, tries) {
  const slice = index % 4 === 0 ? 'hard' : 'easy';
  const place = random() * (slice === 'hard' ? 3 : 9);
  const chances = KINDS[Math.min(2, Math.floor(place))];
  const rows = times(tries, () => chances.map((chance) => Number(random() < chance)));
  return { id: `q${index}`, slice, label: Number(random() < 0.5), split: 'test', rows };
}

const pairsIn = (losses) => losses.flatMap((one, i) => losses.slice(i + 1).map((other) => [one, other]));
const merging = (repeats, merge) => ({ flags: { repeats }, tries: 3, merge });

/**
 * How each step shows in a file. `merge` makes an example's loss from those of its tries, `cell` writes a loss, and
 * `measure` gives what is bounded where that is not the mean loss.
 */
const STEP_CASES = {
  independent: { flags: { repeats: 'independent' } },
  mean: merging('mean', mean),
  best: merging('best', (losses) => Math.min(...losses)),
  worst: merging('worst', (losses) => Math.max(...losses)),
  anyOfK: merging('pass@2', (losses) => mean(pairsIn(losses).map((pair) => Math.min(...pair)))),
  allOfK: merging('pass^2', (losses) => mean(pairsIn(losses).map((pair) => Math.max(...pair)))),
  distance: { flags: { lossFunction: 'absolute' }, labelled: true },
  topClass: { flags: { lossFunction: 'top-1' }, labelled: true, classScores: true },
  missing: { flags: { missing: 'worst' }, losesFailures: true },
  clip: { flags: { clip: true }, cell: (loss) => 7 * loss },
  values: { flags: { values: 'no=0,yes=1' }, cell: (loss) => (loss ? 'yes' : 'no') },
  where: { flags: { where: 'split=test' }, addsTraining: true },
  shards: { flags: { shards: true }, parts: 2 },
  scoreRange: { flags: { scoreRange: '1..2' }, cell: (loss) => 2 - loss },
  metric: { flags: { metric: 'f1' }, labelled: true },
  by: { flags: { by: 'slice' } },
  macro: { flags: { by: 'slice', macro: true } },
  subsample: { flags: { subsample: 100 } },
};

const riskOf = (model) => (population) => mean(population.map(({ losses }) => losses[model]));
const randomized = (population) => mean(population.map(({ losses }) => mean(losses)));
const eitherErrs = (population) => mean(population.map(({ losses }) => Math.max(...losses)));
const difference = (population) => riskOf(0)(population) - riskOf(1)(population);
const voting = { vote: true, posterior: 'prior' };
const oneModel = { command: holdout, models: [0], truth: riskOf(0) };
/** The risk of a posterior is estimated in the file, and half of δ is for that. */
const estimating = { kl: 0, delta: delta / 2, mcDelta: delta / 2 };

const USE_CASES = {
  testSet: oneModel,
  selection: {
    command: occam,
    truth: (population, { hypothesis }) => riskOf(Number(/b/.test(hypothesis)))(population),
  },
  posterior: { command: pacBayes, flags: { posterior: 'prior' }, truth: randomized },
  difference: { command: diff, models: [1, 0], pairs: true, truth: difference },
  ranking: { command: rank, truth: riskOf(0) },
  vote: { command: pacBayes, flags: voting, truth: eitherErrs },
  voteByLabel: { command: pacBayes, flags: { ...voting, bound: 'vote-holdout' }, labelled: true, truth: eitherErrs },
  outOfBag: { command: pacBayes, flags: { ...voting, outOfBag: true }, inBag: 0.3, truth: eitherErrs },
  freshDraws: { command: pacBayes, flags: { ...estimating, freshDraws: true }, file: 'draws', truth: randomized },
  drawRisks: { ...oneModel, command: pacBayes, flags: { ...estimating, n: 1e9 }, file: 'drawRisks' },
  anytime: { ...oneModel, flags: { anytime: true } },
  macro: { ...oneModel, flags: { by: 'slice', macro: true } },
  metric: { ...oneModel, flags: { metric: 'f1' }, labelled: true },
  compression: { ...oneModel, command: occam, flags: { compressionSet: 2 } },
};

function lostF1(population) {
  const errors = total(population.map(({ losses }) => losses[0]));
  const truePositives = population.filter(({ label, losses }) => label === 1 && losses[0] === 0).length;
  return errors / (errors + 2 * truePositives);
}

const onlyTry = ([loss]) => loss;
const populations = new Map();

function populationOf({ tries = 1, merge = onlyTry }) {
  const random = seeded(99);
  const draw = (index) => {
    const example = drawExample(random, index, tries);
    return { ...example, losses: [0, 1].map((model) => merge(example.rows.map((row) => row[model]))) };
  };
  if (!populations.has(merge)) populations.set(merge, times(20_000, draw));
  return populations.get(merge);
}

/** What the certificate is about, in the whole population. */
function truthOf(step, use, options, certificate) {
  const population = populationOf(step);
  const measure = (some) => (options.metric ? lostF1(some) : use.truth(some, certificate));
  if (!options.by) return measure(population);
  const slices = ['hard', 'easy'].map((name) => measure(population.filter(({ slice }) => slice === name)));
  return options.macro ? mean(slices) : Math.max(...slices);
}

/** Draws a sample and saves it as the step and the use would meet it. Returns the options that read it. */
function savedSample(random, step, use) {
  const { tries = 1, cell = (loss) => loss, parts = 1, classScores } = step;
  const { models = [0, 1], inBag = 0, file = 'losses' } = use;
  const labelled = step.labelled || use.labelled;
  const sample = times(EXAMPLES, (index) => drawExample(random, index, tries));
  const training = sample.map((example) => ({ ...example, id: `${example.id}t`, split: 'train', rows: [[0, 0]] }));
  const cellsOf = (loss, label) => {
    const isEmpty = random() < inBag || (step.losesFailures && loss === 1 && random() < 0.7);
    const predicted = loss ? 1 - label : label;
    if (classScores) return isEmpty ? ['', ''] : [1 - predicted, predicted];
    return isEmpty ? [''] : [labelled ? predicted : cell(loss)];
  };
  const textOf = (examples, some) => {
    const names = classScores ? ['p0', 'p1'] : some.map((model) => 'ab'[model]);
    const lines = examples.flatMap(({ id, split, slice, label, rows }) =>
      rows.map((row) => [
        id,
        split,
        slice,
        ...(labelled ? [label] : []),
        ...some.flatMap((model) => cellsOf(row[model], label)),
      ]),
    );
    const header = ['id', 'split', 'slice', ...(labelled ? ['label'] : []), ...names];
    return `${[header, ...lines].join('\n')}\n`;
  };
  const examples = step.addsTraining ? [...sample, ...training] : sample;
  const size = examples.length / parts;
  const texts = classScores
    ? models.map((model) => ['ab'[model], textOf(examples, [model])])
    : times(parts, (part) => [`part${part}`, textOf(examples.slice(part * size, (part + 1) * size), models)]);
  const paths = texts.map(([name, text]) => {
    writeFileSync(join(folder, `${name}.csv`), text);
    return join(folder, `${name}.csv`);
  });
  return {
    delta,
    [file]: file === 'losses' ? paths : paths[0],
    ...(labelled && { label: 'label' }),
    ...(!labelled && !step.flags.scoreRange && { lowerIsBetter: true }),
    ...(use.pairs && !classScores && { baseline: 'b', candidate: 'a' }),
    ...use.flags,
    ...step.flags,
  };
}

async function certificateOf(use, options) {
  const { certificate, models } = await use.command(options);
  return certificate ?? { value: models.find(({ name }) => name === 'a').upper };
}

test('every step and every use has a case', () => {
  expect(Object.keys(STEP_CASES)).toEqual(Object.keys(STEPS));
  expect(Object.keys(USE_CASES)).toEqual(expect.arrayContaining(Object.keys(USES)));
});

/** A command may also lack a step's flag altogether, or the flags may be for different kinds of file. */
const NO_SUCH_PAIR = /cannot go with|has no effect|contradict each other|is for one hypothesis/;

describe.each(Object.entries(USE_CASES))('%s', TIME_LIMIT, (useName, use) => {
  test.each(Object.entries(STEP_CASES))('with %s', async (stepName, step) => {
    const random = seeded(1);
    const options = savedSample(random, step, use);
    const first = await certificateOf(use, options).catch((error) => error);
    const isListed = USES[useName]?.allows.includes(stepName) ?? true;
    if (!isListed || first instanceof Error) {
      expect(first).toBeInstanceOf(InputError);
      expect(first.message).toMatch(NO_SUCH_PAIR);
      return;
    }
    const truths = new Map();
    const gaps = [];
    while (gaps.length < TRIALS) {
      const certificate = await certificateOf(use, savedSample(random, step, use));
      const { hypothesis, value } = certificate;
      if (!truths.has(hypothesis)) truths.set(hypothesis, truthOf(step, use, options, certificate));
      gaps.push(value - truths.get(hypothesis));
    }
    expect(gaps.filter((gap) => gap < 0).length).toBeLessThanOrEqual(allowedFailures(TRIALS, delta));
    // A bound far above the truth would pass whatever was read.
    expect(mean(gaps)).toBeLessThan(0.25);
  });
});

test('the world catches a misreading: failures that went missing, and were taken for successes', async () => {
  const random = seeded(1);
  const step = { flags: {}, cell: (loss) => (random() < 0.7 ? 0 : loss) };
  const truth = truthOf(step, oneModel, {});
  let failures = 0;
  for (let trial = 0; trial < TRIALS; trial++)
    if ((await certificateOf(oneModel, savedSample(random, step, oneModel))).value < truth) failures++;
  expect(failures).toBeGreaterThan(allowedFailures(TRIALS, delta));
});

test.each([
  [{ losses: 'l.csv', vote: true, repeats: 'pass@2' }, 'repeats pass@2 cannot go with vote'],
  [
    { losses: 'l.csv', vote: true, bound: 'vote-brier', repeats: 'worst' },
    'repeats worst cannot go with bound vote-brier',
  ],
  [{ draws: 'd.csv', kl: 0, freshDraws: true, repeats: 'best' }, 'repeats best cannot go with freshDraws'],
])('a refusal names both flags, before any file is opened: %o', async (options, message) => {
  await expect(pacBayes(options)).rejects.toThrow(message);
});
