/** The KL of a Gaussian posterior and its prior, or their log ratio at one drawn network, with the bookkeeping in the open. */
import { statSync } from 'node:fs';
import type { DrawSums } from '../../distributions/gaussian-draw.js';
import {
  bestDrawGridIndex,
  bestGridIndex,
  type GridSums,
  gridVariance,
  type VarianceGrid,
  varianceCost,
} from '../../distributions/prior-grid.js';
import type { OpenOptions } from '../../formats/content.js';
import { typedDifference } from '../../numeric/decimal.js';
import { flag, invalid, usage, words } from '../../problem/errors.js';
import type { Network } from '../../problem/fields/networks.js';
import type { Data } from '../../problem/problem.js';
import * as remarks from '../../problem/remarks/networks.js';
import { distinct, type Guess, type Remark } from '../../problem/remarks/remark.js';
import type { TensorReading } from '../../problem/result.js';
import { type NetworkFiles, withNetworkFiles } from './checkpoint.js';
import { describeGaussian } from './describe.js';
import { checkIsDraw, matchDrawn } from './drawn-tensors.js';
import { type Pair, pairTensors } from './pairing.js';
import { ParameterSummer, type ParameterSums } from './parameter-sums.js';
import { guessesOnSpreads } from './spread-guesses.js';

type NetworkFields = Network & { prior?: string; drawnWeights?: string; priorExamples?: number; key?: string };

/** A parameter with its sums. Its KL counts `share` times, which is less than once under dropout. */
type SummedPair = Pair & ParameterSums & { share: number };

interface SummedNetwork {
  pairs: SummedPair[];
  assumptions: Remark[];
  notes: Remark[];
  guesses: Guess[];
}

/** The variance that was picked from a grid, and its place on it. */
interface GridPoint {
  index: number;
  variance: number;
}

const totalOf = <Item>(items: Item[], term: (item: Item) => number) => items.reduce((sum, item) => sum + term(item), 0);

/** With no `priorDeviation`, a prior that has no spread of its own is left open for a grid. */
async function sumNetwork(files: NetworkFiles, fields: NetworkFields, priorDeviation?: number): Promise<SummedNetwork> {
  const { drawn } = files;
  const { pairs, ignored, assumptions, notes } = await pairTensors(files, fields);
  const drawnTensors = drawn && (await matchDrawn(drawn, pairs, files.posterior, ignored));
  const summer = new ParameterSummer();
  const summed: SummedPair[] = [];
  for (const [i, pair] of pairs.entries()) {
    const posterior = { ...pair.posterior, deviation: fields.posteriorStd };
    const sums = await summer.sum(posterior, { ...pair.prior, deviation: priorDeviation }, drawnTensors?.[i]);
    summed.push({ ...pair, ...sums, share: pair.dropped ? typedDifference(1, fields.dropout ?? 0) : 1 });
  }
  if (drawn && drawnTensors) {
    checkIsDraw(drawn.file, drawnTensors, summed.map(drawOf));
    assumptions.push(remarks.riskOfDrawnWeights(drawn.file));
  }
  const guesses = Object.values(files).flatMap((file) => file?.guesses ?? []);
  return { pairs: summed, assumptions, notes, guesses };
}

const drawOf = ({ draw }: SummedPair) => draw as DrawSums;

/** `squaresOf` gives a parameter's squared distance from the prior's mean, in units of its trial variance. */
function gridSums(pairs: SummedPair[], squaresOf: (pair: SummedPair) => number): GridSums {
  const open = pairs.filter(({ trialVariance }) => trialVariance !== undefined);
  return {
    weights: totalOf(open, ({ share, kl }) => share * kl.weights),
    squares: totalOf(open, (pair) => pair.share * (squaresOf(pair) * (pair.trialVariance as number))),
  };
}

function bestIndexForDraw(pairs: SummedPair[], grid: VarianceGrid): number {
  const squaresOf = (pair: SummedPair) => drawOf(pair).priorSquares;
  const trialCost = (pair: SummedPair) => varianceCost(gridSums([pair], squaresOf), pair.trialVariance ?? 1);
  const rest = totalOf(pairs, (pair) => drawOf(pair).logRatio - trialCost(pair));
  return bestDrawGridIndex(gridSums(pairs, squaresOf), rest, grid);
}

