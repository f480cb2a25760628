/** Plays a scenario many times, and counts how often each method's bound lies below the true risk. */
import { Random } from '../../numeric/random.js';
import { badValue, flag, InputError, invalid, usage, words } from '../../problem/errors.js';
import type { Fields } from '../../problem/fields.js';
import { typedDelta } from '../../problem/resolve.js';
import { SCHEMA_VERSION } from '../../problem/result.js';
import type { Simulation, World } from '../../problem/simulation-result.js';
import { either, grouped, quote, suggest } from '../../problem/words.js';
import { SCENARIOS, type Scenario } from './scenarios.js';

const DEFAULT_EXAMPLES = 200;
const DEFAULT_TRIALS = 2000;
const MOST_EXAMPLES = 1_000_000;
const MOST_HYPOTHESES = 1e100;
/** More dots than this would run together in a plot. */
const SAMPLED_TRIALS = 200;
const METHOD_IDS = ['honest', 'mistake'] as const;

export interface Simulated {
  result: Simulation;
  /** For each method, the bounds that it reported in the first trials. */
  firstBounds: number[][];
}

export function scenarioNamed(name: unknown): Scenario {
  const scenario = SCENARIOS.find(({ id }) => id === name);
  if (scenario) return scenario;
  const ids = SCENARIOS.map(({ id }) => id);
  if (typeof name !== 'string') return usage(`simulate needs a scenario: ${either(ids)}.`);
  return badValue(`${quote(name)} is no scenario.${suggest(name, ids)}`, `The scenarios are ${either(ids, 'and')}.`);
}

function worldOf({ id, defaults }: Scenario, fields: Fields): World {
  const { n = DEFAULT_EXAMPLES, risk = defaults.risk } = fields;
  if (n > MOST_EXAMPLES)
    throw new InputError('limit', `a trial has at most ${grouped(MOST_EXAMPLES)} examples.`, { field: 'n' });
  if (!(risk > 0 && risk < 1))
    invalid('risk', `the true risk must be above 0 and below 1, not ${risk}.`, 'Write 30% for a percentage.');
  const world = { n, risk, delta: typedDelta(fields) };
  if (defaults.hypotheses === undefined) {
    if (fields.hypotheses)
      usage(words`${flag('hypotheses')} has no effect on ${id}, which has one model.`, 'Leave it out.');
    return world;
  }
  const hypotheses = fields.hypotheses?.value ?? defaults.hypotheses;
  if (hypotheses > MOST_HYPOTHESES)
    throw new InputError('limit', `a trial has at most ${MOST_HYPOTHESES} models.`, { field: 'hypotheses' });
  return { ...world, hypotheses };
}

export function simulate(scenario: Scenario, fields: Fields): Simulated {
  const { trials = DEFAULT_TRIALS, seed = 0 } = fields;
  const world = worldOf(scenario, fields);
  const playTrial = scenario.game(
    world,
    METHOD_IDS.map((id) => scenario[id].in(world)),
    trials,
  );
  const random = new Random(seed);
  const tallies = METHOD_IDS.map((id) => ({ id, failures: 0, sumOfBounds: 0, firstBounds: [] as number[] }));
  let sumOfErrors = 0;
  for (let trial = 0; trial < trials; trial++) {
    const { errors, reported, final } = playTrial(random);
    sumOfErrors += errors;
    for (const [method, tally] of tallies.entries()) {
      if (reported[method] < world.risk) tally.failures++;
      tally.sumOfBounds += final[method];
      if (trial < SAMPLED_TRIALS) tally.firstBounds.push(reported[method]);
    }
  }
  const result: Simulation = {
    schemaVersion: SCHEMA_VERSION,
    command: 'simulate',
    scenario: scenario.id,
    inputs: { ...world, trials, seed },
    methods: tallies.map(({ id, failures, sumOfBounds }) => ({
      id,
      description: scenario[id].description,
      failures,
      failureRate: failures / trials,
      meanValue: sumOfBounds / trials,
    })),
    meanObservedRisk: sumOfErrors / trials / world.n,
    lesson: scenario.lesson,
  };
  return { result, firstBounds: tallies.map(({ firstBounds }) => firstBounds) };
}
