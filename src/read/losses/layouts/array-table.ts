/** Arrays as the columns of a table: those of a matrix, if there is one, and then the vectors. */
import { Batch, type Wanted } from '../../../formats/batch.js';
import { type Cell, cellText, float32Text } from '../../../formats/cells.js';
import { checkLimit } from '../../../formats/limits.js';
import { Table } from '../../../formats/table.js';
import type { Tensor } from '../../../formats/tensors/tensor.js';
import { inside, type Place } from '../../../problem/errors.js';
import type { ArrayMatrix } from '../detect/array-choice.js';

/** Some elements of an array, in the order in which they are stored. */
interface Elements {
  values: Float64Array;
  /** The same as 64-bit integers, where the array has those and a double might round them. */
  exact?: BigInt64Array | BigUint64Array;
  texts?: string[];
}

/** Reads the next `count` elements, into `values` if that is given. */
type ElementReader = (count: number, values?: Float64Array) => Promise<Elements>;

/** Fills the first columns of a batch. */
type BatchFiller = (batch: Batch) => Promise<void>;

const CELLS_IN_BATCH = 2 ** 15;
/** So many vectors are read in step. */
export const MOST_OPEN = 16;

function readerOf(tensor: Tensor): ElementReader {
  const readTexts = tensor.openTexts?.();
  if (readTexts)
    return async (count, values = new Float64Array(0)) => ({
      values,
      texts: (await readTexts(count)).map((text) => text.trim()),
    });
  const read = tensor.open();
  return async (count, values = new Float64Array(count)) => ({ values, exact: await read(values, count) });
}

function cellOf({ values, exact, texts }: Elements, at: number): number | string {
  if (texts) return texts[at];
  return exact && Math.abs(values[at]) >= 2 ** 53 ? String(exact[at]) : values[at];
}

/** Copies one column into the batch. Its first element is at `start`, and the others lie `stride` apart. */
function copyColumn(from: Elements, start: number, stride: number, batch: Batch, column: number): void {
  const { values, exact, texts } = from;
  const width = batch.wanted.numbers.length;
  for (let row = 0, at = start; row < batch.rows; row++, at += stride) {
    if (texts || (exact && Math.abs(values[at]) >= 2 ** 53)) batch.put(row * width + column, cellOf(from, at));
    else batch.values[row * width + column] = values[at];
  }
}

export class ArrayTable extends Table {
  /** The number of columns that belong to the matrix. */
  private readonly matrixWidth: number;
  private firstRows: Cell[][] = [];
  /** A matrix may come from a pipe, so it is opened once and read straight through. */
  private readMatrix: ElementReader | undefined;
  /** In a matrix that is stored by column, the first column that has not been read. */
  private nextMatrixColumn = 0;
  /** Passes of one size share a batch. */
  private batch: Batch | undefined;

  constructor(
    name: string,
    private readonly examples: number,
    private readonly vectors: Tensor[],
    private readonly matrix?: ArrayMatrix,
  ) {
    super(name);
    this.matrixWidth = matrix?.width ?? 0;
    this.placesNameRows = true;
    this.style = { separator: ',', mark: '.' };
    checkLimit('hypotheses', this.matrixWidth, name);
    if (vectors.length === 0) return;
    const matrixTitles = Array.from({ length: this.matrixWidth }, (_, i) => `h${i + 1}`);
    this.header = [...matrixTitles, ...vectors.map((vector) => vector.name)];
  }

  /** Reads the first values of the first vector, of those with text, and of the telling ones. The rest stay 0. */
  async withSample(isTelling: (vector: Tensor) => boolean): Promise<this> {
    const { vectors, matrixWidth } = this;
    const width = matrixWidth + vectors.length;
    const rows = Math.min(this.examples, 200, Math.max(3, Math.ceil(2e5 / width)));
    this.firstRows = Array.from({ length: rows }, () => new Array(width).fill(0));
    for (const [i, vector] of vectors.entries()) {
      if (i > 0 && !isTelling(vector) && !vector.openTexts) continue;
      const elements = await readerOf(vector)(rows);
      for (const [row, cells] of this.firstRows.entries()) cells[matrixWidth + i] = cellOf(elements, row);
    }
    return this;
  }

  /** It has batches only, and no single rows. */
  protected read(): undefined {}

  override sample(): Cell[][] {
    return this.firstRows;
  }

  override get isEmpty(): boolean {
    return this.examples === 0;
  }

  override keyText(cell: Cell, column: number): string {
    if (typeof cell !== 'number') return cellText(cell);
    if (Number.isNaN(cell)) return '';
    return this.tensorOf(column)?.type === 'f4' ? float32Text(cell) : String(cell);
  }

  override isTypedText(cell: Cell): boolean {
    return typeof cell === 'string';
  }

  override at(column?: number, _line?: number, row = this.row): Place {
    const place = (column !== undefined && this.tensorOf(column)?.place) || { file: this.name };
    const hypothesis = column !== undefined && column < this.matrixWidth ? `, hypothesis ${column + 1}` : '';
    return row > 0 ? inside(place, `example ${row}${hypothesis}`) : place;
  }

