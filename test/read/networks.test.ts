import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readNetwork } from '../../src/read/networks/read-network.ts';
import { asTyped } from '../support/errors.ts';
import { folderWith, json, refusal, run } from '../support/run.ts';
import { ENCODERS, safetensors } from './networks-files.ts';

/** Exact in every float type, F16 and BF16 included. */
const MU = [0.5, -0.25, 1.5, 0];
const RHO = [-2, -3.5, 0.5, -1];
const SIGMA = RHO.map((rho) => Math.log(1 + Math.exp(rho)));

function textbookKl(mean, deviation, priorMean, priorDeviation) {
  const at = (values, i) => values[i] ?? values;
  const term = (m, s, pm, ps) => Math.log(ps / s) + (s * s + (m - pm) ** 2) / (2 * ps * ps) - 0.5;
  return mean.reduce((sum, m, i) => sum + term(m, at(deviation, i), at(priorMean, i), at(priorDeviation, i)), 0);
}
const KL = textbookKl(MU, SIGMA, 0, 0.5);

function measure(q, fields = { priorStd: 0.5 }, p = undefined) {
  const folder = folderWith({ q, ...(p && { p }) });
  const posterior = join(folder, 'q');
  return readNetwork(posterior, { ...fields, posterior, prior: p && join(folder, 'p') }, {});
}
const klOf = async (...args) => (await measure(...args)).measured.kl;

const SPREADS = {
  'std sigma': SIGMA,
  'variance var': SIGMA.map((sigma) => sigma ** 2),
  'log_std log_sigma': SIGMA.map(Math.log),
  'log_var logvar log_variance': SIGMA.map((sigma) => 2 * Math.log(sigma)),
  rho: RHO,
};

test.each(Object.entries(SPREADS).flatMap(([words, values]) => words.split(' ').map((word) => [word, values])))(
  '%s, under every naming scheme',
  async (word, values) => {
    for (const name of [(w) => w, (w) => `fc.weight.${w}`, (w) => `fc.weight_${w}`, (w) => `fc.${w}_weight`])
      expect(await klOf(safetensors({ [name('mu')]: MU, [name(word)]: values }, 'F64')), name(word)).toBeCloseTo(KL, 9);
    expect(await klOf({ mean: [MU.slice(0, 2), MU.slice(2)], [word]: values })).toBeCloseTo(KL, 9);
    expect(
      await klOf(`index,Mean,${word}\n${MU.map((mean, i) => `${i},${mean},${values[i]}\n`).join('')}`),
    ).toBeCloseTo(KL, 9);
  },
);

test.each(Object.keys(ENCODERS))('%s, with the prior inside', async (dtype) => {
  const file = safetensors(
    { 'fc.w.mu': MU, 'fc.w.rho': RHO, 'fc.w_prior.mu': RHO, 'fc.w_prior.std': [1, 2, 3, 4] },
    dtype,
  );
  expect(await klOf(file, {})).toBeCloseTo(textbookKl(MU, SIGMA, RHO, [1, 2, 3, 4]), 9);
});

test('a scalar stands for all weights, in the posterior and in the prior', async () => {
  expect(await klOf({ mean: MU, log_std: -1 }, {}, { mean: 0.25, var: 4 })).toBeCloseTo(
    textbookKl(MU, Math.exp(-1), 0.25, 2),
    9,
  );
  expect(await klOf({ mean: 2, std: SIGMA })).toBeCloseTo(textbookKl([2, 2, 2, 2], SIGMA, 0, 0.5), 9);
});

test('a tensor of many blocks', async () => {
  const mean = Array.from({ length: 140_001 }, (_, i) => Math.sin(i));
  const std = mean.map((value) => 1.1 + value);
  expect((await klOf(safetensors({ mean, std }, 'F64'))) / textbookKl(mean, std, 0, 0.5)).toBeCloseTo(1, 10);
});

test('arrays in C and Fortran order line up', async () => {
  const file = readFileSync(new URL('../formats/numpy/layers.npz', import.meta.url));
  const mean = [0, 1, 0.5, 0.25, 0.125, 0.75, 0.375, 0];
  const std = mean.map((value) => value + 1);
  expect(await klOf(file, {}, { 'fc.mu': mean, 'fc.std': std })).toBe(0);
});

