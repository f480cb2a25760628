/** Predictions that are words. Their bytes are compared, since a string for each would take four times as long. */
import type { Keys } from '../../formats/batch.js';
import type { Table } from '../../formats/table.js';
import type { LossReader } from './cells.js';
import { Classes } from './classes.js';
import type { Job } from './job.js';
import type { Selection } from './selection.js';

/** By first letter, the lengths of the words that mean something else: NA, NaN, true, false, inf and infinity. */
const SPECIAL: Record<number, number[]> = { 110: [2, 3], 116: [4], 102: [5], 105: [3, 8] };

/** Whether no other spelling is the same class. */
function isPlain({ bytes, offsets }: Keys, row: number): boolean {
  const start = offsets[row];
  const end = offsets[row + 1];
  const first = bytes[start] | 32;
  for (let i = start; i < end; i++) if (bytes[i] > 127) return false;
  return end > start && first >= 97 && first <= 122 && !SPECIAL[first]?.includes(end - start);
}

function isSame(one: Keys, other: Keys, row: number): boolean {
  const start = one.offsets[row];
  const shift = other.offsets[row] - start;
  if (other.offsets[row + 1] - one.offsets[row + 1] !== shift) return false;
  for (let i = start; i < one.offsets[row + 1]; i++) if (one.bytes[i] !== other.bytes[i + shift]) return false;
  return true;
}

export function wordReader(table: Table, job: Job, columns: number[], label: number): LossReader {
  const keys = [...columns, label];
  const width = columns.length;
  const classes = new Classes(table, job);
  let [cells, losses] = [[] as Keys[], new Float64Array(0)];
  const classAt = ({ batch }: Selection, row: number, at: number, mayLack: boolean) =>
    classes.of(cells[at].text(row), batch, row, keys[at], mayLack);
  const read = (selection: Selection) => {
    const { batch, count, rows } = selection;
    if (cells.length === 0) {
      const places = new Map(batch.wanted.keys.map((column, at) => [column, batch.keys[at]]));
      cells = keys.map((column) => places.get(column) as Keys);
    }
    if (losses.length < count * width) losses = new Float64Array(count * width);
    losses.fill(Number.NaN);
    for (let i = 0; i < count; i++) {
      const row = rows[i];
      const truth = row < 0 ? undefined : classAt(selection, row, width, job.reading.missing !== undefined);
      for (let at = 0; truth !== undefined && at < width; at++) {
        if (isSame(cells[at], cells[width], row)) losses[i * width + at] = 0;
        else if (isPlain(cells[at], row)) losses[i * width + at] = job.maxLoss;
        else losses[i * width + at] = classes.lossOf(classAt(selection, row, at, job.takesMissing), truth);
      }
    }
    return losses;
  };
  return { numbers: [], keys, read, finish: () => classes.noteZeros() };
}
