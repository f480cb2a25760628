/** Predictions and labels to losses. */
import { numberOf } from '../../formats/cells.js';
import type { Table } from '../../formats/table.js';
import { faultAt, flag, type Place, words } from '../../problem/errors.js';
import { quote } from '../../problem/words.js';
import { bounded, type LossReader, missingValue, oddNumber, type Values } from './cells.js';
import { type Class, Classes } from './classes.js';
import type { Job } from './job.js';
import type { LabelFile } from './label-file.js';
import type { Selection } from './selection.js';

/** A difference of decimals may round to just above a limit that it only reaches. */
const ROUNDING = 1 + 1e-12;

export class Predictions implements LossReader {
  readonly numbers: number[];
  private readonly width: number;
  private readonly classes: Classes;
  private losses = new Float64Array(0);

  /** `slices` is whether the slices are the labels, which no column holds. */
  constructor(
    private readonly table: Table,
    private readonly job: Job,
    columns: number[],
    private readonly label: number | LabelFile,
    private readonly values: Values | undefined,
    private readonly slices: boolean,
  ) {
    this.width = columns.length;
    this.classes = new Classes(table, job, values);
    this.numbers = typeof label === 'number' ? [...columns, label] : columns;
  }

  read(selection: Selection): Float64Array {
    const { lossFunction } = this.job;
    const width = lossFunction === 'top-1' ? 1 : this.width;
    if (this.losses.length < selection.count * width) this.losses = new Float64Array(selection.count * width);
    const slices = this.slices ? new Uint32Array(selection.count) : undefined;
    for (let i = 0; i < selection.count; i++) {
      const truth = this.truthOf(selection, i);
      if (slices) slices[i] = this.job.slices.numberOf(String(truth));
      if (truth === undefined || selection.rows[i] < 0) this.losses.fill(Number.NaN, i * width, (i + 1) * width);
      else if (lossFunction === 'zero-one') this.compare(selection, i, truth);
      else if (lossFunction === 'top-1') this.losses[i] = this.topOne(selection, i, truth);
      else this.measure(selection, i, truth, lossFunction === 'squared');
    }
    selection.slices ??= slices;
    return this.losses;
  }

  finish(): void {
    this.classes.noteZeros();
  }

  private truthOf(selection: Selection, i: number): Class {
    const { label } = this;
    const mayLack = this.job.reading.missing !== undefined && !this.slices;
    if (typeof label === 'number')
      return selection.rows[i] < 0
        ? undefined
        : this.classes.among(selection.batch, selection.rows[i], this.width, mayLack);
    const truth = label.of(selection, i);
    if (truth === undefined && !mayLack) throw missingValue(undefined, this.placeOfLabel(selection, i), this.job);
    return truth;
  }

  private placeOfLabel(selection: Selection, i: number): Place {
    return typeof this.label === 'number' ? selection.place(i, this.label) : this.label.placeOf(selection, i);
  }

  private compare(selection: Selection, i: number, truth: string | number): void {
    const { width, losses } = this;
    const { maxLoss, takesMissing } = this.job;
    const { values } = selection.batch;
    const row = selection.rows[i];
    for (let at = 0, index = row * this.numbers.length; at < width; at++, index++) {
      if (typeof truth === 'number' && !Number.isNaN(values[index]))
        losses[i * width + at] = values[index] === truth ? 0 : maxLoss;
      else
        losses[i * width + at] = this.classes.lossOf(this.classes.among(selection.batch, row, at, takesMissing), truth);
    }
  }

  private numberAt(selection: Selection, i: number, at: number): number {
    const index = selection.rows[i] * this.numbers.length + at;
    const value = selection.batch.values[index];
    return Number.isNaN(value) ? oddNumber(this.table, this.job, selection.batch, index, this.values) : value;
  }

  private measure(selection: Selection, i: number, truth: string | number, squared: boolean): void {
    const { width, job } = this;
    const target = typeof truth === 'number' ? truth : numberOf(truth);
    if (!Number.isFinite(target)) {
      const fault = `the label ${quote(`${truth}`)} is no finite number.`;
      const remedy = words`For classes, leave ${flag('lossFunction')} out.`;
      throw faultAt(this.placeOfLabel(selection, i), 'value', fault, remedy);
    }
    for (let at = 0; at < width; at++) {
      const distance = Math.abs(this.numberAt(selection, i, at) - target);
      const loss = squared ? distance * distance : distance;
      this.losses[i * width + at] =
        loss > job.maxLoss * ROUNDING
          ? bounded(loss, false, job, () => selection.place(i, this.numbers[at]))
          : Math.min(loss, job.maxLoss);
    }
  }

  /** A tie is an error of the model. */
  private topOne(selection: Selection, i: number, truth: string | number): number {
    const { width } = this;
    const right = typeof truth === 'number' ? truth : numberOf(truth);
    if (!(Number.isInteger(right) && right >= 0 && right < width)) {
      const fault = `the label ${quote(`${truth}`)} is not a class from 0 to ${width - 1}.`;
      const remedy = words`With top-1, the columns are the scores of the classes 0, 1, …, in order; ${flag('column')} picks them.`;
      throw faultAt(this.placeOfLabel(selection, i), 'value', fault, remedy);
    }
    let rival = Number.NEGATIVE_INFINITY;
    for (let at = 0; at < width; at++) if (at !== right) rival = Math.max(rival, this.numberAt(selection, i, at));
    const own = this.numberAt(selection, i, right);
    return Number.isNaN(own) || Number.isNaN(rival) ? Number.NaN : own > rival ? 0 : this.job.maxLoss;
  }
}
