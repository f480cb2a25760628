/** Streams one parameter's tensors, posterior and prior side by side, into its KL. */
import { GaussianKl, type Gaussians } from '../../distributions/gaussian.js';
import type { GridPart } from '../../distributions/prior-grid.js';
import { firstInvalid, leastValue, type Spread, toDeviations } from '../../distributions/spreads.js';
import { inRowOrder, sizeOf, type Tensor, type ValueReader } from '../../formats/tensors/tensor.js';
import { faultAt, flag, inside, placeText, words } from '../../problem/errors.js';
import { grouped } from '../../problem/words.js';
import { type Parameter, tensorsOf } from './parameters.js';

const BLOCK = 2 ** 16;

/** Blocks for the means, the spreads and the deviations of both sides. One set serves a whole network. */
export const workspace = () => [0, 1].map(() => [0, 1, 2].map(() => new Float64Array(BLOCK)));

/** A parameter's tensors, and the typed standard deviation that stands in where it has no spread. */
type Side = Pick<Parameter, 'mean' | 'spread'> & { deviation?: number };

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
  const weights = ({ shape }: Tensor) =>
    `${grouped(sizeOf(shape))} weights${shape.length > 1 ? ` (${shape.join(' × ')})` : ''}`;
  const fault = `it has ${weights(model)}, and ${placeText(odd.place)} has ${weights(odd)}.`;
  throw faultAt(model.place, 'mismatch', fault, 'They must have one shape.');
}

/** Reads means or spreads in C order: into `values` as they are stated, and into `block` as means or deviations. */
function streamOf(tensor: Tensor, kind: Spread | 'mean', values: Float64Array, block: Float64Array) {
  let read: ValueReader | undefined;
  let [done, count] = [0, 0];
  const check = () => {
    const bad = firstInvalid(values, count, kind);
    if (bad < 0) return;
    const remedy = Number.isFinite(values[bad])
      ? words`If it is a log or a rho, name the tensor so, or say so with ${flag('tensorWords')}.`
      : 'Check whether training diverged.';
    const place = inside(tensor.place, `weight ${grouped(done + bad + 1)}`);
    throw faultAt(place, 'value', `${values[bad]} is not a valid ${kind}.`, remedy);
  };
  /** A wrong sign is always looked for. With `trusting`, a NaN or an infinity is left for `check` to find. */
  const advance = async (next: number, trusting: boolean) => {
    read ??= await inRowOrder(tensor);
    [done, count] = [done + count, next];
    await read(values, count);
    if (!trusting || leastValue(kind) === 0) check();
    if (kind !== 'mean') toDeviations(values, count, kind, block);
  };
  return { advance, check };
}

type Stream = ReturnType<typeof streamOf>;

/** Blocks of one side. What is the same for all weights is filled in once, and the rest is in `streams`. */
async function blocksOf(side: Side, room: Float64Array[], length: number): Promise<Gaussians & { streams: Stream[] }> {
  const [mean, values, deviation] = room.map((block) => block.subarray(0, Math.max(1, length)));
  const { tensor, kind = 'std' } = side.spread ?? {};
  const stated = kind === 'std' ? undefined : { values, kind };
  const streams: Stream[] = [];
  const open = async (source: Tensor, meaning: Spread | 'mean', given: Float64Array, block: Float64Array) => {
    const stream = streamOf(source, meaning, given, block);
    if (source.shape.length > 0) return streams.push(stream);
    await stream.advance(1, false);
    given.fill(given[0]);
    block.fill(block[0]);
  };
  if (side.mean) await open(side.mean, 'mean', mean, mean);
  else mean.fill(0);
  if (tensor) await open(tensor, kind, stated?.values ?? deviation, deviation);
  else deviation.fill(side.deviation ?? 1);
  return { mean, deviation, stated, alike: streams.length === 0, streams };
}

/** A prior with neither a spread nor a deviation is left open for a grid: the sums are taken at a nearby `variance`. */
export async function sumKl(posterior: Side, prior: Side, room: Float64Array[][]): Promise<Omit<GridPart, 'share'>> {
  const size = commonSize([...tensorsOf(posterior), ...tensorsOf(prior)]);
  const [learnt, fixed] = await Promise.all(
    [posterior, prior].map((side, i) => blocksOf(side, room[i], Math.min(BLOCK, size))),
  );
  const sums = new GaussianKl();
  let variance = 1;
  for (let done = 0; done < size; done += BLOCK) {
    const count = Math.min(BLOCK, size - done);
    for (const stream of learnt.streams) await stream.advance(count, true);
    for (const stream of fixed.streams) await stream.advance(count, false);
    if (done === 0 && !prior.spread && prior.deviation === undefined) {
      const moment = learnt.mean.reduce(
        (sum, mean, i) => sum + (mean - fixed.mean[i]) ** 2 + learnt.deviation[i] ** 2,
        0,
      );
      const deviation = moment > 1e-100 && moment < 1e100 ? Math.sqrt(moment / count) : 1;
      fixed.deviation.fill(deviation);
      variance = deviation ** 2;
    }
    sums.add(learnt, fixed, count);
    // A NaN or an infinity in the posterior shows in the sum, which spares a pass over every sound block.
    if (!Number.isFinite(sums.value())) for (const stream of learnt.streams) stream.check();
  }
  return { sums, variance };
}
