/** A saved result answers for all that it states, not for its value alone. */
import { expect, test } from 'vitest';
import { check, diff, holdout, pacBayes } from '../../src/index.ts';

const column = (loss) => Array.from({ length: 120 }, (_, i) => loss(i));
const by = column((i) => ['bad', 'fair', 'good'][i % 3]);
const wrong = column((i) => Number(i % [2, 5, 19][i % 3] === 0));
const graded = wrong.map((loss) => loss * 0.75);

const RESULTS = {
  binomial: holdout({ losses: { m: wrong }, by, twoSided: true }),
  kl: holdout({ losses: { m: graded }, by, twoSided: true, maxLoss: 2 }),
  gaffke: holdout({ losses: { m: graded }, by, twoSided: true, bound: 'occam-gaffke' }),
  difference: diff({ baseline: column(() => 1), candidate: graded, by, twoSided: true, bound: 'occam-kl' }),
};

function faultAfter(result, change) {
  const copy = JSON.parse(JSON.stringify(result));
  change(copy);
  const { passed, claims } = check(copy, { strict: true });
  expect(passed).toBe(claims[0].fault === undefined);
  return claims[0].fault;
}

const moved = (pick, key, by) => (result) => {
  pick(result)[key] += by;
};
const slice = (i) => (result) => result.slices[i];

test.each(Object.entries(RESULTS))('slices under %s', (_, result) => {
  expect(faultAfter(result, () => {})).toBeUndefined();
  expect(faultAfter(result, moved(Object, 'macro', -1e-6))).toContain('macro average');
  expect(faultAfter(result, moved(slice(0), 'value', -1e-6))).toContain('the bound on the slice "bad"');
  expect(faultAfter(result, moved(slice(0), 'lower', 1e-6))).toContain('the lower end of the slice "bad"');
  expect(faultAfter(result, moved(slice(2), 'value', 0.9))).toBeUndefined();
  const shrunk = ({ slices }) => slices.splice(2, 1, { name: 'good', n: 1, risk: 0, value: 2 });
  expect(faultAfter(result, shrunk)).toContain('"good" is worse');
  expect(faultAfter(result, ({ slices }) => slices.push(slices[2]))).toContain('δ is divided by 3');
  expect(faultAfter(result, ({ slices }) => slices.pop())).toContain('macro average');
});

test('another slice is recomputed, and held to its risk where an older file lacks its statistics', () => {
  for (const result of Object.values(RESULTS)) {
    expect(faultAfter(result, moved(slice(1), 'value', -1e-6))).toContain('"fair"');
    expect(faultAfter(result, moved(slice(1), 'lower', 1e-6))).toContain('"fair"');
  }
  const { risk, value } = RESULTS.gaffke.slices[1];
  const older = { ...RESULTS.gaffke, slices: RESULTS.gaffke.slices.map(({ inputs: _, ...rest }) => rest) };
  expect(check(older).claims[0].unchecked).toEqual(['slices.value', 'slices.lower', 'macro']);
  expect(faultAfter(older, moved(slice(1), 'value', risk - value - 1e-6))).toContain('"fair"');
});

test.each([1000, 1e15])('an accuracy is held to its risk, at n = %d', (n) => {
  const result = holdout({ n, accuracy: 1 });
  expect(faultAfter(result, () => {})).toBeUndefined();
  const raised = ({ certificate }) => Object.assign(certificate, { accuracy: 1 - certificate.value / 2 });
  expect(faultAfter(result, raised)).toContain('its accuracy');
});

test('inputs that disagree are refused', () => {
  const drawn = pacBayes({ n: 1000, risk: 0.3, kl: 3, mcSamples: 100 });
  const changed = (result, inputs) => () => check({ ...result, inputs: { ...result.inputs, ...inputs } });
  expect(changed(drawn, { drawHistogram: { values: [0.3], counts: [100] } })().passed).toBe(true);
  expect(changed(drawn, { drawHistogram: { values: [0.01], counts: [100] } })).toThrow('mean is not the risk');
  expect(changed(drawn, { drawHistogram: { values: [0.3], counts: [9000] } })).toThrow('9,000');
  expect(changed(drawn, { difference: 0.3 })).toThrow('Occam bounds only');
  expect(changed(RESULTS.difference, { difference: -0.9 })).toThrow('is not the difference');
  expect(changed(RESULTS.kl, { lowerEnd: { risk: 0.9 } })).toThrow('above the risk');
});

test('a claim with a complexity is told to name its bound', () => {
  expect(() => check({ n: 100, errors: 3, bits: 4, reported: 0.2 })).toThrow('Name one with bound');
});
