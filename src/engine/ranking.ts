/** An interval for each model's risk and a range for its rank, all of which hold together. */
import type { Bound } from '../bounds/bound.js';
import { occamGaffke } from '../bounds/gaffke.js';
import { occamBinomial, occamKl } from '../bounds/occam.js';
import { natsOf } from '../numeric/outward.js';
import { signTest } from '../numeric/paired-tests.js';
import type {
  ModelInputs,
  PairEvidence,
  RankedModel,
  Ranking,
  RankingBudgetEntry,
  RankingInputs,
} from '../problem/ranking-result.js';
import type { Inputs } from '../problem/result.js';
import { lowerValue, upperValue } from './evaluate.js';
import { confidenceOf } from './ledger.js';

type Level = Pick<RankingInputs, 'delta' | 'union'>;

/** Where the losses can be paired, half of δ is for the intervals and half for the tests of pairs. */
const shareOfDelta = ({ delta }: Level, paired: boolean) => (paired ? delta / 2 : delta);

function budgetOf(inputs: RankingInputs): RankingBudgetEntry[] {
  const count = inputs.models.length;
  const delta = shareOfDelta(inputs, inputs.pairs !== undefined);
  const { union = 1 } = inputs;
  const tries = union > 1 ? [{ id: 'union' as const, ways: union }] : [];
  const intervals: RankingBudgetEntry = {
    id: 'intervals',
    delta,
    splits: [...tries, { id: 'models', ways: count }, { id: 'sides', ways: 2 }],
  };
  if (!inputs.pairs) return [intervals];
  return [intervals, { id: 'pairs', delta, splits: [...tries, { id: 'ordered-pairs', ways: count * (count - 1) }] }];
}

/** On zeros and ones Gaffke's bound is the binomial one, which does not rest on a preprint. */
export function intervalBound({ models }: RankingInputs): Bound {
  if (models.every(({ errors }) => errors !== undefined)) return occamBinomial;
  return models.every(({ histogram }) => histogram !== undefined) ? occamGaffke : occamKl;
}

/** A model is one of K hypotheses with equal prior mass, bounded on both sides. */
export function intervalInputs(inputs: RankingInputs, { name: _, ...model }: ModelInputs): Inputs {
  const { union, maxLoss, models, pairs } = inputs;
  const delta = shareOfDelta(inputs, pairs !== undefined);
  return { ...model, delta, union, maxLoss, complexity: Math.log(models.length), twoSided: true };
}

/** The logarithm of the level at which Holm's rule tests a pair, while `undecided` ordered pairs are left. */
export function holmLogLevel(level: Level, undecided: number): number {
  return -(natsOf(shareOfDelta(level, true)) + Math.log(level.union ?? 1) + Math.log(undecided));
}

function logPValuesOf(pairs: PairEvidence): number[][] {
  if ('logPValues' in pairs) return pairs.logPValues;
  const { wins, defeats } = pairs;
  return wins.map((row, i) =>
    row.map((won, j) => {
      const lost = defeats ? defeats[i][j] : wins[j][i];
      // With no more wins than defeats the p-value is above ½, where no test rejects.
      return won > lost ? signTest(won, lost) : 0;
    }),
  );
}

/** For each ordered pair, whether Holm's rule finds the first model better than the second. */
function beatsByHolm(pairs: PairEvidence, level: Level): boolean[][] {
  const logPValues = logPValuesOf(pairs);
  const tested = logPValues.length * (logPValues.length - 1);
  const ascending = Float64Array.from(logPValues.flat()).sort();
  let rejected = 0;
  while (rejected < tested && ascending[rejected] <= holmLogLevel(level, tested - rejected)) rejected++;
  // The levels rise, so equal p-values are rejected together, and the last that was rejected is a cutoff.
  const cutoff = rejected > 0 ? ascending[rejected - 1] : Number.NEGATIVE_INFINITY;
  return logPValues.map((row) => row.map((logPValue) => logPValue <= cutoff));
}

export function rankModels(inputs: RankingInputs): Pick<Ranking, 'confidence' | 'bound' | 'budget' | 'models'> {
  const bound = intervalBound(inputs);
  const intervals = inputs.models.map((model) => {
    const own = intervalInputs(inputs, model);
    return { name: model.name, risk: model.risk, lower: lowerValue(bound, own) ?? 0, upper: upperValue(bound, own) };
  });
  const beats = inputs.pairs
    ? beatsByHolm(inputs.pairs, inputs)
    : intervals.map(({ upper }) => intervals.map(({ lower }) => upper < lower));
  const models = intervals.map((interval, i): RankedModel => {
    const beaten = intervals.filter((_, j) => beats[i][j]).map(({ name }) => name);
    const winners = beats.filter((row) => row[i]).length;
    return { ...interval, bestRank: 1 + winners, worstRank: intervals.length - beaten.length, beats: beaten };
  });
  return { confidence: confidenceOf(inputs), bound: bound.id, budget: budgetOf(inputs), models };
}
