import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gaffkeUpper } from '../../src/numeric/gaffke.ts';
import { gaffkeTest, signTest } from '../../src/numeric/paired-tests.ts';
import { forAll, TIME_LIMIT } from '../support/cases.ts';
import { big, binary, dirichletTail, logBinomialTail, ONE } from '../support/exact.ts';
import { seeded, times } from '../support/sampling.ts';

function expectJustAbove(logPValue, exact) {
  expect(logPValue).toBeGreaterThanOrEqual(exact);
  expect(logPValue).toBeLessThan(exact + 1e-8 - 1e-9 * exact);
}

test.each([
  [5, 0],
  [9, 4],
  [130, 90],
  [4000, 10],
])("with %d wins and %d defeats, the sign test and Gaffke's test give the binomial tail", (wins, defeats) => {
  const exact = Number(logBinomialTail(defeats, wins + defeats, big(0.5)));
  expectJustAbove(signTest(wins, defeats), exact);
  expectJustAbove(gaffkeTest(Float64Array.from(times(wins + defeats, (i) => (i < wins ? -1 : 1)))), exact);
});

test("Gaffke's test is the divided difference, and its quick bound is never below that", TIME_LIMIT, () => {
  const difference = fc.integer({ min: -1000, max: 600 }).map((step) => step / 1000);
  const samples = fc.tuple(fc.array(difference, { minLength: 1, maxLength: 25 }), fc.constantFrom(1, 1, 0.1, 1e-6));
  forAll(150, samples, ([steps, scale]) => {
    const differences = Float64Array.from(steps, (step) => step * scale);
    const exact = Number(dirichletTail([...[...differences].map(binary), ONE], big(0)).ln());
    if (differences.reduce((sum, value) => sum + value) < 0) expectJustAbove(gaffkeTest(differences), exact);
    else expect([gaffkeTest(differences), exact >= Math.log(0.5)]).toEqual([0, true]);
    expect(gaffkeTest(differences, { strictest: 0, loosest: 0 })).toBeGreaterThanOrEqual(exact);
  });
});

test("on thousands of differences, Gaffke's bound at the level of the p-value is no difference", () => {
  const random = seeded(4);
  for (const lead of [0.01, 0.03, 0.1]) {
    const differences = Float64Array.from(times(5000, () => 0.8 * (random() - random()) - lead));
    const shares = differences.map((difference) => (difference + 1) / 2);
    expect(
      gaffkeUpper(
        shares,
        shares.map(() => 1),
        -gaffkeTest(differences),
      ),
    ).toBeCloseTo(0.5, 9);
  }
});

test('a p-value that meets the loosest level is never passed over as plainly too large', TIME_LIMIT, () => {
  const random = seeded(6);
  const kinds = [
    () => -1,
    () => -random(),
    () => random() - 0.7,
    () => (random() < 0.03 ? 1 : -0.2),
    () => (random() < 0.1 ? -1 : 0.01),
  ];
  for (const draw of kinds)
    for (const size of [1, 2, 5, 20, 100, 3000])
      for (const scale of [1, 0.5, 0.1, 0.01, 0.001]) {
        const differences = Float64Array.from(times(size, () => scale * draw()));
        const exact = gaffkeTest(differences);
        expect(gaffkeTest(differences, { strictest: Number.NEGATIVE_INFINITY, loosest: exact })).toBe(exact);
      }
});
