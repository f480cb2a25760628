/** The mean gap and the coverage of one-sided 95% upper bounds, on seeded samples whose true mean is known. */
import * as pacbound from '../dist/index.js';
import { seeded, times } from './synthetic.mjs';

export const SAMPLES = 2000;
const RESAMPLES = 1000;
export const NORMAL = 1.644854;
/** The sizes, each with the 95% quantile of Student's t at n − 1 degrees of freedom. */
const STUDENT = { 20: 1.729133, 200: 1.652547, 2000: 1.645616 };

export const meanOf = (values) => values.reduce((sum, value) => sum + value) / values.length;

export function standardError(values) {
  const mean = meanOf(values);
  return Math.sqrt(meanOf(values.map((value) => (value - mean) ** 2)) / (values.length - 1));
}

/** A cell of a table: the mean gap, and the share of the samples that were covered. */
export function gapAndCoverage(gaps, covered) {
  return `${meanOf(gaps).toPrecision(2)}/${Number((100 * meanOf(covered.map(Number))).toFixed(1))}%`;
}

/** The percentile bootstrap. Each resample is a random stretch of one long list of picks, which saves most of the time. */
function bootstrapOf(n, uniform) {
  const picks = Uint16Array.from({ length: 4e6 }, () => uniform() * n);
  return (values) => {
    const means = new Float64Array(RESAMPLES);
    for (let resample = 0; resample < RESAMPLES; resample++) {
      let sum = 0;
      for (let at = Math.floor(uniform() * (picks.length - n)), end = at + n; at < end; at++) sum += values[picks[at]];
      means[resample] = sum / n;
    }
    return means.sort()[0.95 * RESAMPLES];
  };
}

/** `solve` draws a sample, and gives it with pacbound's result. Its values span `width`. */
function table({ kinds, solve, width, ours, approximation, quantile }) {
  const rows = Object.entries(kinds).flatMap(([kind, { mean, draw }]) =>
    Object.keys(STUDENT)
      .map(Number)
      .map((n) => {
        const { uniform } = seeded(n);
        const bootstrap = bootstrapOf(n, uniform);
        const samples = times(SAMPLES, () => {
          const { values, result } = solve(times(n, () => draw(uniform)));
          const observed = meanOf(values);
          const uppers = [
            ...ours.map((id) => result.bounds.find((row) => row.id === id).value),
            observed + width * Math.sqrt(Math.log(20) / (2 * n)),
            observed + quantile(n) * standardError(values),
            bootstrap(Float64Array.from(values)),
          ];
          return { observed, uppers };
        });
        const cells = samples[0].uppers.map((_, method) =>
          gapAndCoverage(
            samples.map(({ observed, uppers }) => uppers[method] - observed),
            samples.map(({ uppers }) => uppers[method] >= mean),
          ),
        );
        return [`${kind}, ${n.toLocaleString('en-US')}`, ...cells];
      }),
  );
  return [['losses, n', ...ours.map((id) => `\`${id}\``), 'Hoeffding', approximation, 'bootstrap'], ...rows];
}

const rare = (uniform) => (uniform() < 0.04 ? uniform() : 0);
const skewed = (uniform) => uniform() ** 4;
const symmetric = (uniform) => (uniform() + uniform()) / 2;

export function riskCoverage() {
  return table({
    kinds: {
      rare: { mean: 0.02, draw: rare },
      skewed: { mean: 0.2, draw: skewed },
      symmetric: { mean: 0.5, draw: symmetric },
    },
    solve: (values) => ({ values, result: pacbound.holdout({ losses: { values } }) }),
    width: 1,
    ours: ['occam-gaffke', 'occam-kl', 'occam-bernstein'],
    approximation: 'normal',
    quantile: () => NORMAL,
  });
}

export function differenceCoverage() {
  /** With this chance, the candidate's loss lies a share of the way from the baseline's to 1. */
  const spoilt = (chance, loss) => (uniform) => {
    const baseline = symmetric(uniform);
    return [baseline, uniform() < chance ? baseline + (1 - baseline) * loss(uniform) : baseline];
  };
  return table({
    kinds: {
      rare: { mean: 0.02, draw: spoilt(0.04, () => 1) },
      skewed: { mean: 0.1, draw: spoilt(1, skewed) },
      symmetric: { mean: 0, draw: (uniform) => [symmetric(uniform), symmetric(uniform)] },
    },
    solve(sample) {
      const [baseline, candidate] = [0, 1].map((model) => sample.map((pair) => pair[model]));
      return {
        values: sample.map(([before, after]) => after - before),
        result: pacbound.diff({ baseline, candidate }),
      };
    },
    width: 2,
    ours: ['occam-gaffke', 'occam-kl'],
    approximation: 'paired t',
    quantile: (n) => STUDENT[n],
  });
}
