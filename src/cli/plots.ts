/** The picture that `--plot` draws for one result. */
import { certify } from '../engine/certify.js';
import { lambdaCurves, sizeCurves } from '../engine/curves.js';
import type { Fields } from '../problem/fields.js';
import type { Plan, Result } from '../problem/result.js';
import { barsSvg } from '../report/plot/bars.js';
import { chartSvg } from '../report/plot/chart.js';
import { hypothesesChart, lambdaChart, posteriorChart, sizeChart } from '../report/plot/figures.js';
import type { Solver } from './solver.js';

/** The result under the uniform prior; undefined if that is the user's own. */
function underUniformPrior(solver: Solver, fields: Fields): Result | undefined {
  const problem = solver.problem(fields);
  if (!problem.candidates) return undefined;
  const { logPrior } = problem.candidates;
  const even = -Math.log(logPrior.length);
  if (logPrior.every((log) => log === even)) return undefined;
  return certify({ ...problem, candidates: { ...problem.candidates, logPrior: logPrior.map(() => even) } });
}

export function plotOf(result: Result | Plan, solver: Solver, fields: Fields): string {
  if (result.command === 'sample-size')
    return chartSvg(sizeChart(result, sizeCurves(result, fields, solver.data(fields))));
  if (result.command === 'catoni') return chartSvg(lambdaChart(result, lambdaCurves(result)));
  if (result.command === 'occam' && result.hypotheses)
    return chartSvg(hypothesesChart(result, underUniformPrior(solver, fields)));
  return result.command === 'pac-bayes' && result.posterior ? chartSvg(posteriorChart(result)) : barsSvg(result);
}
