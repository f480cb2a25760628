/** The library that reads files: the commands as async functions, whose options take paths where the flags do. */
import { arithmetic } from './commands/arithmetic.js';
import { check as checkCommand } from './commands/check.js';
import { checkFiles } from './commands/check-files.js';
import type { SolvingCommand } from './commands/command.js';
import * as paired from './commands/diff.js';
import * as single from './commands/occam.js';
import { checkNames, LENIENCY } from './commands/options.js';
import * as randomized from './commands/pac-bayes.js';
import * as linear from './commands/probit.js';
import * as ranking from './commands/rank.js';
import * as planning from './commands/sample-size.js';
import { type SimulationOptions, simulateOptions } from './commands/simulate-options.js';
import { Solver } from './commands/solve.js';
import type { CheckResult } from './problem/check-result.js';
import { InputError, usage } from './problem/errors.js';
import { type Fields, type OptionsOf, PROBLEM_FIELDS } from './problem/fields.js';
import type { Plan } from './problem/plan-result.js';
import type { Ranking } from './problem/ranking-result.js';
import { readAt, texts } from './problem/readers.js';
import type { Result } from './problem/result.js';
import type { Simulation } from './problem/simulation-result.js';
import { only, readFields } from './problem/vocabulary.js';

export type { CheckResult, Plan, Ranking, Result, Simulation };
export { InputError };

/** The flags of the commands, in camelCase. A function refuses any that its command does not take. */
export interface Options extends OptionsOf<Exclude<keyof Fields, 'where' | 'values'>> {
  /** `NAME=VALUE` or `NAME!=VALUE` */
  where?: string | string[];
  /** `{ right: 1, wrong: 0 }`, or as the flag is typed. */
  values?: Record<string, number> | string;
}

function solver<Outcome>(command: SolvingCommand<Outcome>): (options?: Options) => Promise<Outcome> {
  return async (options = {}) => {
    checkNames(options, Object.keys(PROBLEM_FIELDS));
    const fields = readFields(options, arithmetic);
    if (command.fits && fields.n !== undefined) usage(`n has no effect on ${command.name}.`, 'Leave it out.');
    return command.solve(fields, await new Solver(command).prepare(fields));
  };
}

/** Bounds on one hypothesis from a countable class. */
export const occam = solver(single.occam);

/** Bounds on one hypothesis from a test set. */
export const holdout = solver(single.holdout);

/** Bounds on a candidate's risk less a baseline's. `losses` is two files, or one with `baseline` and `candidate`. */
export const diff = solver(paired.diff);

/** An interval for each model's risk and a range for its rank. `losses` is one file, or one for each model. */
export const rank = solver(ranking.rank);

/** PAC-Bayes bounds on a randomized predictor, or on a majority vote. */
export const pacBayes = solver(randomized.pacBayes);

/** Catoni's bounds, at one λ, a list, a schedule or the default grid. */
export const catoni = solver(randomized.catoni);

/** All bounds side by side, with a certificate that pays for the pick among their families. */
export const compare = solver(randomized.compare);

/** The least n at which each bound reaches a target. */
export const sampleSize = solver(planning.sampleSize);

/** Fits or certifies a linear predictor under the probit loss. */
export const probit = solver(linear.probit);

/** Draws many samples from a known world, and counts how often an honest method and a common mistake fail. */
export async function simulate(options: SimulationOptions): Promise<Simulation> {
  return simulateOptions(options, arithmetic);
}

/** Recomputes the claims in these files. The options fill in what a claim lacks. */
export async function check(
  claims: string | string[],
  options: Options & OptionsOf<(typeof LENIENCY)[number]> = {},
): Promise<CheckResult> {
  checkNames(options, [...checkCommand.fields, ...LENIENCY]);
  const given = readFields(options, arithmetic);
  const paths = readAt(texts, claims, { place: { file: 'claims' } });
  return checkFiles(paths, only(given, checkCommand.fields), options, only(given, LENIENCY), {});
}
