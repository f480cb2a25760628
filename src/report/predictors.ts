/** What `surrogates` and `decode` show. */
import { marginCurves } from '../engine/surrogates.js';
import { SURROGATES } from '../predictors/surrogates.js';
import type { DecodeResult, Labelling, SurrogateResult } from '../problem/predictor-results.js';
import { counted, grouped } from '../problem/words.js';
import type { Chart } from './plot/chart.js';
import { rough } from './sentences.js';
import { hiddenBlocks, shownRows } from './shown.js';
import { aside, type Look, near, type View } from './view.js';

const FORMULAS = new Map<string, string>(SURROGATES.map(({ id, formula }) => [id, formula]));

export function surrogatesView(result: SurrogateResult, look: Look): View {
  const { inputs, skipped, notes } = result;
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
  };
}

const MARGINS = Array.from({ length: 301 }, (_, i) => (i - 150) / 50);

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

const cellsOf = ({ labels, expectedLoss }: Labelling) => [labels.join(' '), near(expectedLoss)];

export function decodeView(result: DecodeResult): View {
  const { sequences, notes } = result;
  const rows = () => sequences.map(({ map, marginal }, i) => [i + 1, ...cellsOf(map), ...cellsOf(marginal)]);
  return {
    json: () => result,
    sheet: () => ({
      columns: ['sequence', 'map', 'map_expected_loss', 'marginal', 'marginal_expected_loss'],
      rows: rows(),
    }),
    screen(digits) {
      const meanOf = (rule: 'map' | 'marginal') =>
        rough(sequences.reduce((sum, decoded) => sum + decoded[rule].expectedLoss, 0) / sequences.length, digits);
      const differing = sequences.filter(({ map, marginal }) => String(map.labels) !== String(marginal.labels)).length;
      return [
        {
          text:
            `The expected share of wrong positions is ${meanOf('map')} for the most probable labelling (map), ` +
            `and ${meanOf('marginal')} for the most probable label at each position (marginal).`,
          tone: 'answer',
        },
        aside(`They differ on ${differing} of ${counted(sequences.length, 'sequence')}.`),
        { sheet: { columns: ['sequence', 'map', 'expected loss', 'marginal', 'expected loss'], rows: rows() } },
      ];
    },
    notes,
  };
}
