/** Finds shards with the same content, whatever their formats and the order of their hypotheses. */
import { crc32 } from 'node:zlib';
import type { Batch } from '../../formats/batch.js';
import { type Cell, cellText, looseValue } from '../../formats/cells.js';
import type { Table } from '../../formats/table.js';
import { flag, InputError, words } from '../../problem/errors.js';
import { nameKey } from '../../problem/words.js';
import { mix } from './fingerprint.js';
import type { Remarks } from './remarks.js';

/** With fewer kinds of cell, as in one column of 0 and 1, two shards may well have as many of each by chance. */
const TELLING_KINDS = 20;

function stir(word: number): number {
  return mix(word | 0, 0x21f0aaad, 0x735a2d97);
}

const plain = (cell: Cell) => (Math.abs(looseValue(cell)) < 2 ** 53 ? looseValue(cell) : cellText(cell));

export class Copies {
  /** The files by their digests: of the first rows and each number in its place, and of the numbers in any order. */
  private readonly files = new Map<string, string>();
  /** Sums over the cells, so the order of reading does not matter: two that depend on the rows, and two that do not. */
  private readonly sums = new Int32Array(4);
  private readonly kinds = new Set<number>();
  private titles: string[] = [];
  private firstRows: string[] = [];

  begin({ header = [] }: Table, sample: Cell[][]): void {
    this.sums.fill(0);
    this.kinds.clear();
    const titles = header.map(nameKey);
    const order = [...titles.keys()].sort((a, b) => Number(titles[a] > titles[b]) - Number(titles[a] < titles[b]));
    this.titles = titles.sort();
    this.firstRows = sample.map((cells) => JSON.stringify(cells.map((_, i) => plain(cells[order[i] ?? i]))));
  }

  /** Rows of numbers, from the row `first` on. `names` stand for their columns, and are the same in every shard. */
  add(names: number[], values: Float64Array, rows: number, first = 0): void {
    const { sums, kinds } = this;
    const halves = new Int32Array(values.buffer, values.byteOffset, 2 * rows * names.length);
    for (let row = first, i = 0; row < first + rows; row++)
      for (let column = 0; column < names.length; column++, i += 2) {
        const one = stir(stir(halves[i] ^ names[column]) ^ halves[i + 1]);
        const other = stir(stir(halves[i + 1] + names[column]) ^ halves[i]);
        sums[0] += stir(one ^ row);
        sums[1] += stir(other ^ row);
        sums[2] += one;
        sums[3] += other;
        if (kinds.size < TELLING_KINDS) kinds.add(one);
      }
  }

  /** Gives what takes each batch of these columns. */
  follow({ header }: Table, columns: number[]): (batch: Batch) => void {
    const names = columns.map((column) => crc32(nameKey(header?.[column] ?? `${column}`)) | 0);
    return ({ values, rows, before }) => this.add(names, values, rows, before);
  }

  end(file: string, rowsAreHypotheses: boolean, remarks: Remarks): void {
    const { files, sums, titles, firstRows } = this;
    const start = crc32(JSON.stringify([titles, rowsAreHypotheses ? firstRows.sort() : firstRows]));
    const [exact, shuffled] = [`${start} ${sums}`, `${sums.subarray(2)}`];
    if (files.has(exact)) {
      const fault = `${file} has the same content as ${files.get(exact)}, so its examples would count twice.`;
      const remedy = words`Leave it out, or pass ${flag('repeats')} independent if they are separate draws.`;
      throw new InputError('ambiguous', fault, { remedy });
    }
    if (files.has(shuffled) && this.kinds.size === TELLING_KINDS)
      remarks.note(
        'like-shards',
        `${file} has each number as often as ${files.get(shuffled)}. If it holds the same examples in another order, they count twice: leave it out.`,
      );
    files.set(exact, file).set(shuffled, file);
  }
}
