/** Every loss of every model, kept by example so that any two models can be compared. */
import { countCommonBits } from '../numeric/bits.js';
import { withRoom } from '../numeric/sums.js';
import { InputError } from '../problem/errors.js';
import { grouped } from '../problem/words.js';
import { NEEDS_EXAMPLE_LOSSES, type Run, type Statistic } from './statistic.js';

/** A ranking tests, and saves, every ordered pair of this many models at most. */
const MOST_MODELS = 1000;

export function refuseTooManyModels(count: number): void {
  if (count > MOST_MODELS)
    throw new InputError('limit', `At most ${grouped(MOST_MODELS)} models can be ranked, and there are more.`, {
      remedy: 'Keep fewer, picked without looking at these results. To bound the best of many, use occam.',
    });
}

/** One model's losses. They take a bit each until one lies between 0 and the largest loss, and from then on a double. */
export class ModelLosses {
  private errorBits = new Int32Array(0);
  /** The losses as shares of the largest loss. */
  private shares: Float64Array | undefined;

  add({ values, start, stride, count, errors, firstRow, examples }: Run, maxLoss: number): void {
    const isZeroOne = errors !== undefined;
    if (!isZeroOne) this.shares ??= this.asShares(32 * this.errorBits.length);
    let last = firstRow + count - 1;
    if (examples) for (let i = 0; i < count; i++) last = Math.max(last, examples[firstRow + i]);
    if (this.shares) {
      const shares = withRoom(this.shares, last + 1);
      for (let i = 0; i < count; i++)
        shares[examples ? examples[firstRow + i] : firstRow + i] = values[start + i * stride] / maxLoss;
      this.shares = shares;
      return;
    }
    const bits = withRoom(this.errorBits, (last >>> 5) + 1);
    for (let i = 0; i < count; i++) {
      const example = examples ? examples[firstRow + i] : firstRow + i;
      bits[example >>> 5] |= Number(values[start + i * stride] > 0) << (example & 31);
    }
    this.errorBits = bits;
  }

  /** The examples are numbered below this. A number that no example has counts as a loss of 0 for every model. */
  get length(): number {
    return this.shares?.length ?? 32 * this.errorBits.length;
  }

  /** The losses of the examples numbered below `length`, as shares of the largest loss. */
  asShares(length: number): Float64Array {
    if (this.shares) {
      this.shares = withRoom(this.shares, length);
      return this.shares.subarray(0, length);
    }
    const { errorBits } = this;
    const shares = new Float64Array(length);
    const end = Math.min(length, 32 * errorBits.length);
    for (let example = 0; example < end; example++) shares[example] = (errorBits[example >>> 5] >>> (example & 31)) & 1;
    return shares;
  }

  /** On how many examples both models err. Both must have 0-1 losses. */
  errorsSharedWith(other: ModelLosses): number {
    return countCommonBits(this.errorBits, other.errorBits);
  }
}

export const lossColumns: Statistic<ModelLosses> = {
  name: 'lossColumns',
  aligned: true,
  lacking: NEEDS_EXAMPLE_LOSSES,
  read() {
    throw new Error('the losses themselves are never saved');
  },
  inUnits: (column) => column,
  gather({ high }) {
    const columns: ModelLosses[] = [];
    return {
      add(run) {
        refuseTooManyModels(run.hypothesis + 1);
        columns[run.hypothesis] ??= new ModelLosses();
        columns[run.hypothesis].add(run, high);
      },
      finish: () => ({ of: (model) => columns[model] }),
    };
  },
};
