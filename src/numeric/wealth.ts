/**
 * Bounds from a gambler's wealth. The gambler spreads one unit over 64 stakes, and bets on every example that the risk
 * is below m. At the true risk the game is fair, so any m at which the wealth reaches 1/δ can be ruled out.
 * The relative error is below 1e-14, since what cancels in a sum of logs is no larger than the sum's slope.
 */
import { risingRoot } from './search.js';
import { logSumExp, Sum, weightedSum } from './sums.js';

export const STAKES = 64;

/** Losses in [0, 1], with how often each occurred. Every stake on a loss is multiplied by its scale. */
export interface Bets {
  losses: number[];
  counts: number[];
  scales: number[];
}

/** The mean loss at which the bets break even. */
function evenPoint({ losses, counts, scales }: Bets): number {
  const weights = counts.map((count, i) => count * scales[i]);
  return weightedSum(weights, losses) / weights.reduce((total, weight) => total + weight);
}

/**
 * The odds t against the even point at which the wealth reaches exp(nats). `room` is how far that point lies from the
 * end of [0, 1] that the bound moves toward. A bet on the i-th loss returns `gains[i] + t·rooms[i]`, over `room`.
 */
function oddsFor({ counts, scales }: Bets, nats: number, room: number, gains: number[], rooms: number[]): number {
  const stakes = Array.from({ length: STAKES }, (_, j) => Math.sin(((j + 0.5) * Math.PI) / (2 * STAKES)) ** 2);
  const logWealthOver = (odds: number) => {
    const returns = gains.map((gain, i) => (scales[i] * (gain + odds * rooms[i])) / room);
    const logs = stakes.map((stake) => {
      const log = new Sum();
      for (let i = 0; i < returns.length; i++) if (counts[i] > 0) log.add(counts[i] * Math.log1p(stake * returns[i]));
      return log.value;
    });
    return logSumExp(logs) - Math.log(STAKES) - nats;
  };
  const perExample = (nats + 1) / weightedSum(counts, scales);
  return risingRoot(logWealthOver, Math.min(1, perExample + Math.sqrt((perExample * (1 - room)) / room)));
}

/** The least m at which betting that the risk is below m makes exp(nats), or 1. */
export function wealthUpper(bets: Bets, nats: number): number {
  const even = evenPoint(bets);
  if (even >= 1) return 1;
  const gains = bets.losses.map((loss) => even - loss);
  const rooms = bets.losses.map((loss) => 1 - loss);
  const odds = oddsFor(bets, nats, 1 - even, gains, rooms);
  return odds === Number.POSITIVE_INFINITY ? 1 : (even + odds) / (1 + odds);
}

/** It equals 1 − the upper bound on 1 − ℓ, and is computed directly so that a small risk keeps its digits. */
export function wealthLower(bets: Bets, nats: number): number {
  const even = evenPoint(bets);
  if (even < 1e-40) return 0;
  const gains = bets.losses.map((loss) => loss - even);
  return even / (1 + oddsFor(bets, nats, even, gains, bets.losses));
}
