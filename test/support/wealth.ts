/** The gambler's wealth as its definition states it, in 50 digits, sharing no code with src/. */
import { big, ONE, PI, sum } from './exact.ts';

const STAKES = Array.from({ length: 64 }, (_, j) =>
  PI.times(j + 0.5)
    .div(128)
    .sin()
    .pow(2),
);

/** ln W(m). Each slice is a list of [loss, count], and its stakes are scaled by the smallest size over its own. */
export function logWealth(slices, m) {
  const sizes = slices.map((slice) => sum(slice.map(([, count]) => big(count))));
  const smallest = sizes.reduce((one, other) => (one.lt(other) ? one : other));
  const returns = slices.flatMap((slice, s) =>
    slice.map(([loss, count]) => [m.minus(loss).div(ONE.minus(m)).times(smallest).div(sizes[s]), count]),
  );
  const logs = STAKES.map((stake) => sum(returns.map(([gain, count]) => stake.times(gain).plus(1).ln().times(count))));
  const most = logs.reduce((one, other) => (one.gt(other) ? one : other));
  const terms = logs.map((log) => log.minus(most)).filter((log) => log.gt(-150));
  return sum(terms.map((log) => log.exp()))
    .div(64)
    .ln()
    .plus(most);
}

/** Whether the exact upper bound is at most m. */
export function upperAtMost(slices, nats, m) {
  return m.gte(1) || logWealth(slices, m).gte(nats);
}

/** Whether the exact lower end, which is 1 − the bound on 1 − ℓ, is at least m. */
export function lowerAtLeast(slices, nats, m) {
  const mirrored = slices.map((slice) => slice.map(([loss, count]) => [ONE.minus(loss), count]));
  return upperAtMost(mirrored, nats, ONE.minus(m));
}
