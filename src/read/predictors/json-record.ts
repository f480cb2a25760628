import { type Cell, cellText, type Json } from '../../formats/cells.js';
import { faultAt, inside, type Place } from '../../problem/errors.js';
import { quote, suggest } from '../../problem/words.js';
import { type AllowedValues, checkLength, concatenated, matrixOf, notAllowed, vectorOf } from './checked-values.js';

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

  keys(): string[] {
    return [...this.entries.keys()];
  }

  at(key: string): Place {
    return inside(this.place, key);
  }

  get(key: string): Json {
    const value = this.entries.get(key);
    if (value !== undefined) return value;
    const near = this.keys()
      .slice(0, 5000)
      .find((other) => suggest(key, [other]) !== '');
    const remedy = near === undefined ? 'Add it.' : `Add it, or rename ${quote(near)}.`;
    throw faultAt(this.place, 'format', `${quote(key)} is missing.`, remedy);
  }

  number(key: string, allowed: AllowedValues): number {
    const value = this.get(key);
    if (typeof value === 'number' && allowed.accepts(value)) return value;
    throw notAllowed(value, allowed, this.at(key));
  }

  vector(key: string, allowed: AllowedValues): Float64Array {
    return vectorOf(this.get(key), allowed, this.at(key));
  }

  /** A vector of a known length, and the reason for that length. */
  vectorOfLength(key: string, allowed: AllowedValues, length: number, reason: string): Float64Array {
    const vector = this.vector(key, allowed);
    checkLength(vector, length, this.at(key), reason);
    return vector;
  }

  matrix(key: string, allowed: AllowedValues): Float64Array[] {
    return matrixOf(this.get(key), allowed, this.at(key));
  }

  /** The entries that score a chain's first or last label: `start_transitions`, `end_transitions` and their like. */
  endScores(): { key: string; first: boolean }[] {
    return [...this.entries]
      .filter(([key, value]) => /^(start|begin|end|stop)[_ -]?trans/i.test(key) && value !== null)
      .map(([key]) => ({ key, first: /^(start|begin)/i.test(key) }));
  }

  /** The square matrix `transition`, as one row after the other. */
  transitions(states: number, allowed: AllowedValues): Float64Array {
    const rows = this.matrix('transition', allowed);
    checkLength(rows, states, this.at('transition'), 'a row for each label');
    checkLength(rows[0], states, this.at('transition[0]'), 'one for each label');
    return concatenated(rows);
  }
}
