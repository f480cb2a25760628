/** The figures that show bounds: of one result, against λ or ε, and over runs. */

import type { Plan } from '../../problem/plan-result.js';
import type { Result, Row } from '../../problem/result.js';
import { grouped, quote } from '../../problem/words.js';
import { worstSlices } from '../details.js';
import { nameOf, type RunSummary, type Runs, summariesOf } from '../runs.js';
import { resultScope } from '../sentences.js';
import { leaders, type Ranked, shownRows } from '../shown.js';
import { ACCURACY, type Units, unitsOf } from '../units.js';
import type { Look } from '../view.js';
import { type Chart, MOST_NAMES, type Series } from './chart.js';
import type { Intervals } from './intervals.js';

const MOST_CURVES = 5;

/** What an axis of risks measures, with its unit. */
function riskAxis(units: Units, maxLoss = 1, isDifference = false): string {
  if (isDifference) return 'difference in risk (below 0: the candidate is better)';
  return units === ACCURACY ? 'accuracy (1 − risk)' : `risk (mean loss, 0 to ${maxLoss})`;
}

type Drawn = Pick<Row, 'risk' | 'value' | 'lower'> & { vacuous?: boolean };

export function resultIntervals(result: Result, look: Look): Intervals {
  const { bounds, certificate, slices, models, inputs } = result;
  const units = unitsOf(look);
  const row = (name: string, strong: boolean, { risk, value, lower, vacuous }: Drawn) => ({
    name,
    strong,
    observed: units.observed(risk).value,
    bound: units.bound(value),
    far: typeof lower === 'number' ? units.far(lower) : undefined,
    vacuous,
  });
  const rows = slices
    ? worstSlices(result, look.top).map((slice) =>
        row(`${slice.name} (n = ${grouped(slice.n)})`, slice.name === certificate.slice, slice),
      )
    : shownRows(bounds, look, leaders(bounds, certificate.id)).map((bound) =>
        row(bound.id, bound.id === certificate.id, bound),
      );
  const what = models
    ? `${quote(models.candidate.name)} against ${quote(models.baseline.name)}`
    : `Bounds on the ${units.noun}`;
  const some =
    slices && rows.length < slices.length
      ? `the worst ${rows.length} of ${grouped(slices.length)} slices`
      : 'each slice';
  return {
    title: slices ? `${what}, in ${some}` : what,
    scope: `${resultScope(result)} ${slices ? 'for all at once' : 'for each'}`,
    axis: riskAxis(units, inputs.maxLoss, models !== undefined),
    rows,
    certificate: units.bound(certificate.value),
    signed: models !== undefined,
  };
}

function spansDecades(series: Series[]): boolean {
  const values = series.flatMap(({ points }) => points.map(([, y]) => y)).filter(Number.isFinite);
  const least = values.reduce((one, other) => Math.min(one, other), Number.POSITIVE_INFINITY);
  return least > 0 && values.some((value) => value > 8 * least);
}

/** Unless others are asked for, those of the leading bounds. */
function drawnCurves(curves: Series[], bounds: Ranked[], leader: string, look: Look, most = MOST_CURVES): Series[] {
  const rows = curves.map((curve) => ({ ...curve, id: curve.name }));
  return shownRows(rows, look, leaders(bounds, leader).slice(0, most));
}

/** Series of bounds on the risk, and their axis, in the units that are asked for. */
export function inUnits(
  series: Series[],
  look: Look,
  maxLoss = 1,
  isDifference = false,
): Pick<Chart, 'series' | 'y' | 'vacuous'> {
  const units = unitsOf(look);
  const label = riskAxis(units, maxLoss, isDifference);
  if (units !== ACCURACY) return { series, y: { label, log: spansDecades(series) }, vacuous: maxLoss };
  return {
    series: series.map((entry) => ({ ...entry, points: entry.points.map(([x, y]) => [x, 1 - y]) })),
    y: { label },
  };
}

export function lambdaChart(result: Result, curves: Series[], look: Look): Chart {
  const { certificate, inputs, bounds } = result;
  const paid: Series = { name: 'certificate', point: true, points: [[certificate.lambda ?? 1, certificate.value]] };
  return {
    title: 'The bound for each λ, if fixed beforehand',
    scope: resultScope(result),
    x: { label: 'λ', log: true },
    ...inUnits([...drawnCurves(curves, bounds, certificate.id, look), paid], look, inputs.maxLoss),
  };
}

export function sizeChart(plan: Plan, curves: Series[], look: Look): Chart {
  const { certificate, inputs, bounds } = plan;
  const planned: Series = { name: 'this plan', point: true, points: [[inputs.epsilon, certificate.n]] };
  return {
    title: 'Examples needed for a gap ε',
    scope: `this plan: ${resultScope(plan)}`,
    x: { label: 'gap ε', log: true },
    y: { label: 'examples n', log: true },
    series: [...drawnCurves(curves, bounds, certificate.id, look), planned],
  };
}

const AXES: Record<string, string> = {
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
};

export function runsChart(runs: Runs, look: Look): Chart {
  const { swept, bounds, measures, scope } = runs;
  const summaries = [...summariesOf(runs)];
  const curve = (name: string, valueAt: (run: RunSummary) => number | undefined): Series => ({
    name,
    dots: !swept,
    points: summaries
      .map((run, i): [number, number] => [swept ? Number(run.cells[0]) : i + 1, valueAt(run) ?? Number.NaN])
      .sort(([one], [other]) => one - other),
  });
  const curves = swept || look.show ? bounds.map(({ id }) => curve(id, (run) => run.bounds?.[id])) : [];
  // Where it has paid for a choice, the certificate is none of the bounds.
  const apart = !look.show && (!swept || summaries.some((run) => run.certificate !== run.bounds?.[runs.leader]));
  const ends = [
    ...(apart ? [curve('certificate', ({ certificate }) => certificate)] : []),
    ...(runs.twoSided ? [curve(`${unitsOf(look) === ACCURACY ? 'upper' : 'lower'} end`, ({ lower }) => lower)] : []),
  ];
  const series = [...ends, ...drawnCurves(curves, bounds, runs.leader, look, MOST_CURVES - ends.length)];
  const across = series[0].points.map(([x]) => x);
  const input = swept && (AXES[swept] ?? swept);
  const what =
    measures === 'examples'
      ? 'Examples needed'
      : `Bounds on the ${measures === 'difference' ? measures : unitsOf(look).noun}${runs.sliced ? ' in the worst slice' : ''}`;
  return {
    title: `${what} ${input ? `against ${input}` : 'for each run'}`,
    scope,
    x: input
      ? { label: input, log: across[across.length - 1] >= 10 * across[0] }
      : {
          label: 'run',
          names: summaries.length <= MOST_NAMES ? summaries.map((run, i) => nameOf(runs, run, i + 1)) : undefined,
        },
    ...(measures === 'examples'
      ? { series, y: { label: 'examples needed', log: spansDecades(series) } }
      : inUnits(series, look, runs.maxLoss, measures === 'difference')),
  };
}
