/** `check` on files of claims, whose claims may name further files. */
import { dirname } from 'node:path';
import type { CheckResult } from '../problem/check-result.js';
import type { Claim, SavedResult } from '../problem/claim.js';
import { faultAt } from '../problem/errors.js';
import type { Fields, Settings } from '../problem/fields.js';
import type { Guess } from '../problem/result.js';
import { splitOffTables } from '../problem/vocabulary.js';
import { type ClaimOptions, readClaims } from '../read/claims.js';
import { arithmetic } from './arithmetic.js';
import { Checker, inClaim } from './check.js';
import { CLAIM_NAMES, claimOf } from './claims.js';
import type { Progress } from './command.js';
import { savedResults } from './saved-claims.js';
import { Solver } from './solve.js';

async function claimsIn(path: string, options: ClaimOptions, guesses: Guess[]): Promise<(Claim | SavedResult)[]> {
  const claims: (Claim | SavedResult)[] = [];
  const mentioned = new Set<string>();
  const name = await readClaims(path, options, {
    record(raw, at) {
      for (const field of Object.keys(raw)) mentioned.add(field);
      claims.push({ ...claimOf(raw, at, arithmetic), mentioned });
    },
    saved(result, place) {
      for (const claim of savedResults(result, place)) claims.push(claim);
    },
    guessed: (guess) => guesses.push(guess),
  });
  if (claims.length > 0) return claims;
  throw faultAt(
    { file: name },
    'format',
    'it holds no claim, and a check never passes by checking nothing.',
    'Add one.',
  );
}

export async function checkAll(
  claims: (Claim | SavedResult)[],
  checker: Checker,
  progress: Progress,
): Promise<CheckResult> {
  const solvers = new Map<string, Solver>();
  for (const claim of claims)
    try {
      if ('kind' in claim) {
        checker.judgeSaved(claim);
        continue;
      }
      const completed = checker.complete(claim);
      // Its label may be a file, which like its other paths lies beside the claims.
      const folder = claim.file && claim.fields.label ? dirname(claim.file) : undefined;
      const key = JSON.stringify([completed.command.name, completed.command.fits, folder]);
      const solver = solvers.get(key) ?? new Solver(completed.command, progress, folder);
      solvers.set(key, solver);
      checker.judge(completed, await solver.prepare(completed.claim.fields));
    } catch (error) {
      throw inClaim(error, claim);
    }
  return checker.result();
}

/** `fields` fill in what a claim lacks, and `typed` has them as they were typed. */
export async function checkFiles(
  paths: string[],
  fields: Fields,
  typed: object,
  settings: Settings,
  progress: Progress,
) {
  const [tables, { column = [], ...flags }] = splitOffTables(fields);
  const options = { ...tables, progress: progress.reading, names: CLAIM_NAMES, picks: column, used: new Set<string>() };
  const claims: (Claim | SavedResult)[][] = [];
  const guesses: Guess[] = [];
  for (const path of paths) claims.push(await claimsIn(path, options, guesses));
  // A pick that names no column of the claims is for their files of losses.
  const rest = column.filter((pick) => !options.used.has(pick));
  const checker = new Checker(rest.length > 0 ? { ...flags, column: rest } : flags, typed, settings);
  checker.hear({ guesses });
  return checkAll(claims.flat(), checker, progress);
}
