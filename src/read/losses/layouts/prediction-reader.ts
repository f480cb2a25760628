/** Reads cells that are predictions, and makes losses of them with the true labels. */
import type { Batch } from '../../../formats/batch.js';
import { numberOf } from '../../../formats/cells.js';
import type { Table } from '../../../formats/table.js';
import { faultAt, flag, type Place, words } from '../../../problem/errors.js';
import { quote } from '../../../problem/words.js';
import type { Labels } from '../../../statistics/block.js';
import { broughtIntoRange } from '../cell-range.js';
import type { Class, ClassNumbers } from '../class-numbers.js';
import { isMissingClass } from '../classes.js';
import { EMPTY_ROW } from '../examples/ids/arrivals.js';
import type { ReadingFlags } from '../request.js';
import type { RowLosses } from '../row-block.js';
import type { Selection } from '../selection.js';
import { type CellReader, type CellRules, missingValue, numberAt, oddCell } from './cell-reader.js';
import type { ClassReader } from './class-reader.js';
import type { LabelFile } from './label-file.js';

/** A difference of decimals may round to just above a limit that it only reaches. */
const ROUNDING = 1 + 1e-12;

export interface PredictionTask {
  /** The columns of predictions. */
  columns: number[];
  /** The column of the true labels, or their file. */
  labels: number | LabelFile;
  lossFunction: NonNullable<ReadingFlags['lossFunction']>;
  /** The labels are the slices too, so their texts are wanted. */
  labelsAreSlices: boolean;
  /** Where a statistic needs the classes themselves, this numbers them. */
  classNumbers?: ClassNumbers;
}

export class PredictionReader implements CellReader {
  readonly numberColumns: number[];
  readonly textColumns = [];
  /** The number of columns of predictions. */
  private readonly width: number;
  private losses = new Float64Array(0);
  /** The classes of the selection that is being read, where they are wanted. */
  private labels: Labels | undefined;

  constructor(
    private readonly table: Table,
    private readonly task: PredictionTask,
    private readonly rules: CellRules,
    private readonly classes: ClassReader,
  ) {
    this.width = task.columns.length;
    this.numberColumns = typeof task.labels === 'number' ? [...task.columns, task.labels] : task.columns;
  }

  read(batch: Batch, selection: Selection): RowLosses {
    const { lossFunction, labelsAreSlices, classNumbers } = this.task;
    const { count, rows } = selection;
    const models = lossFunction === 'top-1' ? 1 : this.width;
    if (this.losses.length < count * models) this.losses = new Float64Array(count * models);
    const hasClasses = classNumbers && (lossFunction === 'zero-one' || lossFunction === 'top-1');
    this.labels = hasClasses
      ? { truth: new Uint32Array(count), predicted: new Uint32Array(count * models) }
      : undefined;
    const labelTexts: string[] | undefined = labelsAreSlices ? [] : undefined;
    for (let i = 0; i < count; i++) {
      const truth = this.truthOf(batch, selection, i);
      labelTexts?.push(String(truth));
      if (this.labels && truth !== undefined) this.labels.truth[i] = this.numberOfClass(truth);
      if (truth === undefined || rows[i] === EMPTY_ROW) this.losses.fill(Number.NaN, i * models, (i + 1) * models);
      else if (lossFunction === 'zero-one') this.compareClasses(batch, rows[i], i, truth);
      else if (lossFunction === 'top-1') this.losses[i] = this.topOneLoss(batch, selection, i, truth);
      else this.measureDistances(batch, selection, i, truth);
    }
    return { values: this.losses, labels: this.labels, labelTexts };
  }

  lacksLosses(batch: Batch, row: number): boolean {
    const first = row * this.numberColumns.length;
    const isMissing = (index: number) => Number.isNaN(batch.values[index]) && isMissingClass(oddCell(batch, index));
    return this.task.columns.every((_, at) => isMissing(first + at));
  }

  finish(): void {
    this.classes.noteLeadingZeros();
  }

  private numberOfClass(value: Class): number {
    return (this.task.classNumbers as ClassNumbers).numberOf(value);
  }

