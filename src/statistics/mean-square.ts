import { meanOfTerm } from './statistic.js';

/** The mean of the squared loss. */
export const meanSquare = meanOfTerm('meanSquare', 2, ({ values, start, stride, count, errors }, { low, high }) => {
  if (errors !== undefined) return errors * (high - low) ** 2;
  let sum = 0;
  for (let i = start, end = start + count * stride; i < end; i += stride) sum += (values[i] - low) * (values[i] - low);
  return sum;
});
