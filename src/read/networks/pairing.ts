/** Decides, for each tensor of a posterior, whether it carries KL and against which prior. None is left out unasked. */
import type { Tensor } from '../../formats/tensors/tensor.js';
import { faultAt, flag, InputError, placeText, usage, words } from '../../problem/errors.js';
import type { Network } from '../../problem/fields/networks.js';
import type { FieldName } from '../../problem/fields.js';
import type { Remark } from '../../problem/result.js';
import { quote, someOf, suggest } from '../../problem/words.js';
import type { Checkpoint } from './checkpoint.js';
import { groupCopies } from './copies.js';
import { Globs } from './globs.js';
import { originalName, parseName, vocabulary, type Word } from './naming.js';
import { groupParameters, namesOf, type Parameter, Parameters, takePriors, tensorsOf } from './parameters.js';
import { compareFixed, splitOffPointMasses } from './point-masses.js';

interface Pair {
  posterior: Parameter;
  prior: Partial<Parameter>;
  /** Dropout masks its weights. */
  dropped: boolean;
}

const contradiction = (field: FieldName, what: string) =>
  usage(words`${flag(field)} contradicts ${what}.`, 'Give one of them.');

function checkWordsOccur(known: Word[], tensors: Tensor[]): void {
  const names = tensors.map(({ name }) => name);
  const declared = known.filter(({ standing }) => standing === 'declared');
  const used = new Set(declared.length > 0 ? names.map((name) => parseName(name, known)?.word) : []);
  const unused = declared.find(({ word }) => !used.has(word));
  if (!unused) return;
  const remedy = `The tensors are ${someOf(names)}.`;
  throw new InputError('usage', `no name ends or begins with ${quote(unused.word)}.`, { field: 'tensorWords', remedy });
}

function readParameters(posterior: Checkpoint, prior: Checkpoint | undefined, fixed: Globs, network: Network) {
  const all = [...posterior.tensors, ...(prior?.tensors ?? [])];
  const ignored = new Globs('ignoreTensors', network.ignoreTensors).pick(all, ({ name }) => [name], 'tensor');
  const used = (tensors: Tensor[]) => tensors.filter((tensor) => !ignored.has(tensor));
  const known = vocabulary(network.tensorWords);
  checkWordsOccur(known, used(all));
  const { priors: embedded, others: parameters } = takePriors(groupParameters(used(posterior.tensors), known, fixed));
  const read = { parameters: [...parameters.values()], ignored: posterior.tensors.filter((one) => ignored.has(one)) };
  if (!prior) return { ...read, priors: embedded };
  const [first] = embedded.values();
  if (first) contradiction('prior', `the prior that ${posterior.file} holds, in ${quote(first.name)}`);
  const { priors, others } = takePriors(groupParameters(used(prior.tensors), known, fixed, parameters), parameters);
  return { ...read, priors: new Parameters([...priors, ...others]) };
}

function checkGaussians(gaussians: Parameter[], file: string, network: Network): void {
  const { posteriorStd, dropout, dropoutTensors } = network;
  const meanless = gaussians.find(({ mean }) => !mean)?.spread?.tensor;
  if (meanless)
    throw faultAt(
      meanless.place,
      'format',
      'it is a spread with no mean beside it.',
      words`Add the mean, named alike, or say which word marks it with ${flag('tensorWords')}.`,
    );
  if (gaussians.length === 0)
    throw faultAt({ file }, 'format', 'it holds no Gaussian.', 'It needs a mean and a spread, such as mu and rho.');
  if (posteriorStd !== undefined && gaussians.every(({ spread }) => spread))
    contradiction('posteriorStd', `the spread in ${file}`);
  if (dropout !== undefined && !dropoutTensors && gaussians.some(({ name }) => name !== ''))
    usage(
      words`${flag('dropout')} on a checkpoint needs ${flag('dropoutTensors')} GLOB: the tensors whose weights it masks to zero.`,
    );
}

function checkPairs(pairs: Pair[], file: string, { priorStd, priorGrid }: Network): void {
  const open = pairs.find(({ prior }) => !prior.spread)?.posterior.mean;
  const field = priorGrid ? 'priorGrid' : priorStd === undefined ? undefined : 'priorStd';
  const remedy = words`Pass ${flag('priorStd')}, ${flag('priorGrid')}, or a ${flag('prior')} that has one.`;
  if (open && !field) throw faultAt(open.place, 'usage', 'its prior has no spread.', remedy);
  const given = pairs[0].prior.spread?.tensor;
  if (!open && field && given) contradiction(field, `the prior's spread in ${placeText(given.place)}`);
  const tensors = pairs.flatMap(({ posterior, prior }) => [...tensorsOf(posterior), ...tensorsOf(prior)]);
  if (tensors.some(({ shape }) => shape.length > 0 && !shape.includes(0))) return;
  const fault = 'it has no array of weights, so the number of weights is unknown.';
  throw faultAt({ file }, 'ambiguous', fault, 'Give the mean as an array.');
}

/** Tensors that add no KL do so under an assumption, which names them. */
function leftOut(id: string, text: string, items: { name: string }[]): Remark[] {
  const names = items.map(({ name }) => name);
  return names.length > 0 ? [{ id, text: `${text}: ${someOf(names, 20)}.` }] : [];
}

export async function pairTensors(posterior: Checkpoint, prior: Checkpoint | undefined, network: Network) {
  const { file } = posterior;
  const globs = new Globs('fixedTensors', network.fixedTensors);
  const { parameters, priors, ignored } = readParameters(posterior, prior, globs, network);
  const { gaussians, fixed } = splitOffPointMasses(parameters, globs, network.posteriorStd !== undefined, file);
  checkGaussians(gaussians, file, network);
  const dropped = network.dropoutTensors
    ? new Globs('dropoutTensors', network.dropoutTensors).pick(gaussians, namesOf, 'Gaussian tensor')
    : new Set(gaussians);
  // A prior of bare scalars stands for every tensor.
  const bare = priors.get('');
  const everywhere = bare && !bare.mean?.shape.length && !bare.spread?.tensor.shape.length ? bare : undefined;
  const groups = await groupCopies(gaussians);
  const pairs = groups.map((copies): Pair => {
    const [parameter] = copies;
    const names = copies.map(({ name }) => name);
    const own = [...names, ...names.map(originalName)].map((name) => priors.find(name)).find(Boolean) ?? everywhere;
    if (prior && !own) {
      const fault = `${prior.file} has no prior for it.${suggest(parameter.name, [...priors.keys()])}`;
      throw faultAt((parameter.mean as Tensor).place, 'mismatch', fault, 'Add it, named alike.');
    }
    return { posterior: parameter, prior: own ?? {}, dropped: copies.every((copy) => dropped.has(copy)) };
  });
  checkPairs(pairs, file, network);
  const copies = groups.flatMap((group) => group.slice(1));
  const sharing = 'These parameters are stored twice and count once, so one draw must serve all their uses';
  const assumptions = [
    ...leftOut('fixed-tensors', 'These tensors do not depend on the examples, and add no KL', fixed),
    ...leftOut('ignored-tensors', 'The predictor does not use these tensors', ignored),
    ...leftOut('shared-tensors', sharing, copies),
  ];
  return { pairs, assumptions, notes: await compareFixed(fixed, priors) };
}
