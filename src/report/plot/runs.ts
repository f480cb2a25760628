/** The figure of many problems: curves over a sweep, or a dot for each row of a table of runs. */
import { nameOf, type RunSummary, type Runs, summariesOf } from '../runs.js';
import type { Look } from '../view.js';
import { type Measure, nounOf, seriesInUnits, spansDecades } from './axis.js';
import { type Chart, MOST_NAMES, type Series } from './chart.js';
import { MOST_CURVES, shownCurves } from './curves.js';

/** The labels of the swept inputs whose names do not say enough. */
const SWEPT_LABELS: Record<string, string> = {
  n: 'examples n',
  kl: 'KL (nats)',
  complexity: 'complexity (nats)',
  bits: 'code length (bits)',
  hypotheses: 'number of hypotheses',
  risk: 'empirical risk',
  accuracy: 'empirical accuracy',
  delta: 'δ',
  lambda: 'λ',
  epsilon: 'gap ε',
  difference: 'true gain of the candidate',
  'log-ratio': 'log-ratio ρ (nats)',
  'compression-set': 'size of the compression set',
  gibbs: 'β of the Gibbs posterior',
};

/** Makes a series of one number of each run. */
type SeriesMaker = (name: string, numberOf: (run: RunSummary) => number | undefined) => Series;

function seriesMaker({ swept }: Runs, summaries: RunSummary[]): SeriesMaker {
  const positions = summaries.map((run, index) => (swept ? Number(run.cells[0]) : index + 1));
  return (name, numberOf) => ({
    name,
    style: swept ? 'curve' : 'dots',
    points: summaries
      .map((run, index): [number, number] => [positions[index], numberOf(run) ?? Number.NaN])
      .sort(([one], [other]) => one - other),
  });
}

/** What was measured, in the sweeps where it changes along with the bound: over β, and over the n of a fit. */
function measuredSeries({ swept, known, units }: Runs, summaries: RunSummary[], series: SeriesMaker): Series[] {
  const empirical = series(`empirical ${units.noun}`, ({ observed }) => observed);
  if (known.has('test')) return [series(`test ${units.noun}`, ({ test }) => test?.risk), empirical];
  const changesWithN = swept === 'n' && summaries.some(({ observed }) => observed !== summaries[0].observed);
  return swept === 'gibbs' || changesWithN ? [empirical] : [];
}

function allSeries(runs: Runs, summaries: RunSummary[], look: Look): Series[] {
  const { swept, bounds, leader, units } = runs;
  const series = seriesMaker(runs, summaries);
  const ends: Series[] = [];
  // Where it has paid for a choice, the certificate is none of the bounds.
  if (!look.show && (!swept || summaries.some((run) => run.certificate !== run.bounds?.[leader])))
    ends.push(series('certificate', ({ certificate }) => certificate));
  if (runs.twoSided) ends.push(series(units.higherIsBetter ? 'upper end' : 'lower end', ({ lower }) => lower));
  const measured = measuredSeries(runs, summaries, series);
  // These two pictures are about one bound and what it is made of, so its rivals would only clutter them.
  const showsOneBound = swept === 'gibbs' || runs.known.has('test');
  const most = showsOneBound ? 1 : MOST_CURVES - ends.length - measured.length;
  const curves = swept || look.show ? bounds.map(({ id }) => series(id, (run) => run.bounds?.[id])) : [];
  const drawn = shownCurves(curves, bounds, leader, look, most).map((curve) =>
    showsOneBound ? { ...curve, name: `bound (${curve.name})` } : curve,
  );
  return [...ends, ...drawn, ...measured];
}

function horizontalAxis(runs: Runs, summaries: RunSummary[]): Chart['x'] {
  const { swept } = runs;
  if (!swept) {
    const names =
      summaries.length <= MOST_NAMES ? summaries.map((run, index) => nameOf(runs, run, index + 1)) : undefined;
    return { label: 'run', names };
  }
  const values = summaries.map(({ cells }) => Number(cells[0])).sort((one, other) => one - other);
  return { label: SWEPT_LABELS[swept] ?? swept, log: values[values.length - 1] >= 10 * values[0] };
}

export function runsChart(runs: Runs, look: Look): Chart {
  const { swept, measures, units, maxLoss } = runs;
  const summaries = [...summariesOf(runs)];
  const series = allSeries(runs, summaries, look);
  const x = horizontalAxis(runs, summaries);
  const against = swept ? `against ${x.label}` : 'for each run';
  if (measures === 'examples')
    return {
      title: `Examples needed ${against}`,
      scope: runs.scope,
      x,
      y: { label: 'examples needed', log: spansDecades(series) },
      series,
    };
  const measure: Measure = { units, maxLoss, isDifference: measures === 'difference' };
  const chart: Chart = {
    title: `Bounds on the ${nounOf(measure)}${runs.sliced ? ' in the worst slice' : ''} ${against}`,
    scope: `${runs.scope}${runs.qualifiers}${runs.condition}`,
    x,
    ...seriesInUnits(series, measure),
  };
  if (swept === 'gibbs') chart.strip = seriesMaker(runs, summaries)('KL (nats)', ({ kl }) => kl);
  return chart;
}
