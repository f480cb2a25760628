import { CATALOGUE, statisticsFor } from '../bounds/catalogue.js';
import type { Inputs } from '../problem/result.js';
import { savedIn } from '../statistics/statistic.js';

/** The same risk and cost on another number of examples. */
export function atSize(inputs: Inputs, n: number): Inputs {
  const factor = n / inputs.n;
  const resized = statisticsFor(CATALOGUE).flatMap((statistic) => {
    const value = savedIn(inputs, statistic);
    return value === undefined || !statistic.resized ? [] : [[statistic.name, statistic.resized(value, factor)]];
  });
  const errors = inputs.errors === undefined ? undefined : (inputs.errors / inputs.n) * n;
  return { ...inputs, ...Object.fromEntries(resized), n, errors };
}
