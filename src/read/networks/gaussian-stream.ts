/** Reads the means and the spreads of one parameter, a block of weights at a time. */
import type { Gaussians } from '../../distributions/gaussian.js';
import { firstInvalid, leastValue, type Spread, toDeviations } from '../../distributions/spreads.js';
import { inRowOrder, sizeOf, type Tensor, type ValueReader } from '../../formats/tensors/tensor.js';
import { faultAt, flag, inside, placeText, words } from '../../problem/errors.js';
import { counted, grouped } from '../../problem/words.js';
import type { Parameter } from './parameters.js';

export const BLOCK = 2 ** 16;

/** Room for a block of one Gaussian. One set serves all the parameters of a network. */
export interface Buffers {
  means: Float64Array;
  spreads: Float64Array;
  deviations: Float64Array;
}

export function newBuffers(): Buffers {
  return { means: new Float64Array(BLOCK), spreads: new Float64Array(BLOCK), deviations: new Float64Array(BLOCK) };
}

/** A parameter's tensors, and the typed standard deviation that stands in where it has no spread. */
export type GaussianSource = Pick<Parameter, 'mean' | 'spread'> & { deviation?: number };

const isScalar = ({ shape }: Tensor) => shape.length === 0;

/** The number of weights. A scalar stands for all of them, and a flat tensor goes with any shape of its size. */
export function commonSize(tensors: Tensor[]): number {
  const arrays = tensors.filter((tensor) => !isScalar(tensor));
  const longAxes = ({ shape }: Tensor) => shape.filter((length) => length !== 1);
  const isFlat = (tensor: Tensor) => longAxes(tensor).length <= 1;
  const reference = arrays.find((tensor) => !isFlat(tensor)) ?? arrays[0];
  if (!reference) return 1;
  const size = sizeOf(reference.shape);
  const fits = (tensor: Tensor) =>
    sizeOf(tensor.shape) === size && (isFlat(tensor) || String(longAxes(tensor)) === String(longAxes(reference)));
  const misfit = arrays.find((tensor) => !fits(tensor));
  if (!misfit) return size;
  const weights = ({ shape }: Tensor) =>
    `${counted(sizeOf(shape), 'weight')}${shape.length > 1 ? ` (${shape.join(' × ')})` : ''}`;
  const fault = `it has ${weights(reference)}, and ${placeText(misfit.place)} has ${weights(misfit)}.`;
  throw faultAt(reference.place, 'mismatch', fault, 'They must have one shape.');
}

/** One tensor of means or of spreads, which is read in C order into `values`. */
class TensorStream {
  /** Whether every value so far was above 0. */
  allPositive = true;
  private read: ValueReader | undefined;
  private before = 0;
  private count = 0;

  constructor(
    private readonly tensor: Tensor,
    readonly kind: Spread | 'mean',
    readonly values: Float64Array,
  ) {}

  /** A scalar is read once, and then fills every block. */
  async advance(count: number): Promise<void> {
    const { tensor, values } = this;
    this.read ??= await inRowOrder(tensor);
    this.before += this.count;
    this.count = isScalar(tensor) ? 1 : count;
    await this.read(values, this.count);
    if (isScalar(tensor)) values.fill(values[0], 0, count);
    for (let i = 0; this.allPositive && i < this.count; i++) this.allPositive = values[i] > 0;
  }

  get isScalar(): boolean {
    return isScalar(this.tensor);
  }

  /** Refuses the current block if one of its values is no valid mean or spread. */
  check(): void {
    const { tensor, kind, values } = this;
    const bad = firstInvalid(values, this.count, kind);
    if (bad === undefined) return;
    const remedy = Number.isFinite(values[bad])
      ? words`If it is a log or a rho, name the tensor so, or say so with ${flag('tensorWords')}.`
      : 'Check whether training diverged.';
    const place = inside(tensor.place, `weight ${grouped(this.before + bad + 1)}`);
    throw faultAt(place, 'value', `${values[bad]} is not a valid ${kind}.`, remedy);
  }
}

/** A posterior or a prior of one parameter. `advance` writes its next block into `gaussians`. */
export class GaussianStream {
  readonly gaussians: Gaussians;
  readonly spreads: TensorStream | undefined;
  private readonly streams: TensorStream[];
  private started = false;

  /** No block will be longer than `length`. */
  constructor({ mean, spread, deviation = 1 }: GaussianSource, buffers: Buffers, length: number) {
    const { means, spreads, deviations } = buffers;
    const stated = spread && spread.kind !== 'std' ? { values: spreads, kind: spread.kind } : undefined;
    this.spreads = spread && new TensorStream(spread.tensor, spread.kind, stated?.values ?? deviations);
    this.streams = [mean && new TensorStream(mean, 'mean', means), this.spreads].filter((one) => one !== undefined);
    if (!mean) means.fill(0, 0, length);
    if (!spread) deviations.fill(deviation, 0, length);
    const alike = this.streams.every((stream) => stream.isScalar);
    this.gaussians = { mean: means, deviation: deviations, stated, alike };
  }

  /** A wrong sign is always refused. With `trusting`, a NaN or an infinity is left for `check` to find. */
  async advance(count: number, trusting: boolean): Promise<void> {
    for (const stream of this.streams) {
      if (stream.isScalar && this.started) continue;
      await stream.advance(count);
      if (!trusting || stream.isScalar || leastValue(stream.kind) === 0) stream.check();
      if (stream.kind !== 'mean') toDeviations(stream.values, count, stream.kind, this.gaussians.deviation);
    }
    this.started = true;
  }

  check(): void {
    for (const stream of this.streams) stream.check();
  }
}
