/** `check` on a program's own objects. */

import type { CheckResult } from '../problem/check-result.js';
import type { Claim, SavedResult } from '../problem/claim.js';
import { InputError, usage } from '../problem/errors.js';
import { only, readFields } from '../problem/vocabulary.js';
import { dataOfOptions } from './arrays.js';
import { Checker, check, inClaim } from './check.js';
import { claimOf, OWN_NAMES } from './claims.js';
import { type Arrays, checkNames, LENIENCY, VALUE_OPTIONS, withPlaceholders } from './options.js';
import { checkRequest } from './request.js';
import { savedResults } from './saved-claims.js';
import { isRecord } from './saved-shapes.js';

function claimsOf(given: unknown, file: string, defaults: Arrays): { claim: Claim | SavedResult; arrays: Arrays }[] {
  if (!isRecord(given)) return usage(`${file} must be a claim or a result.`);
  if ('schemaVersion' in given) return savedResults(given, { file }).map((claim) => ({ claim, arrays: {} }));
  checkNames(given, [...VALUE_OPTIONS, ...OWN_NAMES]);
  const claim = claimOf({ name: file, ...withPlaceholders(given) }, (column) => ({ file, column }));
  return [{ claim: { ...claim, mentioned: new Set(Object.keys(given)) }, arrays: { ...defaults, ...given } }];
}

/** `options` fill in what a claim lacks. */
export function checkValues(claims: unknown, options: Arrays): CheckResult {
  checkNames(options, [...VALUE_OPTIONS, ...LENIENCY]);
  const given = readFields(withPlaceholders(options));
  const checker = new Checker(only(given, check.fields), options, only(given, LENIENCY));
  const all = [claims].flat().flatMap((item, i) => claimsOf(item, `claims[${i}]`, options));
  if (all.length === 0)
    throw new InputError('format', 'There is no claim, and a check never passes by checking nothing.');
  for (const { claim, arrays } of all)
    try {
      if ('kind' in claim) {
        checker.judgeSaved(claim);
        continue;
      }
      const completed = checker.complete(claim);
      checkRequest(completed.command, completed.claim.fields);
      checker.judge(completed, dataOfOptions(completed.command, completed.claim.fields, arrays));
    } catch (error) {
      throw inClaim(error, claim);
    }
  return checker.result();
}
