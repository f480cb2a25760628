import { checkRequest } from '../commands/request.js';
import { LineSpool } from '../commands/spool.js';
import { SurrogateMeans } from '../engine/surrogates.js';
import { SURROGATES } from '../predictors/surrogates.js';
import { flag, lacking, usage, words } from '../problem/errors.js';
import type { Fields, Settings } from '../problem/fields.js';
import type { SurrogateResult } from '../problem/predictor-results.js';
import { refuseGuesses } from '../problem/remarks/remark.js';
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

/** The plot shows each loss as a function of the margin, so it can be drawn with no scores. */
async function plotAlone({ beta = 1, hamming }: Fields, settings: Settings): Promise<void> {
  if (!settings.plot) lacking(words`surrogates needs ${flag('scores')}, or ${flag('plot')} to draw the losses.`);
  const idle = hamming
    ? 'hamming'
    : (['perExample', 'format', 'output', 'digits'] as const).find((name) => settings[name]);
  if (idle)
    lacking(words`${flag(idle)} has no effect without ${flag('scores')}.`, 'Leave it out, or add what it needs.');
  checkShown([...SURROGATES], [], settings);
  await draw(settings.plot, marginChart(beta, settings), settings);
}

export const run: Runner = async ({ command, fields, settings }) => {
  checkRequest(command, fields);
  if (fields.scores === undefined) {
    await plotAlone(fields, settings);
    return true;
  }
  const { perExample, plot, format = 'csv', digits } = settings;
  const alone = perExample === '-' && !settings.output;
  if (alone && (format !== 'csv' || digits))
    usage(
      words`${flag('perExample')} with no file prints CSV in full, so ${flag(digits ? 'digits' : 'format')} has no effect.`,
      'Name a file, or leave it out.',
    );
  const spool = new LineSpool();
  const means = new SurrogateMeans(fields);
  const remarks = await withScored(fields.scores, { ...fields, progress: showReading }, (example) => {
    const losses = means.add(example);
    if (perExample) spool.add(SURROGATES.map(({ id }) => losses[id]).join(','));
  });
  refuseGuesses(remarks.guesses, fields.noGuess);
  const result = means.result(remarks);
  checkShown(result.losses, result.skipped, settings);
  if (plot) await draw(plot, marginChart(result.inputs.beta, settings), settings);
  if (perExample) await write(perExample, perExampleLines(spool, result));
  await printView(surrogatesView(result, settings), alone ? { ...settings, format: undefined } : settings);
  return true;
};
