/** Gibbs posteriors, Q ∝ P·exp(−β·risk), and the search for the one that is best for a bound. */
import { softmax } from '../numeric/sums.js';
import { leastRiskMass } from './discrete.js';

/** A bound as a function of a posterior's risk and KL. */
export type Objective = (risk: number, kl: number) => number;

interface Point {
  beta: number;
  risk: number;
  kl: number;
  value: number;
}

const TOLERANCE = 1e-13;
const MOST_POINTS = 400;

/** The family of posteriors for risks in [0, 1]. β may be infinite. */
export class Gibbs {
  private readonly risk: Float64Array;
  private readonly logPrior: Float64Array;
  private readonly logs: Float64Array;
  private readonly leastRisk: number;

  constructor(risk: Float64Array, logPrior: Float64Array) {
    this.risk = risk;
    this.logPrior = logPrior;
    this.logs = new Float64Array(risk.length);
    this.leastRisk = risk.reduce(
      (least, value, h) => (Number.isFinite(logPrior[h]) ? Math.min(least, value) : least),
      Number.POSITIVE_INFINITY,
    );
  }

  /** Fills `logs` with the unnormalized log masses, and returns the largest. */
  private tilt(beta: number): number {
    const { risk, logPrior, logs, leastRisk } = this;
    let most = Number.NEGATIVE_INFINITY;
    for (let h = 0; h < risk.length; h++) {
      logs[h] = risk[h] > leastRisk ? logPrior[h] - beta * (risk[h] - leastRisk) : logPrior[h];
      if (logs[h] > most) most = logs[h];
    }
    return most;
  }

  masses(beta: number): Float64Array {
    // Where the prior has no mass at all, every posterior is equally vacuous.
    return Number.isFinite(this.tilt(beta)) ? softmax(this.logs) : leastRiskMass(this.risk, this.logPrior);
  }

  private point(beta: number, objective: Objective): Point {
    const { risk, logs, leastRisk } = this;
    const most = this.tilt(beta);
    let total = 0;
    let above = 0;
    for (let h = 0; h < risk.length; h++) {
      if (logs[h] < most - 60) continue;
      const weight = Math.exp(logs[h] - most);
      total += weight;
      above += weight * (risk[h] - leastRisk);
    }
    above /= total;
    const kl = Math.max(0, -(above > 0 ? beta * above : 0) - most - Math.log(total));
    return { beta, risk: leastRisk + above, kl, value: objective(leastRisk + above, kl) };
  }

  /** The best posterior among those with the given values of β. */
  bestAmong(betas: number[], objective: Objective): Float64Array {
    if (!Number.isFinite(this.leastRisk)) return this.masses(0);
    const points = betas.map((beta) => this.point(beta, objective));
    return this.masses(points.reduce((best, point) => (point.value < best.value ? point : best)).beta);
  }

  /**
   * The best of all posteriors. Gibbs posteriors trace the convex frontier of (risk, KL), with slope −β. Between two
   * of its points it stays in the triangle that their tangents close, and every bound here is quasi-concave, so its
   * value at that corner is a floor for the stretch. Splitting the stretch with the lowest floor finds the global
   * minimum, however many local ones there are.
   */
  best(objective: Objective): Float64Array {
    if (!Number.isFinite(this.leastRisk)) return this.masses(0);
    const stretch = (left: Point, right: Point) => {
      const corner = tangentsMeet(left, right);
      return { left, right, floor: objective(corner.risk, corner.kl) };
    };
    const ends = [this.point(0, objective), this.point(Number.POSITIVE_INFINITY, objective)];
    let best = ends[1].value < ends[0].value ? ends[1] : ends[0];
    const open = [stretch(ends[0], ends[1])];
    for (let points = 0; points < MOST_POINTS; points++) {
      const next = open.sort((one, other) => other.floor - one.floor).pop();
      if (!next || next.floor >= best.value * (1 - TOLERANCE)) break;
      const { left, right } = next;
      const beta = (right.kl - left.kl) / (left.risk - right.risk);
      if (!(beta > left.beta && beta < right.beta)) continue;
      const middle = this.point(beta, objective);
      if (middle.value < best.value) best = middle;
      open.push(stretch(left, middle), stretch(middle, right));
    }
    return this.masses(best.beta);
  }
}

function tangentsMeet(left: Point, right: Point): { risk: number; kl: number } {
  const width = Math.max(0, left.risk - right.risk);
  const offset = (right.kl - left.kl - left.beta * width) / (right.beta - left.beta);
  const inside = Math.min(width, Math.max(0, offset));
  return { risk: right.risk + inside, kl: left.kl + left.beta * (width - inside) };
}
