/** Gathers labelled rows as they are read, and sorts their classes at the end. */

import { numberOf } from '../../formats/cells.js';
import { withRoom } from '../../numeric/sums.js';
import type { Examples } from '../../predictors/examples.js';
import { type ErrorCode, faultAt, flag, type Place, type Text, words } from '../../problem/errors.js';
import { grouped, nameKey, quote, someOf } from '../../problem/words.js';

export const MOST_CLASSES = 1000;
const MOST_ENTRIES = 100_000_000;

/** `+1`, `1.0` and `True` are one class. */
export function className(label: string): string {
  const value = numberOf(label);
  return Number.isFinite(value) ? String(value) : nameKey(label);
}

/** A name without its case, spaces and final dot. A single letter is kept, since `a` and `A` may be different classes. */
function plainSpelling(name: string): string {
  if (name.length === 1) return name;
  const folded = name.normalize('NFKC').toLowerCase();
  return folded.replace(/\s|\.$/g, '');
}

export const allNumbers = (names: string[]) => names.every((name) => Number.isFinite(numberOf(name)));

export class ExampleCollector {
  /** Where each class is first named. */
  readonly places = new Map<string, Place>();
  private readonly known?: string[];
  private readonly codes = new Map<string, number>();
  rows = 0;
  private entries = 0;
  private starts = new Uint32Array(1024);
  private labels = new Uint32Array(1024);
  private columns = new Uint32Array(1024);
  private values = new Float64Array(1024);

  /** For test data, pass the `known` classes of the training data. Any other label is then refused. */
  constructor(known?: string[]) {
    this.known = known;
  }

  /** Columns must ascend within a row. */
  put(column: number, value: number): void {
    if (value === 0) return;
    if (this.entries === this.values.length) {
      this.columns = withRoom(this.columns, this.entries + 1);
      this.values = withRoom(this.values, this.entries + 1);
    }
    this.columns[this.entries] = column;
    this.values[this.entries++] = value;
  }

  endRow(name: string, place: () => Place): void {
    this.labels = withRoom(this.labels, this.rows + 1);
    this.starts = withRoom(this.starts, this.rows + 2);
    this.labels[this.rows++] = this.codes.get(name) ?? this.admit(name, place());
    this.starts[this.rows] = this.entries;
    if (Math.max(this.entries, this.rows) <= MOST_ENTRIES) return;
    const fault = `there are more than ${grouped(MOST_ENTRIES)} rows or non-zero features, which is the limit.`;
    throw faultAt(place(), 'limit', fault, 'Use a random part of the examples.');
  }

  private admit(name: string, place: Place): number {
    const { known } = this;
    const refusal = (code: ErrorCode, fault: Text, remedy: Text) =>
      faultAt(place, code, words`the label ${quote(name)} ${fault}.`, remedy);
    if (known && !known.includes(name))
      throw refusal('mismatch', words`is not among the classes of ${flag('data')}: ${someOf(known)}`, 'Correct it.');
    if (this.codes.size === MOST_CLASSES) {
      const fault = `makes more than ${grouped(MOST_CLASSES)} classes, which is the limit`;
      throw refusal('limit', fault, words`Check ${flag('label')}.`);
    }
    const twin = [...this.codes.keys()].find((other) => plainSpelling(other) === plainSpelling(name));
    if (twin)
      throw refusal(
        'ambiguous',
        `looks like another spelling of ${quote(twin)}`,
        'Spell them alike, or further apart.',
      );
    this.places.set(name, place);
    this.codes.set(name, this.codes.size);
    return this.codes.size - 1;
  }

  /** The classes that were seen, sorted by number where all are numbers. */
  sortedClasses(): string[] {
    const names = [...this.codes.keys()];
    const fault = `every label is ${quote(names[0] ?? '')}, and a predictor needs two classes.`;
    if (names.length === 1)
      throw faultAt(this.places.get(names[0]) as Place, 'value', fault, 'Check that these are the labels.');
    return allNumbers(names) ? names.sort((one, other) => Number(one) - Number(other)) : names.sort();
  }

  examples(width: number, classes = this.known ?? this.sortedClasses()): Examples {
    const ranks = [...this.codes.keys()].map((name) => classes.indexOf(name));
    const [columns, values] = [this.columns.subarray(0, this.entries), this.values.subarray(0, this.entries)];
    const labels = this.labels.subarray(0, this.rows).map((code) => ranks[code]);
    return { rows: { width, starts: this.starts.subarray(0, this.rows + 1), columns, values }, labels, classes };
  }
}
