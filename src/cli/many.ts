/** `--runs` and `--sweep`. */
import { bestRun } from '../commands/best.js';
import { solveRuns, withRuns } from '../commands/runs.js';
import type { Solver } from '../commands/solve.js';
import { parseSweep, solveSweep } from '../commands/sweep.js';
import type { Fields, Settings } from '../problem/fields.js';
import { noPickingAmongRuns } from '../problem/remarks/reports.js';
import { PrintedBatch } from './batch.js';
import { runOne } from './one-result.js';

export async function runMany(solver: Solver, fields: Fields, settings: Settings): Promise<boolean> {
  const { command } = solver;
  if (settings.sweep) {
    const sweep = parseSweep(settings.sweep, command, settings.plot !== undefined);
    const batch = new PrintedBatch(command, settings, { header: [sweep.title] });
    const remarks = await solveSweep(sweep, solver, fields, batch);
    return batch.print({ ...remarks, used: [0], swept: sweep.title });
  }
  return withRuns(settings.runs as string, solver, fields, async (reader) => {
    if (settings.best) {
      const { fields: best, ...chosen } = await bestRun(reader, solver, settings.skipInvalid);
      return runOne(solver, best, settings, chosen);
    }
    const batch = new PrintedBatch(command, settings, reader.table);
    const notes = await solveRuns(reader, solver, batch, settings.skipInvalid);
    if (command.measures !== 'examples' && batch.count > 1) notes.push(noPickingAmongRuns());
    return batch.print({ used: reader.columns, notes, guesses: reader.guesses, file: reader.table.name });
  });
}
