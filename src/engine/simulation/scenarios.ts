/** The scenarios of `simulate`. Each sets an honest method beside a common mistake, under 0-1 loss. */
import { boundNamed } from '../../bounds/catalogue.js';
import { normalCdf } from '../../numeric/normal.js';
import type { Inputs } from '../../problem/result.js';
import type { World } from '../../problem/simulation-result.js';
import { counted } from '../../problem/words.js';
import { upperValue } from '../evaluate.js';
import { type BoundAfter, type Game, lookAfterEachExample, oneLook } from './trials.js';

interface Method {
  /** Short enough for a row of a table. */
  description: string;
  in(world: World): BoundAfter;
}

export interface Scenario {
  id: string;
  summary: string;
  /** Only a scenario with a default for `hypotheses` takes that field. */
  defaults: Pick<World, 'risk' | 'hypotheses'>;
  /** What happens in one trial, in whole sentences. */
  story(world: World): string;
  game: Game;
  honest: Method;
  mistake: Method;
  lesson: string;
}

const TRIES = 10;

/** A bound of the catalogue, computed as every command computes it. */
function engineBound(id: string, { delta }: World, cost: Pick<Inputs, 'complexity' | 'kl'>): BoundAfter {
  const bound = boundNamed(id);
  return (errors, n) => upperValue(bound, { n, errors, risk: errors / n, delta, ...cost });
}

const testSetBound = (world: World) => engineBound('occam-binomial', world, { complexity: 0 });
const costOfChoosing = ({ hypotheses = 1 }: World) => Math.log(hypotheses);

/** The z that a standard normal variable exceeds with this probability, by bisection. */
function normalUpperQuantile(probability: number): number {
  let [low, high] = [-40, 40];
  for (let step = 0; step < 60; step++) {
    const middle = (low + high) / 2;
    if (normalCdf(-middle) > probability) low = middle;
    else high = middle;
  }
  return high;
}

function normalApproximation({ delta }: World): BoundAfter {
  const z = normalUpperQuantile(delta);
  return (errors, n) => {
    const observed = errors / n;
    return observed + z * Math.sqrt((observed * (1 - observed)) / n);
  };
}

const bestOfMany = ({ n, risk, hypotheses = 1 }: World) =>
  `Each trial tests ${counted(hypotheses, 'model')} on ${counted(n, 'new example')}, and keeps the one with the fewest errors. Every model has a true risk of ${risk}.`;

const oneModel = ({ n, risk }: World) =>
  `Each trial tests a model whose true risk is ${risk} on ${counted(n, 'new example')}`;

export const SCENARIOS: readonly Scenario[] = [
  {
    id: 'selection',
    summary: 'Keep the best of many models, and forget that you chose',
    defaults: { risk: 0.3, hypotheses: 10_000 },
    story: bestOfMany,
    game: oneLook,
    honest: {
      description: 'occam, which pays for the choice',
      in: (world) => engineBound('occam-binomial', world, { complexity: costOfChoosing(world) }),
    },
    mistake: { description: 'holdout on the winner alone', in: testSetBound },
    lesson:
      'The winner is the model that was luckiest on this sample, so a bound must pay for all the models that could have won.',
  },
  {
    id: 'prior',
    summary: 'Choose the prior after seeing the data',
    defaults: { risk: 0.3, hypotheses: 10_000 },
    story: (world) => `${bestOfMany(world)} The posterior puts all its mass on the winner.`,
    game: oneLook,
    honest: {
      description: 'kl with a uniform prior',
      in: (world) => engineBound('kl', world, { kl: costOfChoosing(world) }),
    },
    mistake: { description: 'kl with the prior on the winner', in: (world) => engineBound('kl', world, { kl: 0 }) },
    lesson:
      'The KL is the price of what the posterior learnt from the sample, so a prior that has seen the same sample hides that price.',
  },
  {
    id: 'peeking',
    summary: 'Look after every example, and stop when the bound looks good',
    defaults: { risk: 0.3 },
    story: (world) => `${oneModel(world)}, and looks at the bound after each one. It fails if any look does.`,
    game: lookAfterEachExample,
    honest: {
      description: 'holdout --anytime at each look',
      in: (world) => engineBound('occam-anytime', world, { complexity: 0 }),
    },
    mistake: { description: 'plain holdout at each look', in: testSetBound },
    lesson:
      'Every look is another chance to be lucky, so either fix n beforehand or use a bound that holds at every n at once.',
  },
  {
    id: 'normal',
    summary: 'Trust the normal approximation when errors are rare',
    defaults: { risk: 0.01 },
    story: (world) => `${oneModel(world)}.`,
    game: oneLook,
    honest: { description: 'the exact binomial bound', in: testSetBound },
    mistake: { description: 'the normal approximation', in: normalApproximation },
    lesson:
      'The normal approximation takes its width from the errors that it saw, so it is most confident on the luckiest samples.',
  },
  {
    id: 'repeats',
    summary: 'Count repeated tries of a question as new examples',
    defaults: { risk: 0.3 },
    story: ({ n, risk }) =>
      `Each trial puts ${counted(n, 'new question')} to a model whose true risk is ${risk}. Each is asked ${TRIES} times, and gets the same answer every time.`,
    game: oneLook,
    honest: { description: 'each question is an example', in: testSetBound },
    mistake: {
      description: 'each try is an example',
      in(world) {
        const boundAfter = testSetBound(world);
        return (errors, n) => boundAfter(TRIES * errors, TRIES * n);
      },
    },
    lesson:
      'Asking the same question again says nothing about new questions, so n counts the questions and not the rows.',
  },
];
