/** What the first rows show about each column. */
import { type Cell, cellText, isMissing, isWord, looseValue } from '../../../formats/cells.js';
import type { Table } from '../../../formats/table.js';
import { hasOodTwin, ID_NAME, isUnnamed, type Kind, kindOf } from '../../names.js';
import { type CellRange, cellRangeOf } from '../cell-range.js';
import { plainText } from '../conditions.js';
import type { ReadingFlags } from '../request.js';
import type { ValueMap } from '../value-map.js';

/** Marks in words are a hypothesis that cannot be read. Dropping it as text would make the class look smaller. */
const YES_OR_NO = /^(?:yes|no|t|f|y|n|right|wrong|correct|incorrect)$/i;

/** A cell as a label: a word as it is, and a number by its value. */
export const asLabel = (cell: Cell) => (isWord(cell) ? cellText(cell) : looseValue(cell));

const stepsOf = (values: number[]) => values.slice(1).map((value, i) => value - values[i]);

/** Whether whole numbers rise by 1, or rise by any steps to a value above `limit`. */
function countsUpward(values: number[], limit: number): boolean {
  if (values.length < 3 || !values.every(Number.isInteger)) return false;
  const steps = stepsOf(values);
  return steps.every((step) => step === 1) || (steps.every((step) => step > 0) && values[values.length - 1] > limit);
}

export class ColumnSample {
  readonly titles: string[];
  readonly kinds: (Kind | undefined)[];
  readonly range: CellRange;

  /** `labels` are the first true labels, where the cells are predictions. */
  constructor(
    private readonly table: Table,
    private readonly rows: Cell[][],
    private readonly flags: ReadingFlags,
    private readonly valueMap?: ValueMap,
    private readonly labels?: Set<string | number | undefined>,
  ) {
    this.titles = table.header ?? [];
    this.kinds = this.titles.map(kindOf);
    this.range = cellRangeOf(flags);
  }

  /** The same columns, as other rows show them. */
  withRows(rows: Cell[][]): ColumnSample {
    return new ColumnSample(this.table, rows, this.flags, this.valueMap, this.labels);
  }

  /** The value of each cell that is not missing. Text gives NaN. */
  numbers(column: number): number[] {
    return this.presentCells(column).map((cell) => this.mappedValue(cell) ?? looseValue(cell));
  }

  /** The text of each cell that is not empty. */
  texts(column: number): string[] {
    return this.rows.map((cells) => plainText(cellText(cells[column]))).filter((text) => text !== '');
  }

  varies(column: number): boolean {
    return new Set(this.texts(column)).size > 1;
  }

  /** A text that the column has in the rows of two examples. With no `idColumns`, each row is an example. */
  textOfTwoExamples(column: number, idColumns: number[]): string | undefined {
    const textAt = (cells: Cell[], at: number) => plainText(cellText(cells[at]));
    const firstExamples = new Map<string, string | number>();
    for (const [row, cells] of this.rows.entries()) {
      const text = textAt(cells, column);
      const example = idColumns.length > 0 ? JSON.stringify(idColumns.map((at) => textAt(cells, at))) : row;
      if (!firstExamples.has(text)) firstExamples.set(text, example);
      else if (text !== '' && firstExamples.get(text) !== example) return text;
    }
    return undefined;
  }

  /** Whether the column holds whole numbers that are no losses, and stands first or is sorted, as a group's would. */
  mayNumberGroups(column: number): boolean {
    const numbers = this.numbers(column);
    if (numbers.length === 0 || !numbers.every(Number.isInteger) || this.looksLikeLosses(column)) return false;
    return column === 0 || stepsOf(numbers).every((step) => step >= 0);
  }

  /** Whether the column has one text for each text of the other, and several in all. */
  isFixedBy(column: number, other: number): boolean {
    const pairs = new Set(this.rows.map((cells) => JSON.stringify([cellText(cells[other]), cellText(cells[column])])));
    return this.varies(column) && pairs.size === new Set(this.texts(other)).size;
  }

  /** Whether the column is cheap enough to read only for a check. Nested records and long texts are not. */
  isCheapToWatch(column: number): boolean {
    const isNested = (cell: Cell) => typeof cell === 'object' && cell !== null;
    return !this.table.isCostly(column) && !this.rows.some((cells) => isNested(cells[column]));
  }

  /** Whether the column could be read as a hypothesis. */
  looksLikeLosses(column: number): boolean {
    const { labels, range } = this;
    const { lossFunction = 'zero-one' } = this.flags;
    const numbers = this.numbers(column);
    if (numbers.length === 0) return false;
    if (!labels) return numbers.every((value) => value >= range.low && value <= range.high);
    if (lossFunction === 'zero-one') {
      const amongLabels = this.presentCells(column).filter((cell) => labels.has(asLabel(cell)));
      return 2 * amongLabels.length > numbers.length;
    }
    const hasWholeTargets = lossFunction !== 'top-1' && [...labels].every(Number.isInteger);
    return !numbers.some(Number.isNaN) && (hasWholeTargets || !numbers.every(Number.isInteger));
  }

  /** Whether the column holds fractions between 0 and 1 where the labels are whole numbers or words. */
  looksLikeProbabilities(column: number): boolean {
    const numbers = this.numbers(column);
    const hasFractionalLabel = [...(this.labels ?? [])].some((label) => typeof label === 'number' && label % 1 > 0);
    const fractions = numbers.filter((value) => value > 0 && value < 1);
    return !hasFractionalLabel && 2 * fractions.length > numbers.length;
  }

