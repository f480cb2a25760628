/** Solves one problem, writes the files that were asked for, and prints it. */
import { InputError } from '../problem/errors.js';
import type { Fields } from '../problem/fields.js';
import { type Plan, type Result, SCHEMA_VERSION } from '../problem/result.js';
import { jsonLines } from '../report/json.js';
import { planView } from '../report/plan-view.js';
import { resultView } from '../report/result-view.js';
import { headlineNumber } from '../report/runs-view.js';
import type { Options } from './command.js';
import { Gate } from './gate.js';
import { printView } from './output.js';
import type { Solver } from './solver.js';
import { writeFileWhole } from './streams.js';

// Required late, so that a one-off from flags does not load it.
const latePlots = (): typeof import('./plots.js') => require('./plots.js');

function savedPosterior(result: Result | Plan): object {
  if (!('posterior' in result && result.posterior))
    throw new InputError(
      'usage',
      '--save-posterior: the certificate is for one hypothesis, so there is no posterior. Use pac-bayes, or pass --bound kl.',
    );
  return {
    schemaVersion: SCHEMA_VERSION,
    kind: 'posterior',
    masses: Object.fromEntries(result.posterior.map(({ name, mass }) => [name, mass])),
  };
}

/** `amend` adds to the result before it is shown. */
export function runOne(
  solver: Solver,
  fields: Fields,
  options: Options,
  amend = (result: Result | Plan) => result,
): boolean {
  const gate = new Gate(solver.command, options.failAbove);
  solver.check(fields);
  gate.checkUnits(fields);
  const result = amend(solver.solve(fields));
  if (options.savePosterior) writeFileWhole(options.savePosterior, jsonLines(savedPosterior(result)));
  if (options.saveWeights && solver.fit) writeFileWhole(options.saveWeights, jsonLines(solver.fit.saved));
  if (options.plot) writeFileWhole(options.plot, [latePlots().plotOf(result, solver, fields)]);
  printView(result.command === 'sample-size' ? planView(result) : resultView(result, options.top), options);
  gate.see(headlineNumber(result));
  return gate.passes();
}
