/** Reads every file that the fields of a bound name. */
import { countBytes, type OpenOptions } from '../formats/file.js';
import { faultAt, flag, usage, words } from '../problem/errors.js';
import type { Fields } from '../problem/fields.js';
import type { Data } from '../problem/problem.js';
import { isPosteriorRule } from '../problem/readers.js';
import { fileComplexity, typedComplexity } from '../problem/resolve.js';
import { counted } from '../problem/words.js';
import { loadDraws } from './draws.js';
import { gatherLosses, type Needs } from './gather.js';
import { readMasses } from './masses.js';
import { refusePart } from './networks/shard-names.js';

async function loadHypotheses(paths: string[], fields: Fields, needs: Needs, options: OpenOptions): Promise<Data> {
  const { takes } = needs;
  if (fields.shards && paths.length < 2) usage(words`${flag('shards')} has no effect on one file.`, 'Leave it out.');
  const data = await gatherLosses(paths, fields, needs, options.progress);
  const measured = fields.lossFunction === 'absolute' || fields.lossFunction === 'squared';
  if (data.hypotheses.errors && data.hypotheses.perExample && (!fields.label || measured)) {
    const text = `Every loss in the data is 0 or ${fields.maxLoss ?? 1}, so the loss is taken to be 0-1.`;
    data.notes.push({ id: 'zero-one-loss', text });
  }
  const unused = (text: string) => data.notes.push({ id: 'unused-column', text });
  const ownPrior = fields.prior ?? fields.regularization ?? typedComplexity(fields);
  if (data.prior && (ownPrior !== undefined || !takes.includes('prior'))) {
    if (takes.includes('prior')) unused("The summary's prior is not used, since a flag gives one.");
    else unused('A test set needs no prior, so that column is not used.');
    data.prior = undefined;
  }
  if (data.penalty && fields.regularization === undefined)
    unused('The penalty column is not used without --regularization.');
  if (data.posterior && fields.posterior) unused("The summary's posterior is not used, since --posterior gives one.");
  if (fields.posterior || !takes.includes('posterior')) data.posterior = undefined;
  // In the workbook of the losses, --sheet is theirs.
  const optionsFor = (path: string) => (fields.losses?.includes(path) ? { ...options, sheet: undefined } : options);
  const { names } = data.hypotheses;
  if (fields.prior) data.prior = await readMasses(fields.prior, 'prior', optionsFor(fields.prior), names);
  if (fields.posterior && !isPosteriorRule(fields.posterior))
    data.posterior = await readMasses(fields.posterior, 'posterior', optionsFor(fields.posterior), names);
  return data;
}

async function loadModelFile(file: string): Promise<Data> {
  refusePart(file);
  const bytes = await countBytes(file);
  if (bytes === 0) throw faultAt({ file }, 'format', 'it is empty.', 'Check the step that wrote it.');
  return {
    measured: { complexity: fileComplexity(bytes) },
    notes: [{ id: 'model-file', text: `${file}: ${counted(bytes, 'byte')}, and a code for that length.` }],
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
  };
}
