/**
 * The grid divides each of the 64 octaves below the largest loss into 1,024 cells. Rounding to it changes a loss, and
 * so a bound, by less than 0.1% of itself. Cell 0 is the loss 0, cell 1 lies below all octaves, and a negative cell
 * mirrors a positive one.
 */
import { withRoom } from '../numeric/sums.js';
import { RUN, type Run } from './statistic.js';

export const LAST_CELL = 64 * 1024 + 1;
const FINEST = 2 ** -64;

/** The shares of one run, and the same as words of 32 bits, of which the one at `LEADING` holds the exponent. */
const shares = new Float64Array(RUN);
const halves = new Int32Array(shares.buffer);
const LEADING = new Int32Array(Float64Array.of(1).buffer).findIndex(Boolean);

/** How many cells a share lies below 1: its exponent and ten bits of its fraction, taken from those of 1. */
function depthOf(leading: number, trailing: number): number {
  return (0x3ff00000 - leading - (trailing === 0 ? 0 : 1)) >> 10;
}

/** The edge of a cell that lies away from 0, as a share of the largest loss. */
export function outerEdge(cell: number): number {
  halves[LEADING] = 0x3ff00000 - ((LAST_CELL - Math.abs(cell)) << 10);
  halves[1 - LEADING] = 0;
  return Math.sign(cell) * shares[0];
}

export class CellCounts {
  /** Of the negative cells and of the positive, by depth, as far as any loss has reached. */
  private readonly sides = [new Float64Array(0), new Float64Array(0)];
  /** Of the cells −1, 0 and 1. */
  private readonly middle = [0, 0, 0];

  add(share: number, times: number): void {
    const { sides } = this;
    if (Math.abs(share) <= FINEST) this.middle[1 + Math.sign(share)] += times;
    else {
      shares[0] = Math.abs(share);
      const depth = depthOf(halves[LEADING], halves[1 - LEADING]);
      const side = share < 0 ? 0 : 1;
      sides[side] = withRoom(sides[side], depth + 1);
      sides[side][depth] += times;
    }
  }

  /** Most losses are positive, and in a cell that has room already. The others wait, and go one by one. */
  addRun({ values, start, stride, count }: Run, largest: number): void {
    // The loops would look a module's names up anew for each loss.
    const [target, words, counts] = [shares, halves, this.sides[1]];
    for (let i = 0; i < count; i++) target[i] = values[start + i * stride] / largest;
    const room = Math.min(counts.length, LAST_CELL - 1);
    let others = 0;
    for (let at = LEADING; at < 2 * count; at += 2) {
      const depth = depthOf(words[at], words[at ^ 1]);
      if (depth >>> 0 < room) counts[depth]++;
      else target[others++] = target[at >> 1];
    }
    for (let i = 0; i < others; i++) this.add(target[i], 1);
  }

  listed(): { cells: number[]; counts: number[] } {
    const [cells, counts]: number[][] = [[], []];
    const [negative, positive] = this.sides;
    const keep = (cell: number, count: number) => {
      if (count === 0) return;
      cells.push(cell);
      counts.push(count);
    };
    for (let depth = 0; depth < negative.length; depth++) keep(depth - LAST_CELL, negative[depth]);
    for (const [i, count] of this.middle.entries()) keep(i - 1, count);
    for (let depth = positive.length - 1; depth >= 0; depth--) keep(LAST_CELL - depth, positive[depth]);
    return { cells, counts };
  }
}
