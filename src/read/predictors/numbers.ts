/** Checked numbers and arrays, whose errors name the part of the value. */
import { type Cell, cellText, isMissing } from '../../formats/cells.js';
import type { Json } from '../../formats/json/json.js';
import { faultAt, type InputError, inside, type Place } from '../../problem/errors.js';
import { counted, quote, suggest } from '../../problem/words.js';

/** Products and squares of such numbers stay finite. */
const LARGEST_VALUE = 1e100;

export interface Range {
  accepts: (value: number) => boolean;
  /** Follows "must be". */
  wanted: string;
}

const isModest = (value: number) => Math.abs(value) <= LARGEST_VALUE;

export const FINITE: Range = { accepts: isModest, wanted: 'a number from -1e100 to 1e100' };
export const SCORE: Range = {
  accepts: (value) => isModest(value) || value === Number.NEGATIVE_INFINITY,
  wanted: 'a number from -1e100 to 1e100, or -Infinity to forbid an output',
};
export const NON_NEGATIVE: Range = { accepts: (value) => value >= 0 && isModest(value), wanted: 'from 0 to 1e100' };

export function indexBelow(count: number): Range {
  return {
    accepts: (value) => Number.isInteger(value) && value >= 0 && value < count,
    wanted: `a whole number from 0 to ${count - 1}`,
  };
}

export function outOfRange(value: Cell, { wanted }: Range, place: Place): InputError {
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

export function vectorOf(value: Cell, range: Range, place: Place): Float64Array {
  const items = listOf(value, place);
  const vector = new Float64Array(items.length);
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    if (typeof item !== 'number' || !range.accepts(item)) throw outOfRange(item, range, inside(place, i));
    vector[i] = item;
  }
  return vector;
}

/** `reason` says why that many: "one for each label". */
export function checkLength(list: ArrayLike<unknown>, length: number, place: Place, reason: string): void {
  if (list.length !== length)
    throw faultAt(place, 'mismatch', `it has ${counted(list.length, 'item')}, and needs ${length}: ${reason}.`);
}

export function matrixOf(value: Cell, range: Range, place: Place): Float64Array[] {
  const rows = listOf(value, place).map((row, i) => vectorOf(row, range, inside(place, i)));
  for (const [i, row] of rows.entries()) checkLength(row, rows[0].length, inside(place, i), 'as many as the first row');
  return rows;
}

export function joined(vectors: Float64Array[]): Float64Array {
  const all = new Float64Array(vectors.reduce((size, vector) => size + vector.length, 0));
  let at = 0;
  for (const vector of vectors) {
    all.set(vector, at);
    at += vector.length;
  }
  return all;
}

/** A JSON object whose entries know their place. */
export class JsonRecord {
  readonly place: Place;
  private readonly entries: Map<string, Json>;

  constructor(value: Cell, place: Place) {
    if (!(value instanceof Map))
      throw faultAt(place, 'format', `${quote(cellText(value))} must be an object, with names in braces.`);
    this.entries = value;
    this.place = place;
  }

  has(key: string): boolean {
    return this.entries.has(key);
  }

  at(key: string): Place {
    return inside(this.place, key);
  }

  get(key: string): Json {
    const value = this.entries.get(key);
    if (value !== undefined) return value;
    const near = suggest(key, [...this.entries.keys()]).replace(/ Did you mean (.*)\?/, ', or rename $1');
    throw faultAt(this.place, 'format', `${quote(key)} is missing.`, `Add it${near}.`);
  }

  number(key: string, range: Range): number {
    const value = this.get(key);
    if (typeof value === 'number' && range.accepts(value)) return value;
    throw outOfRange(value, range, this.at(key));
  }

  vector(key: string, range: Range): Float64Array {
    return vectorOf(this.get(key), range, this.at(key));
  }

  /** A vector of a known length, and the reason for that length. */
  sized(key: string, range: Range, length: number, reason: string): Float64Array {
    const vector = this.vector(key, range);
    checkLength(vector, length, this.at(key), reason);
    return vector;
  }

  matrix(key: string, range: Range): Float64Array[] {
    return matrixOf(this.get(key), range, this.at(key));
  }

  /** The entries that score a chain's first or last label: `start_transitions`, `end_transitions` and their like. */
  ends(): { key: string; first: boolean }[] {
    return [...this.entries]
      .filter(([key, value]) => /^(start|begin|end|stop)[_ -]?trans/i.test(key) && value !== null)
      .map(([key]) => ({ key, first: /^(start|begin)/i.test(key) }));
  }

  /** The square matrix `transition`, a row after the other. */
  transitions(states: number, range: Range): Float64Array {
    const rows = this.matrix('transition', range);
    checkLength(rows, states, this.at('transition'), 'a row for each label');
    checkLength(rows[0], states, this.at('transition[0]'), 'one for each label');
    return joined(rows);
  }
}
