/** Streams one parameter's tensors, posterior and prior side by side, into its KL. */
import { GaussianKl, type Gaussians, type GridPart, type Spread, toDeviations } from '../../distributions/gaussian.js';
import { InputError } from '../../problem/errors.js';
import { grouped } from '../../problem/words.js';
import { readAll, sizeOf, type Tensor, tensorOfValues, type ValueReader } from '../tensors/tensor.js';
import type { Parameter } from './parameters.js';

const BLOCK = 2 ** 14;

/** A parameter's tensors, and the typed standard deviation that stands in where it has no spread. */
export type Side = Pick<Parameter, 'mean' | 'spread'> & { deviation?: number };

function tensorsOf({ mean, spread }: Side): Tensor[] {
  return [mean, spread?.tensor].filter((tensor) => tensor !== undefined);
}

/** The number of weights. A scalar stands for all of them, and a flat tensor goes with any shape of its size. */
function commonSize(tensors: Tensor[]): number {
  const arrays = tensors.filter(({ shape }) => shape.length > 0);
  const core = ({ shape }: Tensor) => shape.filter((length) => length !== 1);
  const model = arrays.find((tensor) => core(tensor).length > 1) ?? arrays[0];
  if (!model) return 1;
  const size = sizeOf(model.shape);
  const odd = arrays.find(
    (tensor) => sizeOf(tensor.shape) !== size || (core(tensor).length > 1 && `${core(tensor)}` !== `${core(model)}`),
  );
  if (!odd) return size;
  const describe = ({ place, shape }: Tensor) =>
    `${place} has ${grouped(sizeOf(shape))} weights${shape.length > 1 ? ` (${shape.join(' × ')})` : ''}`;
  throw new InputError('mismatch', `${describe(model)}, and ${describe(odd)}. They must have one shape.`);
}

function firstInvalid(block: Float64Array, count: number, least: number): number {
  for (let i = 0; i < count; i++) if (!(block[i] >= least && block[i] <= Number.MAX_VALUE)) return i;
  return -1;
}

/** Reads checked means, or standard deviations, in C order. */
function checkedReader(tensor: Tensor, kind: Spread | 'mean'): ValueReader {
  const { name, place, shape, fortran } = tensor;
  const read = (fortran ? tensorOfValues(name, place, shape, readAll(tensor)) : tensor).open();
  const least =
    kind === 'mean' ? -Number.MAX_VALUE : kind === 'std' || kind === 'variance' ? 0 : Number.NEGATIVE_INFINITY;
  let done = 0;
  return (block, count) => {
    read(block, count);
    const bad = firstInvalid(block, count, least);
    if (bad >= 0) {
      const remedy = Number.isFinite(block[bad])
        ? 'If it is a log or a rho, name the tensor so.'
        : 'Check whether training diverged.';
      throw new InputError(
        'value',
        `${place}, weight ${grouped(done + bad + 1)}: ${block[bad]} is not a valid ${kind}. ${remedy}`,
      );
    }
    done += count;
    if (kind !== 'mean') toDeviations(block, count, kind);
  };
}

/** Blocks of one side. What is the same for all weights is filled in once. */
function blocksOf({ mean, spread, deviation = 1 }: Side, length: number): Gaussians & { advance(count: number): void } {
  const steps: ((count: number) => void)[] = [];
  const blockOf = (tensor: Tensor | undefined, kind: Spread | 'mean', otherwise: number) => {
    const block = new Float64Array(Math.max(1, length)).fill(otherwise);
    if (!tensor) return block;
    const read = checkedReader(tensor, kind);
    if (tensor.shape.length > 0) steps.push((count) => read(block, count));
    else {
      read(block, 1);
      block.fill(block[0]);
    }
    return block;
  };
  const advance = (count: number) => {
    for (const step of steps) step(count);
  };
  return {
    mean: blockOf(mean, 'mean', 0),
    deviation: blockOf(spread?.tensor, spread?.kind ?? 'std', deviation),
    advance,
  };
}

/** A prior with neither a spread nor a deviation is left open for a grid: the sums are taken at a nearby `variance`. */
export function sumKl(posterior: Side, prior: Side): Omit<GridPart, 'share'> {
  const size = commonSize([...tensorsOf(posterior), ...tensorsOf(prior)]);
  const [learnt, fixed] = [posterior, prior].map((side) => blocksOf(side, Math.min(BLOCK, size)));
  const sums = new GaussianKl();
  let variance = 1;
  for (let done = 0; done < size; done += BLOCK) {
    const count = Math.min(BLOCK, size - done);
    learnt.advance(count);
    fixed.advance(count);
    if (done === 0 && !prior.spread && prior.deviation === undefined) {
      const moment = learnt.mean.reduce(
        (sum, mean, i) => sum + (mean - fixed.mean[i]) ** 2 + learnt.deviation[i] ** 2,
        0,
      );
      const deviation = moment > 0 && Number.isFinite(moment) ? Math.sqrt(moment / count) : 1;
      fixed.deviation.fill(deviation);
      variance = deviation ** 2;
    }
    sums.add(learnt, fixed, count);
  }
  return { sums, variance };
}
