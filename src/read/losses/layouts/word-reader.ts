/** Reads predictions that are words. Their bytes are compared, since a string for each would take four times as long. */
import type { Batch } from '../../../formats/batch.js';
import type { Keys } from '../../../formats/keys.js';
import { isMissingClass } from '../classes.js';
import { EMPTY_ROW } from '../examples/ids/arrivals.js';
import type { RowLosses } from '../row-block.js';
import type { Selection } from '../selection.js';
import type { CellReader, CellRules } from './cell-reader.js';
import type { ClassReader } from './class-reader.js';

const [LOWER_A, LOWER_Z, LOWER_CASE_BIT] = [97, 122, 32];

/** By the code of a first letter: the lengths of the words that are no plain classes. */
const SPECIAL_LENGTHS: Record<number, number[]> = {};
for (const word of ['na', 'nan', 'true', 'false', 'inf', 'infinity'])
  SPECIAL_LENGTHS[word.charCodeAt(0)] = [...(SPECIAL_LENGTHS[word.charCodeAt(0)] ?? []), word.length];

/** Whether the cell is a word of which no other spelling is the same class. */
function isPlainWord({ bytes, offsets }: Keys, row: number): boolean {
  const start = offsets[row];
  const end = offsets[row + 1];
  const first = bytes[start] | LOWER_CASE_BIT;
  for (let i = start; i < end; i++) if (bytes[i] > 127) return false;
  return end > start && first >= LOWER_A && first <= LOWER_Z && !SPECIAL_LENGTHS[first]?.includes(end - start);
}

function haveSameBytes(one: Keys, other: Keys, row: number): boolean {
  const start = one.offsets[row];
  const shift = other.offsets[row] - start;
  if (other.offsets[row + 1] - one.offsets[row + 1] !== shift) return false;
  for (let i = start; i < one.offsets[row + 1]; i++) if (one.bytes[i] !== other.bytes[i + shift]) return false;
  return true;
}

export class WordReader implements CellReader {
  readonly numberColumns = [];
  /** The predictions, and last the labels. */
  readonly textColumns: number[];
  private texts: Keys[] | undefined;
  private losses = new Float64Array(0);

  constructor(
    columns: number[],
    labelColumn: number,
    private readonly rules: CellRules,
    private readonly classes: ClassReader,
  ) {
    this.textColumns = [...columns, labelColumn];
  }

  read(batch: Batch, { count, rows }: Selection): RowLosses {
    const { classes, textColumns } = this;
    const { range, acceptsMissing, acceptsMissingLabel } = this.rules;
    const texts = this.textsIn(batch);
    const width = textColumns.length - 1;
    if (this.losses.length < count * width) this.losses = new Float64Array(count * width);
    const losses = this.losses.fill(Number.NaN);
    const classAt = (row: number, at: number, mayBeMissing: boolean) =>
      classes.ofCell(texts[at].text(row), batch, row, textColumns[at], mayBeMissing);
    for (let i = 0; i < count; i++) {
      const row = rows[i];
      const truth = row === EMPTY_ROW ? undefined : classAt(row, width, acceptsMissingLabel);
      if (truth === undefined) continue;
      for (let at = 0; at < width; at++) {
        if (haveSameBytes(texts[at], texts[width], row)) losses[i * width + at] = 0;
        else if (isPlainWord(texts[at], row)) losses[i * width + at] = range.maxLoss;
        else losses[i * width + at] = classes.lossOf(classAt(row, at, acceptsMissing), truth);
      }
    }
    return { values: losses };
  }

  lacksLosses(batch: Batch, row: number): boolean {
    const predictions = this.textsIn(batch).slice(0, -1);
    return predictions.every((texts) => isMissingClass(texts.text(row)));
  }

  finish(): void {
    this.classes.noteLeadingZeros();
  }

  /** A table fills the same batch again and again, so its columns are looked up once. */
  private textsIn(batch: Batch): Keys[] {
    if (this.texts) return this.texts;
    const byColumn = new Map(batch.wanted.keys.map((column, at) => [column, batch.keys[at]]));
    this.texts = this.textColumns.map((column) => byColumn.get(column) as Keys);
    return this.texts;
  }
}
