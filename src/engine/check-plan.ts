/** A saved plan claims that so many examples are enough. */
import { boundNamed } from '../bounds/catalogue.js';
import type { Finding } from '../problem/check-result.js';
import type { SavedPlan, StatedPlanRow } from '../problem/claim.js';
import type { Plan, PlanInputs } from '../problem/plan-result.js';
import { Audit, requireSameBudget, requireSameSubject } from './audit.js';
import { auditedFinding } from './check.js';
import { type Comparison, comparisonPower, MOST_PLANNED_EXAMPLES } from './comparison-power.js';
import { planBound } from './plan.js';
import { expectedErrors, powerOf, reachesTarget } from './power.js';

/** Power does not rise steadily with n, so it is judged at the very size and errors that are claimed. */
function auditPower(audit: Audit, { n, maxErrors, power }: StatedPlanRow, plan: PlanInputs): void {
  const claimed = Math.max(power ?? 0, plan.power ?? 0);
  if (plan.difference !== undefined) {
    if (n > MOST_PLANNED_EXAMPLES) audit.unchecked.add('certificate.power');
    else audit.atMost('its power', claimed, comparisonPower(plan as Comparison)(Math.floor(n)));
    return;
  }
  const errors = Math.floor(maxErrors ?? expectedErrors(plan, n));
  if ((plan.power ?? maxErrors) !== undefined && !reachesTarget(plan, errors, n))
    audit.fail(`${errors} errors in ${n} examples do not reach its target`);
  audit.atMost('its power', claimed, powerOf(plan, errors, n));
}

function auditRow(audit: Audit, stated: StatedPlanRow, { inputs, certificate }: Plan): void {
  // A plan for a power has one row, which is its certificate.
  const row =
    inputs.power !== undefined && stated.id === certificate.id
      ? certificate
      : planBound(boundNamed(stated.id), inputs, stated.lambda === undefined ? {} : { lambda: [stated.lambda] });
  if ('reason' in row) {
    audit.fail(`the row ${stated.id} cannot reach the target`);
    return;
  }
  requireSameSubject(stated, row);
  if (stated.n < row.n) audit.fail(`the row ${stated.id} has n = ${stated.n}, and needs ${row.n}`);
  else auditPower(audit, stated, inputs);
}

/** `plan` was made anew from the saved inputs. */
export function checkPlan(saved: SavedPlan, plan: Plan): Finding {
  const { certificate: stated } = saved;
  const { certificate, inputs, budget } = plan;
  const audit = new Audit();
  requireSameBudget(saved.budget, budget);
  audit.confidence(stated.confidence, certificate.confidence);
  audit.atLeast('its gap', saved.epsilon, inputs.epsilon, inputs.target);
  for (const row of [stated, ...(saved.bounds ?? [])]) auditRow(audit, row, plan);
  for (const gate of saved.gates) audit.gatePassed(gate, (limit) => certificate.n > limit);
  const { name, file, line } = saved;
  const verdict = stated.n >= certificate.n ? 'holds' : 'understated';
  return auditedFinding(
    { name, bound: certificate.id, verdict, reported: stated.n, recomputed: certificate.n, causes: [], file, line },
    audit,
  );
}
