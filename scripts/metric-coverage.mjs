/** The mean gap and the coverage of 95% lower bounds on reported metrics, beside those of the normal approximation. */
import { holdout } from '../dist/index.js';
import { gapAndCoverage, meanOf, NORMAL, SAMPLES, standardError } from './coverage.mjs';
import { seeded, times } from './synthetic.mjs';

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Ratings from 1 to 10: nine in ten are 9 or 10, and the others are spread evenly. */
const rating = (n) => ({
  name: `a rating, n = ${n}`,
  truth: 0.9 * 9.5 + 0.1 * 5.5,
  trial(uniform) {
    const scores = times(n, () => (uniform() < 0.9 ? 9 + Math.floor(2 * uniform()) : 1 + Math.floor(10 * uniform())));
    const { certificate } = holdout({ losses: { scores }, scoreRange: [1, 10] });
    return { observed: meanOf(scores), ours: certificate.score, error: standardError(scores) };
  },
});

/** Each task's chance of a pass is uniform, so 4 tries all fail with chance 1/5. Each task is tried 8 times. */
const passAtFour = (n) => ({
  name: `pass@4, ${n} tasks`,
  truth: 0.8,
  trial(uniform) {
    const tasks = times(n, uniform).map((chance) => times(8, () => Number(uniform() >= chance)));
    const passes = tasks.map(sum).map((fails) => 1 - (fails * (fails - 1) * (fails - 2) * (fails - 3)) / 1680);
    const id = tasks.flatMap((tries, task) => tries.map(() => task));
    const { certificate } = holdout({ losses: { failed: tasks.flat() }, id, repeats: 'pass@4' });
    return { observed: meanOf(passes), ours: 1 - certificate.value, error: standardError(passes) };
  },
});

/** One example in ten is positive. The classifier finds 90% of those, and flags 1% of the others. */
const f1 = (n) => ({
  name: `F1, n = ${n.toLocaleString('en-US')}`,
  truth: (2 * 0.09) / (2 * 0.09 + 0.01 + 0.009),
  trial(uniform) {
    const label = times(n, () => Number(uniform() < 0.1));
    const predicted = label.map((truth) => Number(uniform() < (truth ? 0.9 : 0.01)));
    const { certificate, inputs } = holdout({ losses: { predicted }, label, metric: 'f1' });
    // The delta method, through the share of errors among the examples that count.
    const { risk: share } = inputs;
    const error = (2 / (2 - share) ** 2) * Math.sqrt((share * (1 - share)) / inputs.n);
    return { observed: 1 - certificate.risk, ours: certificate.accuracy, error };
  },
});

/** The subjects' accuracies rise evenly from 70% to 99%, and their sizes from `smallest` to five times that. */
function macro(subjects, smallest) {
  const parts = times(subjects, (s) => s / (subjects - 1)).map((share) => ({
    chance: 0.7 + 0.29 * share,
    size: Math.round(smallest * (1 + 4 * share)),
  }));
  const by = parts.flatMap(({ size }, subject) => times(size, () => subject));
  return {
    name: `the mean of ${subjects} subjects, n = ${by.length.toLocaleString('en-US')}`,
    truth: meanOf(parts.map(({ chance }) => chance)),
    trial(uniform) {
      const slices = parts.map(({ chance, size }) => times(size, () => Number(uniform() >= chance)));
      const { certificate } = holdout({ losses: { wrong: slices.flat() }, by, macro: true });
      const error = Math.sqrt(sum(slices.map((slice) => standardError(slice) ** 2))) / subjects;
      return { observed: 1 - certificate.risk, ours: 1 - certificate.value, error };
    },
  };
}

export function metricCoverage() {
  const worlds = [
    rating(50),
    rating(500),
    passAtFour(30),
    passAtFour(300),
    f1(300),
    f1(3000),
    macro(5, 20),
    macro(57, 50),
  ];
  const rows = worlds.map(({ name, truth, trial }, seed) => {
    const { uniform } = seeded(seed + 1);
    const trials = times(SAMPLES, () => trial(uniform));
    const cellOf = (lowerOf) =>
      gapAndCoverage(
        trials.map((one) => one.observed - lowerOf(one)),
        trials.map((one) => lowerOf(one) <= truth),
      );
    return [name, cellOf(({ ours }) => ours), cellOf(({ observed, error }) => observed - NORMAL * error)];
  });
  return [['metric', 'pacbound', 'normal'], ...rows];
}
