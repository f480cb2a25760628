/** The library. Each exported name is a promise, so there are few. It touches no file and runs in a browser too. */

import { dataOfOptions } from './commands/arrays.js';
import { checkValues } from './commands/check-values.js';
import type { SolvingCommand } from './commands/command.js';
import * as paired from './commands/diff.js';
import * as single from './commands/occam.js';
import { fieldsOfOptions, type LENIENCY, type ValueField } from './commands/options.js';
import * as randomized from './commands/pac-bayes.js';
import * as ranking from './commands/rank.js';
import { checkRequest } from './commands/request.js';
import * as planning from './commands/sample-size.js';
import { type SimulationOptions, simulateOptions } from './commands/simulate-options.js';
import { klUpper } from './numeric/kl.js';
import { roundUp } from './numeric/outward.js';
import type { CheckResult } from './problem/check-result.js';
import { badValue, InputError, usage } from './problem/errors.js';
import type { OptionsOf } from './problem/fields.js';
import type { Plan } from './problem/plan-result.js';
import type { Ranking } from './problem/ranking-result.js';
import type { Result } from './problem/result.js';
import type { Simulation } from './problem/simulation-result.js';

export { type Gaussian, gaussianKl } from './distributions/gaussian-kl.js';
export type { CheckResult, Plan, Ranking, Result, Simulation };
export { InputError };

/** Losses or scores; with `label`, predicted classes. */
type Cells = ArrayLike<number | string | boolean>;
type Masses = ArrayLike<number> | Record<string, number>;

/** The flags of the commands, in camelCase. A function refuses any that its command does not take. */
export interface Options extends OptionsOf<ValueField> {
  /** An array with a row for each example, or an object with a column for each hypothesis. */
  losses?: Cells[] | Record<string, Cells>;
  /** The id of each row, for `repeats`. An id that repeats is refused without it. */
  id?: ArrayLike<string | number>;
  /** The true class of each example. The cells of `losses` are then predicted classes. */
  label?: ArrayLike<string | number | boolean>;
  prior?: Masses;
  posterior?: Masses | 'optimal' | 'prior' | 'erm' | `gibbs:${number}`;
  /** One for each hypothesis, for `regularization`. */
  penalty?: ArrayLike<number>;
  /** The slice of each example. */
  by?: ArrayLike<string | number | boolean>;
}

/** A reported bound and its inputs. As text, `reported` keeps its trailing zeros, which narrow its slack. */
interface Claim extends Options {
  name?: string;
  reported?: number | string;
  reportedAccuracy?: number | string;
  reportedScore?: number | string;
  max?: number;
  source?: string;
  note?: string;
}

type Checked = Claim | Result | Plan | Ranking;

function solver<Outcome>(command: SolvingCommand<Outcome>): (options?: Options) => Outcome {
  return (options = {}) => {
    const fields = fieldsOfOptions(options);
    checkRequest(command, fields);
    return command.solve(fields, dataOfOptions(command, fields, options));
  };
}

/** Bounds on one hypothesis from a countable class. */
export const occam = solver(single.occam);

/** Bounds on one hypothesis from a test set. */
export const holdout = solver(single.holdout);

/** PAC-Bayes bounds on a randomized predictor, or on a majority vote. */
export const pacBayes = solver(randomized.pacBayes);

/** Catoni's bounds, at one λ, a list, a schedule or the default grid. */
export const catoni = solver(randomized.catoni);

/** All bounds side by side, with a certificate that pays for the pick among their families. */
export const compare = solver(randomized.compare);

/** The least n at which each bound reaches a target. */
export const sampleSize = solver(planning.sampleSize);

/** Bounds on the candidate's risk less the baseline's, from their losses on the same examples in the same order. */
export function diff(options: Omit<Options, 'losses'> & Record<'baseline' | 'candidate', Cells>): Result {
  const { baseline, candidate, ...rest } = options ?? {};
  if (!(baseline && candidate) || 'losses' in rest)
    usage('diff needs baseline and candidate, each an array of losses.');
  return solver(paired.diff)({ ...rest, losses: { baseline, candidate } });
}

/** An interval for each model's risk and a range for its rank, from their losses on the same examples. */
export const rank = solver(ranking.rank);

/** Draws many samples from a known world, and counts how often an honest method and a common mistake fail. */
export function simulate(options: SimulationOptions): Simulation {
  return simulateOptions(options);
}

/** Recomputes reported bounds, or earlier results. The options fill in what a claim lacks. */
export function check(
  claims: Checked | Checked[],
  options: Options & OptionsOf<(typeof LENIENCY)[number]> = {},
): CheckResult {
  return checkValues(claims, options);
}

/** The largest p with kl(risk‖p) ≤ budget: never below the exact value, and at most 1e-12 (relative) above it. */
export function klInverse(risk: number, budget: number): number {
  if (typeof risk === 'number' && risk >= 0 && risk <= 1 && typeof budget === 'number' && budget >= 0)
    return roundUp(klUpper(risk, budget));
  return badValue(`klInverse needs a risk in [0, 1] and a budget of 0 or more, not ${risk} and ${budget}.`);
}
