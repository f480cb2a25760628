/** What `surrogates` and `decode` show. */
import { marginCurves } from '../engine/surrogates.js';
import { mean } from '../numeric/sums.js';
import { SURROGATES } from '../predictors/surrogates.js';
import type { DecodeResult, Labelling, SurrogateResult } from '../problem/predictor-results.js';
import { counted, grouped } from '../problem/words.js';
import type { Chart } from './plot/chart.js';
import { rough } from './sentences.js';
import { hiddenBlocks, shownRows } from './shown.js';
import { aside, type Block, type Look, near, type View } from './view.js';

const FORMULAS = new Map<string, string>(SURROGATES.map(({ id, formula }) => [id, formula]));

export function surrogatesView(result: SurrogateResult, look: Look): View {
  const { inputs, skipped, notes, guesses } = result;
  const losses = shownRows(result.losses, look);
  const most = Math.max(...losses.map(({ mean }) => mean)) || 1;
  const barOf = (mean: number) => (mean > 0 ? { bar: mean / most } : null);
  const rows = losses.map(({ id, mean }) => [id, near(mean), FORMULAS.get(id) ?? '', barOf(mean)]);
  const examples = counted(inputs.n, inputs.hamming ? 'sequence' : 'example');
  const task = inputs.hamming ? `${inputs.hamming} of wrong positions` : 'task loss';
  return {
    json: () => result,
    scope: `n = ${grouped(inputs.n)}`,
    sheet: () => ({ columns: ['loss', 'mean'], rows: losses.map(({ id, mean }) => [id, near(mean)]) }),
    screen: (digits) => [
      { text: `Over ${examples}, the mean ${task} is ${rough(result.losses[0].mean, digits)}.`, tone: 'answer' },
      aside(`For each output, ℓ is its ${task} and m the true score less its own. β = ${inputs.beta}.`),
      { sheet: { columns: ['loss', 'mean', 'formula', ''], rows, marked: losses.indexOf(result.losses[0]) } },
      ...hiddenBlocks(result.losses.length - losses.length, skipped, look),
    ],
    notes,
    guesses,
  };
}

/** From −3 to 3. The task loss jumps just after 0, and a point there keeps that step upright. */
const MARGINS = Array.from({ length: 301 }, (_, i) => (i - 150) / 50).toSpliced(151, 0, 1e-9);

export function marginChart(beta: number, look: Look): Chart {
  const curves = marginCurves(MARGINS, beta);
  const drawn = shownRows(curves, look, ['task', 'perceptron', 'hinge-margin', 'hinge-slack', 'crf', 'probit']);
  // Under 0-1 loss the two hinges are one curve.
  const both = drawn.filter(({ id }) => id.startsWith('hinge')).length > 1;
  return {
    title: 'Each loss against the margin',
    scope: `two classes, β = ${beta}`,
    x: { label: 'margin: the true score less the other' },
    y: { label: 'loss' },
    series: drawn
      .filter(({ id }) => !both || id !== 'hinge-slack')
      .map(({ id, losses }) => ({
        name: both && id === 'hinge-margin' ? 'both hinges' : id,
        points: MARGINS.map((margin, i) => [margin, losses[i]]),
      })),
  };
}

type Decoded = DecodeResult['sequences'][number];
const RULES = ['map', 'marginal'] as const;

const expectations = (decoded: Decoded) =>
  RULES.flatMap((rule) => [decoded[rule].labels.join(' '), near(decoded[rule].expectedLoss)]);

const lossCell = ({ loss }: Labelling) => (loss === undefined ? null : near(loss));

function decodeSentences(sequences: Decoded[], digits: number): Block[] {
  const labelled = sequences.filter(({ map }) => map.loss !== undefined);
  const means = (some: Decoded[], key: 'loss' | 'expectedLoss') =>
    RULES.map((rule) => rough(mean(some.map((decoded) => decoded[rule][key] as number)), digits));
  const answer = (share: string, [map, marginal]: string[]): Block => ({
    text:
      `${share} of wrong positions is ${map} for the most probable labelling (map), ` +
      `and ${marginal} for the most probable label at each position (marginal).`,
    tone: 'answer',
  });
  const expected = means(sequences, 'expectedLoss');
  const differing = sequences.filter(({ map, marginal }) => String(map.labels) !== String(marginal.labels)).length;
  const comparison = `They differ on ${grouped(differing)} of ${counted(sequences.length, 'sequence')}.`;
  if (labelled.length === 0) return [answer('The expected share', expected), aside(comparison)];
  const share =
    labelled.length < sequences.length
      ? `On the ${counted(labelled.length, 'sequence')} with labels, the share`
      : 'The share';
  return [
    answer(share, means(labelled, 'loss')),
    aside(`The model itself expects ${expected.join(' and ')}. ${comparison}`),
  ];
}

export function decodeView(result: DecodeResult): View {
  const { sequences, notes, guesses } = result;
  const hasLabels = sequences.some(({ map }) => map.loss !== undefined);
  const ifLabelled = <Item>(items: Item[]) => (hasLabels ? items : []);
  const onScreen = (labelling: Labelling) => [
    labelling.labels.join(' '),
    ...ifLabelled([lossCell(labelling)]),
    near(labelling.expectedLoss),
  ];
  const lossTitles = hasLabels ? ['loss', 'expected'] : ['expected loss'];
  return {
    json: () => result,
    sheet: () => ({
      columns: [
        ...['sequence', 'map', 'map_expected_loss', 'marginal', 'marginal_expected_loss'],
        ...ifLabelled(['map_loss', 'marginal_loss']),
      ],
      rows: sequences.map((one, i) => [
        i + 1,
        ...expectations(one),
        ...ifLabelled(RULES.map((rule) => lossCell(one[rule]))),
      ]),
    }),
    screen: (digits) => [
      ...decodeSentences(sequences, digits),
      {
        sheet: {
          columns: ['sequence', 'map', ...lossTitles, 'marginal', ...lossTitles],
          rows: sequences.map(({ map, marginal }, i) => [i + 1, ...onScreen(map), ...onScreen(marginal)]),
        },
      },
    ],
    notes,
    guesses,
  };
}
