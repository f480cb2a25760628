/**
 * Integrates exp φ(z), with φ(z) = −Σ c·ln(1 − rz), through its saddle point at 0 along the path of steepest descent.
 * On that path φ = −u²/2 is real, so nothing oscillates or cancels at any n. Where the outermost rate of each sign
 * has a count of at least 1, φ has no other saddle within π of those values, so one step of the trapezoid rule in u
 * suits every input.
 */

/** Factors with |rz| below `SMALL` are summed as one series of `TERMS` terms. Some hundred others can remain. */
const SMALL = 0.5;
const TERMS = 32;
const ZEROS = Array.from({ length: TERMS + 1 }, () => -0);

class Exponent {
  /** φ, φ′ and φ″ at the last point, each as its real and its imaginary part. */
  readonly at = [0.5, 0.5, 0.5, 0.5, 0.5, 0.5];
  private readonly rates: number[];
  private readonly counts: number[];
  private series: number[] = [];
  private large: number[] = [];
  private reach = 0.5;

  constructor(rates: number[], counts: number[], reach: number) {
    this.rates = rates;
    this.counts = counts;
    this.split(reach);
  }

  private split(reach: number): void {
    const { rates, counts } = this;
    const series = ZEROS.slice();
    const large: number[] = [];
    for (let j = 0; j < rates.length; j++) {
      const rate = rates[j] * reach;
      if (Math.abs(rate) > SMALL) {
        large.push(rates[j], counts[j]);
        // The linear terms add up to 0 at a saddle. Summed over the small rates they would cancel.
        series[1] -= counts[j] * rate;
      } else
        for (let k = 2, term = counts[j] * rate * rate; k <= TERMS && Math.abs(term) > 1e-19; k++, term *= rate)
          series[k] += term;
    }
    for (let k = 2; k <= TERMS; k++) series[k] /= k;
    this.series = series;
    this.large = large;
    this.reach = reach;
  }

  evaluate(x: number, y: number): void {
    if (x * x + y * y > this.reach ** 2) this.split(2 * Math.hypot(x, y));
    const { series, large, at } = this;
    const shrink = 1 / this.reach;
    const a = x * shrink;
    const b = y * shrink;
    let valueRe = 0;
    let valueIm = 0;
    let slopeRe = 0;
    let slopeIm = 0;
    let bendRe = 0;
    let bendIm = 0;
    for (let k = TERMS; k >= 0; k--) {
      const bend = bendRe * a - bendIm * b + slopeRe;
      bendIm = bendRe * b + bendIm * a + slopeIm;
      bendRe = bend;
      const slope = slopeRe * a - slopeIm * b + valueRe;
      slopeIm = slopeRe * b + slopeIm * a + valueIm;
      slopeRe = slope;
      const value = valueRe * a - valueIm * b + series[k];
      valueIm = valueRe * b + valueIm * a;
      valueRe = value;
    }
    slopeRe *= shrink;
    slopeIm *= shrink;
    bendRe *= 2 * shrink * shrink;
    bendIm *= 2 * shrink * shrink;
    for (let j = 0; j < large.length; j += 2) {
      const rate = large[j];
      const count = large[j + 1];
      const re = 1 - rate * x;
      const im = rate * y;
      const square = re * re + im * im;
      const share = rate / square;
      valueRe -= 0.5 * count * Math.log(square);
      valueIm += count * (re > 0 ? Math.atan(im / re) : Math.atan2(im, re));
      slopeRe += count * share * re;
      slopeIm += count * share * im;
      bendRe += count * share * share * (re * re - im * im);
      bendIm += count * share * share * 2 * re * im;
    }
    at[0] = valueRe;
    at[1] = valueIm;
    at[2] = slopeRe;
    at[3] = slopeIm;
    at[4] = bendRe;
    at[5] = bendIm;
  }
}

/** The step in u, and the share of the integral below which a term or an error no longer counts. */
export interface Rule {
  step: number;
  tolerance: number;
  /** How far along the path, in widths of the peak, the first series serves. Each further series is a pass over all rates. */
  reach?: number;
}

/** (1/2πi)∫exp φ dz, and the mean of z under it. Σ c·r must be 0, and `curvature` is Σ c·r². */
export function descend(
  rates: number[],
  counts: number[],
  curvature: number,
  { step, tolerance, reach = 4.5 }: Rule,
): { integral: number; mean: number } {
  const width = 1 / Math.sqrt(curvature);
  const exponent = new Exponent(rates, counts, reach * width);
  const { at } = exponent;
  let x = 0;
  let y = step * width;
  let sum = 0;
  let moment = 0;
  for (let node = 1; node * step < 12; node++) {
    const u = node * step;
    const weight = u * Math.exp((-u * u) / 2);
    for (let tries = 0; ; tries++) {
      if (tries > 100) throw new Error('the path of steepest descent was lost');
      // The first step to a node uses the derivatives at the node before.
      const guessing = tries === 0 && node > 1;
      if (!guessing) exponent.evaluate(x, y);
      // Newton's step, then Halley's: the one divided by 1 + step·φ″/(2φ′).
      const missRe = (-u * u) / 2 - (guessing ? -((u - step) ** 2) / 2 : at[0]);
      const missIm = guessing ? 0 : -at[1];
      const scale = 1 / (at[2] * at[2] + at[3] * at[3]);
      const newtonRe = (missRe * at[2] + missIm * at[3]) * scale;
      const newtonIm = (missIm * at[2] - missRe * at[3]) * scale;
      const turnRe = (at[4] * at[2] + at[5] * at[3]) * scale;
      const turnIm = (at[5] * at[2] - at[4] * at[3]) * scale;
      const re = 1 + (newtonRe * turnRe - newtonIm * turnIm) / 2;
      const im = (newtonRe * turnIm + newtonIm * turnRe) / 2;
      const dx = (newtonRe * re + newtonIm * im) / (re * re + im * im);
      const dy = (newtonIm * re - newtonRe * im) / (re * re + im * im);
      // Every singularity is on the real axis, so a step is judged, and cut short, by the distance from there.
      const size = Math.sqrt(dx * dx + dy * dy) / y;
      const taken = Math.min(1, 0.8 / size);
      x += taken * dx;
      y += taken * dy;
      if (!guessing && size < 0.1 && size * size * size * y * weight < 10 * tolerance * width) break;
    }
    // By parts, the integrals are those of Im z and Im z²/2 against u·exp(−u²/2).
    sum += y * weight;
    moment += x * y * weight;
    if (y * weight < tolerance * sum) break;
  }
  return { integral: (sum * step) / Math.PI, mean: moment / sum };
}
