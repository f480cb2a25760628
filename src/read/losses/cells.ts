/** Cells to losses: text, missing values, scores and the range. */
import type { Batch } from '../../formats/batch.js';
import { type Cell, cellText, isMissing, isWord } from '../../formats/cells.js';
import type { Table } from '../../formats/table.js';
import { faultAt, flag, type InputError, type Place, words } from '../../problem/errors.js';
import { nameKey, quote, someOf } from '../../problem/words.js';
import type { Job } from './job.js';
import type { Selection } from './selection.js';

/** Turns the selected rows into losses in [0, M], a row after the other, with NaN for one that is missing. */
export interface LossReader {
  /** The columns to ask for as numbers, and as keys. */
  numbers: number[];
  keys?: number[];
  read(selection: Selection): Float64Array;
  /** Notes what it met. */
  finish?(): void;
}

/** The number that a text was given: as it is spelt, or else in any case. */
export type Values = ((text: string) => number | undefined) & { texts: string[] };

export function valuesOf(pairs: [string, number][] | undefined): Values | undefined {
  if (!pairs) return undefined;
  const exact = new Map(pairs.map(([text, value]) => [nameKey(text), value]));
  const folded = new Map<string, number | undefined>();
  for (const [text, value] of exact) {
    const lower = text.toLowerCase();
    folded.set(lower, folded.has(lower) && folded.get(lower) !== value ? undefined : value);
  }
  const find = (text: string) => exact.get(text) ?? exact.get(nameKey(text)) ?? folded.get(nameKey(text).toLowerCase());
  return Object.assign(find, { texts: [...exact.keys()] });
}

export function missingValue(cell: Cell, place: Place, { purpose }: Job): InputError {
  const shown = cell === undefined || cell === '' ? '' : ` (${cell})`;
  const bags =
    purpose.paired === 'vote' && !purpose.outOfBag
      ? ' If it marks a member that was trained on the example, pass --out-of-bag.'
      : '';
  const remedy = words`Fill it in, or count it with ${flag('missing')} worst: leaving rows out could bias the result.${bags}`;
  return faultAt(place, 'value', `the value is missing${shown}.`, remedy);
}

export function strayText(cell: Cell, place: Place, values: Values | undefined): InputError {
  const shown = quote(cellText(cell));
  if (values && isWord(cell)) {
    const fault = `${shown} is not among ${someOf(values.texts)}.`;
    return faultAt(place, 'value', fault, words`Give it a number with ${flag('values')}.`);
  }
  const remedy = words`Correct it, pick other columns with ${flag('column')}, or give text a number with ${flag('values')}.`;
  return faultAt(place, 'value', `${shown} is not a number.`, remedy);
}

/** The number at `index` of a batch, where that is no plain one; NaN if it is missing and may be. */
export function oddNumber(table: Table, job: Job, batch: Batch, index: number, values?: Values): number {
  const { numbers } = batch.wanted;
  const [row, column] = [Math.floor(index / numbers.length), numbers[index % numbers.length]];
  const cell = batch.odd.has(index) ? batch.odd.get(index) : Number.NaN;
  const given = typeof cell === 'string' ? values?.(cell) : undefined;
  if (given !== undefined) return given;
  if (isMissing(cell)) {
    if (job.takesMissing) return Number.NaN;
    throw missingValue(cell, batch.place(row, column), job);
  }
  if (isWord(cell) || typeof cell === 'object') throw strayText(cell, batch.place(row, column), values);
  batch.seek(row);
  return table.number(cell, column);
}

/** Whether the value is the float32 nearest to M or the next above, exactly or as it is printed. */
function isRoundingOf(maxLoss: number, value: number): boolean {
  const single = Math.fround(value);
  const next = new Float32Array([maxLoss]);
  new Int32Array(next.buffer)[0]++;
  if (!(single > maxLoss && single <= next[0])) return false;
  return Array.from({ length: 17 }, (_, digits) => Number(single.toPrecision(digits + 1))).includes(value);
}

/** What a cell outside [0, M] counts as. A score below 0 is a loss above M. */
export function bounded(value: number, isScore: boolean, { maxLoss, reading }: Job, place: () => Place): number {
  if (reading.clip && (isScore ? value < 0 : value > maxLoss)) return isScore ? 0 : maxLoss;
  if (isRoundingOf(maxLoss, value)) return maxLoss;
  const labels =
    Number.isInteger(value) && !reading.label ? words`; if the cells are predictions, ${flag('label')}` : '';
  const clip = words`${flag('clip')} counts a loss above ${maxLoss} as ${maxLoss}.`;
  let remedy = words`If losses reach higher, pass ${flag('maxLoss')}${labels}. ${clip}`;
  if (isScore)
    remedy =
      value < 0
        ? words`That is a loss above ${maxLoss}; ${clip}`
        : words`If scores reach higher, pass ${flag('maxLoss')}.`;
  else if (value < 0) remedy = 'Shift the losses so that none is negative.';
  else if (!Number.isFinite(value)) remedy = words`No bound holds for an unbounded loss; ${clip}`;
  throw faultAt(place(), 'value', `${reading.label ? 'the loss ' : ''}${value} is outside [0, ${maxLoss}].`, remedy);
}

function gathered({ batch, rows, count }: Selection, width: number): Float64Array {
  if (count === 1 && rows[0] >= 0) return batch.values.subarray(rows[0] * width, (rows[0] + 1) * width);
  const cells = new Float64Array(count * width);
  for (let i = 0; i < count; i++)
    for (let column = 0; column < width; column++)
      cells[i * width + column] = rows[i] < 0 ? Number.NaN : batch.values[rows[i] * width + column];
  return cells;
}

/** The first index from `start` whose value is not in [0, top], or else `end`. */
function nextOutside(cells: Float64Array, start: number, end: number, top: number): number {
  let i = start;
  while (i < end && cells[i] >= 0 && cells[i] <= top) i++;
  return i;
}

/** Reads columns of losses, or where `scores` says so, of scores. */
export function numberReader(
  table: Table,
  job: Job,
  numbers: number[],
  scores: boolean[],
  values?: Values,
): LossReader {
  const { maxLoss } = job;
  const width = numbers.length;
  const [anyScore, allScores] = [scores.includes(true), !scores.includes(false)];
  const settle = (selection: Selection, index: number, cell: number) => {
    const [i, column] = [Math.floor(index / width), index % width];
    const row = selection.rows[i];
    const value =
      Number.isNaN(cell) && row >= 0 ? oddNumber(table, job, selection.batch, row * width + column, values) : cell;
    if (!(value < 0 || value > maxLoss)) return value;
    return bounded(value, scores[column], job, () => selection.place(i, numbers[column]));
  };
  const read = (selection: Selection) => {
    const cells = selection.isWhole ? selection.batch.values : gathered(selection, width);
    const end = selection.count * width;
    for (let i = nextOutside(cells, 0, end, maxLoss); i < end; i = nextOutside(cells, i + 1, end, maxLoss))
      cells[i] = settle(selection, i, cells[i]);
    if (anyScore) for (let i = 0; i < end; i++) if (allScores || scores[i % width]) cells[i] = maxLoss - cells[i];
    return cells;
  };
  return { numbers, read };
}
