/** The KL of a Gaussian posterior and its prior, with the bookkeeping in the open. */
import { bestGridIndex, type GridPart } from '../../distributions/prior-grid.js';
import type { OpenOptions } from '../../formats/file.js';
import type { Tensor } from '../../formats/tensors/tensor.js';
import { typedDifference } from '../../numeric/decimal.js';
import { flag, invalid, usage, words } from '../../problem/errors.js';
import type { Network } from '../../problem/fields/networks.js';
import type { Data } from '../../problem/problem.js';
import type { Remark, TensorReading } from '../../problem/result.js';
import { type Checkpoint, withCheckpoint } from './checkpoint.js';
import { pairTensors } from './pairing.js';
import type { Parameter } from './parameters.js';
import { sumKl, workspace } from './sum-kl.js';

type Fields = Network & { prior?: string; priorExamples?: number; key?: string };

const DEVIATIONS = {
  std: 'σ = #',
  variance: 'σ = √#',
  log_std: 'σ = exp(#)',
  log_var: 'σ = exp(#/2)',
  rho: 'σ = ln(1+exp(#))',
};

function describe({ name = '', mean, spread }: Partial<Parameter>, otherwise: string): string {
  const short = ({ name: tensor }: Tensor) =>
    (tensor.startsWith(name)
      ? tensor.slice(name.length).replace(/^.*\.|^_+/, '')
      : tensor.split('.').find((part) => !name.split('.').includes(part))) || 'file';
  return `μ = ${mean ? short(mean) : 0}, ${spread ? DEVIATIONS[spread.kind].replace('#', () => short(spread.tensor)) : otherwise}`;
}

const PRIOR_MEAN = {
  id: 'prior-mean',
  text: "The prior's mean was loaded from a file, and none of these examples trained it. If some did, pass --prior-examples.",
};
const FIXED_GRID = { id: 'prior-grid', text: 'The grid of prior variances was fixed before these examples were seen.' };

const fixedDropout = (rate: number): Remark => ({
  id: 'dropout',
  text: `Dropout at the rate ${rate} was fixed beforehand, is in prior and posterior alike, and was on when the risk was measured.`,
});

async function measure(posterior: Checkpoint, prior: Checkpoint | undefined, fields: Fields): Promise<Data> {
  const { posteriorStd, priorStd, priorGrid, dropout = 0 } = fields;
  const { pairs, assumptions, notes } = await pairTensors(posterior, prior, fields);
  const parts: (GridPart & { onGrid: boolean })[] = [];
  const room = workspace();
  for (const pair of pairs)
    parts.push({
      ...(await sumKl({ ...pair.posterior, deviation: posteriorStd }, { ...pair.prior, deviation: priorStd }, room)),
      share: pair.dropped ? typedDifference(1, dropout) : 1,
      onGrid: priorGrid !== undefined && !pair.prior.spread,
    });
  const open = parts.filter(({ onGrid }) => onGrid);
  const gridIndex = priorGrid && bestGridIndex(open, priorGrid[0], priorGrid[1]);
  const gridVariance = priorGrid && gridIndex ? priorGrid[0] * Math.exp(-gridIndex / priorGrid[1]) : 1;
  if (!(gridVariance > 1e-300))
    invalid('priorGrid', `the variances of ${priorGrid} vanish at once.`, 'Write it as C,b, such as 0.1,100.');
  const priorDeviation = priorStd ?? Number(Math.sqrt(gridVariance).toPrecision(4));
  const tensors = pairs.map((pair, i): TensorReading => {
    const { sums, variance, share, onGrid } = parts[i];
    return {
      name: pair.posterior.name || 'weights',
      weights: sums.weights,
      posterior: describe(pair.posterior, `σ = ${posteriorStd}`) + (share < 1 ? `, dropout ${dropout}` : ''),
      prior: describe(pair.prior, `σ = ${priorDeviation}`),
      kl: share * sums.value(onGrid ? gridVariance / variance : 1),
    };
  });
  const kl = tensors.reduce((sum, tensor) => sum + tensor.kl, 0);
  if (gridIndex)
    notes.push({ id: 'prior-grid', text: `The prior variance is ${gridVariance}, at j = ${gridIndex} on the grid.` });
  if (!fields.priorExamples && pairs.some(({ prior }) => prior.mean)) assumptions.unshift(PRIOR_MEAN);
  if (fields.dropout !== undefined) assumptions.push(fixedDropout(dropout));
  if (priorGrid) assumptions.push(FIXED_GRID);
  return { measured: gridIndex ? { kl, gridIndex } : { kl }, details: { tensors }, assumptions, notes };
}

/** `key` picks the state dict out of the posterior's file, and out of the prior's if that has it too. */
export async function readNetwork(path: string, fields: Fields, options: OpenOptions): Promise<Data> {
  const { prior, key } = fields;
  if (key !== undefined && prior === path)
    usage(
      words`${flag('key')} would pick the same tensors as posterior and as prior.`,
      'Save the prior in a file of its own.',
    );
  return withCheckpoint(path, { ...options, key }, (posterior) => {
    const against = (checkpoint?: Checkpoint) => measure(posterior, checkpoint, fields);
    return prior ? withCheckpoint(prior, { ...options, key, optional: true }, against) : against();
  });
}
