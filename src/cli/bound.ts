/** A command with a certificate: one problem, a table of runs, or a sweep. */
import type { BoundCommand } from '../commands/command.js';
import { Solver } from '../commands/solve.js';
import { flag, usage, words } from '../problem/errors.js';
import type { Settings } from '../problem/fields.js';
import type { Runner } from './call.js';
import { runOne } from './one-result.js';
import { PROGRESS } from './progress.js';

function checkOutputs(settings: Settings): void {
  const { sweep, runs, best } = settings;
  const single = (['savePosterior', 'saveWeights', 'top', 'steps'] as const).find(
    (name) => settings[name] !== undefined,
  );
  if (single && (sweep || (runs && !best)))
    usage(words`${flag(single)} is for one result, and here there are many.`, 'Leave it out.');
}

export const run: Runner = async ({ command, fields, settings }) => {
  checkOutputs(settings);
  const solver = new Solver(command as BoundCommand, PROGRESS);
  if (!(settings.runs ?? settings.sweep)) return runOne(solver, fields, settings);
  return (await import('./many.js')).runMany(solver, fields, settings);
};
