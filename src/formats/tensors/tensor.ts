/** Arrays of any numeric type, read block by block as doubles. */
import { faultAt, type InputError, type Place } from '../../problem/errors.js';
import { checkLimit, cutOff } from '../limits.js';
import { blobOf, readInto, type Source, streamOf } from '../source.js';
import { ELEMENT_TYPES } from './elements.js';

/** Writes the next `count` values to the start of `block`. 64-bit integers also come back exactly, until the next call. */
export type ValueReader = (block: Float64Array, count: number) => Promise<BigInt64Array | BigUint64Array | undefined>;

export interface Tensor {
  name: string;
  place: Place;
  /** The length of each axis. A scalar has none. */
  shape: number[];
  /** The values are stored in Fortran's order, in which the first index runs fastest. */
  fortran: boolean;
  /** A key of `ELEMENT_TYPES`, or else the file's own word for a type that is not read. */
  type: string;
  /** Equal for the names of a file that stand for the very same values. */
  identity?: string;
  open(): ValueReader;
  /** It is there if the tensor holds text, which `open` refuses. */
  openTexts?(): (count: number) => Promise<string[]>;
}

export const sizeOf = (shape: number[]) => shape.reduce((size, length) => size * length, 1);

export function isCounts(value: unknown): value is number[] {
  return Array.isArray(value) && value.every((item) => Number.isSafeInteger(item) && item >= 0);
}

export const broken = (place: Place, fault: string) =>
  faultAt(place, 'format', fault, 'Copy or export the file again.');

export function unreadableType(type: string, place: Place): InputError {
  const remedy =
    'Convert it with numpy.asarray(array, dtype=float), or tensor.float(). Ids and labels may have dtype=str.';
  return faultAt(place, 'format', `it holds ${type}, not plain numbers.`, remedy);
}

/** A tensor whose elements are all that `openSource` gives. */
export function storedTensor(
  layout: Omit<Tensor, 'open'>,
  openSource: () => Source | Promise<Source>,
  bigEndian = false,
): Tensor {
  const { place, shape, type } = layout;
  const open = (): ValueReader => {
    const element = ELEMENT_TYPES.get(type);
    if (!element) throw unreadableType(`values of type ${type}`, place);
    const { bytes, decode } = element;
    const size = sizeOf(shape) * bytes;
    let scratch = new Uint8Array(0);
    let done = 0;
    let source: Source | undefined;
    return async (block, count) => {
      source ??= await openSource();
      const length = count * bytes;
      if (scratch.length < length) scratch = new Uint8Array(length);
      const read = await readInto(source, scratch.subarray(0, length));
      done += read;
      if (read < length) throw cutOff(place, size, done);
      // Reading on to the end makes a gzip check its trailer, and shows a second array behind the first.
      if (done === size && (await source(new Uint8Array(1))) > 0)
        throw faultAt(place, 'format', 'it holds more bytes than its header says.', 'Save one array to a file.');
      if (bigEndian) swapBytes(Buffer.from(scratch.buffer, 0, length), bytes);
      decode(scratch.buffer, block, count);
      if (type === 'i8') return new BigInt64Array(scratch.buffer, 0, count);
      return type === 'u8' ? new BigUint64Array(scratch.buffer, 0, count) : undefined;
    };
  };
  return { ...layout, open };
}

function swapBytes(bytes: Buffer, width: number): void {
  if (width === 2) bytes.swap16();
  else if (width === 4) bytes.swap32();
  else if (width === 8) bytes.swap64();
  else for (let at = 0; width > 1 && at < bytes.length; at += width) bytes.subarray(at, at + width).reverse();
}

/** A list of Python's strings, which is no part of a network. */
export function tensorOfTexts(name: string, place: Place, texts: string[]): Tensor {
  const openTexts = () => {
    let done = 0;
    return async (count: number) => {
      done += count;
      return texts.slice(done - count, done);
    };
  };
  const layout = { name, place, shape: [texts.length], fortran: false, type: 'str', openTexts };
  return storedTensor(layout, () => streamOf(blobOf(new Uint8Array(0))));
}

export function tensorOfValues(name: string, place: Place, shape: number[], values: Float64Array): Tensor {
  const blob = blobOf(new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
  return storedTensor({ name, place, shape, fortran: false, type: 'f8' }, () => streamOf(blob));
}

/** All values in C order. */
export async function readAll({ shape, fortran, place, open }: Tensor): Promise<Float64Array> {
  checkLimit('inMemory', 8 * sizeOf(shape), place);
  const stored = new Float64Array(sizeOf(shape));
  await open()(stored, stored.length);
  if (!fortran) return stored;
  const strides = shape.map((_, axis) => sizeOf(shape.slice(0, axis)));
  return stored.map((_, index) => {
    let offset = 0;
    let rest = index;
    for (let axis = shape.length - 1; axis >= 0; axis--) {
      offset += (rest % shape[axis]) * strides[axis];
      rest = Math.floor(rest / shape[axis]);
    }
    return stored[offset];
  });
}

/** Streams the values in C order, unless they are stored in another. */
export async function inRowOrder(tensor: Tensor): Promise<ValueReader> {
  const { name, place, shape, fortran } = tensor;
  return (fortran ? tensorOfValues(name, place, shape, await readAll(tensor)) : tensor).open();
}

const COMPARED_AT_ONCE = 2 ** 14;

/** Gives a tensor's values a block at a time. A scalar fills every block with its one value. */
async function blocksOf(tensor: Tensor, length: number): Promise<(count: number) => Promise<Float64Array>> {
  const read = await inRowOrder(tensor);
  const block = new Float64Array(Math.max(1, length));
  if (tensor.shape.length === 0) {
    await read(block, 1);
    block.fill(block[0]);
    return async () => block;
  }
  return async (count) => {
    await read(block, count);
    return block;
  };
}

/** Whether the values are the same, whatever their type. A scalar stands for any number of values. */
export async function sameValues(one: Tensor, other: Tensor): Promise<boolean> {
  if (one.identity !== undefined && one.identity === other.identity) return true;
  const sizes = [one, other].filter(({ shape }) => shape.length > 0).map(({ shape }) => sizeOf(shape));
  const [size = 1, otherSize = size] = sizes;
  if (size !== otherSize) return false;
  const length = Math.min(size, COMPARED_AT_ONCE);
  const nextOfOne = await blocksOf(one, length);
  const nextOfOther = await blocksOf(other, length);
  for (let done = 0; done < size; done += length) {
    const count = Math.min(length, size - done);
    const left = await nextOfOne(count);
    const right = await nextOfOther(count);
    // `Object.is` makes NaN equal to itself.
    for (let i = 0; i < count; i++) if (left[i] !== right[i] && !Object.is(left[i], right[i])) return false;
  }
  return true;
}
