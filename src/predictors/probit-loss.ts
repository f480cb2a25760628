/** The probit loss of class scores, for certificates: the chance that unit noise on each score lets a rival win. */
import { normalCdf, normalDensity } from '../numeric/normal.js';

/** The integrand is negligible this far from its peak. */
const REACH = 8;
/** A rival whose squared lead exceeds the nearest one's by this much adds e⁻⁴⁵ of the loss at most. */
const OUT_OF_REACH = 180;

/**
 * The trapezoid rule converges geometrically here, at a rate set by how steep the product of Φ is: with √classes for a
 * few classes, and with √(ln classes) for many. Both steps are for an error of e⁻³².
 */
function stepFor(classes: number): number {
  return Math.max(0.75 / Math.sqrt(classes), 0.3 / Math.sqrt(2 * Math.log(classes)));
}

/**
 * 1 − ∫ φ(t) Π Φ(t + lead) dt, over the leads of `label` on each rival, to a relative error below 1e-12 however small
 * it is. `doubt` is taken off every lead.
 */
export function probitLoss(scores: ArrayLike<number>, label: number, doubt = 0): number {
  const all: number[] = [];
  let least = Number.POSITIVE_INFINITY;
  for (let rival = 0; rival < scores.length; rival++) {
    if (rival === label) continue;
    all.push(scores[label] - scores[rival] - doubt);
    least = Math.min(least, all[all.length - 1]);
  }
  const nearest = normalCdf(-least * Math.SQRT1_2);
  if (nearest === 0 || nearest === 1) return nearest;
  const clear = Math.max(0, least);
  const leads = all.filter((lead) => lead < Math.sqrt(clear * clear + OUT_OF_REACH));
  if (leads.length === 1) return nearest;
  const step = stepFor(leads.length + 1);
  const nodes = Math.ceil(REACH / step);
  let sum = 0;
  for (let node = -nodes; node <= nodes; node++) {
    // A clear lead is most likely lost halfway: the true score falls by as much as the rival's rises.
    const noise = node * step - clear / 2;
    // The complement of the product, as a sum of positive terms.
    let beaten = 0;
    for (let i = 0; i < leads.length && beaten < 1; i++) beaten += (1 - beaten) * normalCdf(-noise - leads[i]);
    sum += normalDensity(noise) * beaten;
  }
  return Math.min(1, sum * step);
}
