/** `--fail-above`, `--min-accuracy`, `--min-score` and `--margin`: one limit on the certificate. */
import Big from 'big.js';
import type { BoundCommand } from '../commands/command.js';
import type { Winner } from '../engine/certify.js';
import { judgeCertificate, sliceVerdicts, verdictOf } from '../engine/verdict.js';
import { typedDifference } from '../numeric/decimal.js';
import { flag, invalid, words } from '../problem/errors.js';
import { passRuleOf } from '../problem/fields/reading.js';
import type { Fields, Settings } from '../problem/fields.js';
import type { Plan } from '../problem/plan-result.js';
import { checkCanFail } from '../problem/resolve.js';
import { boundedSlices, type Result } from '../problem/result.js';
import { flagOf } from '../problem/vocabulary.js';
import { counted } from '../problem/words.js';
import { type GateCounts, gateCase, gateText, type Limit, type Ruling } from '../report/gate.js';
import { headlineNumber } from '../report/runs.js';
import { unitsOf } from '../report/units.js';
import type { Cases, View } from '../report/view.js';
import { say } from './output.js';

export const GATES = ['failAbove', 'minAccuracy', 'minScore', 'margin'] as const;
type GateField = (typeof GATES)[number];
const UNITS_OF_GATES = { failAbove: 'risk', minAccuracy: 'accuracy', minScore: 'score', margin: 'risk' } as const;

/** Whether the command judges fixed models on a test set. Only such commands take `--anytime`. */
export const judgesTestSet = ({ fields }: BoundCommand) => fields.includes('anytime');

/** Refuses an accuracy or a score where the losses have none. */
export function checkUnits(
  { as, minAccuracy, minScore }: Settings,
  { maxLoss = 1, scoreRange, metric, repeats }: Fields,
): void {
  const hasScores =
    scoreRange !== undefined || metric !== undefined || (passRuleOf(repeats) !== undefined && maxLoss === 1);
  if (minScore !== undefined && !hasScores)
    invalid('minScore', words`a score needs ${flag('scoreRange')}.`, words`For 1 − risk, pass ${flag('minAccuracy')}.`);
  if (as === 'score' && !hasScores)
    invalid('as', words`a score needs ${flag('scoreRange')}.`, words`For 1 − risk, pass ${flag('as')} accuracy.`);
  if (as !== 'accuracy' && minAccuracy === undefined) return;
  const field = minAccuracy === undefined ? 'as' : 'minAccuracy';
  if (scoreRange && (scoreRange[0] !== 0 || scoreRange[1] !== 1))
    invalid(
      field,
      `an accuracy lies between 0 and 1, and these scores lie between ${scoreRange.join(' and ')}.`,
      field === 'as' ? words`Pass ${flag('as')} score.` : words`Pass ${flag('minScore')}.`,
    );
  if (maxLoss !== 1) {
    const fault = words`an accuracy is 1 − risk, so it needs losses in [0, 1], and ${flag('maxLoss')} is ${maxLoss}.`;
    invalid(field, fault, 'Speak of the risk.');
  }
}

/** The limit in the certificate's units. A gate that could never fail, or never pass, is a mistake in units. */
function limitValue(field: GateField, given: number, measures: Limit['measures'], fields: Fields): number {
  const { maxLoss = 1, scoreRange: [low, high] = [0, 1] } = fields;
  if (field === 'minAccuracy') return typedDifference(1, given);
  if (field === 'minScore') {
    if (given > low && given <= high) return typedDifference(high, given);
    const fault = `${given} could never ${given > high ? 'pass' : 'fail'}, since scores lie between ${low} and ${high}.`;
    invalid(field, fault, given > high && high === 1 ? `For a percentage, write ${given}%.` : 'Give one between them.');
  }
  if (measures !== 'examples') checkCanFail(field, given, maxLoss);
  else if (given < 1)
    invalid(field, `on a plan it limits the number of examples, so ${given} could never pass.`, 'Give a count.');
  if (given <= -maxLoss) {
    const fault = `${given} could never pass, since no difference is below ${-maxLoss}.`;
    invalid(field, fault, `For a percentage, write ${given}%.`);
  }
  return given;
}

