import { meanOfTerm } from './statistic.js';

/** The mean of the part of the loss that lies above the middle of its range. */
export const excess = meanOfTerm('excess', 1, ({ values, start, stride, count, errors }, { low, high }) => {
  const middle = (low + high) / 2;
  if (errors !== undefined) return errors * (high - middle);
  let sum = 0;
  // |x| + x is twice max(0, x), and has no branch for the processor to mispredict.
  for (let i = start, end = start + count * stride; i < end; i += stride)
    sum += Math.abs(values[i] - middle) + (values[i] - middle);
  return sum / 2;
});