test('a plain state dict is the mean of a prior, and that is an assumption', async () => {
  const files = [
    safetensors({ 'fc.weight_mu': MU, 'fc.weight_rho': RHO }),
    { priorStd: 2 },
    safetensors({ 'fc.weight': RHO }),
  ];
  expect(await klOf(...files)).toBeCloseTo(textbookKl(MU, SIGMA, RHO, 2), 9);
  expect((await measure(...files)).assumptions.map(({ id }) => id)).toEqual(['prior-mean']);
  expect((await measure(files[0], { priorStd: 2, priorExamples: 5 }, files[2])).assumptions).toEqual([]);
});

const TWO_LAYERS = safetensors({ 'a.mu': MU, 'a.rho': RHO, 'b.mu': MU, 'b.rho': RHO });

test('dropout scales the masked tensors alone', async () => {
  expect(await klOf(TWO_LAYERS, { priorStd: 0.5, dropout: 0.25, dropoutTensors: ['a*'] })).toBeCloseTo(1.75 * KL, 9);
});

test('the prior grid finds the best j', async () => {
  const costs = Array.from(
    { length: 900 },
    (_, i) => 2 * textbookKl(MU, SIGMA, 0, Math.sqrt(5 * Math.exp(-(i + 1) / 10))),
  );
  const paid = costs.map((cost, i) => cost + 2 * Math.log(i + 1));
  const best = paid.indexOf(Math.min(...paid));
  expect((await measure(TWO_LAYERS, { priorGrid: [5, 10] })).measured).toEqual({
    gridIndex: best + 1,
    kl: expect.closeTo(costs[best], 8),
  });
});

const GOOD = { 'fc.mu': MU, 'fc.rho': RHO };

test.each([
  ['a cut-off file', safetensors(GOOD).subarray(0, -4), undefined, /tensor "fc.rho" is cut off/],
  [
    'a wrong shape',
    safetensors(GOOD, 'F32', (header) => header['fc.mu'].shape.push(2)),
    undefined,
    /tensor "fc.mu".*32 bytes/,
  ],
  [
    'overlapping tensors',
    safetensors(GOOD, 'F32', (header) => Object.assign(header['fc.rho'], { data_offsets: [8, 24] })),
    undefined,
    /"fc.rho".*overlap/,
  ],
  ['a NaN', safetensors({ ...GOOD, 'fc.mu': [0, Number.NaN, 0, 0] }), undefined, /"fc.mu", weight 2: NaN/],
  ['a NaN in rho', safetensors({ ...GOOD, 'fc.rho': [0, 0, Number.NaN, 0] }), undefined, /"fc.rho", weight 3: NaN/],
  [
    'an infinite mean',
    safetensors({ ...GOOD, 'fc.mu': [-1 / 0, 0, 0, 0] }),
    { priorGrid: [1, 9] },
    /"fc.mu", weight 1: -Infinity/,
  ],
  ['a negative spread', safetensors({ 'fc.mu': MU, 'fc.sigma': RHO }), undefined, /"fc.sigma", weight 1: -2/],
  ['two spreads', safetensors({ ...GOOD, 'fc.std': SIGMA }), undefined, /"fc.std": it and "fc.rho"/],
  ['sizes that differ', safetensors({ ...GOOD, 'fc.rho': [1, 2] }), undefined, /has 4 weights.*has 2 weights/],
  ['a plain tensor', safetensors({ ...GOOD, 'head.weight': MU }), undefined, /"head.weight".*--fixed-tensors/],
  [
    'batch statistics',
    safetensors({ ...GOOD, 'bn.running_mean': MU, 'bn.running_var': SIGMA }),
    undefined,
    /"bn.running_mean"/,
  ],
  ['a prior with no owner', safetensors({ ...GOOD, 'other_prior.mu': MU }), undefined, /"other_prior.mu"/],
  ['a spread with no mean', safetensors({ ...GOOD, 'b.rho': RHO }), undefined, /"b.rho": it is a spread with no mean/],
  [
    'a misspelt glob',
    safetensors({ ...GOOD, 'bn.x': MU }),
    { priorStd: 1, fixedTensors: ['nb.*'] },
    /"nb\.\*" matches no/,
  ],
  ['a prior with no spread', safetensors(GOOD), {}, /--prior-std/],
  ['two prior spreads', safetensors({ ...GOOD, 'fc_prior.std': SIGMA }), undefined, /--prior-std contradicts/],
  ['dropout on unnamed tensors', safetensors(GOOD), { priorStd: 1, dropout: 0.5 }, /--dropout-tensors/],
  ['scalars alone', { mean: 1, std: 1 }, undefined, /number of weights/],
])('%s is refused', async (_, file, fields, message) => {
  await expect(measure(file, fields).catch(asTyped)).rejects.toThrow(message);
});

