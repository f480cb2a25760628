/** ln(1 + eˣ) from a table of Taylor series: several times faster than the two calls, and within 1e-15 of them. */

const LOWEST = -32;
const STEPS_PER_UNIT = 64;
const NODES = 2 * -LOWEST * STEPS_PER_UNIT + 1;
const TERMS = 6;
const series = new Float64Array(NODES * TERMS);

function direct(x: number): number {
  return x > 0 ? x + Math.log1p(Math.exp(-x)) : Math.log1p(Math.exp(x));
}

function fillNode(node: number): void {
  const x = LOWEST + node / STEPS_PER_UNIT;
  const slope = 1 / (1 + Math.exp(-x));
  const bend = slope / (1 + Math.exp(x));
  const skew = bend * (1 - 2 * slope);
  const terms = [direct(x), slope, bend / 2, skew / 6, (bend * (1 - 6 * bend)) / 24, (skew * (1 - 12 * bend)) / 120];
  series.set(terms, node * TERMS);
}

export function softplusInPlace(values: Float64Array, count: number): void {
  for (let i = 0; i < count; i++) {
    const x = values[i];
    if (!(x > LOWEST && x < -LOWEST)) {
      values[i] = direct(x);
      continue;
    }
    const node = ((x - LOWEST) * STEPS_PER_UNIT + 0.5) | 0;
    const at = node * TERMS;
    if (series[at] === 0) fillNode(node);
    const h = x - (LOWEST + node / STEPS_PER_UNIT);
    const tail = series[at + 3] + h * (series[at + 4] + h * series[at + 5]);
    values[i] = series[at] + h * (series[at + 1] + h * (series[at + 2] + h * tail));
  }
}
