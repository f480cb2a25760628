import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { chiSquareTails } from '../../src/numeric/chi-square.ts';
import { Random } from '../../src/numeric/random.ts';
import { readNetwork } from '../../src/read/networks/read-network.ts';
import { asTyped } from '../support/errors.ts';
import { folderWith } from '../support/run.ts';
import { safetensors } from './networks-files.ts';

/** Degrees of freedom, and the quantiles at 1e-9 and 1 − 1e-9: from SciPy, and the last low one by quadrature in mpmath. */
const QUANTILES = [
  [1, 1.5707963267948974e-18, 37.324893051362324],
  [2, 2.0000000009999994e-9, 41.44653167389282],
  [7, 0.010829133627517041, 55.87478101282902],
  [200, 102.28660445767483, 344.1420796090935],
  [25000001, 24957613.41208736, 25042435.219496332],
];

test.each(QUANTILES)('the tails of χ² with %d degrees of freedom are 1e-9 at those quantiles', (degrees, low, high) => {
  expect(chiSquareTails(degrees, low).below / 1e-9).toBeCloseTo(1, 5);
  expect(chiSquareTails(degrees, high).above / 1e-9).toBeCloseTo(1, 5);
});

const PRIOR_STD = 0.1;
const total = (terms) => terms.reduce((sum, term) => sum + term, 0);
const logDensity = (weight, mean, std) => Math.log(Math.exp(-((weight - mean) ** 2) / (2 * std ** 2)) / std);

function network(size, seed = 1) {
  const random = new Random(seed);
  const mean = Array.from({ length: size }, () => 0.06 * random.normal());
  const std = mean.map(() => 0.03 + 0.05 * random.uniform());
  const logRatioAt = (weight, i, priorStd = PRIOR_STD) =>
    logDensity(weight, mean[i], std[i]) - logDensity(weight, 0, priorStd);
  return { mean, std, logRatioAt, drawn: mean.map((centre, i) => centre + std[i] * random.normal()) };
}

const { mean: MEAN, std: STD, drawn: DRAWN, logRatioAt } = network(200);
const POSTERIOR = { 'fc.weight_mu': MEAN, 'fc.weight_std': STD };
const LOG_RATIO = total(DRAWN.map((weight, i) => logRatioAt(weight, i)));

function read(drawn, fields = { priorStd: PRIOR_STD }, posterior = POSTERIOR) {
  const folder = folderWith({ posterior, drawn });
  return readNetwork(join(folder, 'posterior'), { ...fields, drawnWeights: join(folder, 'drawn') }, {}).catch(asTyped);
}
const logRatioOf = async (...args) => (await read(...args)).measured.logRatio;

describe('the log ratio', () => {
  test.each([
    ["the parameter's name", safetensors({ 'fc.weight': DRAWN }, 'F64')],
    ["a wrapper's prefix", safetensors({ 'module.fc.weight': DRAWN }, 'F64')],
    ['the place of the mean', safetensors({ ...POSTERIOR, 'fc.weight_mu': DRAWN }, 'F64')],
    ['nested JSON', { fc: { weight: DRAWN } }],
    ['a table', `fc.weight\n${DRAWN.join('\n')}\n`],
  ])('is that of the two densities, with the draw under %s', async (_, drawn) => {
    const { measured, assumptions } = await read(drawn);
    expect(measured).toEqual({ logRatio: expect.closeTo(LOG_RATIO, 8) });
    expect(measured.logRatio).toBeGreaterThan(LOG_RATIO);
    expect(assumptions.map(({ id }) => id)).toEqual(['drawn-weights']);
  });

  test('of a posterior with no names takes a draw of any name', async () => {
    for (const drawn of [DRAWN, { w: DRAWN }])
      expect(await logRatioOf(drawn, undefined, { mean: MEAN, std: STD })).toBeCloseTo(LOG_RATIO, 8);
  });

  test('is summed over blocks and tensors', async () => {
    const large = network(70_000, 2);
    const posterior = safetensors({ ...POSTERIOR, 'b.mu': large.mean, 'b.std': large.std }, 'F64');
    const logRatio = await logRatioOf(safetensors({ b: large.drawn, 'fc.weight': DRAWN }, 'F64'), undefined, posterior);
    expect(logRatio / (LOG_RATIO + total(large.drawn.map((weight, i) => large.logRatioAt(weight, i))))).toBeCloseTo(
      1,
      9,
    );
  });

  test('is infinite where the posterior has a weight with no spread', async () => {
    const posterior = { mean: MEAN, std: STD.with(0, 0) };
    expect(await logRatioOf(DRAWN.with(0, MEAN[0]), undefined, posterior)).toBe(Number.POSITIVE_INFINITY);
  });

  const unitOf = (bits) => (weight) => 2 ** (Math.floor(Math.log2(Math.abs(weight))) - bits);
  const inFloats = (type) => (weights) => safetensors({ 'fc.weight': weights }, type);
  test.each([
    ['bfloat16', unitOf(7), inFloats('BF16')],
    ['float16', unitOf(10), inFloats('F16')],
    ['float32', unitOf(23), inFloats('F32')],
    ['bfloat16 that was saved as float32', unitOf(7), inFloats('F32')],
    ['JSON with three decimals', () => 0.001, (weights) => `{"fc.weight": [${weights.map((one) => one.toFixed(3))}]}`],
    [
      'CSV with three decimals',
      () => 0.001,
      (weights) => `fc.weight\n${weights.map((one) => one.toFixed(3)).join('\n')}`,
    ],
  ])('of weights in %s is the largest of any that round to them', async (_, unitAt, save) => {
    const stored = DRAWN.map((weight) => Math.round(weight / unitAt(weight)) * unitAt(weight));
    const worstAt = (weight, i) =>
      Math.max(...[-0.5, 0.5].map((side) => logRatioAt(weight + side * unitAt(weight), i)));
    const [plain, worst] = [total(stored.map((weight, i) => logRatioAt(weight, i))), total(stored.map(worstAt))];
    const logRatio = await logRatioOf(save(stored));
    expect(logRatio).toBeGreaterThanOrEqual(worst);
    expect(logRatio - worst).toBeLessThan(0.03 * (worst - plain));
  });

  test.each([
    ['above 0', network(200)],
    ['that would fall below 0', { ...network(30), mean: new Array(30).fill(0), std: new Array(30).fill(0.07) }],
  ])('picks from a grid the variance that costs least, for a log ratio %s', async (_, { mean, std, drawn }) => {
    const priorStdAt = (j) => Math.sqrt(0.1 * Math.exp(-j / 20));
    const at = (j) => total(drawn.map((w, i) => logDensity(w, mean[i], std[i]) - logDensity(w, 0, priorStdAt(j))));
    const costs = Array.from({ length: 100 }, (_, i) => Math.max(0, at(i + 1)) + 2 * Math.log(i + 1));
    const gridIndex = costs.indexOf(Math.min(...costs)) + 1;
    const { measured } = await read(drawn, { priorGrid: [0.1, 20] }, { mean, std });
    expect(measured).toEqual({ gridIndex, logRatio: expect.closeTo(at(gridIndex), 8) });
  });
});

