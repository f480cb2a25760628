/**
 * A result is kept as a risk, and is shown in the units that the user thinks in: a risk, an accuracy, a metric or a
 * score. In all of them, each end rounds outward.
 */
import { typedDifference } from '../numeric/decimal.js';
import { accuracyOf, mostAccuracy, scoreOf } from '../numeric/outward.js';
import type { ScoreRange } from '../problem/fields/metrics.js';
import { passRuleOf } from '../problem/fields/reading.js';
import type { ReadingSummary } from '../problem/reading-summary.js';
import { bareValueIsLoss } from '../problem/remarks/reports.js';
import type { Inputs, Metric, Remark, Subject } from '../problem/result.js';
import { type Column, down, type Figure, figureText, type Look, near, up } from './view.js';

export interface Units {
  noun: string;
  higherIsBetter: boolean;
  /** The end that comes from the upper bound on the risk. */
  bound(value: number): Figure;
  /** The end that comes from the lower bound on the risk. */
  far(lower: number): Figure;
  observed(risk: number): Figure;
  /** The words that lead to the bound in a sentence. */
  limit: string;
  /** The titles of the columns of the two ends. */
  titles: [bound: string, far: string];
}

/** The parts of a result that settle its units. */
export interface UnitSource {
  inputs?: Pick<Inputs, 'scoreRange' | 'metric' | 'difference' | 'maxLoss'>;
  read?: ReadingSummary;
  /** The rule for repeats, where nothing has been read yet. */
  repeats?: string;
}

export const RISK: Units = {
  noun: 'risk',
  higherIsBetter: false,
  bound: up,
  far: down,
  observed: near,
  limit: 'at most',
  titles: ['value', 'lower'],
};

const HIGHER_IS_BETTER: Pick<Units, 'higherIsBetter' | 'limit' | 'titles'> = {
  higherIsBetter: true,
  limit: 'at least',
  titles: ['at least', 'at most'],
};

export const ACCURACY: Units = {
  ...HIGHER_IS_BETTER,
  noun: 'accuracy',
  bound: (value) => down(accuracyOf(value)),
  far: (lower) => up(mostAccuracy(lower)),
  observed: (risk) => near(typedDifference(1, risk)),
};

/** The candidate's score less the baseline's, which is the difference of their risks with the other sign. */
export const GAIN: Units = {
  ...HIGHER_IS_BETTER,
  noun: 'gain in score',
  bound: (value) => down(0 - value),
  far: (lower) => up(0 - lower),
  observed: (difference) => near(0 - difference),
};

export const METRIC_NAMES: Record<Metric, string> = { precision: 'precision', recall: 'recall', f1: 'F1' };

export function scoresBetween(range: ScoreRange): Units {
  return {
    ...HIGHER_IS_BETTER,
    noun: 'score',
    bound: (value) => down(scoreOf(value, range, -1)),
    far: (lower) => up(scoreOf(lower, range, 1)),
    observed: (risk) => near(typedDifference(range[1], risk)),
  };
}

/** `pass@4`, where what is bounded is 1 less that rate. */
export function passRateName({ inputs = {}, read, repeats = read?.repeats?.rule }: UnitSource): string | undefined {
  const { maxLoss = 1, scoreRange: [low] = [0], difference } = inputs;
  return passRuleOf(repeats) !== undefined && maxLoss === 1 && low === 0 && difference === undefined
    ? repeats
    : undefined;
}

/** The units that the flags ask for. `--as` wins over a range of scores and over a metric. */
export function unitsOf({ as }: Pick<Look, 'as'>, scale: UnitSource = {}): Units {
  const { scoreRange, metric, difference } = scale.inputs ?? {};
  const passRule = passRateName(scale);
  if (as === 'risk') return metric ? { ...RISK, noun: `1 − ${METRIC_NAMES[metric]}` } : RISK;
  if (metric) return { ...ACCURACY, noun: METRIC_NAMES[metric] };
  if (passRule) return { ...ACCURACY, noun: passRule };
  if (as === 'accuracy') return ACCURACY;
  if (!scoreRange) return RISK;
  return difference === undefined ? scoresBetween(scoreRange) : GAIN;
}

/** Like `unitsOf`, but it speaks of scores wherever scores were read. */
export function scoreUnitsOf(look: Pick<Look, 'as'>, { inputs = {}, read }: UnitSource): Units {
  const wereScores = read?.direction.better === 'higher';
  const scoreRange = inputs.scoreRange ?? (wereScores ? [0, inputs.maxLoss ?? 1] : undefined);
  return unitsOf(look, { inputs: { ...inputs, scoreRange }, read });
}

/** The line of `--format value`. A bare number cannot say what it is, so it is the certificate unless `--as` is given. */
export function bareValue(certificate: number, look: Pick<Look, 'as'>, scale: UnitSource): string {
  return String(look.as ? unitsOf(look, scale).bound(certificate).value : certificate);
}

/** Says so where a table would have spoken in other `units` than the bare number. */
export function bareValueNotes(units: Units, { as }: Pick<Look, 'as'>): Remark[] {
  return as || units === RISK || units === GAIN ? [] : [bareValueIsLoss(units.noun)];
}

/** What a row bounds, in a word or two. */
export function measured({ subject }: { subject: Subject }, units: Units): string {
  return subject === 'difference' && units === RISK ? 'difference' : units.noun;
}

export interface Ends {
  /** A slice under `--macro` has no bound of its own. */
  value?: number;
  lower?: number | null;
}

/** `at most 0.2`, or `between 0.1 and 0.2`. */
export function rangeText({ value, lower }: Ends & { value: number }, units: Units, digits: number): string {
  if (typeof lower !== 'number') return `${units.limit} ${figureText(units.bound(value), digits)}`;
  const ends = [units.far(lower), units.bound(value)].sort((one, other) => one.value - other.value);
  return `between ${ends.map((end) => figureText(end, digits)).join(' and ')}`;
}

/** The columns of both ends, with the smaller number first. A risk's columns may have titles other than its usual. */
export function endColumns(units: Units, riskTitles = RISK.titles): Column<Ends>[] {
  const [boundTitle, farTitle] = units === RISK ? riskTitles : units.titles;
  const bound: Column<Ends> = [boundTitle, ({ value }) => (value === undefined ? null : units.bound(value))];
  const far: Column<Ends> = [farTitle, ({ lower }) => (typeof lower === 'number' ? units.far(lower) : null)];
  return units.higherIsBetter ? [bound, far] : [far, bound];
}
