/**
 * The grid divides each of the 64 octaves below the largest loss into 1,024 cells. Rounding to it changes a loss, and
 * so a bound, by less than 0.1% of itself. Cell 0 is the loss 0, cell 1 lies below all octaves, and a negative cell
 * mirrors a positive one.
 */
import { RUN, type Run } from './statistic.js';

const OCTAVE = 1024;
/** The exponent and first ten bits of the fraction of 2⁻⁶⁴, where the octaves begin. */
const FINEST = (1023 - 64) * OCTAVE;
export const LAST_CELL = 64 * OCTAVE + 1;
const PAGE_OF_ZERO = 65;

/** The shares of one run, and the same as words of 32 bits, of which the one at `LEADING` holds the exponent. */
const shares = new Float64Array(RUN);
const halves = new Int32Array(shares.buffer);
const LEADING = new Int32Array(Float64Array.of(1).buffer).findIndex(Boolean);

/** The edge of a cell that lies away from 0, as a share of the largest loss. */
export function outerEdge(cell: number): number {
  halves[LEADING] = (Math.abs(cell) - 1 + FINEST) << 10;
  halves[1 - LEADING] = 0;
  return Math.sign(cell) * shares[0];
}

/** The count of each cell, in pages that are made when they are first needed. */
export class CellCounts {
  private readonly pages = new Array<Float64Array | undefined>(2 * (PAGE_OF_ZERO + 1)).fill(undefined);

  add(share: number, times: number): void {
    shares[0] = share;
    this.addShares(1, times);
  }

  /** In one loop, each count would wait for the division before it. */
  addRun({ values, start, stride, count }: Run, largest: number): void {
    const target = shares;
    for (let i = 0; i < count; i++) target[i] = values[start + i * stride] / largest;
    this.addShares(count, 1);
  }

  private addShares(count: number, times: number): void {
    const { pages } = this;
    const words = halves;
    for (let i = LEADING; i < 2 * count; i += 2) {
      const leading = words[i] & 0x7fffffff;
      const trailing = words[i ^ 1];
      const steps = (leading >> 10) - FINEST + (((leading & 1023) | trailing) === 0 ? 0 : 1);
      const size = (leading | trailing) === 0 ? 0 : Math.max(0, steps) + 1;
      const cell = words[i] < 0 ? 0 - size : size;
      const index = (cell >> 10) + PAGE_OF_ZERO;
      const page = pages[index] ?? this.newPage(index);
      page[cell & 1023] += times;
    }
  }

  private newPage(index: number): Float64Array {
    this.pages[index] = new Float64Array(OCTAVE);
    return this.pages[index];
  }

  listed(): { cells: number[]; counts: number[] } {
    const [cells, counts]: number[][] = [[], []];
    for (const [index, page] of this.pages.entries())
      for (let at = 0; page && at < OCTAVE; at++)
        if (page[at] > 0) {
          cells.push((index - PAGE_OF_ZERO) * OCTAVE + at);
          counts.push(page[at]);
        }
    return { cells, counts };
  }
}
