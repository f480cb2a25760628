/** The numbers that `--values`, or a harness, gives to cells. */
import { type Cell, cellText, numberOf } from '../../formats/cells.js';
import { faultAt, flag, type InputError, type Place, words } from '../../problem/errors.js';
import { nameKey, quote, someOf } from '../../problem/words.js';
import type { Grades } from '../harnesses/preset.js';

export class ValueMap {
  /** The texts that have a number, for messages. */
  readonly texts: string[];
  /** Some number stands for another, as in `2=1`. Every number must then be looked up. */
  readonly changesNumbers: boolean;
  private readonly asSpelt = new Map<string, number>();
  /** A text whose cases have different numbers has none here. */
  private readonly inLowerCase = new Map<string, number | undefined>();
  private readonly numbers = new Map<number, number>();

  constructor({ exact, anyCase }: Grades) {
    for (const [text, value] of [...exact, ...anyCase]) {
      this.asSpelt.set(nameKey(text), value);
      if (!Number.isNaN(numberOf(text))) this.numbers.set(numberOf(text), value);
    }
    for (const [text, value] of anyCase) {
      const lower = nameKey(text).toLowerCase();
      const isContested = this.inLowerCase.has(lower) && this.inLowerCase.get(lower) !== value;
      this.inLowerCase.set(lower, isContested ? undefined : value);
    }
    this.texts = [...this.asSpelt.keys()];
    this.changesNumbers = [...this.numbers].some(([number, value]) => number !== value);
  }

  ofText(text: string): number | undefined {
    const { asSpelt, inLowerCase } = this;
    return asSpelt.get(text) ?? asSpelt.get(nameKey(text)) ?? inLowerCase.get(nameKey(text).toLowerCase());
  }

  ofNumber(number: number): number | undefined {
    return this.numbers.get(number);
  }
}

export function notInValueMap(cell: Cell, place: Place, { texts }: ValueMap): InputError {
  const fault = `${quote(cellText(cell))} is not among ${someOf(texts)}.`;
  return faultAt(place, 'value', fault, words`Give it a number with ${flag('values')}.`);
}

/** The texts of `--values` count in any case, unless two of them differ only in that. */
export const gradesOfFlag = (values: Grades['anyCase'] | undefined): Grades | undefined =>
  values && { exact: [], anyCase: values };

export const valueMapOf = (grades: Grades | undefined) => grades && new ValueMap(grades);
