/** The chart that suits each kind of result. */
import type { Plan, Result } from '../../problem/result.js';
import { grouped } from '../../problem/words.js';
import { type Runs, summariesOf } from '../runs-view.js';
import { probability } from '../sentences.js';
import type { Chart, Series } from './chart.js';

const MOST_NAMES = 45;
const MOST_DOTS = 2000;

function spansDecades(series: Series[]): boolean {
  const values = series.flatMap(({ points }) => points.map(([, y]) => y));
  const least = values.reduce((one, other) => Math.min(one, other), Number.POSITIVE_INFINITY);
  return least > 0 && values.some((value) => value > 30 * least);
}

/** Hypotheses in the order of their risk. Of very many, an even selection is drawn, and always the `best`. */
function ranked(items: { name: string; risk: number }[], best: number) {
  const order = items.map((_, index) => index).sort((one, other) => items[one].risk - items[other].risk);
  const every = Math.ceil(items.length / MOST_DOTS);
  const kept = [...order.entries()].filter(([rank, index]) => rank % every === 0 || index === best);
  const names = items.length <= MOST_NAMES ? order.map((index) => items[index].name) : undefined;
  const thinned = every > 1 ? ` (one in ${grouped(every)} is drawn)` : '';
  return {
    x: { label: `${names ? 'hypothesis' : 'rank of the hypothesis'}, by empirical risk${thinned}`, names },
    dots: (name: string, valueAt: (index: number) => number): Series => ({
      name,
      dots: true,
      points: kept.map(([rank, index]) => [rank + 1, valueAt(index)]),
    }),
  };
}

/** `uniform` is the same result under the uniform prior, where the user gave another. */
export function hypothesesChart({ hypotheses = [], certificate, inputs, budget }: Result, uniform?: Result): Chart {
  const { x, dots } = ranked(
    hypotheses,
    hypotheses.findIndex(({ name }) => name === certificate.hypothesis),
  );
  const even = uniform?.hypotheses ?? hypotheses;
  const series = [
    dots('empirical risk', (h) => hypotheses[h].risk),
    dots('bound, uniform prior', (h) => even[h].value),
  ];
  if (uniform) series.push(dots('bound, your prior', (h) => hypotheses[h].value));
  return {
    title: `${certificate.id} for each hypothesis, all at once with probability ${probability(budget)}`,
    x,
    y: { label: 'risk' },
    series,
    strip: uniform && {
      ...dots('', (h) => hypotheses[h].value - even[h].value),
      label: 'your prior − uniform;\nbelow 0 is tighter',
    },
    vacuous: inputs.maxLoss ?? 1,
  };
}

export function posteriorChart({ posterior = [] }: Result): Chart {
  const heaviest = posterior.reduce((best, { mass }, h) => (mass > posterior[best].mass ? h : best), 0);
  const { x, dots } = ranked(posterior, heaviest);
  const prior = dots('prior', (h) => posterior[h].prior);
  const learnt = dots('posterior', (h) => posterior[h].mass);
  // Among many hypotheses a linear axis would flatten the prior onto 0.
  const log = posterior.length > MOST_NAMES;
  const floor = 1e-4 / posterior.length;
  const series = [prior, learnt].map((entry) => ({
    ...entry,
    points: entry.points.filter(([, mass]) => !log || mass >= floor),
  }));
  return {
    title: 'Where the posterior moves the mass',
    x,
    y: { label: log ? `mass (below ${floor.toPrecision(1)} not drawn)` : 'mass', log },
    series,
  };
}

export function lambdaChart({ certificate, inputs, budget }: Result, curves: Series[]): Chart {
  const paid: Series = { name: 'certificate', point: true, points: [[certificate.lambda ?? 1, certificate.value]] };
  return {
    title: `The bound for each λ, if fixed beforehand (probability ${probability(budget)})`,
    x: { label: 'λ', log: true },
    y: { label: 'bound on the risk', log: spansDecades(curves) },
    series: [...curves, paid],
    vacuous: inputs.maxLoss ?? 1,
  };
}

export function sizeChart({ certificate, inputs, budget }: Plan, curves: Series[]): Chart {
  const planned: Series = { name: 'this plan', point: true, points: [[inputs.epsilon, certificate.n]] };
  return {
    title: `Examples needed for a gap ε (probability ${probability(budget)})`,
    x: { label: 'gap ε', log: true },
    y: { label: 'examples n', log: true },
    series: [...curves, planned],
  };
}

const AXES: Record<string, string> = {
  n: 'examples n',
  kl: 'KL (nats)',
  risk: 'empirical risk',
  delta: 'δ',
  lambda: 'λ',
  epsilon: 'gap ε',
};

export function runsChart(runs: Runs, maxLoss: number): Chart {
  const { swept, boundIds, command } = runs;
  const summaries = [...summariesOf(runs)];
  const curve = (name: string, valueAt: (run: (typeof summaries)[number]) => number | undefined): Series => ({
    name,
    dots: !swept,
    points: summaries
      .map((run, i): [number, number] => [swept ? Number(run.cells[0]) : i + 1, valueAt(run) ?? Number.NaN])
      .sort(([one], [other]) => one - other),
  });
  const series = swept
    ? boundIds.map((id) => curve(id, ({ bounds }) => bounds?.[id]))
    : [curve('certificate', ({ certificate }) => certificate)];
  const across = series[0].points.map(([x]) => x);
  const y = command === 'sample-size' ? 'examples needed' : 'bound on the risk';
  return {
    title: `${command}: ${y} ${swept ? `against ${AXES[swept]}` : 'for each run'}`,
    x: { label: swept ? AXES[swept] : 'run', log: swept !== undefined && across[across.length - 1] >= 10 * across[0] },
    y: { label: y, log: spansDecades(series) },
    series,
    vacuous: command === 'sample-size' ? undefined : maxLoss,
  };
}
