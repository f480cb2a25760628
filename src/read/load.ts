/** Reads every file that the fields of a bound name. */
import type { OpenOptions } from '../formats/content.js';
import { countBytes } from '../formats/file.js';
import { faultAt, flag, usage, words } from '../problem/errors.js';
import type { FieldName, Fields } from '../problem/fields.js';
import type { Data } from '../problem/problem.js';
import { isPosteriorRule } from '../problem/readers.js';
import * as remark from '../problem/remarks/reading.js';
import { fileComplexity, typedComplexity } from '../problem/resolve.js';
import { loadDraws } from './draws.js';
import { type GatheredLosses, gatherLosses, type Needs } from './gather.js';
import { readMasses } from './masses.js';
import { refusePart } from './networks/shard-names.js';

/** Drops the columns of a summary that the flags or the command leave no use for, with a note for each. */
function dropUnusedColumns(data: GatheredLosses, fields: Fields, takes: FieldName[]): void {
  const flagGivesPrior = (fields.prior ?? fields.regularization ?? typedComplexity(fields)) !== undefined;
  const isTestSet = !takes.includes('prior');
  if (data.prior && (flagGivesPrior || isTestSet)) {
    data.notes.push(remark.unusedPrior(isTestSet));
    data.prior = undefined;
  }
  if (data.penalty && fields.regularization === undefined) data.notes.push(remark.unusedPenalty());
  if (data.posterior && fields.posterior) data.notes.push(remark.unusedPosterior());
  if (fields.posterior || !takes.includes('posterior')) data.posterior = undefined;
}

async function loadHypotheses(paths: string[], fields: Fields, needs: Needs, options: OpenOptions): Promise<Data> {
  if (fields.shards && paths.length < 2) usage(words`${flag('shards')} has no effect on one file.`, 'Leave it out.');
  const data = await gatherLosses(paths, fields, needs, options.progress);
  // Predicted classes have a 0-1 loss by their nature. Any other loss has one only by the look of the data.
  const areClasses = fields.label && fields.lossFunction !== 'absolute' && fields.lossFunction !== 'squared';
  if (data.hypotheses.errors && data.hypotheses.perExample && !areClasses)
    data.notes.push(remark.takenAsZeroOne(fields.maxLoss ?? 1));
  dropUnusedColumns(data, fields, needs.takes);
  // In the workbook of the losses, --sheet is theirs.
  const optionsFor = (path: string) => (fields.losses?.includes(path) ? { ...options, sheet: undefined } : options);
  const { names } = data.hypotheses;
  if (fields.prior) data.prior = await readMasses(fields.prior, 'prior', optionsFor(fields.prior), names);
  if (fields.posterior && !isPosteriorRule(fields.posterior))
    data.posterior = await readMasses(fields.posterior, 'posterior', optionsFor(fields.posterior), names);
  data.guesses.push(...(data.prior?.guesses ?? []), ...(data.posterior?.guesses ?? []));
  return data;
}

async function loadModelFile(file: string): Promise<Data> {
  refusePart(file);
  const bytes = await countBytes(file);
  if (bytes === 0) throw faultAt({ file }, 'format', 'it is empty.', 'Check the step that wrote it.');
  return {
    measured: { complexity: fileComplexity(bytes) },
    notes: [remark.modelFile(file, bytes)],
  };
}

export async function loadData(fields: Fields, needs: Needs, progress: OpenOptions['progress']): Promise<Data> {
  const { losses, modelFile, posterior, separator, header, sheet, records } = fields;
  const options = { separator, header, sheet, records, progress };
  if (losses) return loadHypotheses(losses, fields, needs, options);
  if (modelFile) return loadModelFile(modelFile);
  const drawn = await loadDraws(fields, needs, progress);
  const network = posterior
    ? await (await import('./networks/read-network.js')).readNetwork(posterior, fields, options)
    : {};
  return {
    scores: drawn.scores,
    details: { ...drawn.details, ...network.details },
    assumptions: [...(drawn.assumptions ?? []), ...(network.assumptions ?? [])],
    measured: { ...drawn.measured, ...network.measured },
    notes: [...(drawn.notes ?? []), ...(network.notes ?? [])],
    guesses: [...(drawn.guesses ?? []), ...(network.guesses ?? [])],
  };
}
