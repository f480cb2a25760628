/** Decides, for each tensor of a posterior, whether it carries KL and against which prior. None is left out unasked. */
import type { Tensor } from '../../formats/tensors/tensor.js';
import { faultAt, flag, InputError, placeText, usage, words } from '../../problem/errors.js';
import type { Network } from '../../problem/fields/networks.js';
import type { FieldName } from '../../problem/fields.js';
import { tensorsFixed, tensorsIgnored, tensorsShared } from '../../problem/remarks/networks.js';
import type { Remark } from '../../problem/remarks/remark.js';
import { quote, someOf, suggest } from '../../problem/words.js';
import type { Checkpoint, NetworkFiles } from './checkpoint.js';
import { Globs } from './globs.js';
import { originalName, parseName, vocabulary, type Word } from './naming.js';
import { globNames, groupParameters, type Parameter, Parameters, takePriors, tensorsOf } from './parameters.js';
import { compareFixed, splitOffPointMasses } from './point-masses.js';
import { groupCopies } from './shared-parameters.js';

export interface Pair {
  posterior: Parameter;
  /** It is empty where the prior has the mean 0 and a typed spread. */
  prior: Partial<Parameter>;
  /** The posterior under each of the names that its file has for it. */
  copies: Parameter[];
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

/** The posterior and the prior without the tensors that `--ignore-tensors` picks, and those of them that the predictor would have had. */
function withoutIgnored({ posterior, prior, drawn }: NetworkFiles, globs: string[] | undefined) {
  const ownTensors = [...posterior.tensors, ...(drawn?.tensors ?? [])];
  const all = [...ownTensors, ...(prior?.tensors ?? [])];
  const ignored = new Globs('ignoreTensors', globs).pick(all, ({ name }) => [name], 'tensor');
  const used = ({ file, tensors }: Checkpoint) => ({ file, tensors: tensors.filter((tensor) => !ignored.has(tensor)) });
  return {
    files: { posterior: used(posterior), prior: prior && used(prior) },
    ignored: ownTensors.filter((tensor) => ignored.has(tensor)),
  };
}

/** The parameters of the posterior, and their priors: from the same file, or from the prior's. */
function readParameters({ posterior, prior }: NetworkFiles, fixed: Globs, tensorWords: string[] | undefined) {
  const known = vocabulary(tensorWords);
  checkWordsOccur(known, [...posterior.tensors, ...(prior?.tensors ?? [])]);
  const { priors: embedded, others: parameters } = takePriors(groupParameters(posterior.tensors, known, fixed));
  if (!prior) return { parameters: [...parameters.values()], priors: embedded };
  const [first] = embedded.values();
  if (first) contradiction('prior', `the prior that ${posterior.file} holds, in ${quote(first.name)}`);
  const { priors, others } = takePriors(groupParameters(prior.tensors, known, fixed, parameters), parameters);
  return { parameters: [...parameters.values()], priors: new Parameters([...priors, ...others]) };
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
  const lacksPriorSpread = pairs.find(({ prior }) => !prior.spread)?.posterior.mean;
  const field = priorGrid ? 'priorGrid' : 'priorStd';
  const isTyped = (priorGrid ?? priorStd) !== undefined;
  const remedy = words`Pass ${flag('priorStd')}, ${flag('priorGrid')}, or a ${flag('prior')} that has one.`;
  if (lacksPriorSpread && !isTyped) throw faultAt(lacksPriorSpread.place, 'usage', 'its prior has no spread.', remedy);
  const given = pairs[0].prior.spread?.tensor;
  if (!lacksPriorSpread && isTyped && given) contradiction(field, `the prior's spread in ${placeText(given.place)}`);
  const tensors = pairs.flatMap(({ posterior, prior }) => [...tensorsOf(posterior), ...tensorsOf(prior)]);
  if (tensors.some(({ shape }) => shape.length > 0 && !shape.includes(0))) return;
  const fault = 'it has no array of weights, so the number of weights is unknown.';
  throw faultAt({ file }, 'ambiguous', fault, 'Give the mean as an array.');
}

/** Tensors that add no KL do so under an assumption, which names them. */
function assumeOfAny(assumption: (names: string[]) => Remark, items: { name: string }[]): Remark[] {
  const names = new Set(items.map(({ name }) => name));
  return names.size > 0 ? [assumption([...names])] : [];
}

export async function pairTensors(allFiles: NetworkFiles, network: Network) {
  const { files, ignored } = withoutIgnored(allFiles, network.ignoreTensors);
  const { prior } = files;
  const { file } = files.posterior;
  const globs = new Globs('fixedTensors', network.fixedTensors);
  const { parameters, priors } = readParameters(files, globs, network.tensorWords);
  const { gaussians, fixed } = splitOffPointMasses(parameters, globs, network.posteriorStd !== undefined, file);
  checkGaussians(gaussians, file, network);
  const dropped = network.dropoutTensors
    ? new Globs('dropoutTensors', network.dropoutTensors).pick(gaussians, globNames, 'Gaussian tensor')
    : new Set(gaussians);
  // A prior of bare scalars stands for every tensor.
  const unnamed = priors.get('');
  const everywhere = unnamed && tensorsOf(unnamed).every(({ shape }) => shape.length === 0) ? unnamed : undefined;
  const groups = await groupCopies(gaussians);
  const pairs = groups.map((copies): Pair => {
    const [parameter] = copies;
    const names = copies.map(({ name }) => name);
    const own = [...names, ...names.map(originalName)].map((name) => priors.find(name)).find(Boolean) ?? everywhere;
    if (prior && !own) {
      const fault = `${prior.file} has no prior for it.${suggest(parameter.name, [...priors.keys()])}`;
      throw faultAt((parameter.mean as Tensor).place, 'mismatch', fault, 'Add it, named alike.');
    }
    return { posterior: parameter, prior: own ?? {}, copies, dropped: copies.every((copy) => dropped.has(copy)) };
  });
  checkPairs(pairs, file, network);
  const laterCopies = groups.flatMap((group) => group.slice(1));
  const assumptions = [
    ...assumeOfAny(tensorsFixed, fixed),
    ...assumeOfAny(tensorsIgnored, ignored),
    ...assumeOfAny(tensorsShared, laterCopies),
  ];
  return { pairs, ignored: new Set(ignored), assumptions, notes: await compareFixed(fixed, priors) };
}
