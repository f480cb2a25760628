/** Arrays as the columns of a table: those of a matrix, if there is one, and then the vectors. */
import { Batch, type Wanted } from '../../formats/batch.js';
import type { Cell } from '../../formats/cells.js';
import { checkLimit } from '../../formats/limits.js';
import { Table } from '../../formats/table.js';
import type { Tensor } from '../../formats/tensors/tensor.js';
import { inside, type Place } from '../../problem/errors.js';

export interface Matrix {
  tensor: Tensor;
  examples: number;
  width: number;
  /** It is stored one hypothesis after the other. */
  byColumn: boolean;
}

/** Values as they were read, and exactly where they are 64-bit integers or text. */
interface Stretch {
  values: Float64Array;
  exact?: BigInt64Array | BigUint64Array;
  texts?: string[];
}

type Reader = (count: number, values?: Float64Array) => Promise<Stretch>;

const CELLS = 2 ** 15;
/** So many vectors are read in step. */
export const MOST_OPEN = 16;

function readerOf(tensor: Tensor): Reader {
  const readTexts = tensor.openTexts?.();
  if (readTexts)
    return async (count, values = new Float64Array(0)) => ({
      values,
      texts: (await readTexts(count)).map((text) => text.trim()),
    });
  const read = tensor.open();
  return async (count, values = new Float64Array(count)) => ({ values, exact: await read(values, count) });
}

function cellOf({ values, exact, texts }: Stretch, at: number): number | string {
  return texts?.[at] ?? (exact && Math.abs(values[at]) >= 2 ** 53 ? String(exact[at]) : values[at]);
}

/** Copies one column into the batch: its first value is at `start`, and the others lie `stride` apart. */
function copy(from: Stretch, start: number, stride: number, batch: Batch, column: number): void {
  const { values, exact, texts } = from;
  const width = batch.wanted.numbers.length;
  for (let row = 0, at = start; row < batch.rows; row++, at += stride) {
    if (texts || (exact && Math.abs(values[at]) >= 2 ** 53)) batch.put(row * width + column, cellOf(from, at));
    else batch.values[row * width + column] = values[at];
  }
}

export class ArrayTable extends Table {
  private readonly width: number;
  private first: Cell[][] = [];
  /** A matrix may come from a pipe, so it is read once. This is the next of its columns, if it is stored by them. */
  private read2d: Reader | undefined;
  private next = 0;
  /** Each pass of one size uses it again. */
  private batch: Batch | undefined;

  constructor(
    name: string,
    private readonly examples: number,
    private readonly vectors: Tensor[],
    private readonly matrix?: Matrix,
  ) {
    super(name);
    this.width = matrix?.width ?? 0;
    this.namesRows = true;
    this.style = { separator: ',', mark: '.' };
    checkLimit('hypotheses', this.width, name);
    if (vectors.length > 0)
      this.header = [
        ...Array.from({ length: this.width }, (_, i) => `h${i + 1}`),
        ...vectors.map((vector) => vector.name),
      ];
  }

  /** Reads the first values of the vectors that may be more than a hypothesis. The other cells of the sample are 0. */
  async sampled(tells: (vector: Tensor) => boolean): Promise<this> {
    const { vectors, width } = this;
    const rows = Math.min(this.examples, 200, Math.max(3, Math.ceil(2e5 / (width + vectors.length))));
    this.first = Array.from({ length: rows }, () => new Array(width + vectors.length).fill(0));
    for (const [i, vector] of vectors.entries()) {
      if (i > 0 && !tells(vector) && !vector.openTexts) continue;
      const stretch = await readerOf(vector)(rows);
      for (const [row, cells] of this.first.entries()) cells[width + i] = cellOf(stretch, row);
    }
    return this;
  }

  protected read(): undefined {}

  override sample(): Cell[][] {
    return this.first;
  }

  override get isEmpty(): boolean {
    return this.examples === 0;
  }

  override at(column?: number, _line?: number, row = this.row): Place {
    const tensor = column === undefined ? undefined : (this.vectors[column - this.width] ?? this.matrix?.tensor);
    const place = tensor?.place ?? { file: this.name };
    const hypothesis = column !== undefined && column < this.width ? `, hypothesis ${column + 1}` : '';
    return row > 0 ? inside(place, `example ${row}${hypothesis}`) : place;
  }

