/** Finds where a JSON value ends, and how much it holds, without building any of it. */
import type { Place } from '../../problem/errors.js';
import {
  BACKSLASH,
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  LINE_FEED,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
} from '../ascii.js';
import { checkLimit, LIMITS } from '../limits.js';
import type { ByteReader } from '../reader.js';

export interface Extent {
  /** The position after the value, or the end of the window if that cuts it. */
  end: number;
  isComplete: boolean;
  lines: number;
  containers: number;
  commas: number;
  colons: number;
}

/**
 * Measures the value at the reader's position. A scalar that is `nested` in a list or an object ends before a comma or a
 * closing bracket. Any other scalar ends with its line.
 */
export function extentOf({ bytes, position, end }: ByteReader, nested: boolean, place: Place): Extent {
  let depth = 0;
  let lines = 0;
  let containers = 0;
  let commas = 0;
  let colons = 0;
  let inString = false;
  let isComplete = false;
  let at = position;
  for (; at < end && !isComplete; at++) {
    const byte = bytes[at];
    if (byte === LINE_FEED) lines++;
    if (byte === QUOTE) {
      inString = !inString;
      isComplete = nested && depth === 0 && !inString;
    } else if (inString) {
      if (byte === BACKSLASH) at++;
    } else if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) {
      containers++;
      depth++;
      if (depth > LIMITS.jsonDepth.most) checkLimit('jsonDepth', depth, place);
    } else if (byte === COMMA || byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) {
      const followsNestedScalar = nested && depth === 0 && at > position;
      if (followsNestedScalar) return { end: at, isComplete: true, lines, containers, commas, colons };
      if (byte === COMMA) commas++;
      else isComplete = --depth <= 0;
    } else if (byte === COLON) {
      colons++;
    } else if (byte === LINE_FEED) {
      isComplete = depth === 0;
    }
  }
  return { end: Math.min(at, end), isComplete, lines, containers, commas, colons };
}
