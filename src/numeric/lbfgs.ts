/** L-BFGS with a line search for the strong Wolfe conditions (Nocedal & Wright, algorithms 7.4, 3.5 and 3.6). */

/** Returns the value at `point`, and overwrites `gradient`. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number;

export interface Stopping {
  steps: number;
  /** The relative decrease that no longer counts as progress. */
  tolerance: number;
}

interface Probe {
  step: number;
  value: number;
  slope: number;
}

interface Pair {
  move: Float64Array;
  turn: Float64Array;
  curvature: number;
}

const MEMORY = 10;
const DECREASE = 1e-4;
const FLATTENING = 0.9;
const PROBES = 30;
/** One small step may be a narrow valley; several in a row are the end. */
const PATIENCE = 3;

export function dot(left: Float64Array, right: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < left.length; i++) sum += left[i] * right[i];
  return sum;
}

/** Writes base + factor·direction. */
function advance(base: Float64Array, factor: number, direction: Float64Array, into: Float64Array): Float64Array {
  for (let i = 0; i < base.length; i++) into[i] = base[i] + factor * direction[i];
  return into;
}

/** The minimum of the cubic through two probes, or their midpoint where that is too near an end or undefined. */
function between(low: Probe, high: Probe): number {
  const width = high.step - low.step;
  const bend = low.slope + high.slope - (3 * (high.value - low.value)) / width;
  const root = Math.sign(width) * Math.sqrt(bend * bend - low.slope * high.slope);
  const share = 1 - (high.slope + root - bend) / (high.slope - low.slope + 2 * root);
  return low.step + width * (share > 0.02 && share < 0.98 ? share : 0.5);
}

/** The result is always the last step probed; undefined if no step goes down. */
function searchLine(probe: (step: number) => Probe, origin: Probe): Probe | undefined {
  let low = origin;
  let high: Probe | undefined;
  for (let probes = 0, step = 1; probes < PROBES; probes++) {
    const next = probe(step);
    // Written so that a value that is no number counts as too high.
    if (!(next.value <= origin.value + DECREASE * step * origin.slope && next.value < low.value)) high = next;
    else if (Math.abs(next.slope) <= -FLATTENING * origin.slope) return next;
    else {
      if (next.slope * (high ? high.step - low.step : 1) >= 0) high = low;
      low = next;
    }
    step = high ? between(low, high) : 4 * step;
    // Any decrease that is left would drown in the rounding of the value.
    if (-origin.slope * step < Number.EPSILON * Math.abs(origin.value)) break;
  }
  return low === origin ? undefined : probe(low.step);
}

/** The two-loop recursion. With no history, a step of length 1 down the gradient. */
function descend(gradient: Float64Array, history: Pair[], direction: Float64Array): void {
  for (let i = 0; i < gradient.length; i++) direction[i] = -gradient[i];
  const shares: number[] = [];
  for (let i = history.length - 1; i >= 0; i--) {
    shares[i] = dot(history[i].move, direction) / history[i].curvature;
    advance(direction, -shares[i], history[i].turn, direction);
  }
  const last = history.at(-1);
  const scale = last ? last.curvature / dot(last.turn, last.turn) : 1 / Math.sqrt(dot(gradient, gradient));
  for (let i = 0; i < direction.length; i++) direction[i] *= scale;
  for (const [i, { move, turn, curvature }] of history.entries())
    advance(direction, shares[i] - dot(turn, direction) / curvature, move, direction);
}

/** A local minimum, never above the start. */
export function minimize(
  objective: Objective,
  start: Float64Array,
  { steps, tolerance }: Stopping,
): { point: Float64Array; value: number } {
  const vector = (): Float64Array => new Float64Array(start.length);
  let [point, gradient, trial, trialGradient] = [start.slice() as Float64Array, vector(), vector(), vector()];
  const direction = vector();
  const history: Pair[] = [];
  const probe = (step: number): Probe => {
    const value = objective(advance(point, step, direction, trial), trialGradient);
    return { step, value, slope: dot(trialGradient, direction) };
  };
  let value = objective(point, gradient);
  for (let step = 0, stalls = 0; step < steps && stalls < PATIENCE; step++) {
    descend(gradient, history, direction);
    const slope = dot(gradient, direction);
    const found = slope < 0 && searchLine(probe, { step: 0, value, slope });
    if (!found) break;
    const oldest = history.length === MEMORY ? history.shift() : undefined;
    const move = advance(trial, -1, point, oldest?.move ?? vector());
    const turn = advance(trialGradient, -1, gradient, oldest?.turn ?? vector());
    const curvature = dot(move, turn);
    if (curvature > 0) history.push({ move, turn, curvature });
    stalls = value - found.value <= tolerance * Math.abs(value) ? stalls + 1 : 0;
    value = found.value;
    [point, gradient, trial, trialGradient] = [trial, trialGradient, point, gradient];
  }
  return { point, value };
}
