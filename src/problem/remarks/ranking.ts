/** What a ranking assumes and notes. */
import { grouped } from '../words.js';
import { defineAssumption, defineNote } from './remark.js';

export const modelsFixed = defineAssumption('test-set', () => ({
  text: 'All the models were fixed before these examples were seen: they neither trained nor selected them. Every model that was scored on them is listed.',
  brief: 'no training or selection on them',
}));

export const unequalSizes = defineAssumption(
  'same-distribution',
  (fewest: number, most: number) =>
    `The models were scored on ${grouped(fewest)} to ${grouped(most)} examples, so not on the same ones. Each model's examples are drawn from the same distribution, and none was left out because the model failed on it.`,
);

export const rankedFromSummary = defineNote(
  'no-pairs',
  () =>
    'A summary has no result for each example, so a model beats another only where their intervals do not overlap. Results for each example usually tell more models apart.',
);