const WITH_BIAS = { ...POSTERIOR, 'fc.bias_mu': [0.125, 0.25, 0.5], 'fc.bias_std': 0.05 };
const WITH_NORM = { ...POSTERIOR, norm: [1, 2] };
const FIXED = { priorStd: PRIOR_STD, fixedTensors: ['norm'] };
const stretched = (factor) => ({ 'fc.weight': DRAWN.map((weight, i) => MEAN[i] + factor * (weight - MEAN[i])) });

test('a fixed tensor may be in the draw, unchanged, and an ignored one may be anything', async () => {
  const fields = { ...FIXED, ignoreTensors: ['steps'] };
  const drawn = { 'fc.weight': DRAWN, norm: [1, 2], steps: [7] };
  expect(await logRatioOf(drawn, fields, WITH_NORM)).toBeCloseTo(LOG_RATIO, 8);
});

test.each([
  ['the mean', () => read({ 'fc.weight': MEAN }), /drawn: it is the posterior's mean/],
  ['the posterior itself', () => read(POSTERIOR), /it is the posterior's mean/],
  ['the mean, rounded', () => read(safetensors({ 'fc.weight': MEAN })), /lie about [\d.e-]+ standard deviations/],
  [
    'a mean that has few digits',
    () => read(new Array(200).fill(0.1), undefined, { mean: new Array(200).fill(0.1), std: 0.05 }),
    /it is the posterior's mean/,
  ],
  [
    'one tensor that was not drawn',
    () => read(safetensors({ 'fc.weight': DRAWN, 'fc.bias': [0.125, 0.25, 0.5] }), undefined, WITH_BIAS),
    /fc\.bias.*it is the posterior's mean/,
  ],
  ['too little noise', () => read(stretched(0.5)), /about 0\.[45]\d* standard deviations/],
  ['too much noise', () => read(stretched(2)), /about (1\.[89]|2\.[01])\d* standard deviations/],
  ['a missing tensor', () => read({ 'fc.weight': DRAWN }, undefined, WITH_BIAS), /it lacks "fc.bias"/],
  ['a tensor too many', () => read({ 'fc.weight': DRAWN, head: [1] }), /"head".*no such parameter/],
  ['another size', () => read({ 'fc.weight': DRAWN.slice(1) }), /199 weights.*200 weights/],
  ['one number for all', () => read({ 'fc.weight': 0.123456 }), /1 weight,.*200 weights/],
  ['a fixed tensor that moved', () => read({ 'fc.weight': DRAWN, norm: [1, 3] }, FIXED, WITH_NORM), /"norm".*differs/],
  ['two draws of one parameter', () => read({ 'fc.weight': DRAWN, 'fc.weight_mu': MEAN }), /one parameter for both/],
  ['a NaN', () => read(safetensors({ 'fc.weight': DRAWN.with(4, Number.NaN) })), /weight 5: NaN is not a valid/],
])('refuses %s', async (_, action, message) => {
  await expect(action()).rejects.toThrow(message);
});
