/** The kinds of value that a field can hold. Each reader takes text from a flag or a file, or a library's value. */
import { LARGEST_COUNT } from '../numeric/search.js';
import { badValue, type Details, InputError } from './errors.js';
import { INFINITE, plainDecimal, type Quantity, quantityOfText } from './quantity.js';
import { either, quote, suggest } from './words.js';

/** Compiles an expression to a function that gives plain decimal text. It is passed in because it is slow to load. */
export type Arithmetic = (expression: string, allowsN: boolean) => (n?: number) => string;

/** Throws an InputError whose message lacks only the place. */
export interface Reader<T> {
  (raw: unknown, arithmetic?: Arithmetic): T;
  /** Set where the value can be one number, and so can be swept. */
  number?: 'whole' | 'real';
}

/** Reads a value, and says in any error where it came from. */
export function readAt<T>(read: Reader<T>, raw: unknown, details: Details, arithmetic?: Arithmetic): T {
  try {
    return read(raw, arithmetic);
  } catch (error) {
    throw error instanceof InputError ? error.with(details) : error;
  }
}

const GROUPED = /^[1-9]\d{0,2}(?:,\d{3})+(?:\.0*)?$/;
const USES_N = /\bn\b|\dn\b/;

function refuse(raw: unknown, complaint: string): never {
  const shown = typeof raw === 'string' && plainDecimal(raw) === undefined ? quote(raw) : String(raw);
  return badValue(`${shown} ${complaint}`);
}

/** Plain decimal text, or ±Infinity. */
function decimalText(raw: unknown, arithmetic: Arithmetic | undefined, isCount: boolean): string {
  if (typeof raw === 'number' && !Number.isNaN(raw)) return String(raw);
  if (typeof raw !== 'string') return refuse(raw, 'is not a number.');
  const plain = plainDecimal(raw);
  if (plain !== undefined) return plain;
  const text = raw.trim();
  if (INFINITE.test(text)) return text.startsWith('-') ? '-Infinity' : 'Infinity';
  if (isCount && GROUPED.test(text)) return text.replaceAll(',', '');
  if (/^[\d.,\s]*,[\d.,\s%]*$/.test(text))
    return refuse(raw, 'is not a number here. Write a decimal point, and no separator of thousands.');
  if (!arithmetic || /^(nan|na|n\/a|null|none)?$/i.test(text)) return refuse(raw, 'is not a number.');
  return arithmetic(text, false)();
}

function ofNumbers<T>(read: Reader<T>, kind: Reader<T>['number'] = 'real'): Reader<T> {
  return Object.assign(read, { number: kind });
}

export function number(accepts: (value: number) => boolean, range: string, isCount = false): Reader<number> {
  const read: Reader<number> = (raw, arithmetic) => {
    const value = (typeof raw === 'number' ? raw : Number(decimalText(raw, arithmetic, isCount))) + 0;
    return accepts(value) ? value : refuse(raw, Number.isNaN(value) ? 'is not a number.' : `must be ${range}.`);
  };
  return ofNumbers(read, isCount && !accepts(1.5) ? 'whole' : 'real');
}

export function whole(least: number, most = LARGEST_COUNT): Reader<number> {
  const range = `a whole number from ${least} to ${most === LARGEST_COUNT ? '2^53' : most}`;
  return number((value) => Number.isInteger(value) && value >= least && value <= most, range, true);
}

export const finite = number(Number.isFinite, 'a finite number');
export const positive = number((value) => value >= 1e-150 && value <= 1e150, 'above 0 (from 1e-150 to 1e150)');
export const nonNegative = number((value) => value >= 0 && Number.isFinite(value), 'a finite number, 0 or more');
export const belowOne = number((value) => value >= 0 && value < 1, 'at least 0 and below 1');
export const cost = number((value) => value >= 0, '0 or more');
export const failureProbability = number(
  (value) => value >= 1e-300 && value < 1,
  'below 1 and above 0 (1e-300 at least)',
);

export function quantity(accepts: (value: Quantity) => boolean, range: string, isCount = false): Reader<Quantity> {
  const read: Reader<Quantity> = (raw, arithmetic) => {
    const given = quantityOfText(decimalText(raw, arithmetic, isCount));
    return accepts(given) ? given : refuse(raw, `must be ${range}.`);
  };
  return ofNumbers(read, isCount ? 'whole' : 'real');
}

/** The items of a list. Commas inside brackets belong to their item. */
export function listItems(raw: unknown): unknown[] {
  const items = Array.isArray(raw) ? raw : typeof raw === 'string' ? raw.split(/,(?![^(]*\))/) : [raw];
  if (items.length === 0) return refuse('', 'is an empty list.');
  if (items.length > 1 && items.some((item) => typeof item === 'string' && /^\s*0\d/.test(item)))
    return refuse(raw, 'has an item that starts with 0. In a list, commas always separate: write 1000 or 1_000.');
  return items;
}

/** A value of λ, or a schedule that gives it from n. */
export type Lambda = number | ((n: number) => number);

export const lambdas = ofNumbers<Lambda[]>((raw, arithmetic) =>
  listItems(raw).map((item) => {
    if (typeof item === 'function') return item as Lambda;
    if (!arithmetic || typeof item !== 'string' || !USES_N.test(item)) return positive(item, arithmetic);
    const schedule = arithmetic(item, true);
    return (n) => Number(schedule(n));
  }),
);

export const positivePair: Reader<number[]> = (raw, arithmetic) => {
  const items = listItems(raw);
  if (items.length !== 2) return refuse(raw, 'must be two numbers with a comma between them, such as 0.1,100.');
  return items.map((item) => positive(item, arithmetic));
};

export const text: Reader<string> = (raw) =>
  typeof raw === 'string' && raw.trim() !== '' ? raw : refuse(raw, 'must be text, and not empty.');

export const texts: Reader<string[]> = (raw) =>
  (Array.isArray(raw) && raw.length > 0 ? raw : [raw]).map((item) => text(item));

export const toggle: Reader<boolean> = (raw) => {
  if (/^(true|yes|1)$/i.test(String(raw))) return true;
  return /^(false|no|0)$/i.test(String(raw)) ? false : refuse(raw, 'must be true or false.');
};

export function oneOf<const T extends string>(choices: readonly T[]): Reader<T> {
  const read: Reader<T> = (raw) =>
    choices.find((choice) => choice === raw) ??
    refuse(raw, `must be ${either(choices)}.${suggest(String(raw), choices)}`);
  // Shell completion offers them.
  return Object.assign(read, { choices });
}

/** Whether a value of the field `posterior` names a rule and not a file. */
export function isPosteriorRule(text: string): boolean {
  return /^(optimal$|prior$|erm$|gibbs(:|$))/.test(text);
}

/** A file or a rule. The β of `gibbs:β` comes out as a plain number. */
export const posterior: Reader<string> = (raw, arithmetic) => {
  const given = text(raw);
  if (!(isPosteriorRule(given) && given.startsWith('gibbs'))) return given;
  try {
    return `gibbs:${cost(given.slice('gibbs:'.length), arithmetic)}`;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return badValue(`in ${quote(given)}, β ${error.message}`, 'Write gibbs:50, say.');
  }
};
