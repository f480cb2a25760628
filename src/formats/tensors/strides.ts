/** A view of stored elements, by an offset and strides, as a stream in C order. */

import type { Place } from '../../problem/errors.js';
import { checkLimit } from '../limits.js';
import { readBytes, type Source } from '../source.js';
import { sizeOf } from './tensor.js';

export interface Strided {
  shape: number[];
  /** For each axis, the number of stored elements from one index to the next. */
  strides: number[];
  /** The size of one element. */
  bytes: number;
}

/** The bytes from the first element to the end of the last. */
export function spanOf({ shape, strides, bytes }: Strided): number {
  if (sizeOf(shape) === 0) return 0;
  const lastElement = shape.reduce((offset, length, axis) => offset + (length - 1) * strides[axis], 0);
  return bytes * (lastElement + 1);
}

/** `span` gives the bytes from the first element on. They are held in memory unless they are in order already. */
export async function inOrder({ shape, strides, bytes }: Strided, span: Source, place: Place): Promise<Source> {
  if (shape.every((length, axis) => length <= 1 || strides[axis] === sizeOf(shape.slice(axis + 1)))) return span;
  const length = spanOf({ shape, strides, bytes });
  checkLimit('inMemory', length, place);
  const stored = await readBytes(span, length);
  const index = shape.map(() => 0);
  let left = sizeOf(shape);
  let from = 0;
  return (target) => {
    const count = Math.min(left, Math.floor(target.length / bytes));
    for (let at = 0; at < count * bytes; ) {
      for (let byte = 0; byte < bytes; byte++) target[at++] = stored[from * bytes + byte];
      // The index moves on as an odometer does, with the last axis turning fastest.
      for (let axis = shape.length - 1; axis >= 0; axis--) {
        from += strides[axis];
        if (++index[axis] < shape[axis]) break;
        from -= shape[axis] * strides[axis];
        index[axis] = 0;
      }
    }
    left -= count;
    return count * bytes;
  };
}
