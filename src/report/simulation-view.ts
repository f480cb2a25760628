/** What `simulate` shows: one simulation, or the list of scenarios. */
import { SCENARIOS, type Scenario } from '../engine/simulation/scenarios.js';
import { binomialAtMost } from '../numeric/binomial.js';
import { SCHEMA_VERSION } from '../problem/result.js';
import type { SimulatedMethod, Simulation } from '../problem/simulation-result.js';
import { counted, grouped } from '../problem/words.js';
import { equals, rough } from './sentences.js';
import { aside, type Block, near, type View } from './view.js';

/** A share as a percentage of three digits. One that is short of the whole never rounds up to 100%. */
export function percent(share: number): string {
  const rounded = Number((100 * share).toPrecision(3));
  return `${rounded === 100 && share < 1 ? Number((100 * share).toPrecision(8)) : rounded}%`;
}

/** Says so where a rate lies on the other side of δ than the lesson would suggest. */
function surprises({ inputs: { trials, delta }, methods: [honest, mistake] }: Simulation): Block[] {
  const texts: string[] = [];
  if (honest.failureRate > delta) {
    const chance = 1 - binomialAtMost(honest.failures - 1, trials, delta);
    texts.push(
      `The honest rate is above δ. A method whose true rate is δ fails this often in ${percent(chance)} of simulations of this size. More --trials narrow the noise.`,
    );
  }
  if (mistake.failureRate <= delta)
    texts.push('In these trials the mistake stayed within δ. Nothing guarantees that: try the default settings.');
  return texts.map((text) => ({ label: 'Note:', text, close: true }));
}

export function simulationView(result: Simulation, scenario: Scenario): View {
  const { inputs, methods, meanObservedRisk, lesson } = result;
  const [honest, mistake] = methods;
  const screenRow = ({ id, description, failures, meanValue }: SimulatedMethod) => [
    id,
    description,
    failures,
    near(meanValue),
  ];
  return {
    json: () => result,
    scope: `n = ${grouped(inputs.n)}, ${counted(inputs.trials, 'trial')}, δ = ${inputs.delta}`,
    sheet: () => ({
      columns: ['method', 'description', 'failures', 'failure_rate', 'mean_value'],
      rows: methods.map(({ id, description, failures, failureRate, meanValue }) => [
        id,
        description,
        failures,
        near(failureRate),
        near(meanValue),
      ]),
    }),
    screen: (digits) => [
      {
        text: `In ${counted(inputs.trials, 'trial')}, the mistake failed ${percent(mistake.failureRate)} of the time and the honest method ${percent(honest.failureRate)}, where ${equals('δ', percent(inputs.delta))} is allowed.`,
        tone: 'answer',
      },
      {
        text: `${scenario.story(inputs)} The observed risk was ${rough(meanObservedRisk, digits)} on average.`,
        close: true,
      },
      {
        sheet: {
          columns: ['method', 'how it bounds the risk', 'failures', 'mean bound'],
          rows: methods.map(screenRow),
        },
      },
      aside('A failure is a bound that lies below the true risk.'),
      ...surprises(result),
      { label: 'Lesson:', text: lesson },
    ],
  };
}

const scenarioSheet = () => ({
  columns: ['scenario', 'the mistake'],
  rows: SCENARIOS.map(({ id, summary }) => [id, summary]),
});

export const scenariosView: View = {
  json: () => ({
    schemaVersion: SCHEMA_VERSION,
    command: 'simulate',
    scenarios: SCENARIOS.map(({ id, summary }) => ({ id, summary })),
  }),
  sheet: scenarioSheet,
  screen: () => [
    {
      text: 'Each scenario draws many samples from a world whose true risk is known, and counts how often an honest method and a common mistake give a bound below it.',
      tone: 'answer',
    },
    { sheet: scenarioSheet() },
    { text: `Try: pacbound simulate ${SCENARIOS[0].id}` },
  ],
};