const SEVERITY = { passed: 0, undecided: 1, failed: 2 };

function isWorse(one: Ruling, other: Ruling): boolean {
  if (one.verdict !== other.verdict) return SEVERITY[one.verdict] > SEVERITY[other.verdict];
  return one.certificate > other.certificate;
}

export class Gate {
  readonly limit: Limit;
  private readonly given: number;
  private readonly counts: GateCounts['counts'] = { passed: 0, failed: 0, undecided: 0 };
  private worst: Ruling | undefined;

  /** The gate that the settings ask for, if any. `fields` are those of the first problem that it will judge. */
  static of(command: BoundCommand, settings: Settings, fields: Fields): Gate | undefined {
    const field = GATES.find((name) => settings[name] !== undefined);
    return field && new Gate(field, settings, command, fields);
  }

  private constructor(
    private readonly field: GateField,
    settings: Settings,
    { measures }: BoundCommand,
    fields: Fields,
  ) {
    const given = settings[field] as number;
    this.given = given;
    this.limit = {
      value: limitValue(field, given, measures, fields),
      typed: `${flagOf(field)} ${given}`,
      digits: Number.isFinite(given) ? new Big(given).c.length : 1,
      measures,
      units: unitsOf({ as: UNITS_OF_GATES[field] }, { inputs: fields, repeats: fields.repeats }),
    };
  }

  /** Refuses a later problem whose units do not suit the limit. */
  checkProblem(fields: Fields): void {
    const { field, given, limit } = this;
    if (limitValue(field, given, limit.measures, fields) !== limit.value)
      invalid(field, 'the rows differ in their range of scores.', 'Give them all the same.');
  }

  judge(result: Result | Plan): Ruling {
    const certificate = headlineNumber(result);
    if ('parts' in result) return this.record({ ...verdictOf(result, this.limit.value), certificate });
    return this.record({ verdict: certificate <= this.limit.value ? 'passed' : 'failed', certificate, lower: null });
  }

  /** Judges a certificate that was computed with no whole result, which a long list of runs would feel. */
  judgeBare({ bound, choice, value: certificate }: Winner): Ruling {
    const { verdict, lower } = judgeCertificate(bound.id, certificate, choice.inputs, this.limit.value);
    return this.record({ verdict, certificate, lower });
  }

  private record(ruling: Ruling): Ruling {
    this.counts[ruling.verdict]++;
    if (!this.worst || isWorse(ruling, this.worst)) this.worst = ruling;
    return ruling;
  }

  /** The field `gate` of JSON: for one ruling, or else for all so far. */
  json({ verdict } = this.worst as Ruling) {
    return { limit: this.limit.value, passed: verdict === 'passed', verdict };
  }

  /** A case for each slice that has a bound of its own, or else one for the result that was judged. */
  casesOf(result: Result | Plan): Cases {
    const { limit } = this;
    const slices = 'parts' in result && boundedSlices(result);
    if (!slices) {
      const name = ('hypothesis' in result.certificate && result.certificate.hypothesis) || result.command;
      return { noun: 'gate', list: [gateCase(name, this.worst as Ruling, limit)] };
    }
    const judgements = sliceVerdicts(result, limit.value);
    const list = slices.map(({ name, value }, at) => gateCase(name, { ...judgements[at], certificate: value }, limit));
    return { noun: 'slice', list };
  }

  /** The view with the verdict on all that was judged. `condition` ends its sentence. */
  around(view: View, cases: () => Cases, condition: string): View {
    const tally = { counts: this.counts, worst: this.worst as Ruling };
    const words = (digits: number) => gateText(tally, this.limit, condition, digits);
    return {
      ...view,
      json: () => ({ ...view.json(), gate: this.json() }),
      cases,
      gate: { passed: tally.worst.verdict === 'passed', words },
    };
  }

  /** Call it once the result is printed. */
  passes(unjudged = 0): boolean {
    if (unjudged > 0)
      say(`pacbound: ${this.limit.typed} did not judge ${counted(unjudged, 'row')}, which could not be solved.`);
    return this.worst?.verdict === 'passed';
  }
}
