/** The figures that show each hypothesis. */
import type { Result } from '../../problem/result.js';
import { grouped } from '../../problem/words.js';
import { resultScope } from '../sentences.js';
import { unitsOf } from '../units.js';
import type { Look } from '../view.js';
import { inUnits } from './bounds.js';
import { type Chart, MOST_NAMES, type Series } from './chart.js';

const MOST_DOTS = 2000;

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
export function hypothesesChart(result: Result, uniform: Result | undefined, look: Look): Chart {
  const { hypotheses = [], certificate, inputs } = result;
  const best = hypotheses.findIndex(({ name }) => name === certificate.hypothesis);
  const { x, dots } = ranked(hypotheses, best);
  const even = uniform?.hypotheses ?? hypotheses;
  const series = [
    dots(`empirical ${unitsOf(look).noun}`, (h) => hypotheses[h].risk),
    dots('bound, uniform prior', (h) => even[h].value),
  ];
  if (uniform) series.push(dots('bound, your prior', (h) => hypotheses[h].value));
  return {
    title: `${certificate.id} for each hypothesis`,
    scope: `${resultScope(result)} for all at once`,
    x,
    ...inUnits(series, look, inputs.maxLoss),
    strip: uniform && {
      ...dots('', (h) => hypotheses[h].value - even[h].value),
      label: 'risk, yours − uniform;\nbelow 0 is tighter',
    },
  };
}

export function posteriorChart(result: Result): Chart {
  const { posterior = [] } = result;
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
    scope: resultScope(result),
    x,
    y: { label: log ? `mass (below ${floor.toPrecision(1)} not drawn)` : 'mass', log },
    series,
  };
}
