/** The figures that vary one input of one result: λ for Catoni's bounds, and the gap ε for a plan. */
import type { Plan } from '../../problem/plan-result.js';
import type { Result } from '../../problem/result.js';
import { resultScope } from '../sentences.js';
import { leaders, type Ranked, shownRows } from '../shown.js';
import type { Look } from '../view.js';
import { measureOf, scopeLine, seriesInUnits } from './axis.js';
import type { Chart, Series } from './chart.js';

export const MOST_CURVES = 5;

/** The curves that `--show` names. Without it, those of the leading bounds, up to `most`. */
export function shownCurves(
  curves: Series[],
  bounds: Ranked[],
  leader: string,
  look: Look,
  most = MOST_CURVES,
): Series[] {
  const rows = curves.map((curve) => ({ ...curve, id: curve.name }));
  return shownRows(rows, look, leaders(bounds, leader).slice(0, most));
}

export function lambdaChart(result: Result, curves: Series[], look: Look): Chart {
  const { certificate, bounds } = result;
  const paid: Series = { name: 'certificate', style: 'ring', points: [[certificate.lambda ?? 1, certificate.value]] };
  return {
    title: 'The bound for each λ, if fixed beforehand',
    scope: scopeLine(result),
    x: { label: 'λ', log: true },
    ...seriesInUnits([...shownCurves(curves, bounds, certificate.id, look), paid], measureOf(result, look)),
  };
}

function planWording(plan: Plan): Pick<Chart, 'title' | 'scope' | 'x'> {
  const { difference, disagreement, power } = plan.inputs;
  const scope = `this plan: ${resultScope(plan)}`;
  if (difference === undefined)
    return { title: 'Examples needed for a gap ε', scope, x: { label: 'gap ε', log: true } };
  return {
    title: 'Examples needed to show a gain',
    scope: `${scope}, disagreement ${disagreement}, power ${power}`,
    x: { label: 'true gain of the candidate', log: true },
  };
}

export function sizeChart(plan: Plan, curves: Series[], look: Look): Chart {
  const { certificate, inputs, bounds } = plan;
  const planned: Series = { name: 'this plan', style: 'ring', points: [[inputs.epsilon, certificate.n]] };
  return {
    ...planWording(plan),
    y: { label: 'examples n', log: true },
    series: [...shownCurves(curves, bounds, certificate.id, look), planned],
  };
}
