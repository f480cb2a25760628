/** The commands that compute a bound. They differ in their flags and examples alone. */
import { InputError } from '../problem/errors.js';
import { flagOf } from '../problem/vocabulary.js';
import type { Call, CommandSpec, Options } from './command.js';
import { runOne } from './one-result.js';
import { type Bounding, Solver } from './solver.js';

// Required late, so that a one-off from flags does not load them.
const lateRuns = (): typeof import('./runs.js') => require('./runs.js');
const lateSweep = (): typeof import('./sweep.js') => require('./sweep.js');

function checkOptions({ fields, options }: Call): void {
  const refuse = (names: (keyof Options)[], reason: string) => {
    const name = names.find((candidate) => options[candidate] !== undefined);
    if (name) throw new InputError('usage', `${flagOf(name)} ${reason}.`);
  };
  if (options.sweep) refuse(['runs', 'best'], 'cannot go with --sweep. Give one of them');
  if (!options.runs) refuse(['skipInvalid', 'best'], 'has no effect without --runs. Leave it out');
  if (options.sweep || (options.runs && !options.best))
    refuse(['savePosterior', 'saveWeights', 'top'], 'is for one result, and here there are many. Leave it out');
  if (!fields.losses && !options.runs) refuse(['savePosterior', 'top'], 'has no effect without --losses. Leave it out');
  if (options.format === 'json' || options.format === 'value')
    refuse(['top'], `has no effect on --format ${options.format}. Leave it out`);
}

function bounding(name: Bounding, summary: string, own: (keyof Options)[], examples: string[]): CommandSpec {
  return {
    name,
    summary,
    examples,
    options: ['failAbove', 'plot', ...own, 'sweep'],
    formats: ['table', 'json', 'value', 'csv', 'markdown', 'latex'],
    run(call) {
      checkOptions(call);
      const { fields, options } = call;
      const solver = new Solver(name);
      if (options.runs) return lateRuns().runRuns(options.runs, solver, call);
      return options.sweep ? lateSweep().runSweep(options.sweep, solver, call) : runOne(solver, fields, options);
    },
  };
}

const RUNS = ['runs', 'skipInvalid', 'best'] as const;
const RANDOMIZED = ['top', 'savePosterior', ...RUNS] as const;
const TREES = '--losses fixtures/digits-tree-losses.csv --prior fixtures/digits-tree-prior.json';

export const BOUNDING_COMMANDS = [
  bounding(
    'holdout',
    'Bound one fixed hypothesis from a test set',
    [...RUNS],
    ['--n 1000 --errors 50', '--n 10000 --accuracy 93.5% --two-sided'],
  ),
  bounding(
    'occam',
    'Bound a hypothesis that was picked from a countable class',
    ['top', ...RUNS],
    ['--n 1000 --errors 42 --bits 64', "--n 1000 --risk 0.1 --hypotheses '2^(32*2)'", TREES],
  ),
  bounding(
    'pac-bayes',
    'Bound a randomized predictor, or a majority vote',
    [...RANDOMIZED],
    [
      '--n 1000 --risk 0.1 --kl 5',
      '--n 60000 --risk 0.03 --kl 5000 --mc-samples 150000 --delta 0.025',
      `${TREES} --vote`,
    ],
  ),
  bounding(
    'catoni',
    "Catoni's bounds, at a λ that is fixed or paid for",
    [...RANDOMIZED],
    ['--n 1000 --risk 0.1 --kl 5 --lambda 2', "--n 1000 --risk 0.1 --kl 5 --lambda 'ln(n)'", TREES],
  ),
  bounding(
    'compare',
    'All bounds side by side, and a certificate that pays for the pick',
    [...RANDOMIZED],
    [TREES, '--risk 0.1 --kl 5 --sweep n=100..1e6'],
  ),
  bounding(
    'sample-size',
    'How many examples a bound needs to reach a target',
    ['runs', 'skipInvalid'],
    ["--hypotheses '2^64' --epsilon 0.01", '--risk 0.02 --target 5% --kl 5000'],
  ),
  bounding(
    'probit',
    'Fit or certify a linear predictor under the probit loss',
    ['saveWeights'],
    ['--data fixtures/pumps.csv --bias --prior-split 0.5', '--data fixtures/topics.libsvm'],
  ),
];
