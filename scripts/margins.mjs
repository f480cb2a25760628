/** How far above its 50-digit reference each bound lies, on the problems and references of the tests. */
import fc from 'fast-check';
import { importSource } from './import-source.mjs';

const CASES = 1000;
const OWN_ROW = ['occam-binomial', 'occam-gaffke'];

/** The relative excess, to 0.1% of itself. Some references only tell whether they are at most a value. */
function excessOf(exceedsBy) {
  let [low, high] = [1e-16, 1e-8];
  if (!exceedsBy(low) || exceedsBy(high)) throw new Error('A bound is below its reference, or far above it.');
  while (high > 1.001 * low) {
    const middle = Math.sqrt(low * high);
    if (exceedsBy(middle)) low = middle;
    else high = middle;
  }
  return low;
}

export async function margins() {
  const support = ['cases', 'problems', 'exact', 'references'].map((name) => `test/support/${name}.ts`);
  const { CATALOGUE, problemsOf, resultOf, exactEnds, big } = await importSource('src/bounds/catalogue.ts', ...support);
  const rows = new Map();
  for (const bound of CATALOGUE.filter(({ onRequest }) => !onRequest)) {
    const name = OWN_ROW.includes(bound.id) ? `\`${bound.id}\`` : 'all others';
    const row = rows.get(name) ?? { cases: 0, least: 1, most: 0 };
    rows.set(name, row);
    for (const inputs of fc.sample(problemsOf(bound), { seed: 1, numRuns: CASES })) {
      const { value, vacuous } = resultOf(bound, inputs).certificate;
      if (vacuous) continue;
      const { upperAtMost } = exactEnds(bound.id, inputs);
      const exceedsBy = (excess) =>
        upperAtMost(
          big(value)
            .div(big(excess).plus(1))
            .div(inputs.maxLoss ?? 1),
        );
      row.cases++;
      if (exceedsBy(row.least) && !exceedsBy(row.most)) continue;
      const excess = excessOf(exceedsBy);
      Object.assign(row, { least: Math.min(row.least, excess), most: Math.max(row.most, excess) });
    }
  }
  return [
    ['bound', 'cases below the cap', 'least excess', 'largest excess'],
    ...[...rows].map(([name, { cases, least, most }]) => [
      name,
      cases.toLocaleString('en-US'),
      least.toExponential(2),
      most.toExponential(2),
    ]),
  ];
}
