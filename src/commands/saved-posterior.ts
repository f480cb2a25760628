/** What --save-posterior writes: the weights, and a fingerprint of all the losses that they were chosen on. */
import { fingerprintOf } from '../distributions/fingerprint.js';
import { flag, usage, words } from '../problem/errors.js';
import type { Fields } from '../problem/fields.js';
import type { Plan } from '../problem/plan-result.js';
import type { Data, Hypotheses, LossFingerprint, Masses } from '../problem/problem.js';
import { type Result, SCHEMA_VERSION } from '../problem/result.js';

function knownFingerprints(masses: Masses | undefined): LossFingerprint[] | undefined {
  return masses?.chosenOn === 'unknown' ? undefined : masses?.chosenOn;
}

/** Weights inherit the fingerprints of those that they were made from. Undefined where their origin is unknown. */
function fingerprintsOf(fields: Fields, { prior, posterior }: Data, hypotheses: Hypotheses) {
  const current = fingerprintOf(hypotheses, fields);
  // Given weights of unknown origin may well have been tuned on these losses.
  if (posterior) return knownFingerprints(posterior) ?? [current];
  if (fields.posterior !== 'prior') return [...(knownFingerprints(prior) ?? []), current];
  return prior?.chosenOn ? knownFingerprints(prior) : [];
}

export function savedPosterior(result: Result | Plan, fields: Fields, data: Data): object {
  if (!('posterior' in result && result.posterior && data.hypotheses))
    usage(
      words`${flag('savePosterior')}: the certificate is for one hypothesis, so there is no posterior.`,
      words`Use pac-bayes, or pass ${flag('bound')} kl.`,
    );
  return {
    schemaVersion: SCHEMA_VERSION,
    kind: 'posterior',
    masses: Object.fromEntries(result.posterior.map(({ name, mass }) => [name, mass])),
    fingerprints: fingerprintsOf(fields, data, data.hypotheses),
  };
}
