/** Reads the weights of one drawn tensor, and how much each may have been rounded when it was stored. */
import type { DrawnBlock } from '../../distributions/gaussian-draw.js';
import { inRowOrder, type Tensor, type ValueReader } from '../../formats/tensors/tensor.js';
import { faultAt, inside } from '../../problem/errors.js';
import { grouped } from '../../problem/words.js';
import type { DrawnTensor } from './drawn-tensors.js';
import { commonSize } from './gaussian-stream.js';

/** A type of float: the bits after its leading 1, and the exponent below which its numbers lie evenly apart. */
interface FloatType {
  fractionBits: number;
  leastExponent: number;
}

/** By the names of `Tensor.type`, from the coarsest. A wider type than these is read as doubles. */
const FLOAT_TYPES = new Map<string, FloatType>([
  ['bf2', { fractionBits: 7, leastExponent: -126 }],
  ['f2', { fractionBits: 10, leastExponent: -14 }],
  ['f4', { fractionBits: 23, leastExponent: -126 }],
  ['f8', { fractionBits: 52, leastExponent: -1022 }],
]);

/** So many weights all fit a coarser type by chance less than once in 10¹⁴ times. */
const ENOUGH_TO_TELL = 16;

const EXPONENT_BIAS = 1023;
const unitTables = new Map<FloatType, Float64Array>();

/** The distance between neighbouring numbers of a type, for each exponent as a double stores it. */
function lastPlaces(type: FloatType): Float64Array {
  const unitAt = (stored: number) => 2 ** (Math.max(stored - EXPONENT_BIAS, type.leastExponent) - type.fractionBits);
  const units = unitTables.get(type) ?? new Float64Array(2048).map((_, stored) => unitAt(stored));
  unitTables.set(type, units);
  return units;
}

export class DrawnStream {
  private read: ValueReader | undefined;
  private before = 0;
  private readonly bits: DataView;

  /** `gaussians` are the tensors of the parameter's posterior and prior. */
  constructor(
    private readonly tensor: DrawnTensor,
    gaussians: Tensor[],
    private readonly block: DrawnBlock,
  ) {
    // Unlike a mean or a spread, one drawn number cannot stand for many weights, nor many for one.
    const asArray = (one: Tensor) => (one.shape.length > 0 ? one : { ...one, shape: [1] });
    const arrays = gaussians.filter(({ shape }) => shape.length > 0);
    commonSize([asArray(tensor), ...(arrays.length > 0 ? arrays : gaussians.map(asArray))]);
    this.bits = new DataView(block.values.buffer);
  }

  async advance(count: number): Promise<DrawnBlock> {
    const { tensor, block, before } = this;
    const { values, rounding } = block;
    this.read ??= await inRowOrder(tensor);
    await this.read(values, count);
    const units = lastPlaces(this.typeOfBlock(count));
    for (let i = 0; i < count; i++) {
      if (!Number.isFinite(values[i])) {
        const place = inside(tensor.place, `weight ${grouped(before + i + 1)}`);
        throw faultAt(place, 'value', `${values[i]} is not a valid weight.`, 'Check the step that drew it.');
      }
      rounding[i] = Math.max(units[this.exponentOf(i)], tensor.lastDigits?.[before + i] ?? 0) / 2;
    }
    this.before += count;
    return block;
  }

  private exponentOf(i: number): number {
    return (this.bits.getUint16(8 * i + 6, true) >> 4) & 0x7ff;
  }

  /** Weights that were drawn in 16 bits and then saved in 32 were still rounded to 16, and their values show it. */
  private typeOfBlock(count: number): FloatType {
    const { values } = this.block;
    const holdsAll = (type: FloatType) => {
      const units = lastPlaces(type);
      for (let i = 0; i < count; i++) if (!Number.isInteger(values[i] / units[this.exponentOf(i)])) return false;
      return true;
    };
    for (const [name, type] of FLOAT_TYPES) {
      if (name === this.tensor.type) return type;

      if (count >= ENOUGH_TO_TELL && holdsAll(type)) return type;
    }
    return FLOAT_TYPES.get('f8') as FloatType;
  }
}
