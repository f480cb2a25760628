/** Which fields go together. A field that contradicts another, or would have no effect, is an error. */
import { usage } from './errors.js';
import { type Command, FIELDS, type FieldName, type Fields } from './fields.js';
import { FIELD_NAMES, flagOf, rivals, takes } from './vocabulary.js';
import { either } from './words.js';

const TABLE_OF_LOSSES: FieldName[] = ['losses', 'draws', 'data', 'scores'];

/** Each has an effect only beside one of the others. */
const NEEDS: Partial<Record<FieldName, FieldName[]>> = {
  layout: ['losses', 'draws'],
  transpose: ['losses', 'draws'],
  correct: ['losses', 'draws'],
  shards: ['losses'],
  column: ['losses'],
  label: TABLE_OF_LOSSES,
  header: TABLE_OF_LOSSES,
  separator: [...TABLE_OF_LOSSES, 'posterior'],
  normalize: ['losses'],
  regularization: ['losses'],
  logNormalizer: ['regularization'],
  prior: ['losses', 'posterior'],
  mcDelta: ['mcSamples', 'draws', 'data'],
  priorStd: ['posterior'],
  priorGrid: ['posterior'],
  posteriorStd: ['posterior'],
  fixedTensors: ['posterior'],
  dropout: ['posterior'],
  dropoutTensors: ['dropout'],
};

const GAUSSIAN: FieldName[] = ['priorStd', 'priorGrid', 'posteriorStd', 'fixedTensors', 'dropout'];
const TYPED_KL: FieldName[] = ['kl', 'klBits', 'klPerN'];

const CONFLICTS: [FieldName, FieldName[], string][] = [
  ['losses', TYPED_KL, 'with losses, the KL is computed from --prior and --posterior'],
  ['losses', ['mcSamples', 'draws', 'exactRisk'], 'the risk over listed hypotheses is exact'],
  ['losses', GAUSSIAN, 'with losses, the prior and the posterior are discrete'],
  ['losses', ['modelFile'], 'a model file describes one hypothesis'],
  ['posterior', TYPED_KL, 'the KL is computed from the posterior'],
  ['draws', ['risk', 'accuracy', 'errors'], 'the draws give the risk'],
  ['transpose', ['column'], 'a turned matrix has no columns of hypotheses to pick from'],
  ['normalize', ['regularization'], 'that prior is normalized already'],
  ['weights', ['priorSplit'], 'given weights may have seen the rows that would be set aside'],
];

/** One field of each list must be given. */
function required(command: Command, fields: Fields): FieldName[][] {
  const cost = FIELD_NAMES.filter(
    (name) => rivals(name, 'kl') && takes(command, name) && name !== 'prior' && name !== 'regularization',
  );
  if (command === 'probit') return [['data']];
  if (command === 'surrogates' || command === 'decode') return [['scores']];
  if (command === 'sample-size') return [['epsilon', 'target'], cost];
  if (fields.losses) return [];
  const sample: FieldName[][] = fields.draws ? [] : [['n'], ['risk', 'accuracy', 'errors', 'losses']];
  if (command === 'holdout') return sample;
  return [...sample, command === 'occam' ? cost : [...cost, 'posterior']];
}

export function checkCombination(command: Command, fields: Fields): void {
  const given = (name: FieldName) => fields[name] !== undefined;
  const flags = (names: FieldName[]) => either(names.filter((name) => takes(command, name)).map(flagOf));
  const names = (Object.keys(fields) as FieldName[]).filter(given);
  for (const name of names) {
    if (!takes(command, name)) usage(`${flagOf(name)} has no effect on ${command}. Leave it out.`);
    const rival = names.find((other) => other !== name && rivals(name, other));
    if (rival) usage(`${flagOf(name)} and ${flagOf(rival)} contradict each other. Give one of them.`);
    const needs = NEEDS[name];
    if (needs && !needs.some(given))
      usage(
        `${flagOf(name)} has no effect${flags(needs) && ` without ${flags(needs)}`}. Leave it out, or add what it needs.`,
      );
    if (FIELDS[name].saved && fields.losses) usage(`${name} is computed from the losses. Leave it out.`);
  }
  for (const [name, others, reason] of CONFLICTS) {
    const other = given(name) && others.find(given);
    if (other) usage(`${flagOf(other)} cannot go with ${flagOf(name)}: ${reason}.`);
  }
  if (fields.posterior && !fields.losses) {
    if (isPosteriorRule(fields.posterior)) usage(`--posterior ${fields.posterior} needs --losses.`);
    if (!given('mcSamples') && !given('draws') && !given('exactRisk'))
      usage(
        'With a Gaussian posterior, say what the risk is: --risk with --mc-samples M (a mean over M weight draws), ' +
          '--risk with --exact-risk, or --draws FILE. For a discrete posterior, pass --losses.',
      );
  }
  for (const choices of required(command, fields))
    if (!choices.some(given)) usage(`${command} needs ${choices.length > 1 ? 'one of ' : ''}${flags(choices)}.`);
}

/** Whether a value of --posterior names a rule and not a file. */
export function isPosteriorRule(text: string): boolean {
  return /^(optimal$|prior$|erm$|gibbs(:|$))/.test(text);
}
