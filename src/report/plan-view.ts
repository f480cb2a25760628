import type { Plan, PlanRow } from '../problem/plan-result.js';
import { counted } from '../problem/words.js';
import { budgetBlocks, probability, resultScope, SUBJECTS } from './sentences.js';
import { certificateSheet, hiddenBlocks, shownRows, tableRows } from './shown.js';
import { type Block, down, figureText, type Look, sheetOf, type View } from './view.js';

/** λ is printed in full, since the plan holds for that very value. */
const lambdaOf = ({ lambda }: PlanRow) => lambda ?? null;

const percentDown = (chance: number) => `${figureText(down(100 * chance), 3)}%`;

function comparisonAnswer({ certificate, inputs, budget }: Plan): Block[] {
  const { n, power = 0 } = certificate;
  const text = `With ${counted(n, 'example')}, diff shows the candidate to be better ${percentDown(power)} of the time, at a confidence of ${probability(budget)}, if its risk is truly lower by ${inputs.difference} and the two models disagree on a share ${inputs.disagreement} of the examples.`;
  return [{ text, tone: 'answer' }, ...budgetBlocks(budget)];
}

function answer({ certificate, inputs, budget }: Plan): Block[] {
  const { n, id, subject, maxErrors, power } = certificate;
  const condition =
    maxErrors === undefined
      ? `its empirical risk is at most ${inputs.risk}`
      : `it makes at most ${counted(maxErrors, 'error')}`;
  const goal =
    inputs.target === undefined ? `its empirical risk plus ${inputs.epsilon}` : `${inputs.target}, if ${condition}`;
  const text = `With ${counted(n, 'example')}, ${id} certifies with probability at least ${probability(budget)} that the risk of ${SUBJECTS[subject]} is at most ${goal}.`;
  const blocks: Block[] = [{ text, tone: 'answer' }];
  if (power !== undefined) {
    const advice = maxErrors === undefined && power < 0.9 ? ': see --power' : '';
    blocks.push({
      text: `A 0-1 loss of true risk ${inputs.risk} does that well ${percentDown(power)} of the time${advice}.`,
      close: true,
    });
  }
  return [...blocks, ...budgetBlocks(budget)];
}

export function planView(plan: Plan, look: Look): View {
  const { certificate, bounds } = plan;
  const rows = tableRows(bounds, certificate.id, look);
  const most = Math.max(...rows.map(({ n }) => n));
  const onScreen = sheetOf(rows, [
    ['bound', ({ id }) => id],
    ['n', ({ n }) => n],
    ['λ', lambdaOf],
    ['', ({ n }) => ({ bar: n / most })],
  ]);
  return {
    json: () => plan,
    value: () => [`${certificate.n}\n`],
    scope: resultScope(plan),
    sheet: () =>
      certificateSheet<PlanRow>(certificate, shownRows(bounds, look), [
        ['n', ({ n }) => n],
        ['lambda', lambdaOf],
        ['max_errors', ({ maxErrors }) => maxErrors ?? null],
      ]),
    screen: () =>
      certificate.subject === 'difference'
        ? comparisonAnswer(plan)
        : [
            ...answer(plan),
            { sheet: { ...onScreen, marked: rows.findIndex(({ id }) => id === certificate.id) } },
            ...hiddenBlocks(bounds.length - rows.length, plan.skipped, look),
          ],
    assumptions: plan.assumptions,
    notes: plan.notes,
  };
}