  /**
   * Splits columns into the groups that are best read together, and gives their indices in the order in which to read
   * them. Of a matrix that is stored by column, a group holds as many neighbours as fill one batch.
   */
  passes(columns: number[]): number[][] {
    const { matrix } = this;
    const indices = [...columns.keys()];
    if (matrix && !matrix.isStoredByColumn) return [indices];
    if (matrix) indices.sort((a, b) => columns[a] - columns[b]);
    const passOf = (index: number) =>
      Math.floor(matrix ? columns[index] / Math.ceil(CELLS_IN_BATCH / this.examples) : index / MOST_OPEN);
    const passes: number[][] = [];
    for (const [i, index] of indices.entries()) {
      if (i === 0 || passOf(index) !== passOf(indices[i - 1])) passes.push([]);
      passes[passes.length - 1].push(index);
    }
    return passes;
  }

  override async *batches({ numbers, keys = [] }: Wanted): AsyncGenerator<Batch> {
    const { examples, matrixWidth, vectors } = this;
    const batch = this.batchFor(numbers, keys);
    const fillFromMatrix = await this.matrixFiller(numbers.filter((column) => column < matrixWidth));
    const vectorColumns = [...new Set([...numbers, ...keys])].filter((column) => column >= matrixWidth);
    const readers = vectorColumns.map((column) => readerOf(vectors[column - matrixWidth]));
    const room = new Float64Array(vectorColumns.length > 0 ? batch.capacity : 0);
    batch.hadTrueOrFalse.set(numbers.map((column) => (this.tensorOf(column)?.type === 'b1' ? 1 : 0)));
    for (; batch.rowsBefore < examples; batch.clear()) {
      batch.rows = Math.min(batch.capacity, examples - batch.rowsBefore);
      await fillFromMatrix(batch);
      for (const [i, column] of vectorColumns.entries()) {
        const elements = await readers[i](batch.rows, room);
        if (numbers.includes(column)) copyColumn(elements, 0, 1, batch, numbers.indexOf(column));
        if (!keys.includes(column)) continue;
        const key = keys.indexOf(column);
        for (let row = 0; row < batch.rows; row++) batch.putKey(key, row, cellOf(elements, row));
      }
      yield batch;
    }
  }

  private tensorOf(column: number): Tensor | undefined {
    return column < this.matrixWidth ? this.matrix?.tensor : this.vectors[column - this.matrixWidth];
  }

  private batchFor(numbers: number[], keys: number[]): Batch {
    const cellsInRow = Math.max(numbers.length, this.matrix?.isStoredByColumn ? 1 : this.matrixWidth);
    if (this.batch?.wanted.numbers.length !== numbers.length || this.batch.keys.length !== keys.length) {
      const rows = Math.min(this.examples, Math.ceil(CELLS_IN_BATCH / cellsInRow));
      this.batch = new Batch(this, { numbers, keys, rows });
    }
    this.batch.rowsBefore = 0;
    this.batch.wanted.numbers = numbers;
    this.batch.wanted.keys = keys;
    return this.batch;
  }

  /** Gives the function that puts these columns of the matrix into each batch. */
  private async matrixFiller(columns: number[]): Promise<BatchFiller> {
    const { matrix, examples } = this;
    if (!matrix || columns.length === 0) return async () => {};
    this.readMatrix ??= readerOf(matrix.tensor);
    const read = this.readMatrix;
    // These are the stored columns that must be read to get the wanted ones.
    const first = matrix.isStoredByColumn ? columns[0] : 0;
    const end = matrix.isStoredByColumn ? columns[columns.length - 1] + 1 : this.matrixWidth;
    const span = end - first;
    for (let toSkip = (first - this.nextMatrixColumn) * examples; toSkip > 0; toSkip -= CELLS_IN_BATCH)
      await read(Math.min(CELLS_IN_BATCH, toSkip));
    this.nextMatrixColumn = end;
    if (matrix.isStoredByColumn && span > 1) {
      checkLimit('inMemory', 8 * span * examples, matrix.tensor.place);
      const held = await read(span * examples);
      return async (batch) => {
        for (const [i, column] of columns.entries())
          copyColumn(held, (column - first) * examples + batch.rowsBefore, 1, batch, i);
      };
    }
    const wantsAllInOrder = columns.length === span && columns.every((column, i) => column === first + i);
    const mayReadInPlace = wantsAllInOrder && !matrix.tensor.openTexts;
    let room: Float64Array<ArrayBuffer> | undefined;
    return async (batch) => {
      const count = batch.rows * span;
      if (mayReadInPlace && batch.wanted.numbers.length === span) {
        const { exact } = await read(count, batch.values);
        if (!exact) return;
        for (let i = 0; i < count; i++) if (Math.abs(batch.values[i]) >= 2 ** 53) batch.put(i, String(exact[i]));
        return;
      }
      room ??= new Float64Array(batch.capacity * span);
      const elements = await read(count, room);
      for (const [i, column] of columns.entries()) copyColumn(elements, column - first, span, batch, i);
    };
  }
}
