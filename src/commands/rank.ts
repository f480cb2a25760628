/** Which of several models really differ, from their losses on the same examples. */
import { intervalBound, rankModels } from '../engine/ranking.js';
import { RANKING_STATISTICS, rankingInputs } from '../engine/ranking-inputs.js';
import { flag, usage, words } from '../problem/errors.js';
import { namesOf } from '../problem/fields/field.js';
import { EXAMPLES, GUESSES, LOSS_FILES, SCORE_RANGE, TABLES } from '../problem/fields/reading.js';
import type { Fields } from '../problem/fields.js';
import type { Data, Hypotheses } from '../problem/problem.js';
import type { Ranking, RankingInputs } from '../problem/ranking-result.js';
import { modelsFixed, rankedFromSummary, unequalSizes } from '../problem/remarks/ranking.js';
import { distinct, guessAsError } from '../problem/remarks/remark.js';
import { checkStatedSize, typedDelta } from '../problem/resolve.js';
import { type Remark, SCHEMA_VERSION } from '../problem/result.js';
import { quote } from '../problem/words.js';
import { refuseTooManyModels } from '../statistics/loss-columns.js';
import { assumptionsOf } from './assumptions.js';
import { DOCUMENT_FORMATS, type SolvingCommand } from './command.js';

function checkModels({ names, n, perExample }: Hypotheses, fields: Fields): void {
  if (names.length < 2)
    usage(
      `rank needs two or more models, and the losses have one: ${quote(names[0])}.`,
      'Give a column or a file for each model. To bound one model, use holdout.',
    );
  refuseTooManyModels(names.length);
  checkStatedSize(fields, n);
  // A mean that is clipped lies above the mean of the clipped losses.
  if (fields.clip && !perExample)
    usage(
      words`${flag('clip')} needs the loss on each example here: means give no lower end for a clipped loss.`,
      words`Clip each loss before you average, and leave ${flag('clip')} out.`,
    );
}

function rankingAssumptions(inputs: RankingInputs, fields: Fields, ofReading: Remark[] = []): Remark[] {
  const { models, delta, union, maxLoss, scoreRange } = inputs;
  const sizes = models.map(({ n }) => n);
  const [fewest, most] = [Math.min(...sizes), Math.max(...sizes)];
  const own = distinct(modelsFixed(), fewest < most && unequalSizes(fewest, most), ...ofReading);
  return assumptionsOf(intervalBound(inputs), { ...models[0], delta, union, maxLoss, scoreRange }, fields, own);
}

function solve(fields: Fields, data: Data): Ranking {
  const { union, maxLoss, scoreRange } = fields;
  const { reading, read } = data.details ?? {};
  const hypotheses = data.hypotheses as Hypotheses;
  checkModels(hypotheses, fields);
  const direction = data.guesses?.find(({ id }) => id === 'direction');
  if (direction)
    throw guessAsError(direction).advising('rank does not guess, since a wrong guess would turn it upside down.');
  const inputs = rankingInputs(hypotheses, {
    delta: typedDelta(fields),
    ...(union && { union }),
    ...(maxLoss && { maxLoss }),
    ...(scoreRange && { scoreRange }),
  });
  return {
    schemaVersion: SCHEMA_VERSION,
    command: 'rank',
    ...rankModels(inputs),
    ...(reading && { reading }),
    ...(read && { read }),
    ...(data.guesses && { guesses: data.guesses }),
    assumptions: rankingAssumptions(inputs, fields, data.assumptions),
    notes: distinct(...(data.notes ?? []), !inputs.pairs && rankedFromSummary(), intervalBound(inputs).caveat),
    inputs,
  };
}

export const rank: SolvingCommand<Ranking> = {
  name: 'rank',
  summary: 'Rank several models, and say which of them really differ',
  question: 'Which of these models are the best?',
  examples: [
    'fixtures/leaderboard.csv --higher-is-better',
    'fixtures/digits-tree-losses.csv --top 10 --format markdown',
  ],
  fields: [
    'n',
    'delta',
    'confidence',
    'union',
    'maxLoss',
    ...namesOf(SCORE_RANGE, LOSS_FILES, EXAMPLES, TABLES, GUESSES),
  ],
  required: () => [['losses']],
  settings: ['top', 'plot', 'as'],
  report: 'rank',
  formats: DOCUMENT_FORMATS,
  statistics: () => RANKING_STATISTICS,
  solve,
};
