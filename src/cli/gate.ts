/** `--fail-above`, `--min-accuracy` and `--margin`: one limit on the certificate. */
import type { BoundCommand } from '../commands/command.js';
import { typedDifference } from '../numeric/decimal.js';
import { flag, invalid, words } from '../problem/errors.js';
import type { FieldName, Fields, Settings } from '../problem/fields.js';
import { checkCanFail } from '../problem/resolve.js';
import { flagOf } from '../problem/vocabulary.js';
import { counted, quote } from '../problem/words.js';
import { type Limit, verdictText } from '../report/gate.js';
import type { Cases, View } from '../report/view.js';
import { say } from './output.js';

export const GATES = ['failAbove', 'minAccuracy', 'margin'] as const;

/** The commands that judge fixed models on a test set are those that can do so at every look. */
export const judgesTestSet = ({ fields }: BoundCommand) => fields.includes('anytime');

export class Gate {
  private readonly limit: (Limit & { field: FieldName }) | undefined;
  private above = 0;
  private worst = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly command: BoundCommand,
    private readonly settings: Settings,
  ) {
    const field = GATES.find((name) => settings[name] !== undefined);
    if (!field) return;
    const given = settings[field] as number;
    const isAccuracy = field === 'minAccuracy';
    const value = isAccuracy ? typedDifference(1, given) : given;
    this.limit = { field, value, typed: `${flagOf(field)} ${given}`, isAccuracy };
  }

  /** A gate that cannot fail, or cannot pass, is a mistake in units. */
  checkUnits({ maxLoss = 1 }: Fields): void {
    const { limit, command, settings } = this;
    if (maxLoss !== 1 && (limit?.isAccuracy || settings.as === 'accuracy')) {
      const fault = words`an accuracy is 1 − risk, so it needs losses in [0, 1], and ${flag('maxLoss')} is ${maxLoss}.`;
      invalid(limit?.isAccuracy ? 'minAccuracy' : 'as', fault, 'Speak of the risk.');
    }
    if (!limit || limit.isAccuracy) return;
    const { field, value } = limit;
    if (command.measures !== 'examples') checkCanFail(field, value, maxLoss);
    else if (value < 1)
      invalid(
        field,
        `on ${command.name} it limits the number of examples, so ${value} could never pass.`,
        'Give a count.',
      );
    if (value <= -maxLoss)
      invalid(
        field,
        `${value} could never pass, since no difference is below ${-maxLoss}.`,
        `For a percentage, write ${value}%.`,
      );
  }

  see(certificate: number): void {
    if (this.limit && certificate > this.limit.value) this.above++;
    this.worst = Math.max(this.worst, certificate);
  }

  /** The field `gate` of JSON: for one certificate, or else for all that were seen. */
  outcome(certificate = this.worst) {
    return this.limit && { limit: this.limit.value, passed: certificate <= this.limit.value };
  }

  /** The view with this gate's verdict on all that it has seen. */
  around(view: View, cases: (limit: Limit) => Cases): View {
    const { limit } = this;
    return limit
      ? { ...view, json: () => ({ ...view.json(), gate: this.outcome() }), cases: () => cases(limit) }
      : view;
  }

  /** Call it once the result is printed. */
  passes(unjudged = 0, slice?: string): boolean {
    if (!this.limit) return true;
    if (unjudged > 0)
      say(`pacbound: ${this.limit.typed} did not judge ${counted(unjudged, 'row')}, which could not be solved.`);
    const several = this.above > 1 ? `${counted(this.above, 'certificate')} fail; at worst, ` : '';
    const where = slice === undefined ? '' : `in the slice ${quote(slice)}, `;
    if (this.above > 0) say(`pacbound: ${several}${where}${verdictText(this.worst, this.limit)}.`);
    return this.above === 0;
  }
}