  private truthOf(batch: Batch, selection: Selection, i: number): Class | undefined {
    const { labels, labelsAreSlices } = this.task;
    const mayBeMissing = this.rules.acceptsMissingLabel && !labelsAreSlices;
    const row = selection.rows[i];
    if (typeof labels === 'number')
      return row === EMPTY_ROW ? undefined : this.classes.inBatch(batch, row, this.width, mayBeMissing);
    const truth = labels.labelOf(selection, i);
    if (truth === undefined && !mayBeMissing)
      throw missingValue(undefined, this.placeOfLabel(selection, i), this.rules);
    return truth;
  }

  private placeOfLabel(selection: Selection, i: number): Place {
    const { labels } = this.task;
    return typeof labels === 'number' ? selection.place(i, labels) : labels.placeOf(selection, i);
  }

  /** `row` is in the batch, and `i` in the selection. */
  private compareClasses(batch: Batch, row: number, i: number, truth: Class): void {
    const { width, losses, labels, classes } = this;
    const { range, acceptsMissing, valueMap } = this.rules;
    const { values } = batch;
    const comparesNumbers = typeof truth === 'number' && !labels && !valueMap?.changesNumbers;
    for (let at = 0, index = row * this.numberColumns.length; at < width; at++, index++) {
      if (comparesNumbers && !Number.isNaN(values[index])) {
        losses[i * width + at] = values[index] === truth ? 0 : range.maxLoss;
        continue;
      }
      const predicted = classes.inBatch(batch, row, at, acceptsMissing);
      losses[i * width + at] = classes.lossOf(predicted, truth);
      if (labels && predicted !== undefined) labels.predicted[i * width + at] = this.numberOfClass(predicted);
    }
  }

  private predictedNumber(batch: Batch, row: number, at: number): number {
    const index = row * this.numberColumns.length + at;
    const value = batch.values[index];
    const isPlain = !Number.isNaN(value) && !this.rules.valueMap?.changesNumbers;
    return isPlain ? value : numberAt(this.table, batch, index, this.rules);
  }

  private measureDistances(batch: Batch, selection: Selection, i: number, truth: Class): void {
    const { width, losses } = this;
    const { range } = this.rules;
    const target = typeof truth === 'number' ? truth : numberOf(truth);
    if (!Number.isFinite(target)) {
      const remedy = words`For classes, leave ${flag('lossFunction')} out.`;
      throw faultAt(
        this.placeOfLabel(selection, i),
        'value',
        `the label ${quote(`${truth}`)} is no finite number.`,
        remedy,
      );
    }
    const isSquared = this.task.lossFunction === 'squared';
    for (let at = 0; at < width; at++) {
      const distance = Math.abs(this.predictedNumber(batch, selection.rows[i], at) - target);
      const loss = isSquared ? distance * distance : distance;
      losses[i * width + at] =
        loss > range.maxLoss * ROUNDING
          ? broughtIntoRange(loss, 'prediction', range, () => selection.place(i, this.numberColumns[at]))
          : Math.min(loss, range.maxLoss);
    }
  }

  /** The columns are one model's scores for the classes 0, 1 and so on. A tie is an error of the model. */
  private topOneLoss(batch: Batch, selection: Selection, i: number, truth: Class): number {
    const { width, labels } = this;
    const row = selection.rows[i];
    const right = typeof truth === 'number' ? truth : numberOf(truth);
    if (!(Number.isInteger(right) && right >= 0 && right < width)) {
      const fault = `the label ${quote(`${truth}`)} is not a class from 0 to ${width - 1}.`;
      const remedy = words`With top-1, the columns are the scores of the classes 0, 1, …, in order; ${flag('column')} picks them.`;
      throw faultAt(this.placeOfLabel(selection, i), 'value', fault, remedy);
    }
    const ownScore = this.predictedNumber(batch, row, right);
    let isMissing = Number.isNaN(ownScore);
    let rival = right === 0 ? 1 : 0;
    let rivalScore = Number.NEGATIVE_INFINITY;
    for (let at = 0; at < width; at++) {
      const score = this.predictedNumber(batch, row, at);
      if (Number.isNaN(score)) isMissing = true;
      if (at === right || !(score > rivalScore)) continue;
      rival = at;
      rivalScore = score;
    }
    if (isMissing) return Number.NaN;
    const isRight = ownScore > rivalScore;
    if (labels) labels.predicted[i] = this.numberOfClass(isRight ? truth : rival);
    return isRight ? 0 : this.rules.range.maxLoss;
  }
}
