/** The points behind plots that vary one input of a result. */

import { boundNamed } from '../bounds/catalogue.js';
import { LEAST_LAMBDA } from '../bounds/catoni.js';
import { logSpaced } from '../numeric/search.js';
import type { Plan } from '../problem/plan-result.js';
import type { Lambdas } from '../problem/resolve.js';
import type { Result } from '../problem/result.js';
import { refusal, upperValue } from './evaluate.js';
import { planBound } from './plan.js';

export interface Curve {
  name: string;
  points: [number, number][];
}

/** Each Catoni row against λ, for the result's own posterior. */
export function lambdaCurves({ bounds, inputs, certificate }: Result): Curve[] {
  const { lambda: chosen = 1 } = certificate;
  const lambdas = logSpaced(Math.min(LEAST_LAMBDA, chosen / 4), Math.max(Math.sqrt(inputs.n), 4 * chosen), 120);
  return bounds.map(({ id }) => {
    const bound = boundNamed(id);
    const usable = lambdas.filter((lambda) => !refusal(bound, { ...inputs, lambda }));
    return { name: id, points: usable.map((lambda) => [lambda, upperValue(bound, { ...inputs, lambda })]) };
  });
}

/** Each bound's sample size against the gap, around the planned one. */
export function sizeCurves({ bounds, inputs }: Plan, lambdas: Lambdas): Curve[] {
  const room = (inputs.maxLoss ?? 1) - (inputs.risk ?? 0);
  const gaps = logSpaced(inputs.epsilon / 10, Math.max(inputs.epsilon, Math.min(10 * inputs.epsilon, 0.9 * room)), 40);
  const planAt = (epsilon: number) => ({ ...inputs, epsilon, target: (inputs.risk ?? 0) + epsilon });
  return bounds.map(({ id }) => ({
    name: id,
    points: gaps.flatMap((gap): Curve['points'] => {
      const row = planBound(boundNamed(id), planAt(gap), lambdas);
      return 'n' in row ? [[gap, row.n]] : [];
    }),
  }));
}
