/** Decimal digits to the nearest double, without making a string. */
const LEAST_POWER = -200;
const MOST_POWER = 15;

/** For each power of ten that is ready: its leading 23 bits, the rest, and their sum. */
const powers = new Float64Array(3 * (MOST_POWER - LEAST_POWER + 1)).fill(Number.NaN);

/** Works out a power of ten for `putNearest`, in fixed point with 800 bits. False if the power is out of range. */
export function makeReady(power: number): boolean {
  if (power < LEAST_POWER || power > MOST_POWER) return false;
  const at = 3 * (power - LEAST_POWER);
  if (powers[at] > 0) return true;
  const scaled = ((10n ** BigInt(MOST_POWER)) << 800n) / 10n ** BigInt(MOST_POWER - power);
  const dropped = BigInt(scaled.toString(2).length - 23);
  const head = (scaled >> dropped) << dropped;
  for (const [i, part] of [head, scaled - head, scaled].entries()) powers[at + i] = Number(part) / Number(1n << 800n);
  return true;
}

/**
 * Writes (whole + fraction)·10^power into `block[index]`, for a `whole` of up to nine digits. False where the power is
 * not ready, or the number too near the midpoint of two doubles to tell.
 */
export function putNearest(
  whole: number,
  fraction: number,
  power: number,
  block: Float64Array,
  index: number,
): boolean {
  const parts = powers;
  const at = 3 * (power - LEAST_POWER);
  // 30 bits times 23 are exact. No term of the tail is negative, so its few roundings stay within 2⁻⁴⁹ of it.
  const head = whole * parts[at];
  const tail = whole * parts[at + 1] + fraction * parts[at + 2];
  const above = head + tail * (1 + 2 ** -48);
  block[index] = above;
  return above === head + tail * (1 - 2 ** -48);
}
