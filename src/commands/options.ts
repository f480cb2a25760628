/** A program's options, to the fields of a problem. */
import { usage } from '../problem/errors.js';
import { namesOf } from '../problem/fields/field.js';
import { PAIR, PREDICTOR, SCORES } from '../problem/fields/inputs.js';
import { NETWORK } from '../problem/fields/networks.js';
import { EXAMPLES, LOSS_FILES, TABLES } from '../problem/fields/reading.js';
import { type Fields, PROBLEM_FIELDS } from '../problem/fields.js';
import { isPosteriorRule } from '../problem/readers.js';
import { readFields } from '../problem/vocabulary.js';
import { quote, suggest } from '../problem/words.js';

/** Where the command takes a path or a column's name, the pure library takes the values. */
const ARRAYS = ['losses', 'prior', 'posterior', 'by', 'id', 'label'] as const;
/** Of the fields that say how to read, these apply to arrays as they are. */
const ALSO_OF_ARRAYS = ['repeats'] as const;
/** These mean something only to files. */
const OF_FILES = [
  ...namesOf(LOSS_FILES, EXAMPLES, TABLES, NETWORK, PREDICTOR, SCORES, PAIR),
  'modelFile',
  'draws',
  'drawRisks',
  'mcBound',
  'outOfBag',
] as const;
export const LENIENCY = ['max', 'strict', 'tolerance', 'roundedInputs'] as const;

export type ValueField =
  Exclude<keyof Fields, (typeof OF_FILES)[number] | (typeof ARRAYS)[number]> | (typeof ALSO_OF_ARRAYS)[number];
export type Arrays = Partial<Record<(typeof ARRAYS)[number] | 'penalty', unknown>>;

const isAmong = (names: readonly string[], name: string) => names.includes(name);
const isValueOption = (name: string) => isAmong([...ARRAYS, ...ALSO_OF_ARRAYS], name) || !isAmong(OF_FILES, name);

/** The options of the pure library. */
export const VALUE_OPTIONS = [...Object.keys(PROBLEM_FIELDS).filter(isValueOption), 'penalty'];

export function checkNames(options: object, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null) usage(`The options must be an object, not ${options}.`);
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown === undefined) return;
  if (known.includes('penalty') && Object.hasOwn(PROBLEM_FIELDS, unknown))
    usage(`${unknown} is for files.`, 'Import the function from pacbound/files.');
  usage(`${quote(unknown)} is no known option.${suggest(unknown, known)}`);
}

/** The options with a placeholder for each array, as the fields would have a file's name. */
export function withPlaceholders(options: Arrays): Record<string, unknown> {
  const isRule = (value: unknown) => typeof value === 'string' && isPosteriorRule(value);
  const arrays = ARRAYS.filter(
    (name) => options[name] !== undefined && !(name === 'posterior' && isRule(options[name])),
  );
  return { ...options, ...Object.fromEntries(arrays.map((name) => [name, name])) };
}

export function fieldsOfOptions(options: Arrays): Fields {
  checkNames(options, VALUE_OPTIONS);
  const fields = readFields(withPlaceholders(options));
  if (!fields.losses && (fields.prior ?? fields.posterior)) usage('A prior or a posterior needs losses.');
  return fields;
}