  /**
   * Whether the column is named like an id, and its cells agree. A hypothesis may have such a name too: `prompt` beside
   * `finetuned`, or `svm_id` beside `svm_ood`.
   */
  namesExamples(column: number): boolean {
    const kind = this.kinds[column];
    const title = this.titles[column];
    if (kind !== 'id' && kind !== 'example') return false;
    if (kind === 'id' && ID_NAME.test(title)) return true;
    const numbers = this.numbers(column);
    if (!this.looksLikeLosses(column)) return kind === 'id' || !this.mayBeLossesOutOfRange(numbers);
    if (kind === 'id' && hasOodTwin(title, this.titles)) return false;
    if (!numbers.every(Number.isInteger) || /pred/i.test(title)) return false;
    return this.wholeNumbersNameExamples(column, numbers);
  }

  /** Whether the column counts the steps of a training run. Unless `strictly`, it may stay level or start again. */
  countsSteps(column: number, strictly: boolean): boolean {
    const numbers = this.numbers(column);
    const looksLikeLosses = this.looksLikeLosses(column);
    // Only epochs are counted in fractions.
    if (looksLikeLosses && !numbers.every(Number.isInteger) && !/epoch/i.test(this.titles[column])) return false;
    if (new Set(numbers).size < (looksLikeLosses ? 3 : 2)) return false;
    const staysOrRestarts = (step: number, i: number) => step === 0 || numbers[i + 1] === numbers[0];
    return stepsOf(numbers).every((step, i) => step > 0 || (!strictly && staysOrRestarts(step, i)));
  }

  /** Whether many rows hold one whole number, or one and then a larger. */
  startsFlat(column: number): boolean {
    const numbers = this.numbers(column);
    const changes = stepsOf(numbers).filter((step) => step !== 0);
    const risesAtMostOnce = changes.length === 0 || (changes.length === 1 && changes[0] > 0);
    return numbers.length >= 20 && numbers.every(Number.isInteger) && risesAtMostOnce;
  }

  /** Whether the column describes the row and is no hypothesis, given that only such columns stand before it. */
  isLeading(column: number): boolean {
    const { labels, table } = this;
    const title = table.header?.[column];
    if (column < table.indexColumns || (title !== undefined && isUnnamed(title))) return true;
    const cells = this.rows.map((row) => row[column]);
    const asLabels = cells.map(asLabel);
    const hasFraction = cells.some((cell) => Math.abs(looseValue(cell) % 1) > 0);
    const areDistinct = new Set(asLabels).size === cells.length;
    if (areDistinct && !hasFraction && title !== undefined && ID_NAME.test(title)) return true;
    if (2 * cells.filter(isWord).length > cells.length) return this.wordsDescribeRows(column, cells);
    if (!labels) return countsUpward(cells.map(looseValue), this.range.high);
    if (asLabels.every((value) => labels.has(value))) return false;
    const areClasses = (this.flags.lossFunction ?? 'zero-one') === 'zero-one';
    return countsUpward(cells.map(looseValue), areClasses ? 0 : Number.POSITIVE_INFINITY);
  }

  private presentCells(column: number): Cell[] {
    return this.rows.map((cells) => cells[column]).filter((cell) => !isMissing(cell));
  }

  private mappedValue(cell: Cell): number | undefined {
    const { valueMap } = this;
    const ofText = typeof cell === 'string' ? valueMap?.ofText(cell) : undefined;
    return ofText ?? (valueMap?.changesNumbers ? valueMap.ofNumber(looseValue(cell)) : undefined);
  }

  /** Fractions of which only a few are too large are losses with a fault in them, and no names of examples. */
  private mayBeLossesOutOfRange(numbers: number[]): boolean {
    const tooLarge = numbers.filter((value) => value > this.range.high);
    const areMostlyTooLarge = !this.range.clips && 2 * tooLarge.length > numbers.length;
    return numbers.some((value) => value % 1 > 0) && !areMostlyTooLarge && !numbers.some(Number.isNaN);
  }

  /** The hard case: whole numbers under a name like an id's, which are valid losses or predictions too. */
  private wholeNumbersNameExamples(column: number, numbers: number[]): boolean {
    const { repeats, layout } = this.flags;
    const distinct = new Set(numbers).size;
    const areSorted = stepsOf(numbers).every((step) => step >= 0);
    const areUnique = distinct === numbers.length;
    if (distinct > 2 && (areSorted || (areUnique && distinct > 7) || repeats)) return true;
    if (this.kinds[column] === 'example') return column === 0 && ID_NAME.test(this.titles[column]) && areUnique;
    if (distinct === 1 || areUnique) return true;
    if (this.labels || (layout && distinct === 2 && !areSorted)) return false;
    return distinct > 2 || areSorted || numbers.length < 10 || repeats !== undefined;
  }

  private wordsDescribeRows(column: number, cells: Cell[]): boolean {
    const { labels, valueMap } = this;
    if (valueMap && cells.some((cell) => valueMap.ofText(cellText(cell)) !== undefined)) return false;
    if (!labels) return !this.presentCells(column).every((cell) => YES_OR_NO.test(cellText(cell)));
    // The first rows may not show every class, so words that repeat are predictions even if no label matches them.
    const asLabels = cells.map(asLabel);
    const labelsAreWords = [...labels].some((label) => typeof label === 'string');
    const looksLikeClasses = labelsAreWords && 2 * new Set(asLabels).size <= cells.length;
    return !looksLikeClasses && !asLabels.some((value) => labels.has(value));
  }
}
