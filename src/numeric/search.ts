/** Searches in one dimension. */

export const LARGEST_COUNT = 2 ** 53;

/** The least whole n in [1, 2⁵³] that passes a test which, once passed, stays passed; undefined if there is none. */
export function leastWhole(passes: (n: number) => boolean): number | undefined {
  let failing = 0;
  let passing = 1;
  while (!passes(passing)) {
    if (passing === LARGEST_COUNT) return undefined;
    failing = passing;
    passing *= 2;
  }
  while (passing - failing > 1) {
    const middle = failing + Math.floor((passing - failing) / 2);
    if (passes(middle)) passing = middle;
    else failing = middle;
  }
  return passing;
}

/** `count` points from `low` to `high`, evenly spaced in logs, with both ends exact. */
export function logSpaced(low: number, high: number, count: number): number[] {
  const ratio = high / low;
  const overflows = ratio === 0 || ratio === Number.POSITIVE_INFINITY;
  const at = (share: number) => (overflows ? low ** (1 - share) * high ** share : low * ratio ** share);
  return Array.from({ length: count }, (_, i) => (i === count - 1 ? high : at(i / (count - 1))));
}

/** Minimizes over a positive argument: scans the grid, then narrows around its best point by golden sections. */
export function minimizeOnGrid(f: (x: number) => number, grid: number[], steps: number): { at: number; value: number } {
  const values = grid.map((x) => f(x));
  const index = values.indexOf(Math.min(...values));
  let best = { at: grid[index], value: values[index] };
  let low = grid[Math.max(0, index - 1)];
  let high = grid[Math.min(grid.length - 1, index + 1)];
  for (let step = 0; step < steps; step++) {
    const upward = high / best.at > best.at / low;
    const at = best.at * ((upward ? high : low) / best.at) ** 0.382;
    const value = f(at);
    if (value < best.value) {
      if (upward) low = best.at;
      else high = best.at;
      best = { at, value };
    } else if (upward) high = at;
    else low = at;
  }
  return best;
}

/**
 * The least t > 0 at which a rising function reaches 0, to a few units of the last place and never below it. It is
 * infinite where there is none. The search starts from `guess`, and narrows by the Illinois form of false position.
 */
export function risingRoot(f: (t: number) => number, guess: number): number {
  let low = { at: 0, value: Number.NaN };
  let high = { at: guess, value: f(guess) };
  for (let factor = 2; high.value < 0; factor *= 2) {
    low = high;
    if (low.at > 1e250) return Number.POSITIVE_INFINITY;
    high = { at: low.at * factor, value: f(low.at * factor) };
  }
  let lastMoved: 'low' | 'high' | undefined;
  for (let step = 1; step < 500 && high.at - low.at > 2e-15 * high.at; step++) {
    const share = low.value / (low.value - high.value);
    // Every fourth step halves the interval, in case false position is creeping.
    const usable = step % 4 > 0 && share > 0 && share < 1;
    const at = low.at + (high.at - low.at) * (usable ? share : 0.5);
    const point = { at, value: f(at) };
    if (point.value === 0) return at;
    const moved = point.value < 0 ? 'low' : 'high';
    if (moved === 'low') low = point;
    else high = point;
    if (moved === lastMoved) (moved === 'low' ? high : low).value /= 2;
    lastMoved = moved;
  }
  return high.at;
}
