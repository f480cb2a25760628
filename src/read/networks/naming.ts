/** What the name of a tensor says: of which parameter it is the mean or the spread. */
import type { Spread } from '../../distributions/spreads.js';
import { invalid } from '../../problem/errors.js';
import { either, quote } from '../../problem/words.js';

export interface Word {
  word: string;
  kind: Spread | 'mean';
  /** `declared` by the user; `paired` words are also the names of ordinary weights, so they count only together. */
  standing?: 'declared' | 'paired';
}

const MEANINGS: Record<Word['kind'], string[]> = {
  mean: ['mean', 'mu'],
  std: ['std', 'sigma'],
  variance: ['variance', 'var'],
  log_std: ['log_std', 'log_sigma', 'logstd', 'logsigma'],
  log_var: ['log_var', 'logvar', 'log_variance'],
  rho: ['rho'],
};

const KINDS = Object.keys(MEANINGS) as Word['kind'][];
const KNOWN: Word[] = KINDS.flatMap((kind) => MEANINGS[kind].map((word) => ({ word, kind })));

const PAIRED: Word[] = [
  { word: 'log_scale', kind: 'log_std', standing: 'paired' },
  { word: 'scale', kind: 'std', standing: 'paired' },
  { word: 'loc', kind: 'mean', standing: 'paired' },
];

/** Pyro and TensorFlow Probability store a scale before its exp or softplus, and the name does not say which. */
const UNTRANSFORMED = /unconstrained|untransformed|(?:^|_)(?:raw|log|pre|inv|softplus)(?:_|$)/i;

/** TensorFlow ends every name with `:0`. */
const withoutOutput = (name: string) => name.replace(/:\d+$/, '');
const foldWord = (text: string) => withoutOutput(text).toLowerCase().replace(/[- ]/g, '_');

/** The words of `--tensor-words` and the known ones, longest first, so that `log_var` is never the `var` of a `log`. */
export function vocabulary(declarations: string[] = []): Word[] {
  const declared: Word[] = [];
  for (const item of declarations.flatMap((list) => list.split(','))) {
    const [meaning, word, ...rest] = item.split('=').map((part) => foldWord(part.trim()));
    const kind = [...KNOWN, ...PAIRED].find((known) => known.word === meaning)?.kind;
    const remedy = `Write mean=WORD,rho=WORD, say. The meanings are ${either(KINDS, 'and')}.`;
    if (!kind || !word || rest.length > 0)
      invalid('tensorWords', `${quote(item)} is not a meaning, = and a word.`, remedy);
    if (declared.some((other) => other.word === word && other.kind !== kind))
      invalid('tensorWords', `${quote(word)} has two meanings.`, 'Keep one.');
    declared.push({ word, kind, standing: 'declared' });
  }
  return [...[...declared, ...KNOWN].sort((a, b) => b.word.length - a.word.length), ...PAIRED];
}

/** What batch normalization keeps of the data, as PyTorch, Keras and Flax name it. */
const BATCH_STATISTICS = [
  /(?:^|\.)(?:running|moving)_[^.]*$/,
  /[/_](?:running|moving)_(?:mean|var|variance|std)$/,
  /num_batches_tracked$/,
  /(?:^|[./])batch_stats[./]/,
];

export function isBatchStatistic(name: string): boolean {
  return BATCH_STATISTICS.some((pattern) => pattern.test(foldWord(name)));
}

/** The name without the word, or undefined unless the word ends or begins its last part. */
function withoutWord(name: string, { word, standing }: Word): string | undefined {
  const last = name.split(standing === 'declared' ? /[./]/ : '.').at(-1) as string;
  const path = name.slice(0, name.length - last.length);
  const lower = foldWord(last);
  if (lower === word) return path.slice(0, -1);
  if (lower.endsWith(`_${word}`)) return path + last.slice(0, -word.length - 1);
  return lower.startsWith(`${word}_`) ? path + last.slice(word.length + 1) : undefined;
}

const USUAL_WORDS = vocabulary();

/** The word that marks a tensor as a mean or a spread, and the name of its parameter. */
export function parseName(tensor: string, words = USUAL_WORDS): (Word & { parameter: string }) | undefined {
  if (isBatchStatistic(tensor)) return undefined;
  const name = withoutOutput(tensor);
  // A declared word may also be an earlier part, as in Pyro's `locs.fc.weight`.
  const parts = name.split('.');
  const earlierParts = parts.slice(0, -1).map(foldWord);
  const early = words.find(({ word, standing }) => standing === 'declared' && earlierParts.includes(word));
  if (early) return { ...early, parameter: parts.toSpliced(earlierParts.indexOf(early.word), 1).join('.') };
  for (const word of words) {
    const parameter = withoutWord(name, word);
    if (parameter === undefined) continue;
    const unclear = word.standing === 'paired' && UNTRANSFORMED.test(parameter.slice(parameter.lastIndexOf('.') + 1));
    return unclear ? undefined : { ...word, parameter };
  }
  return undefined;
}

/** Without what DataParallel and torch.compile put before a name. */
export function unwrapped(name: string): string {
  return name.replace(/^(?:(?:module|_orig_mod)\.)+/, '').replaceAll('._orig_mod.', '.');
}

/** The names of the parameters whose prior this one may be. There are none unless its last part has the word `prior`. */
export function ownerNames(name: string): string[] {
  const plain = name.replace(/(?:^|[._])prior$|(?<=^|\.)prior_(?=[^.]*$)|_prior(?=_[^.]*$)/i, '');
  const posterior = name.replace(/(?<=^|[._/])prior(?=(?:_[^.]*)?$)/i, 'posterior');
  // bayesian-torch's convolutions have `mu_kernel` beside `prior_weight_mu`.
  return plain === name ? [] : [plain, posterior, plain.replace(/weight$/, 'kernel')];
}

/** The name in the network that a stochastic one was made from, by BLiTZ, pacbb, bayesian-torch, Pyro or TensorFlow. */
export function originalName(name: string): string {
  return name
    .replace(/_(?:sampler|posterior|unconstrained)$/, '')
    .replace(/(?<=^|\.)_(weight|bias)_dist$/, '$1')
    .replace(/(?<=^|\.)kernel$/, 'weight');
}
