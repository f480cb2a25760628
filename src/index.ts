/** The library. Each exported name is a promise, so there are few. It touches no file and runs in a browser too. */
import { hypothesesOf, massesOf, penaltiesOf } from './engine/arrays.js';
import { certify } from './engine/certify.js';
import { planSize } from './engine/plan.js';
import { poseChecked } from './engine/pose.js';
import { klUpper } from './numeric/kl.js';
import { roundUp } from './numeric/outward.js';
import { checkCombination, isPosteriorRule } from './problem/combinations.js';
import { InputError, rewording } from './problem/errors.js';
import type { Data } from './problem/problem.js';
import type { Plan, Result } from './problem/result.js';
import { readFields } from './problem/vocabulary.js';
import { quote, suggest } from './problem/words.js';

export type { Plan, Result };
export { InputError };

type Masses = ArrayLike<number> | Record<string, number>;
type Lambda = number | number[] | ((n: number) => number);

/** The flags of the commands, in camelCase. A function refuses any that its command does not take. */
export interface Options {
  n?: number;
  risk?: number;
  accuracy?: number;
  errors?: number;
  /** An array with a row an example, or an object with a column a hypothesis. */
  losses?: ArrayLike<number>[] | Record<string, ArrayLike<number>>;
  hypotheses?: number;
  bits?: number;
  priorMass?: number;
  complexity?: number;
  kl?: number;
  klBits?: number;
  klPerN?: number;
  prior?: Masses;
  posterior?: Masses | 'optimal' | 'prior' | 'erm' | `gibbs:${number}`;
  normalize?: boolean;
  regularization?: number;
  /** One for each hypothesis, for `regularization`. */
  penalty?: ArrayLike<number>;
  logNormalizer?: number;
  lambda?: Lambda;
  inverseTemperature?: Lambda;
  epsilon?: number;
  target?: number;
  mcSamples?: number;
  mcDelta?: number;
  priorExamples?: number;
  delta?: number;
  bound?: string;
  union?: number;
  maxLoss?: number;
  twoSided?: boolean;
  vote?: boolean;
}

// biome-ignore format: a plain list of names
const OPTIONS: (keyof Options)[] = [
  'n', 'risk', 'accuracy', 'errors', 'losses', 'hypotheses', 'bits', 'priorMass', 'complexity', 'kl', 'klBits', 'klPerN',
  'prior', 'posterior', 'normalize', 'regularization', 'penalty', 'logNormalizer', 'lambda', 'inverseTemperature',
  'epsilon', 'target', 'mcSamples', 'mcDelta', 'priorExamples', 'delta', 'bound', 'union', 'maxLoss', 'twoSided', 'vote',
];

function read(command: Result['command'] | Plan['command'], options: Options) {
  const unknown = Object.keys(options).find((name) => !(OPTIONS as string[]).includes(name));
  if (unknown !== undefined)
    throw new InputError('usage', `${quote(unknown)} is no known option.${suggest(unknown, OPTIONS)}`);
  const { losses, prior, posterior, penalty } = options;
  const rule = typeof posterior === 'string' && isPosteriorRule(posterior) ? posterior : undefined;
  const has = (value: unknown) => value !== undefined;
  if (!has(losses) && (has(prior) || has(posterior)))
    throw new InputError('usage', 'A prior or a posterior needs losses.');
  if (has(penalty) && !has(options.regularization))
    throw new InputError('usage', 'penalty has no effect without regularization.');
  // Where the command takes a file's name, the fields get the option's name.
  const named = (name: keyof Options) => (has(options[name]) ? name : undefined);
  const fields = readFields({
    ...options,
    losses: named('losses'),
    prior: named('prior'),
    posterior: rule ?? named('posterior'),
  });
  checkCombination(command, fields);
  const data: Data = {};
  if (has(losses)) data.hypotheses = hypothesesOf(losses, fields);
  if (has(prior)) data.prior = massesOf(prior, 'prior');
  if (has(posterior) && !rule) data.posterior = massesOf(posterior, 'posterior');
  if (has(penalty)) data.penalty = penaltiesOf(penalty, data.hypotheses?.names.length ?? 0);
  return { fields, data };
}

/** Messages name options here, not flags: `--max-loss` becomes `maxLoss`. */
function namingOptions<T>(action: () => T): T {
  const camelCase = (flag: string) => flag.slice(2).replace(/-([a-z])/g, (_, letter: string) => letter.toUpperCase());
  return rewording(action, (message) => message.replace(/--[a-z][a-z-]*/g, camelCase));
}

function solver(command: Result['command']): (options: Options) => Result {
  return (options = {}) =>
    namingOptions(() => {
      const { fields, data } = read(command, options);
      return certify(poseChecked(command, fields, data));
    });
}

/** Bounds on one hypothesis from a countable class. */
export const occam = solver('occam');
/** Bounds on one hypothesis from a test set. */
export const holdout = solver('holdout');
/** PAC-Bayes bounds on a randomized predictor, or on a majority vote. */
export const pacBayes = solver('pac-bayes');
/** Catoni's bounds, at one λ, a list, a schedule or the default grid. */
export const catoni = solver('catoni');
/** All bounds side by side, with a certificate that pays for the pick among their families. */
export const compare = solver('compare');

/** The least n at which each bound reaches a target. */
export function sampleSize(options: Options = {}): Plan {
  return namingOptions(() => planSize(read('sample-size', options).fields));
}

/** The largest p with kl(risk‖p) ≤ budget: never below the exact value, and at most 1e-12 (relative) above it. */
export function klInverse(risk: number, budget: number): number {
  if (typeof risk === 'number' && risk >= 0 && risk <= 1 && typeof budget === 'number' && budget >= 0)
    return roundUp(klUpper(risk, budget));
  throw new InputError(
    'value',
    `klInverse needs a risk in [0, 1] and a budget of 0 or more, not ${risk} and ${budget}.`,
  );
}
