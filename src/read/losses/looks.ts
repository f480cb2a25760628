/** What the first rows show of a column. */
import { type Cell, cellText, isMissing, isWord, looseValue } from '../../formats/cells.js';
import type { Table } from '../../formats/table.js';
import { hasOodTwin, ID_NAME, isUnnamed, type Kind, kindOf } from '../names.js';
import type { Values } from './cells.js';
import type { Class } from './classes.js';
import type { Job } from './job.js';
import { plainText } from './slices.js';

/** Marks in words are a hypothesis that cannot be read, and dropping it would make the class look smaller. */
const YES_OR_NO = /^(?:yes|no|t|f|y|n|right|wrong|correct|incorrect)$/i;

export const spelling = (cell: Cell) => (isWord(cell) ? cellText(cell) : looseValue(cell));

const stepsOf = (values: number[]) => values.slice(1).map((value, i) => value - values[i]);

function countsUpward(values: number[], beyond: number): boolean {
  if (values.length < 3 || !values.every(Number.isInteger)) return false;
  const steps = stepsOf(values);
  return steps.every((step) => step === 1) || (steps.every((step) => step > 0) && values[values.length - 1] > beyond);
}

export class Looks {
  readonly titles: string[];
  readonly kinds: (Kind | undefined)[];

  /** `labels` are the first of them, where the cells are predictions. */
  constructor(
    private readonly table: Table,
    private readonly rows: Cell[][],
    private readonly job: Job,
    private readonly values?: Values,
    private readonly labels?: Set<Class>,
  ) {
    this.titles = table.header ?? [];
    this.kinds = this.titles.map(kindOf);
  }

  /** The same table, by other rows. */
  of(rows: Cell[][]): Looks {
    return new Looks(this.table, rows, this.job, this.values, this.labels);
  }

  private present(column: number): Cell[] {
    return this.rows.map((cells) => cells[column]).filter((cell) => !isMissing(cell));
  }

  numbers(column: number): number[] {
    return this.present(column).map(
      (cell) => (typeof cell === 'string' ? this.values?.(cell) : undefined) ?? looseValue(cell),
    );
  }

  texts(column: number): string[] {
    return this.rows.map((cells) => plainText(cellText(cells[column]))).filter(Boolean);
  }

  varies(column: number): boolean {
    return new Set(this.texts(column)).size > 1;
  }

  /** Whether it could be read as a hypothesis. */
  likeLosses(column: number): boolean {
    const { labels, job } = this;
    const numbers = this.numbers(column);
    if (numbers.length === 0) return false;
    if (!labels) return numbers.every((value) => value >= 0 && value <= job.maxLoss);
    if (this.job.lossFunction === 'zero-one')
      return 2 * this.present(column).filter((cell) => labels.has(spelling(cell))).length > numbers.length;
    const wholeTargets = job.lossFunction !== 'top-1' && [...labels].every(Number.isInteger);
    return !numbers.some(Number.isNaN) && (wholeTargets || !numbers.every(Number.isInteger));
  }

  /** Whether it is named like an id, and is no hypothesis such as `prompt` beside `finetuned`, or `svm_id` beside `svm_ood`. */
  namesExamples(column: number): boolean {
    const [kind, title] = [this.kinds[column], this.titles[column]];
    if (kind !== 'id' && kind !== 'example') return false;
    const numbers = this.numbers(column);
    const hasFractions = numbers.some((value) => value % 1 > 0);
    if (kind === 'id' && ID_NAME.test(title)) return true;
    const { maxLoss, reading } = this.job;
    const isFarOut = !reading.clip && 2 * numbers.filter((value) => value > maxLoss).length > numbers.length;
    if (!this.likeLosses(column)) return kind === 'id' || !hasFractions || isFarOut || numbers.some(Number.isNaN);
    if (kind === 'id' && hasOodTwin(title, this.titles)) return false;
    if (!numbers.every(Number.isInteger) || /pred/i.test(title)) return false;
    const distinct = new Set(numbers).size;
    const sorted = stepsOf(numbers).every((step) => step >= 0);
    const unique = distinct === numbers.length;
    if (distinct > 2 && (sorted || (unique && distinct > 7) || this.job.reading.repeats)) return true;
    if (kind === 'example') return column === 0 && ID_NAME.test(title) && unique;
    if (distinct === 1 || unique) return true;
    if (this.labels || (this.job.reading.layout && distinct === 2 && !sorted)) return false;
    return distinct > 2 || sorted || numbers.length < 10 || this.job.reading.repeats !== undefined;
  }

  /** Whether it counts the steps of a training run, or of several. Examples that have ids may come in epochs. */
  countsSteps(column: number, strictly: boolean): boolean {
    const numbers = this.numbers(column);
    const distinct = new Set(numbers).size;
    // Only epochs are counted in fractions.
    if (this.likeLosses(column) && !numbers.every(Number.isInteger) && !/epoch/i.test(this.titles[column]))
      return false;
    if (distinct < (this.likeLosses(column) ? 3 : 2)) return false;
    return stepsOf(numbers).every(
      (step, i) => step > 0 || (!strictly && (step === 0 || numbers[i + 1] === numbers[0])),
    );
  }

  /** Whether many rows hold one whole number, or one and then a larger. */
  startsFlat(column: number): boolean {
    const numbers = this.numbers(column);
    const rises = stepsOf(numbers).filter((step) => step !== 0);
    return numbers.length >= 20 && numbers.every(Number.isInteger) && rises.length < 2 && !(rises[0] < 0);
  }

  /** Whether it tells of the row and is no hypothesis, if only such columns stand before it. */
  leads(column: number): boolean {
    const { labels, rows, values } = this;
    const title = this.table.header?.[column];
    const cells = rows.map((row) => row[column]);
    const spelt = cells.map(spelling);
    const distinct = new Set(spelt).size;
    if (column < this.table.indexColumns || (title !== undefined && isUnnamed(title))) return true;
    const areKeys = distinct === cells.length && cells.every((cell) => !(looseValue(cell) % 1));
    if (areKeys && title !== undefined && ID_NAME.test(title)) return true;
    if (2 * cells.filter(isWord).length > cells.length) {
      if (values && cells.some((cell) => values(cellText(cell)) !== undefined)) return false;
      if (!labels) return !this.present(column).every((cell) => YES_OR_NO.test(cellText(cell)));
      // The first rows may not show every class, so words that repeat are predictions even if no label matches them.
      const likeClasses = [...labels].some((label) => typeof label === 'string') && 2 * distinct <= cells.length;
      return !likeClasses && !spelt.some((value) => labels.has(value));
    }
    const beyond = !labels ? this.job.maxLoss : this.job.lossFunction === 'zero-one' ? 0 : Number.POSITIVE_INFINITY;
    return !(labels && spelt.every((value) => labels.has(value))) && countsUpward(cells.map(looseValue), beyond);
  }
}
