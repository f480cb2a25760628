/** Turns one classifier's predictions into its errors on the examples that precision, recall or F1 is about. */
import { flag, InputError, words } from '../problem/errors.js';
import type { Hypotheses } from '../problem/problem.js';
import { plainDecimal } from '../problem/quantity.js';
import type { Metric } from '../problem/result.js';
import { quote, someOf, suggest } from '../problem/words.js';
import type { Block } from './block.js';

interface Counts {
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
}

/** Each metric is about its errors and the true positives. */
const ERRORS: Record<Metric, (counts: Counts) => number> = {
  precision: ({ falsePositives }) => falsePositives,
  recall: ({ falseNegatives }) => falseNegatives,
  f1: ({ falsePositives, falseNegatives }) => falsePositives + falseNegatives,
};

const noCounts = (): Counts => ({ truePositives: 0, falsePositives: 0, falseNegatives: 0 });

/** The number that a class stands for, as text: 1, 1.0 and True are one class. A leading zero makes a name. */
function asNumber(name: string): string | undefined {
  if (/^(true|false)$/i.test(name)) return name.toLowerCase() === 'true' ? '1' : '0';
  const isSafe = plainDecimal(name) === name && !/^[+-]?0\d/.test(name) && Math.abs(Number(name)) < 2 ** 53;
  return isSafe ? String(Number(name)) : undefined;
}

const lettersOf = (name: string) => name.toLowerCase().replace(/[^\p{L}\d]/gu, '');

function refuseProbabilities(classes: string[]): void {
  const fractions = classes.filter((name) => Number(name) > 0 && Number(name) < 1);
  if (fractions.length > 0)
    throw new InputError('ambiguous', `${someOf(fractions)} would be classes here, and look like probabilities.`, {
      field: 'metric',
      remedy: 'Save the predicted class of each example, by a threshold that was fixed beforehand.',
    });
}

/** Every other class counts as negative, so a second spelling of the positive one would hide errors. */
function refuseOtherSpelling(classes: string[], positive: string): void {
  if (asNumber(positive) !== undefined) return;
  const letters = lettersOf(positive);
  // A sign at the end tells classes apart, as in A+ and A-, or C and C#.
  const isSameWord = (name: string) => lettersOf(name) === letters && !/[+#-]$/.test(name) && !/[+#-]$/.test(positive);
  const twin = classes.find((name) => name !== positive && letters !== '' && isSameWord(name));
  if (twin !== undefined)
    throw new InputError(
      'ambiguous',
      `${quote(twin)} may be ${quote(positive)} in another spelling, or another class.`,
      {
        field: 'positive',
        remedy: 'Spell each class one way, or give the two classes names that differ in their letters.',
      },
    );
}

/** The number of the class that was named, or else of 1 among the classes 0 and 1. */
export function positiveClass(classes: string[], named: string | undefined): number {
  refuseProbabilities(classes);
  const numbers = classes.map(asNumber);
  if (named === undefined && !numbers.every((number) => number === '0' || number === '1'))
    throw new InputError(
      'ambiguous',
      `the classes are ${someOf(classes)}, and any of them could be the positive one.`,
      {
        field: 'metric',
        remedy: words`Name it with ${flag('positive')}.`,
      },
    );
  const name = (named ?? '1').trim();
  const number = asNumber(name);
  const found = classes.includes(name) || number === undefined ? classes.indexOf(name) : numbers.indexOf(number);
  if (found < 0)
    throw new InputError('mismatch', `no label or prediction is ${quote(name)}.${suggest(name, classes)}`, {
      field: 'positive',
      remedy: `The classes are ${someOf(classes)}.`,
    });
  refuseOtherSpelling(classes, classes[found]);
  return found;
}

/** Which class is positive is settled only after the last row, so every class is counted, in every slice. */
export class Confusion {
  private readonly slices: Map<number, Counts>[] = [];

  add({ rows, hypotheses, labels, slices }: Block): void {
    if (!labels || hypotheses[0] !== 0) return;
    for (let row = 0; row < rows; row++) {
      const slice = slices?.[row] ?? 0;
      const truth = labels.truth[row];
      const predicted = labels.predicted[row * hypotheses.length];
      if (predicted === truth) this.countsOf(slice, truth).truePositives++;
      else {
        this.countsOf(slice, truth).falseNegatives++;
        this.countsOf(slice, predicted).falsePositives++;
      }
    }
  }

  private countsOf(slice: number, label: number): Counts {
    this.slices[slice] ??= new Map();
    const classes = this.slices[slice];
    if (!classes.has(label)) classes.set(label, noCounts());
    return classes.get(label) as Counts;
  }

  /** The metric's examples and errors under each of these names: a slice each, or the one classifier. They may be none. */
  subsets(metric: Metric, positive: number, names: string[]): Hypotheses {
    const counts = names.map((_, slice) => this.slices[slice]?.get(positive) ?? noCounts());
    const errors = Float64Array.from(counts, ERRORS[metric]);
    const n = errors.map((count, slice) => count + counts[slice].truePositives);
    // A metric of no examples counts as 0, so that it never looks perfect.
    const risk = errors.map((count, slice) => (n[slice] === 0 ? 1 : count / n[slice]));
    return { names, n, risk, errors, perExample: false, statistics: [] };
  }
}
