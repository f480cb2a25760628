import type { Plan, PlanRow } from '../problem/result.js';
import { counted } from '../problem/words.js';
import { budgetSentence, probability, SUBJECTS, skippedBlocks } from './sentences.js';
import type { View } from './view.js';
import { sheetOf } from './view.js';

/** λ is printed in full, since the plan holds for that very value. */
const lambdaOf = ({ lambda }: PlanRow) => lambda ?? null;

export function planView(plan: Plan): View {
  const { certificate, inputs, bounds, budget } = plan;
  const most = Math.max(...bounds.map(({ n }) => n));
  const goal =
    inputs.target === undefined
      ? `the risk of ${SUBJECTS[certificate.subject]} is at most its empirical risk plus ${inputs.epsilon}`
      : `the risk of ${SUBJECTS[certificate.subject]} is at most ${inputs.target}, if its empirical risk is at most ${inputs.risk}`;
  const onScreen = sheetOf(bounds, [
    ['bound', ({ id }) => id],
    ['n', ({ n }) => n],
    ['λ', lambdaOf],
    ['', ({ n }) => ({ bar: n / most })],
  ]);
  return {
    json: () => plan,
    value: () => String(certificate.n),
    sheet: () =>
      sheetOf<PlanRow>(
        [certificate, ...bounds],
        [
          ['bound', (row) => (row === certificate ? 'certificate' : row.id)],
          ['family', ({ family }) => family],
          ['subject', ({ subject }) => subject],
          ['n', ({ n }) => n],
          ['lambda', lambdaOf],
        ],
      ),
    screen: () => [
      {
        text: `With ${counted(certificate.n, 'example')}, ${certificate.id} certifies with probability at least ${probability(budget)} that ${goal}.`,
        tone: 'answer',
      },
      { text: budgetSentence(budget), tone: 'aside' },
      { sheet: { ...onScreen, marked: bounds.findIndex(({ id }) => id === certificate.id) } },
      ...skippedBlocks(plan.skipped),
    ],
    assumptions: plan.assumptions,
    notes: plan.notes,
  };
}
