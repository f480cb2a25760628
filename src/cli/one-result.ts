/** Solves one problem, writes the files that were asked for, and prints it. */
import type { Solver } from '../commands/solve.js';
import { flag, usage, words } from '../problem/errors.js';
import type { Fields, Settings } from '../problem/fields.js';
import type { Plan } from '../problem/plan-result.js';
import { type Remark, type Result, SCHEMA_VERSION } from '../problem/result.js';
import { resultCases } from '../report/gate.js';
import { jsonLines } from '../report/json.js';
import { planView } from '../report/plan-view.js';
import { resultView } from '../report/result-view.js';
import { headlineNumber } from '../report/runs.js';
import { checkShown } from '../report/shown.js';
import { unitsOf } from '../report/units.js';
import type { Look, View } from '../report/view.js';
import { Gate, judgesTestSet } from './gate.js';
import { printView, write } from './output.js';

function savedPosterior(result: Result | Plan): object {
  if (!('posterior' in result && result.posterior))
    usage(
      words`${flag('savePosterior')}: the certificate is for one hypothesis, so there is no posterior.`,
      words`Use pac-bayes, or pass ${flag('bound')} kl.`,
    );
  return {
    schemaVersion: SCHEMA_VERSION,
    kind: 'posterior',
    masses: Object.fromEntries(result.posterior.map(({ name, mass }) => [name, mass])),
  };
}

async function viewOf(result: Result | Plan, look: Look): Promise<View> {
  if (!('parts' in result)) return planView(result, look);
  const view = resultView(result, look);
  if (!look.steps) return view;
  const { derivation } = await import('../report/steps.js');
  return { ...view, derivation: (digits) => derivation(result, unitsOf(look, result), digits) };
}

/** What --best adds: the row that won, the notes on its table, and how many rows could not be solved. */
interface Chosen {
  row: object;
  notes: Remark[];
  invalid: number;
}

export async function runOne(solver: Solver, fields: Fields, settings: Settings, chosen?: Chosen): Promise<boolean> {
  const { command } = solver;
  const { savePosterior, saveWeights, plot } = settings;
  const look = { ...settings, table: command.table, forPullRequest: judgesTestSet(command) };
  const gate = new Gate(command, settings);
  gate.checkUnits(fields);
  const data = await solver.prepare(fields);
  const result = command.solve(fields, data);
  if (chosen) Object.assign(result, { notes: [...chosen.notes, ...result.notes], row: chosen.row });
  checkShown(result.bounds, result.skipped, look);
  if (savePosterior) await write(savePosterior, jsonLines(savedPosterior(result)));
  if (saveWeights && data.savedWeights) await write(saveWeights, jsonLines(data.savedWeights()));
  if (plot) await (await import('./plots.js')).draw(plot, command.picture(result, fields, data), look);
  gate.see(headlineNumber(result));
  const view = await viewOf(result, look);
  const gated = gate.around(view, (limit) => resultCases(result, limit));
  await printView(gated, settings);
  return gate.passes(chosen?.invalid, 'parts' in result ? result.certificate.slice : undefined);
}
