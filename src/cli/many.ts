/** `--runs` and `--sweep`. */
import { bestRun } from '../commands/best.js';
import { solveRuns, withRuns } from '../commands/runs.js';
import type { Solver } from '../commands/solve.js';
import { parseSweep, solveSweep } from '../commands/sweep.js';
import type { Fields, Settings } from '../problem/fields.js';
import { dashed } from '../problem/vocabulary.js';
import { PrintedBatch } from './batch.js';
import { runOne } from './one-result.js';

const NO_PICKING = {
  id: 'no-picking',
  text: 'Each row holds on its own. To report the best of them, pass --best, which pays for the choice.',
};

export async function runMany(solver: Solver, fields: Fields, settings: Settings): Promise<boolean> {
  const { command } = solver;
  if (settings.sweep) {
    const sweep = parseSweep(settings.sweep, command, settings.plot !== undefined);
    const swept = dashed(sweep.name);
    const batch = new PrintedBatch(command, settings, { header: [swept] });
    return batch.print({ used: [0], notes: await solveSweep(sweep, solver, fields, batch), swept });
  }
  return withRuns(settings.runs as string, solver, fields, async (reader) => {
    if (settings.best) {
      const { fields: best, ...chosen } = await bestRun(reader, solver, settings.skipInvalid);
      return runOne(solver, best, settings, chosen);
    }
    const batch = new PrintedBatch(command, settings, reader.table);
    const notes = await solveRuns(reader, solver, batch, settings.skipInvalid);
    if (command.measures !== 'examples' && batch.count > 1) notes.push(NO_PICKING);
    return batch.print({ used: reader.columns, notes, file: reader.table.name });
  });
}
