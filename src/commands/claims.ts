/** Claims from records. */
import { typedDifference } from '../numeric/decimal.js';
import type { Claim } from '../problem/claim.js';
import { type Details, faultAt, type Place } from '../problem/errors.js';
import { PROBLEM_FIELDS } from '../problem/fields.js';
import { type Arithmetic, finite, nonNegative, number, readAt } from '../problem/readers.js';
import { dashed, only, readFields } from '../problem/vocabulary.js';
import { COMPUTED_INPUTS } from './saved-inputs.js';
import type { Values } from './saved-shapes.js';

/** In a claim, `difference` is the observed one, and not the gain that a plan looks for. */
const INPUTS = Object.keys(PROBLEM_FIELDS).filter((name) => !Object.hasOwn(COMPUTED_INPUTS, name));

/** A claim has one of these. */
export const REPORTED = ['reported', 'reportedAccuracy', 'reportedScore'] as const;

export const OWN_NAMES = ['name', ...REPORTED, 'max', 'source', 'note'];

/** All that a claim can hold. */
export const CLAIM_NAMES = [...OWN_NAMES, ...INPUTS, ...Object.keys(COMPUTED_INPUTS)];

function inputsOf(
  raw: Values,
  at: (name: string) => Place,
  arithmetic?: Arithmetic,
): Pick<Claim, 'fields' | 'statistics'> {
  const computed = Object.entries(COMPUTED_INPUTS)
    .filter(([name]) => raw[name] !== undefined)
    .map(([name, read]) => [name, readAt(read, raw[name], { place: at(name) }, arithmetic)]);
  const statistics = computed.length > 0 ? Object.fromEntries(computed) : undefined;
  const { difference } = statistics ?? {};
  const signed = difference !== undefined;
  if (signed && readAt(finite, raw.risk ?? difference, { place: at('risk') }) !== difference)
    throw faultAt(at('risk'), 'mismatch', `${raw.risk} is not the difference, ${difference}.`, 'Leave it out.');
  // A difference can be negative, so it takes the risk's place only once that is resolved.
  const given = only(signed ? { ...raw, risk: 0 } : raw, INPUTS);
  return { fields: readFields(given, arithmetic, (name) => ({ place: at(name) })), statistics };
}

const share = number((value) => value >= 0 && value <= 1, 'between 0 and 1 (write 93.5% for a percentage)');

type Reported = Pick<Claim, (typeof REPORTED)[number]> & { text: string };

/**
 * What is claimed, as a bound on the risk. A score becomes one only once its range is known. `detailsOf` says where a
 * value came from.
 */
export function reportedIn(raw: Values, detailsOf: (name: (typeof REPORTED)[number]) => Details): Reported {
  if (raw.reportedScore !== undefined) {
    const reportedScore = readAt(finite, raw.reportedScore, detailsOf('reportedScore'));
    return { reported: Number.NaN, reportedScore, text: String(raw.reportedScore) };
  }
  if (raw.reportedAccuracy !== undefined) {
    const reportedAccuracy = readAt(share, raw.reportedAccuracy, detailsOf('reportedAccuracy'));
    return { reported: typedDifference(1, reportedAccuracy), reportedAccuracy, text: String(raw.reportedAccuracy) };
  }
  const reported = readAt(raw.difference === undefined ? nonNegative : finite, raw.reported, detailsOf('reported'));
  return { reported, text: String(raw.reported) };
}

/** The values that may be numbers, as they were typed. */
export function typedIn(raw: object): Partial<Claim['typed']> {
  const plain = Object.entries(raw).filter(([, value]) => typeof value === 'string' || typeof value === 'number');
  return Object.fromEntries(plain.map(([name, value]) => [name, String(value)]));
}

/** `at` gives the place of one of the record's values, or with no name that of the record. */
export function claimOf(raw: Values, at: (name?: string) => Place, arithmetic?: Arithmetic): Claim {
  const { file, line, part } = at();
  const [given, second] = REPORTED.filter((name) => raw[name] !== undefined).map(dashed);
  if (!given)
    throw faultAt(at(), 'format', 'the claim has no reported value.', 'Add the field reported, or reported-accuracy.');
  if (second) throw faultAt(at(), 'usage', `the claim has both ${given} and ${second}.`, 'Make two claims of it.');
  const { text, ...reported } = reportedIn(raw, (name) => ({ place: at(name) }));
  const { name = line ? `line ${line}` : (part ?? 'claim'), source, note } = raw as Record<string, string | undefined>;
  return {
    name,
    ...reported,
    ...inputsOf(raw, at, arithmetic),
    typed: { ...typedIn(raw), reported: text },
    max: raw.max === undefined ? undefined : readAt(nonNegative, raw.max, { place: at('max') }),
    source,
    note,
    file,
    line,
  };
}
