/** Solves one problem, writes the files that were asked for, and prints it. */
import { savedPosterior } from '../commands/saved-posterior.js';
import type { Solver } from '../commands/solve.js';
import type { Fields, Settings } from '../problem/fields.js';
import type { Plan } from '../problem/plan-result.js';
import { distinct } from '../problem/remarks/remark.js';
import type { Guess, Remark, Result } from '../problem/result.js';
import { jsonLines } from '../report/json.js';
import { planView } from '../report/plan-view.js';
import { conditionOf } from '../report/qualifiers.js';
import { resultView } from '../report/result-view.js';
import { checkShown } from '../report/shown.js';
import { bareValueNotes, unitsOf } from '../report/units.js';
import type { Look, View } from '../report/view.js';
import { checkUnits, Gate, judgesTestSet } from './gate.js';
import { printView, write } from './output.js';

async function viewOf(result: Result | Plan, look: Look, format?: string): Promise<View> {
  if (!('parts' in result)) return planView(result, look);
  const view = resultView(result, look);
  const units = unitsOf(look, result);
  if (format === 'value') return { ...view, notes: [...result.notes, ...bareValueNotes(units, look)] };
  if (!look.steps) return view;
  const { derivation } = await import('../report/steps.js');
  return { ...view, derivation: (digits) => derivation(result, units, digits) };
}

/** What --best adds: the row that won, the remarks on its table, and how many rows could not be solved. */
interface Chosen {
  row: object;
  notes: Remark[];
  guesses: Guess[];
  invalid: number;
}

function withChoice<Solved extends Result | Plan>(result: Solved, { row, notes, guesses }: Chosen): Solved {
  const allGuesses = distinct(...guesses, ...(result.guesses ?? []));
  return { ...result, notes: [...notes, ...result.notes], guesses: allGuesses, row };
}

export async function runOne(solver: Solver, fields: Fields, settings: Settings, chosen?: Chosen): Promise<boolean> {
  const { command } = solver;
  const { savePosterior, saveWeights, plot, format } = settings;
  checkUnits(settings, fields);
  const gate = Gate.of(command, settings, fields);
  const data = await solver.prepare(fields);
  const solved = command.solve(fields, data);
  const result = chosen ? withChoice(solved, chosen) : solved;
  const ruling = gate?.judge(result);
  const onTestSet = judgesTestSet(command) && { forPullRequest: true, verdict: ruling?.verdict };
  const look: Look = { ...settings, table: command.table, ...onTestSet };
  checkShown(result.bounds, result.skipped, look);
  if (savePosterior) await write(savePosterior, jsonLines(savedPosterior(result, fields, data)));
  if (saveWeights && data.savedWeights) await write(saveWeights, jsonLines(data.savedWeights()));
  if (plot) await (await import('./plots.js')).draw(plot, command.picture(result, fields, data), look, result.guesses);
  const view = await viewOf(result, look, format);
  const condition = conditionOf(result.guesses, data.details?.read);
  await printView(gate?.around(view, () => gate.casesOf(result), condition) ?? view, settings);
  return gate?.passes(chosen?.invalid) ?? true;
}
