/** The fields that shape the output of a command rather than its problem. */
import * as read from '../readers.js';
import type { FieldTable } from './field.js';

const ids = (raw: unknown) =>
  read
    .text(raw)
    .split(',')
    .map((id) => id.trim());
const accuracy = read.number((value) => value > 0 && value <= 1, 'above 0 and at most 1 (write 80% for a percentage)');

// biome-ignore format: a line a field keeps the table readable
export const OUTPUT = {
  format: { read: read.text, argument: '<name>', help: '' },
  digits: { read: read.whole(1, 17), argument: '<count>', help: 'significant digits in table, markdown and latex (default: 4)' },
  output: { read: read.text, argument: '<file>', help: 'write the result to this file' },
  quiet: { read: read.toggle, help: "print only the first sentence, a gate's verdict and any guess" },
  as: { read: read.oneOf(['risk', 'accuracy', 'score']), argument: '<units>', help: 'risk, accuracy (1 − risk), or the score of --score-range' },
  show: { read: ids, argument: '<ids>', help: 'the rows to list and draw, by their ids with commas between, or all' },
  columns: { read: ids, argument: '<names>', needs: ['runs', 'sweep'], excludes: [[['best'], 'that gives one result, and no table of runs']], help: 'the columns of a table of runs, as name,n,risk,kl-per-n,certificate' },
  steps: { read: read.toggle, help: 'work the certificate out step by step' },
  title: { read: read.text, argument: '<text>', help: 'the title of a plot, or the caption of a table' },
  failAbove: { read: read.nonNegative, argument: '<limit>', group: 'gate', help: 'exit 1 if the certificate is above this' },
  minAccuracy: { read: accuracy, argument: '<share>', group: 'gate', help: 'exit 1 unless this accuracy is certified' },
  minScore: { read: read.finite, argument: '<score>', group: 'gate', needs: ['scoreRange', 'metric', 'repeats'], help: 'exit 1 unless this score, metric or pass@K is certified' },
  margin: { read: read.finite, argument: '<limit>', group: 'gate', help: 'exit 1 if the candidate may be worse by more than this; below 0, it must be better' },
  top: { read: read.whole(1), argument: '<count>', needs: ['losses', 'runs'], help: 'how many hypotheses (default: 10), slices (60) or ranked models (all) to list' },
  plot: { read: read.text, argument: '<file.svg>', help: 'draw the result' },
  savePosterior: { read: read.text, argument: '<file>', needs: ['losses', 'runs'], help: 'write the posterior as JSON, which --posterior reads back' },
  saveWeights: { read: read.text, argument: '<file>', help: 'write the weights as JSON, which --weights reads back' },
  perExample: { read: (raw) => (raw === true ? '-' : read.text(raw)), argument: '[file]', help: 'write the losses of each example as CSV (default: to stdout)' },
} satisfies FieldTable;
