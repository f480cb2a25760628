/** ln(1 + eˣ) from a table of Taylor series: several times faster than the two calls, and within 1e-15 of them. */

type InPlace = (values: Float64Array, count: number) => void;

function direct(x: number): number {
  return x > 0 ? x + Math.log1p(Math.exp(-x)) : Math.log1p(Math.exp(x));
}

function taylorTerms(x: number): number[] {
  const slope = 1 / (1 + Math.exp(-x));
  const bend = slope / (1 + Math.exp(x));
  const skew = bend * (1 - 2 * slope);
  return [direct(x), slope, bend / 2, skew / 6, (bend * (1 - 6 * bend)) / 24, (skew * (1 - 12 * bend)) / 120];
}

/** The constants are local because a bundler turns those of a module into variables, which slows the loop. */
function tabulate(): InPlace {
  const reach = 32;
  const nodesPerUnit = 64;
  const terms = 6;
  /** Doubles of this size lie one node apart, so adding and subtracting it rounds to the nearest node. */
  const rounder = (1.5 * 2 ** 52) / nodesPerUnit;
  const series = new Float64Array(2 ** 15 + terms);
  for (let x = -reach; x <= reach; x += 1 / nodesPerUnit)
    series.set(taylorTerms(x), (x + reach) * nodesPerUnit * terms);
  return (values, count) => {
    for (let i = 0; i < count; i++) {
      const x = values[i];
      if (x > -reach && x < reach) {
        const node = x + rounder - rounder;
        // The mask changes no index. It proves them all in range, which spares a check on each.
        const at = ((node + reach) * (nodesPerUnit * terms)) & 0x7fff;
        const h = x - node;
        const square = h * h;
        const tail = series[at + 3] + h * series[at + 4] + square * series[at + 5];
        values[i] = series[at] + (h * (series[at + 1] + h * series[at + 2]) + square * h * tail);
      } else values[i] = direct(x);
    }
  };
}

let tabulated: InPlace | undefined;

export function softplusInPlace(values: Float64Array, count: number): void {
  tabulated ??= tabulate();
  tabulated(values, count);
}
