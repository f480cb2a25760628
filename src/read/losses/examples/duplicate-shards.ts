/** Finds shards with the same content, whatever their formats and the order of their hypotheses. */
import { crc32 } from 'node:zlib';
import { type Cell, cellText, looseValue } from '../../../formats/cells.js';
import { flag, InputError, words } from '../../../problem/errors.js';
import { equalShardsGuess, likeShards } from '../../../problem/remarks/reading.js';
import { nameKey } from '../../../problem/words.js';
import type { RemarkCollector } from '../remarks.js';
import type { RowBlock } from '../row-block.js';
import { mix } from './ids/fingerprint.js';

/** With fewer kinds of cell, as in one column of 0 and 1, two shards may well have as many of each by chance. */
const TELLING_KINDS = 20;

/** The start of a file, as it was opened. */
export interface FirstRows {
  header?: string[];
  sample: Cell[][];
}

const stir = (word: number) => mix(word | 0, 0x21f0aaad, 0x735a2d97);

/** A cell in a form that is the same in every format. */
const plainCell = (cell: Cell) => (Math.abs(looseValue(cell)) < 2 ** 53 ? looseValue(cell) : cellText(cell));

/** A hash of the header and the first rows, with the columns sorted by their titles. */
function hashOfStart({ header = [], sample }: FirstRows, rowsAreHypotheses: boolean): number {
  const titles = header.map(nameKey);
  const order = [...titles.keys()].sort((a, b) => Number(titles[a] > titles[b]) - Number(titles[a] < titles[b]));
  const rows = sample.map((cells) => JSON.stringify(cells.map((_, i) => plainCell(cells[order[i] ?? i]))));
  return crc32(JSON.stringify([titles.sort(), rowsAreHypotheses ? rows.sort() : rows]));
}

/** Whether every column is constant or counts the rows. Such rows say nothing about which examples they are. */
function tellsNothing({ sample }: FirstRows): boolean {
  const [first = []] = sample;
  const isConstant = (column: number) => sample.every((cells) => plainCell(cells[column]) === plainCell(first[column]));
  const countsRows = (column: number) =>
    looseValue(first[column]) <= 1 &&
    sample.every((cells, row) => looseValue(cells[column]) === looseValue(first[column]) + row);
  return first.every((_, column) => isConstant(column) || countsRows(column));
}

/** What is kept of one shard's numbers. Each is a sum over the cells, so the order of reading does not matter. */
export class ShardDigest {
  /** Two sums in which a number counts with its row, and two in which it counts wherever it stands. */
  readonly sums = new Int32Array(4);
  readonly kindsOfCell = new Set<number>();
  /** The one loss that all the examples have, while they have one. */
  private onlyLoss: number | undefined;
  private lossesVary = false;
  /** The blocks of one pass share their names, which are hashed once. */
  private columns: { names: readonly string[]; hashes: number[] } = { names: [], hashes: [] };

  get hasOneLoss(): boolean {
    return this.onlyLoss !== undefined && !this.lossesVary;
  }

  addBlock(block: RowBlock): void {
    const { names, values } = block.cells();
    if (names !== this.columns.names) this.columns = { names, hashes: names.map((name) => crc32(nameKey(name)) | 0) };
    this.addRows(this.columns.hashes, values, block.rows, block.rowsBefore);
  }

  /** `names` stand for the columns, and are the same in every shard. */
  addRows(names: number[], values: Float64Array, rows: number, firstRow = 0): void {
    const { sums, kindsOfCell } = this;
    const halves = new Int32Array(values.buffer, values.byteOffset, 2 * rows * names.length);
    for (let row = firstRow, i = 0; row < firstRow + rows; row++)
      for (let column = 0; column < names.length; column++, i += 2) {
        const one = stir(stir(halves[i] ^ names[column]) ^ halves[i + 1]);
        const other = stir(stir(halves[i + 1] + names[column]) ^ halves[i]);
        sums[0] += stir(one ^ row);
        sums[1] += stir(other ^ row);
        sums[2] += one;
        sums[3] += other;
        if (kindsOfCell.size < TELLING_KINDS) kindsOfCell.add(one);
      }
  }

  addLosses(losses: Float64Array, count: number): void {
    for (let i = 0; i < count && !this.lossesVary; i++) {
      this.onlyLoss ??= losses[i];
      this.lossesVary = losses[i] !== this.onlyLoss;
    }
  }
}

export class DuplicateShards {
  /** The shards so far: by their first rows and each number in its place, and by their numbers in any order. */
  private readonly byContent = new Map<string, string>();
  private readonly byNumbers = new Map<string, string>();

  constructor(private readonly remarks: RemarkCollector) {}

  check(file: string, start: FirstRows, digest: ShardDigest, rowsAreHypotheses: boolean): void {
    const content = `${hashOfStart(start, rowsAreHypotheses)} ${digest.sums}`;
    const numbers = `${digest.sums.subarray(2)}`;
    const equal = this.byContent.get(content);
    const alike = this.byNumbers.get(numbers);
    this.byContent.set(content, file);
    this.byNumbers.set(numbers, file);
    if (equal === undefined) {
      if (alike !== undefined && digest.kindsOfCell.size === TELLING_KINDS) this.remarks.note(likeShards(file, alike));
      return;
    }
    // The shards of a model that makes no errors are equal by nature.
    if (digest.hasOneLoss && (rowsAreHypotheses || tellsNothing(start))) {
      this.remarks.guess(equalShardsGuess(file, equal));
      return;
    }
    const fault = `${file} has the same content as ${equal}, so its examples would count twice.`;
    const remedy = words`Leave it out, or pass ${flag('repeats')} independent if they are separate draws.`;
    throw new InputError('ambiguous', fault, { remedy });
  }
}