function pickFromGrid(pairs: SummedPair[], grid: VarianceGrid): GridPoint {
  const klSums = gridSums(pairs, ({ kl }) => kl.secondMoment);
  const index = pairs[0].draw ? bestIndexForDraw(pairs, grid) : bestGridIndex(klSums, grid);
  const variance = gridVariance(grid, index);
  if (!(variance > 1e-300))
    invalid('priorGrid', `the variances of ${grid} vanish at once.`, 'Write it as C,b, such as 0.1,100.');
  return { index, variance };
}

function readingOf(pair: SummedPair, fields: NetworkFields, picked?: GridPoint): TensorReading {
  const { posterior, prior, kl, share, trialVariance } = pair;
  const priorDeviation = picked ? Number(Math.sqrt(picked.variance).toPrecision(4)) : fields.priorStd;
  return {
    name: posterior.name || 'weights',
    weights: kl.weights,
    posterior: describeGaussian(posterior, fields.posteriorStd) + (share < 1 ? `, dropout ${fields.dropout}` : ''),
    prior: describeGaussian(prior, priorDeviation),
    kl: share * kl.value(picked && trialVariance ? picked.variance / trialVariance : 1),
  };
}

function dataOf(
  { pairs, assumptions, notes, guesses }: SummedNetwork,
  fields: NetworkFields,
  picked?: GridPoint,
): Data {
  const tensors = pairs.map((pair) => readingOf(pair, fields, picked));
  const cost = pairs[0].draw
    ? { logRatio: totalOf(pairs, (pair) => drawOf(pair).logRatio) }
    : { kl: totalOf(tensors, ({ kl }) => kl) };
  const spreads = pairs.flatMap(({ posterior, prior, spreadsPositive }) => [
    { spread: posterior.spread, allPositive: spreadsPositive.posterior },
    { spread: prior.spread, allPositive: spreadsPositive.prior },
  ]);
  return {
    measured: { ...cost, ...(picked && { gridIndex: picked.index }) },
    details: { tensors },
    assumptions: distinct(
      !fields.priorExamples && pairs.some(({ prior }) => prior.mean) && remarks.priorMeanUntrained(),
      ...assumptions,
      fields.dropout !== undefined && remarks.dropoutFixedBeforehand(fields.dropout),
      picked && remarks.gridFixedBeforehand(),
    ),
    notes: distinct(...notes, picked && remarks.gridVariancePicked(picked.variance, picked.index)),
    guesses: [...guesses, ...guessesOnSpreads(spreads)],
  };
}

function checkFields(posterior: string, { prior, drawnWeights, priorGrid, key }: NetworkFields): void {
  if (key !== undefined && prior === posterior)
    usage(
      words`${flag('key')} would pick the same tensors as posterior and as prior.`,
      'Save the prior in a file of its own.',
    );
  const isPipe = (path?: string) => path === '-' || (path && statSync(path, { throwIfNoEntry: false })?.isFIFO());
  if (drawnWeights && priorGrid && [posterior, prior, drawnWeights].some(isPipe))
    usage(
      words`${flag('drawnWeights')} with ${flag('priorGrid')} reads each file twice, and a pipe can be read only once.`,
      'Save it to a file first.',
    );
}

/** `key` picks the state dict out of the posterior's file, and out of the other files if they have it too. */
export async function readNetwork(posterior: string, fields: NetworkFields, options: OpenOptions): Promise<Data> {
  checkFields(posterior, fields);
  const { prior, drawnWeights: drawn, priorGrid, key } = fields;
  const sumAt = (priorDeviation?: number) =>
    withNetworkFiles({ posterior, prior, drawn }, { ...options, key }, (files) =>
      sumNetwork(files, fields, priorDeviation),
    );
  const network = await sumAt(fields.priorStd);
  if (!priorGrid) return dataOf(network, fields);
  const picked = pickFromGrid(network.pairs, priorGrid);
  // The KL can be moved to the picked variance. What the rounding of drawn weights may hide has to be summed there.
  return dataOf(drawn ? await sumAt(Math.sqrt(picked.variance)) : network, fields, picked);
}
