/** The figures that have a dot for each hypothesis. */
import type { ListedHypothesis, Result } from '../../problem/result.js';
import { grouped } from '../../problem/words.js';
import type { Look } from '../view.js';
import { ALL_AT_ONCE, measureOf, scopeLine, seriesInUnits } from './axis.js';
import { type Chart, MOST_NAMES, type Series } from './chart.js';

const MOST_DOTS = 2000;

/**
 * Puts the hypotheses in the order of their `keys`. Of very many, an even selection is drawn, and always the one at the
 * index `best`.
 */
function selection(keys: number[], best: number) {
  const order = [...keys.keys()].sort((one, other) => keys[one] - keys[other]);
  const step = Math.ceil(keys.length / MOST_DOTS);
  return {
    drawn: order
      .map((index, rank) => ({ index, rank }))
      .filter(({ index, rank }) => rank % step === 0 || index === best),
    remark: step > 1 ? ` (one in ${grouped(step)} is drawn)` : '',
  };
}

/** An axis of the hypotheses from the best to the worst, and the maker of a series along it. */
function rankedByRisk(hypotheses: { name: string; risk: number }[], best: number) {
  const { drawn, remark } = selection(
    hypotheses.map(({ risk }) => risk),
    best,
  );
  const names = hypotheses.length <= MOST_NAMES ? drawn.map(({ index }) => hypotheses[index].name) : undefined;
  return {
    x: { label: `${names ? 'hypothesis' : 'rank of the hypothesis'}, by empirical risk${remark}`, names },
    dots: (name: string, valueAt: (index: number) => number): Series => ({
      name,
      style: 'dots',
      points: drawn.map(({ index, rank }) => [rank + 1, valueAt(index)]),
    }),
  };
}

const certifiedIndex = ({ hypotheses = [], certificate }: Result) =>
  hypotheses.findIndex(({ name }) => name === certificate.hypothesis);

function boundsChart(result: Result, uniform: Result | undefined, look: Look): Chart {
  const { hypotheses = [], certificate } = result;
  const measure = measureOf(result, look);
  const { x, dots } = rankedByRisk(hypotheses, certifiedIndex(result));
  const underUniform = uniform?.hypotheses ?? hypotheses;
  const series = [
    dots(`empirical ${measure.units.noun}`, (h) => hypotheses[h].risk),
    dots('bound, uniform prior', (h) => underUniform[h].value),
  ];
  if (uniform) series.push(dots('bound, your prior', (h) => hypotheses[h].value));
  return {
    title: `${certificate.id} for each hypothesis`,
    scope: scopeLine(result, ALL_AT_ONCE),
    x,
    ...seriesInUnits(series, measure),
    strip:
      uniform &&
      dots(
        'change in the gap under\nyour prior; below 0\nis tighter',
        (h) => hypotheses[h].value - underUniform[h].value,
      ),
  };
}

/** Regularization as a prior makes the gap smaller near the origin, and larger far from it. */
function penaltyChart(result: Result, uniform: Result | undefined): Chart {
  const { hypotheses = [], certificate } = result;
  const penalties = hypotheses.map(({ penalty }) => penalty as number);
  const { drawn, remark } = selection(penalties, certifiedIndex(result));
  const gaps = (name: string, listed: ListedHypothesis[]): Series => ({
    name,
    style: 'dots',
    points: drawn.map(({ index }) => [penalties[index], listed[index].value - listed[index].risk]),
  });
  const series = [gaps('regularized prior', hypotheses)];
  if (uniform?.hypotheses) series.push(gaps('uniform prior', uniform.hypotheses));
  return {
    title: `The gap of ${certificate.id} against the penalty`,
    scope: scopeLine(result, ALL_AT_ONCE),
    x: { label: `penalty of the hypothesis${remark}` },
    y: { label: 'gap: the bound less the empirical risk' },
    series,
  };
}

/** `uniform` is the same result under the uniform prior, where the user gave another. */
export function hypothesesChart(result: Result, uniform: Result | undefined, look: Look): Chart {
  const hasPenalties = result.hypotheses?.[0].penalty !== undefined;
  return hasPenalties ? penaltyChart(result, uniform) : boundsChart(result, uniform, look);
}

/** Whether the prior and the posterior both weigh all hypotheses alike, so that their chart would be a flat line. */
export function hasEqualWeights({ posterior = [] }: Result): boolean {
  const isSame = (one: number, other: number) => Math.abs(one - other) <= 1e-9 * other;
  return posterior.every(({ mass, prior }) => isSame(mass, posterior[0].mass) && isSame(prior, posterior[0].prior));
}

export function posteriorChart(result: Result): Chart {
  const { posterior = [] } = result;
  const heaviest = posterior.reduce((best, { mass }, h) => (mass > posterior[best].mass ? h : best), 0);
  const { x, dots } = rankedByRisk(posterior, heaviest);
  // Among many hypotheses a linear axis would flatten the prior onto 0.
  const log = posterior.length > MOST_NAMES;
  const leastDrawn = log ? 1e-4 / posterior.length : 0;
  const series = [dots('prior', (h) => posterior[h].prior), dots('posterior', (h) => posterior[h].mass)];
  return {
    title: 'Where the posterior moves the mass',
    scope: scopeLine(result),
    x,
    y: { label: log ? `mass (below ${leastDrawn.toPrecision(1)} not drawn)` : 'mass', log },
    series: series.map((entry) => ({ ...entry, points: entry.points.filter(([, mass]) => mass >= leastDrawn) })),
  };
}
