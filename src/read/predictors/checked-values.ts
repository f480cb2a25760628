/** Checked numbers and arrays, whose errors name the part of the value. */
import { type Cell, cellText, isMissing, type Json } from '../../formats/cells.js';
import { faultAt, type InputError, inside, type Place } from '../../problem/errors.js';
import { counted, quote } from '../../problem/words.js';

/** Products and squares of such numbers stay finite. */
const LARGEST_VALUE = 1e100;

export interface AllowedValues {
  accepts: (value: number) => boolean;
  /** Follows "must be". */
  wanted: string;
}

const isModest = (value: number) => Math.abs(value) <= LARGEST_VALUE;

export const FINITE: AllowedValues = { accepts: isModest, wanted: 'a number from -1e100 to 1e100' };
export const SCORE: AllowedValues = {
  accepts: (value) => isModest(value) || value === Number.NEGATIVE_INFINITY,
  wanted: 'a number from -1e100 to 1e100, or -Infinity to forbid an output',
};
export const NON_NEGATIVE: AllowedValues = {
  accepts: (value) => value >= 0 && isModest(value),
  wanted: 'from 0 to 1e100',
};

export function indexBelow(count: number): AllowedValues {
  return {
    accepts: (value) => Number.isInteger(value) && value >= 0 && value < count,
    wanted: `a whole number from 0 to ${count - 1}`,
  };
}

export function notAllowed(value: Cell, { wanted }: AllowedValues, place: Place): InputError {
  if (isMissing(value))
    return faultAt(place, 'value', `the value is missing (${value}).`, `Fill it in: it must be ${wanted}.`);
  const shown =
    typeof value === 'number' ? value : `${typeof value === 'string' ? 'the text ' : ''}${quote(cellText(value))}`;
  return faultAt(place, 'value', `${shown} must be ${wanted}.`, 'Correct it.');
}

export function listOf(value: Cell, place: Place): Json[] {
  if (Array.isArray(value) && value.length > 0) return value;
  throw faultAt(place, 'format', `${quote(cellText(value))} must be a list in brackets, and not empty.`);
}

export function vectorOf(value: Cell, allowed: AllowedValues, place: Place): Float64Array {
  const items = listOf(value, place);
  const vector = new Float64Array(items.length);
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    if (typeof item !== 'number' || !allowed.accepts(item)) throw notAllowed(item, allowed, inside(place, i));
    vector[i] = item;
  }
  return vector;
}

/** `reason` says why that many: "one for each label". */
export function checkLength(list: ArrayLike<unknown>, length: number, place: Place, reason: string): void {
  if (list.length !== length)
    throw faultAt(place, 'mismatch', `it has ${counted(list.length, 'item')}, and needs ${length}: ${reason}.`);
}

export function matrixOf(value: Cell, allowed: AllowedValues, place: Place): Float64Array[] {
  const rows = listOf(value, place).map((row, i) => vectorOf(row, allowed, inside(place, i)));
  for (const [i, row] of rows.entries()) checkLength(row, rows[0].length, inside(place, i), 'as many as the first row');
  return rows;
}

export function concatenated(vectors: Float64Array[]): Float64Array {
  const all = new Float64Array(vectors.reduce((size, vector) => size + vector.length, 0));
  let at = 0;
  for (const vector of vectors) {
    all.set(vector, at);
    at += vector.length;
  }
  return all;
}
