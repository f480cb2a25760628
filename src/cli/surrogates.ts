import { checkRequest } from '../commands/request.js';
import { LineSpool } from '../commands/spool.js';
import { SurrogateMeans } from '../engine/surrogates.js';
import { SURROGATES } from '../predictors/surrogates.js';
import { flag, usage, words } from '../problem/errors.js';
import type { SurrogateResult } from '../problem/predictor-results.js';
import { withScored } from '../read/predictors/scores.js';
import { marginChart, surrogatesView } from '../report/predictors.js';
import { checkShown } from '../report/shown.js';
import type { Runner } from './call.js';
import { printView, write } from './output.js';
import { draw } from './plots.js';
import { showReading } from './progress.js';

/** The spool has a cell for every loss, since the last example may be the one that rules a loss out. */
function* perExampleLines(spool: LineSpool, { losses }: SurrogateResult): Generator<string> {
  const ids = losses.map(({ id }) => id);
  const kept = SURROGATES.map(({ id }) => ids.includes(id));
  yield `${ids.join(',')}\n`;
  for (const line of spool) yield `${line.split(',').filter((_, column) => kept[column])}\n`;
}

export const run: Runner = async ({ command, fields, settings }) => {
  checkRequest(command, fields);
  const { perExample, plot, format = 'csv', digits } = settings;
  const alone = perExample === '-' && !settings.output;
  if (alone && (format !== 'csv' || digits))
    usage(
      words`${flag('perExample')} with no file prints CSV in full, so ${flag(digits ? 'digits' : 'format')} has no effect.`,
      'Name a file, or leave it out.',
    );
  const spool = new LineSpool();
  const means = new SurrogateMeans(fields);
  const notes = await withScored(fields.scores as string, { ...fields, progress: showReading }, (example) => {
    const losses = means.add(example);
    if (perExample) spool.add(SURROGATES.map(({ id }) => losses[id]).join(','));
  });
  const result = means.result(notes);
  checkShown(result.losses, result.skipped, settings);
  if (plot) await draw(plot, marginChart(result.inputs.beta, settings), settings);
  if (perExample) await write(perExample, perExampleLines(spool, result));
  await printView(surrogatesView(result, settings), alone ? { ...settings, format: undefined } : settings);
  return true;
};