test('the table says how each tensor was read, and where δ went', () => {
  const files = { 'm.safetensors': safetensors({ ...GOOD, 'bn.running_mean': MU }) };
  const { stdout } = run(
    'pac-bayes --n 1000 --risk 0.1 --mc-samples 500 --posterior m.safetensors --prior-std 0.5 --fixed-tensors bn.*',
    { files },
  );
  const text = stdout.replace(/\s+/g, ' ');
  for (const part of [
    'at least 94%',
    'σ = ln(1+exp(rho))',
    '0.01 for the estimate of the risk',
    '+ Monte Carlo error',
    '"bn.running_mean"',
  ])
    expect(text).toContain(part);
});

test("draws give n, the risk and their own number, and must leave out the prior's examples", () => {
  const files = { 'd.csv': '0,1,0\n1,1,0\n0,0,0\n0,0,0\n' };
  expect(json('catoni --draws d.csv --kl 1 --n 10 --prior-examples 6', { files }).inputs).toMatchObject({
    n: 4,
    risk: 0.25,
    mcSamples: 3,
  });
  expect(refusal('catoni --draws d.csv --kl 1 --n 4 --prior-examples 2', { files })).toContain('the rest alone');
  expect(refusal('catoni --draws d.csv --kl 1 --prior-examples 2', { files })).toContain('needs --n');
});

test.each([
  ['rho', { mu: MU, rho: [0.1, 0.2, 0.05, 0.3] }, {}, ['q']],
  ['a logarithm', { mu: MU, logvar: 0.1 }, {}, ['q']],
  ['one negative value', { mu: MU, rho: [0.1, 0.2, -0.05, 0.3] }, {}, []],
  ['a negative value in another tensor', { 'a.mu': MU, 'a.rho': RHO, 'b.mu': [0], 'b.rho': [0.1] }, {}, []],
  ['σ itself', { mu: MU, sigma: SIGMA }, {}, []],
  ['a word that is declared as σ', { mu: MU, rho: SIGMA }, { tensorWords: ['std=rho'] }, []],
  ['a word that is confirmed', { mu: MU, rho: SIGMA }, { tensorWords: ['rho=rho'] }, []],
])('positive spreads are a guess only where nothing settles them: %s', async (_, q, fields, files) => {
  const { guesses } = await measure(q, { priorStd: 0.5, ...fields });
  expect(guesses.map(({ id, text }) => [id, /(\w+): /.exec(text)[1]])).toEqual(
    files.map((file) => ['spread-kind', file]),
  );
});

test("the remedy for that guess gives the KL of σ itself, and a prior's spreads are in doubt too", async () => {
  const { guesses } = await measure({ mu: MU, rho: SIGMA });
  const [, declared] = /--tensor-words (\S+)\./.exec(guesses[0].remedy);
  expect(await klOf({ mu: MU, rho: SIGMA }, { priorStd: 0.5, tensorWords: [declared] })).toBeCloseTo(KL, 9);
  const prior = await measure({ mu: MU, rho: RHO }, {}, { mu: 0, rho: 0.5 });
  expect(prior.guesses).toMatchObject([{ text: expect.stringMatching(/p: "rho" was read as ρ/) }]);
});
