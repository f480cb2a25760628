/** What the figures of bounds share: an axis in the user's units, and the line under the title. */
import type { Result } from '../../problem/result.js';
import { conditionOf, resultQualifiers } from '../qualifiers.js';
import { resultScope } from '../sentences.js';
import { GAIN, RISK, type Units, unitsOf } from '../units.js';
import type { Look } from '../view.js';
import type { Chart, Series } from './chart.js';

/** What an axis measures. */
export interface Measure {
  units: Units;
  maxLoss: number;
  isDifference: boolean;
}

export function measureOf(result: Result, look: Look): Measure {
  const { maxLoss = 1, difference } = result.inputs;
  return { units: unitsOf(look, result), maxLoss, isDifference: difference !== undefined };
}

/** What is measured, in a word or two. */
export function nounOf({ units, isDifference }: Measure): string {
  return isDifference && units === RISK ? 'difference in risk' : units.noun;
}

export function axisLabel(measure: Measure): string {
  const { units, maxLoss, isDifference } = measure;
  const noun = nounOf(measure);
  if (isDifference) return `${noun} (${units === GAIN ? 'above' : 'below'} 0: the candidate is better)`;
  if (noun === 'risk') return `risk (mean loss, 0 to ${maxLoss})`;
  const [least, most] = [0, maxLoss].map((risk) => units.observed(risk).value).sort((one, other) => one - other);
  return `${noun} (${least} to ${most})`;
}

export const ALL_AT_ONCE = ' for all at once';

/** The n and the confidence of a result, with anything that narrows what it is about. */
export function scopeLine(result: Result, together = ''): string {
  return `${resultScope(result)}${together}${resultQualifiers(result)}${conditionOf(result.guesses, result.read)}`;
}

/** Whether the values are far enough apart to need a logarithmic axis. */
export function spansDecades(series: Series[]): boolean {
  const values = series.flatMap(({ points }) => points.map(([, y]) => y)).filter(Number.isFinite);
  const least = values.reduce((one, other) => Math.min(one, other), Number.POSITIVE_INFINITY);
  return least > 0 && values.some((value) => value > 8 * least);
}

/** Takes series of risks to the user's units, and gives their axis. */
export function seriesInUnits(series: Series[], measure: Measure): Pick<Chart, 'series' | 'y' | 'vacuous'> {
  const { units, maxLoss } = measure;
  const label = axisLabel(measure);
  if (!units.higherIsBetter) return { series, y: { label, log: spansDecades(series) }, vacuous: maxLoss };
  const best = units.observed(0).value;
  return {
    series: series.map((entry) => ({ ...entry, points: entry.points.map(([x, risk]) => [x, best - risk]) })),
    y: { label },
  };
}
