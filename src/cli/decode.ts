import { checkRequest } from '../commands/request.js';
import { decodeResult } from '../engine/decode.js';
import { decodeOne } from '../predictors/decoding.js';
import { refuseGuesses } from '../problem/remarks/remark.js';
import { withDistributions } from '../read/predictors/scores.js';
import { decodeView } from '../report/predictors.js';
import type { Runner } from './call.js';
import { printView } from './output.js';
import { showReading } from './progress.js';

export const run: Runner = async ({ command, fields, settings }) => {
  checkRequest(command, fields);
  const sequences: ReturnType<typeof decodeOne>[] = [];
  const options = { ...fields, progress: showReading };
  const remarks = await withDistributions(fields.scores as string, options, (distribution, truth) => {
    sequences.push(decodeOne(distribution, truth));
  });
  refuseGuesses(remarks.guesses, fields.noGuess);
  await printView(decodeView(decodeResult(sequences, remarks)), settings);
  return true;
};
