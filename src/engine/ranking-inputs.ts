/** From the losses of several models to the numbers that a ranking is computed from. */
import { gaffkeTest, type Levels } from '../numeric/paired-tests.js';
import type { Hypotheses } from '../problem/problem.js';
import type { ModelInputs, PairEvidence, RankingInputs } from '../problem/ranking-result.js';
import { type Histogram, histogram } from '../statistics/histogram.js';
import { lossColumns, type ModelLosses } from '../statistics/loss-columns.js';
import type { Statistic } from '../statistics/statistic.js';
import { holmLogLevel } from './ranking.js';

export const RANKING_STATISTICS: Statistic[] = [histogram, lossColumns];

function gatheredOf<Value>({ statistics }: Hypotheses, { name }: Statistic<Value>, model: number): Value {
  return statistics.find((gathered) => gathered.name === name)?.of?.(model) as Value;
}

function endOf(hypotheses: Hypotheses, model: number): Pick<ModelInputs, 'risk' | 'errors' | 'histogram'> {
  const risk = hypotheses.risk[model];
  if (hypotheses.errors) return { risk, errors: hypotheses.errors[model] };
  return hypotheses.perExample ? { risk, histogram: gatheredOf<Histogram>(hypotheses, histogram, model) } : { risk };
}

function modelInputs(hypotheses: Hypotheses, model: number): ModelInputs {
  const { names, n, risk, least } = hypotheses;
  const own = { name: names[model], n: n[model], ...endOf(hypotheses, model) };
  return least && least.risk[model] !== risk[model] ? { ...own, lowerEnd: endOf(least, model) } : own;
}

/** In the test of i against j, the losses of i are from `most` and those of j from `least`. */
interface Columns {
  most: ModelLosses[];
  least: ModelLosses[];
}

function countWins({ most, least }: Columns): PairEvidence {
  const square = () => most.map(() => most.map(() => 0));
  const [wins, defeats] = [square(), square()];
  const [mostErrors, leastErrors] = [most, least].map((all) => all.map((column) => column.errorsSharedWith(column)));
  const complete = most === least;
  for (let i = 0; i < most.length; i++)
    for (let j = complete ? i + 1 : 0; j < most.length; j++) {
      if (i === j) continue;
      const shared = most[i].errorsSharedWith(least[j]);
      wins[i][j] = leastErrors[j] - shared;
      defeats[i][j] = mostErrors[i] - shared;
      if (complete) wins[j][i] = defeats[i][j];
    }
  return complete ? { wins } : { wins, defeats };
}

/** Writes the differences that are not 0 into `room`, and returns that part of it. */
function differencesOf(own: Float64Array, other: Float64Array, room: Float64Array): Float64Array {
  let count = 0;
  for (let example = 0; example < own.length; example++) {
    room[count] = own[example] - other[example];
    count += Number(room[count] !== 0);
  }
  return room.subarray(0, count);
}

function testGraded({ most, least }: Columns, models: ModelInputs[], levels: Levels): PairEvidence {
  const length = Math.max(...[...most, ...least].map((column) => column.length));
  const mostShares = most.map((column) => column.asShares(length));
  const leastShares = most === least ? mostShares : least.map((column) => column.asShares(length));
  const room = new Float64Array(length);
  const logPValues = mostShares.map((own, i) =>
    leastShares.map((other, j) =>
      models[i].risk < models[j].risk ? gaffkeTest(differencesOf(own, other, room), levels) : 0,
    ),
  );
  return { logPValues };
}

export function rankingInputs(hypotheses: Hypotheses, terms: Omit<RankingInputs, 'models' | 'pairs'>): RankingInputs {
  const { names, risk, least, errors, perExample } = hypotheses;
  const order = [...names.keys()].sort((one, other) => risk[one] - risk[other] || (names[one] < names[other] ? -1 : 1));
  const models = order.map((model) => modelInputs(hypotheses, model));
  if (!perExample) return { ...terms, models };
  const columnsOf = (end: Hypotheses) => order.map((model) => gatheredOf(end, lossColumns, model));
  const most = columnsOf(hypotheses);
  const columns = { most, least: least ? columnsOf(least) : most };
  if (errors && (least ?? hypotheses).errors) return { ...terms, models, pairs: countWins(columns) };
  // Of two models at most one can beat the other, so Holm's rule never gets past half of the ordered pairs.
  const tested = models.length * (models.length - 1);
  const levels = { strictest: holmLogLevel(terms, tested), loosest: holmLogLevel(terms, tested / 2 + 1) };
  return { ...terms, models, pairs: testGraded(columns, models, levels) };
}
