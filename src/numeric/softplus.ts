/** ln(1 + eˣ) from a table of Taylor series: several times faster than the two calls, and within 1e-15 of them. */

let table: Float64Array | undefined;

function direct(x: number): number {
  return x > 0 ? x + Math.log1p(Math.exp(-x)) : Math.log1p(Math.exp(x));
}

/** Six terms at each multiple of 1/64 from −32 to 32. */
function makeTable(): Float64Array {
  const series = new Float64Array(6 * (64 * 64 + 1));
  for (let at = 0, x = -32; x <= 32; at += 6, x += 1 / 64) {
    const slope = 1 / (1 + Math.exp(-x));
    const bend = slope / (1 + Math.exp(x));
    const skew = bend * (1 - 2 * slope);
    series.set(
      [direct(x), slope, bend / 2, skew / 6, (bend * (1 - 6 * bend)) / 24, (skew * (1 - 12 * bend)) / 120],
      at,
    );
  }
  return series;
}

export function softplusInPlace(values: Float64Array, count: number): void {
  table ??= makeTable();
  // A bundler turns a module's constants into variables, so this loop keeps to locals and literals.
  const series = table;
  for (let i = 0; i < count; i++) {
    const x = values[i];
    if (x > -32 && x < 32) {
      const node = ((x + 32) * 64 + 0.5) | 0;
      const at = 6 * node;
      const h = x - (node / 64 - 32);
      const tail = series[at + 3] + h * (series[at + 4] + h * series[at + 5]);
      values[i] = series[at] + h * (series[at + 1] + h * (series[at + 2] + h * tail));
    } else values[i] = direct(x);
  }
}
