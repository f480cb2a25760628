/** How many examples `diff` needs to show that a candidate is better. */
import { occamGaffke } from '../bounds/gaffke.js';
import { type Comparison, MOST_PLANNED_EXAMPLES, planComparison } from '../engine/comparison-power.js';
import type { Curve } from '../engine/curves.js';
import { makeCertificate } from '../engine/ledger.js';
import { logSpaced } from '../numeric/search.js';
import { flag, InputError, invalid, words } from '../problem/errors.js';
import type { Fields } from '../problem/fields.js';
import type { Plan, PlanRow } from '../problem/plan-result.js';
import { bothModelsFixed, independentExamplesOfFixedNumber } from '../problem/remarks/certificates.js';
import { comparisonAtExactSize, trueDifference } from '../problem/remarks/plans.js';
import { SCHEMA_VERSION } from '../problem/result.js';
import { grouped } from '../problem/words.js';

/** The fields have passed `checkRequest`, so they hold a difference, a disagreement and a power. */
export function comparisonPlan(fields: Fields, delta: number): Plan {
  const { difference, disagreement, power, union } = fields as Required<Fields>;
  if (difference > disagreement)
    invalid(
      'difference',
      words`${difference} is above ${flag('disagreement')} ${disagreement}, and a model gains only on examples on which the two disagree.`,
      words`Lower it, or raise ${flag('disagreement')}.`,
    );
  // The bound must fall to 0 from an observed difference of −Δ, so the gap that it may have is Δ.
  const inputs = { difference, disagreement, epsilon: difference, power, delta, ...(union && { union }) };
  const size = planComparison(inputs, power);
  if (!size)
    throw new InputError(
      'limit',
      `this gain, at this power, needs more than ${grouped(MOST_PLANNED_EXAMPLES)} examples.`,
      {
        field: 'difference',
        remedy: words`Plan for a larger gain, or lower ${flag('power')}.`,
      },
    );
  const row: PlanRow = { id: occamGaffke.id, family: occamGaffke.family, subject: 'difference', n: size.n };
  return {
    schemaVersion: SCHEMA_VERSION,
    command: 'sample-size',
    inputs,
    ...makeCertificate(occamGaffke, inputs, { ...row, power: size.power }),
    bounds: [row],
    skipped: [],
    assumptions: [independentExamplesOfFixedNumber(), trueDifference(difference, disagreement), bothModelsFixed()],
    notes: [comparisonAtExactSize()],
  };
}

/** The examples that other gains would need, at the same disagreement and power. */
export function comparisonCurve({ inputs, certificate }: Plan): Curve {
  const { difference, disagreement, power, ...level } = inputs as Comparison & { power: number };
  const gains = logSpaced(difference / 3, Math.min(disagreement, 3 * difference), 15);
  const points = gains.flatMap((gain): Curve['points'] => {
    const size = planComparison({ ...level, difference: gain, disagreement }, power);
    return size ? [[gain, size.n]] : [];
  });
  return { name: certificate.id, points };
}