  /** A pass holds neighbours of a matrix that is stored by column, as many as are soon read. */
  passes(columns: number[]): number[][] {
    const { matrix } = this;
    if (matrix && !matrix.byColumn) return [columns];
    const size = matrix ? Math.ceil(CELLS / this.examples) : MOST_OPEN;
    const passes = new Map<number, number[]>();
    for (const [i, column] of (matrix ? columns.toSorted((a, b) => a - b) : columns).entries()) {
      const pass = Math.floor((matrix ? column : i) / size);
      if (!passes.get(pass)?.push(column)) passes.set(pass, [column]);
    }
    return [...passes.values()];
  }

  /** Gives a function that fills the first columns of each batch, which are these of the matrix. */
  private async matrixReader(columns: number[]): Promise<(batch: Batch) => Promise<void>> {
    const { matrix, examples, width } = this;
    if (!matrix || columns.length === 0) return async () => {};
    this.read2d ??= readerOf(matrix.tensor);
    const read = this.read2d;
    const [low, high] = matrix.byColumn ? [columns[0], columns[columns.length - 1] + 1] : [0, width];
    for (let left = (low - this.next) * examples; left > 0; left -= CELLS) await read(Math.min(CELLS, left));
    this.next = high;
    const across = high - low;
    if (matrix.byColumn && across > 1) {
      checkLimit('inMemory', 8 * across * examples, matrix.tensor.place);
      const held = await read(across * examples);
      return async (batch) => {
        for (const [i, column] of columns.entries()) copy(held, (column - low) * examples + batch.before, 1, batch, i);
      };
    }
    const whole =
      !matrix.tensor.openTexts && columns.length === across && columns.every((column, i) => column === low + i);
    let room: Float64Array<ArrayBuffer> | undefined;
    return async (batch) => {
      const count = batch.rows * across;
      if (whole && batch.wanted.numbers.length === across) {
        const { exact } = await read(count, batch.values);
        if (exact)
          for (let i = 0; i < count; i++) if (Math.abs(batch.values[i]) >= 2 ** 53) batch.put(i, String(exact[i]));
        return;
      }
      room ??= new Float64Array(batch.capacity * across);
      const stretch = await read(count, room);
      for (const [i, column] of columns.entries()) copy(stretch, column - low, across, batch, i);
    };
  }

  override async *batches({ numbers, keys = [] }: Wanted): AsyncGenerator<Batch> {
    const { examples, width, vectors, matrix } = this;
    const across = Math.max(numbers.length, matrix?.byColumn ? 1 : width);
    if (this.batch?.wanted.numbers.length !== numbers.length || this.batch.keys.length !== keys.length)
      this.batch = new Batch(this, { numbers, keys, rows: Math.min(examples, Math.ceil(CELLS / across)) });
    const batch = Object.assign(this.batch, { before: 0 });
    Object.assign(batch.wanted, { numbers, keys });
    const fillMatrix = await this.matrixReader(numbers.filter((column) => column < width));
    const wanted = [...new Set([...numbers, ...keys])].filter((column) => column >= width);
    const readers = wanted.map((column) => readerOf(vectors[column - width]));
    const room = new Float64Array(wanted.length > 0 ? batch.capacity : 0);
    batch.truths.set(numbers.map((column) => Number((vectors[column - width] ?? matrix?.tensor)?.type === 'b1')));
    for (; batch.before < examples; batch.clear()) {
      batch.rows = Math.min(batch.capacity, examples - batch.before);
      await fillMatrix(batch);
      for (const [i, column] of wanted.entries()) {
        const stretch = await readers[i](batch.rows, room);
        if (numbers.includes(column)) copy(stretch, 0, 1, batch, numbers.indexOf(column));
        const texts = batch.keys[keys.indexOf(column)];
        for (let row = 0; texts && row < batch.rows; row++)
          texts.put(row, !stretch.texts && Number.isNaN(room[row]) ? '' : String(cellOf(stretch, row)));
      }
      yield batch;
    }
  }
}
