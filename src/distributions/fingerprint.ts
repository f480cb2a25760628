/**
 * Whether weights were chosen on the losses that they are now to be used on. A fingerprint can show that they were.
 * It can never show that they were not, since the two sets of examples may overlap.
 */
import type { Fields } from '../problem/fields.js';
import type { Hypotheses, LossFingerprint } from '../problem/problem.js';
import { nameKey } from '../problem/words.js';

/** Relative. It lets losses that were stored as float32 match their decimals. */
const RISK_TOLERANCE = 2e-7;

export function fingerprintOf(
  { names, n, risk }: Hypotheses,
  { losses = [], where = [], maxLoss = 1 }: Pick<Fields, 'losses' | 'where' | 'maxLoss'>,
): LossFingerprint {
  return {
    files: losses.filter((path) => path !== '-').map((path) => path.replace(/^\.[/\\]/, '')),
    where: where.map(({ text }) => text),
    names,
    n: Array.from(n),
    risk: Array.from(risk, (value) => value / maxLoss),
  };
}

interface Measurement {
  n: number;
  risk: number;
}

const measurementsOf = ({ n, risk }: LossFingerprint) => n.map((count, h) => ({ n: count, risk: risk[h] }));

const sameRisk = (one: Measurement, other: Measurement) =>
  Math.abs(one.risk - other.risk) <= RISK_TOLERANCE * Math.max(one.risk, other.risk);

const sameMeasurement = (one: Measurement, other: Measurement) => one.n === other.n && sameRisk(one, other);

/** The two measurements of each hypothesis that both fingerprints name. */
function pairedByName(earlier: LossFingerprint, current: LossFingerprint): [Measurement, Measurement][] {
  const byName = new Map(measurementsOf(earlier).map((measured, h) => [nameKey(earlier.names[h]), measured]));
  return measurementsOf(current).flatMap((measured, h): [Measurement, Measurement][] => {
    const partner = byName.get(nameKey(current.names[h]));
    return partner ? [[partner, measured]] : [];
  });
}

/** Columns without a header are named by their position, so reordering them also renames them. */
function sameButForNames(earlier: LossFingerprint, current: LossFingerprint): boolean {
  if (earlier.names.length !== current.names.length) return false;
  const [before, now] = [earlier, current].map((fingerprint) =>
    measurementsOf(fingerprint).sort((one, other) => one.n - other.n || one.risk - other.risk),
  );
  return before.every((measured, i) => sameMeasurement(measured, now[i]));
}

/** It holds for a subset or a superset of the hypotheses too. */
export function areSameLosses(earlier: LossFingerprint, current: LossFingerprint): boolean {
  const pairs = pairedByName(earlier, current);
  return (pairs.length > 0 && pairs.every((pair) => sameMeasurement(...pair))) || sameButForNames(earlier, current);
}

/** As where some hypotheses were replaced, or repeats were merged. A risk of 0 or 1 recurs too easily to count. */
export function shareMostRisks(earlier: LossFingerprint, current: LossFingerprint): boolean {
  const pairs = pairedByName(earlier, current);
  const recurring = pairs.filter(([before, now]) => now.risk > 0 && now.risk < 1 && sameRisk(before, now));
  return recurring.length > pairs.length / 2;
}

/** A file that both read, unless each picked its own examples from it. It may have grown, or be read in another way. */
export function sharedFile(earlier: LossFingerprint, current: LossFingerprint): string | undefined {
  const allOfOneHold = (one: LossFingerprint, other: LossFingerprint) =>
    one.where.every((condition) => other.where.includes(condition));
  if (!allOfOneHold(earlier, current) && !allOfOneHold(current, earlier)) return undefined;
  return current.files.find((file) => earlier.files.includes(file));
}
