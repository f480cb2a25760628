/** The fit of ten classes against SciPy's, and how the cost of a gradient grows. */
import { fileURLToPath, pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { atMost, inTemporaryFolder, pacbound, python, race, requireSame } from './measure.mjs';
import { seeded, writeTable } from './tables.mjs';

/** The size and about the sparsity of the UCI digits: 1,797 images of 64 pixels from 0 to 16, half of them blank. */
function writeDigits(path) {
  const random = seeded(6);
  const common = Array.from({ length: 64 }, () => 24 * random() - 12);
  const shapes = Array.from({ length: 10 }, () => common.map((pixel) => pixel + 20 * random() - 10));
  const pixel = (mean) => Math.min(16, Math.max(0, Math.round(mean + 20 * random() - 10)));
  const header = [...common.map((_, i) => `p${i}`), 'digit'].join(',');
  return writeTable(path, `# ${header}`, 1797, (i) => [...shapes[i % 10].map(pixel), i % 10].join(','));
}

/** The learner is no part of the library's surface, so it is bundled from its source. */
async function loadLearner(outfile) {
  const entry = fileURLToPath(new URL('../../src/predictors/linear.ts', import.meta.url));
  buildSync({ entryPoints: [entry], bundle: true, format: 'esm', platform: 'node', outfile });
  return (await import(pathToFileURL(outfile))).LinearLearner;
}

/** Returns a function that times one gradient over rows with `entries` non-zeros among 10,000 features. */
function gradientTimer(LinearLearner, count, entries) {
  const random = seeded(7);
  const gap = 10_000 / entries;
  const rows = {
    width: 10_000,
    starts: new Uint32Array(count + 1).map((_, row) => row * entries),
    columns: new Uint32Array(count * entries).map((_, at) => Math.floor(((at % entries) + random()) * gap)),
    values: new Float64Array(count * entries).map(() => random() - 0.5),
  };
  const labels = new Uint32Array(count).map((_, row) => row % 2);
  const objective = new LinearLearner(rows, labels, 1, () => {}).meanLoss('probit');
  const weights = new Float64Array(rows.width).map(() => random() - 0.5);
  const gradient = new Float64Array(rows.width);
  return () => {
    const start = performance.now();
    objective(weights, gradient);
    return (performance.now() - start) / 1000;
  };
}

export function probit() {
  return inTemporaryFolder(async (path) => {
    const file = process.env.PACBOUND_BENCH_DIGITS ?? writeDigits(path('digits.csv'));
    const [ours, peer] = race([pacbound('probit', '--data', file, '--format', 'value'), python('probit.py', file)], 5);
    requireSame('The bound of the fit', Number(ours.stdout), Number(peer.stdout), 1e-5);
    const learner = await loadLearner(path('linear.mjs'));
    const timers = [
      [100_000, 100],
      [10_000, 100],
      [100_000, 10],
    ].map(([count, entries]) => gradientTimer(learner, count, entries));
    // They take turns, and the least time of each is the one that other work disturbed least.
    const rounds = Array.from({ length: 40 }, () => timers.map((timer) => timer()));
    const [full, fewerRows, fewerEntries] = timers.map((_, i) => Math.min(...rounds.map((round) => round[i])));
    return [
      atMost('probit fit of digits / SciPy', ours.seconds, peer.seconds, 0.5),
      // Linear is 10; the rest allows for data that outgrows the cache.
      atMost('gradient, 100,000 rows / 10,000', full, fewerRows, 13),
      atMost('gradient, 100 non-zeros a row / 10', full, fewerEntries, 13),
    ];
  });
}
