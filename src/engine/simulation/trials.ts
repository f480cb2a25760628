/** How one trial is played: a new sample is drawn, and each method bounds the risk from it. */
import { binomialAtMost } from '../../numeric/binomial.js';
import type { Random } from '../../numeric/random.js';
import { leastWhole } from '../../numeric/search.js';
import { flag, InputError, words } from '../../problem/errors.js';
import type { World } from '../../problem/simulation-result.js';
import { grouped } from '../../problem/words.js';

/** A method's upper bound on the risk, after `errors` errors on `n` examples. */
export type BoundAfter = (errors: number, n: number) => number;

export interface Trial {
  /** The number of errors on all n examples. */
  errors: number;
  /** For each method, the bound that it would report. */
  reported: number[];
  /** For each method, its bound on all n examples. It differs from the reported one only after an early stop. */
  final: number[];
}

/** Prepares the trials of a world, and gives the function that plays one. */
export type Game = (world: World, methods: BoundAfter[], trials: number) => (random: Random) => Trial;

/** Counts of errors recur from trial to trial, so each is worked out once. */
function remembering(compute: (key: number) => number): (key: number) => number {
  const known = new Map<number, number>();
  return (key) => {
    const value = known.get(key) ?? compute(key);
    known.set(key, value);
    return value;
  };
}

/**
 * The methods look once, at the model with the fewest errors. That count is drawn directly, by inverting its distribution,
 * so a trial takes no longer for a million models than for one.
 */
export const oneLook: Game = ({ n, risk, hypotheses = 1 }, methods) => {
  const chanceOfAtMost = remembering((errors) => binomialAtMost(errors, n, risk));
  const bounds = methods.map((boundAfter) => remembering((errors) => boundAfter(errors, n)));
  return (random) => {
    // The least of H uniform numbers is above x with probability (1 − x)ᴴ.
    const quantile = -Math.expm1(Math.log1p(-random.uniform()) / hypotheses);
    const errors = (leastWhole((count) => chanceOfAtMost(count - 1) > quantile) as number) - 1;
    const values = bounds.map((bound) => bound(errors));
    return { errors, reported: values, final: values };
  };
};

const MOST_LOOKS_IN_A_TRIAL = 10_000;
const MOST_LOOKS_IN_ALL = 200_000_000;

function checkLooks(n: number, trials: number): void {
  if (n > MOST_LOOKS_IN_A_TRIAL)
    throw new InputError('limit', `with a look after every example, the limit is ${grouped(MOST_LOOKS_IN_A_TRIAL)}.`, {
      field: 'n',
    });
  if (n * trials > MOST_LOOKS_IN_ALL)
    throw new InputError(
      'limit',
      `that makes ${grouped(n * trials)} looks, and the limit is ${grouped(MOST_LOOKS_IN_ALL)}.`,
      {
        field: 'trials',
        remedy: words`Pass at most ${grouped(Math.floor(MOST_LOOKS_IN_ALL / n))}, or a smaller ${flag('n')}.`,
      },
    );
}

/**
 * For each look, the fewest errors at which the bound is not below the risk. A bound rises with the errors and falls with
 * each example that is right, so the search at one look starts where that of the last look ended.
 */
function fewestSafeErrors(boundAfter: BoundAfter, { n, risk }: World): Int32Array {
  const fewest = new Int32Array(n + 1);
  for (let seen = 1, errors = 0; seen <= n; seen++) {
    while (boundAfter(errors, seen) < risk) errors++;
    fewest[seen] = errors;
  }
  return fewest;
}

/** The methods look after every example. Each reports its first bound below the true risk, or else its last. */
export const lookAfterEachExample: Game = (world, methods, trials) => {
  const { n, risk } = world;
  checkLooks(n, trials);
  const safeErrors = methods.map((boundAfter) => fewestSafeErrors(boundAfter, world));
  const finalBounds = methods.map((boundAfter) => remembering((errors) => boundAfter(errors, n)));
  // Errors arrive one at a time and the threshold rises by one at most, so a first failure is always one error short.
  const failingBounds = methods.map((boundAfter, method) =>
    remembering((seen) => boundAfter(safeErrors[method][seen] - 1, seen)),
  );
  const errorsAfter = new Int32Array(n + 1);
  return (random) => {
    for (let seen = 1; seen <= n; seen++) errorsAfter[seen] = errorsAfter[seen - 1] + Number(random.uniform() < risk);
    const errors = errorsAfter[n];
    const final = finalBounds.map((bound) => bound(errors));
    const reported = safeErrors.map((safe, method) => {
      for (let seen = 1; seen <= n; seen++) if (errorsAfter[seen] < safe[seen]) return failingBounds[method](seen);
      return final[method];
    });
    return { errors, reported, final };
  };
};
