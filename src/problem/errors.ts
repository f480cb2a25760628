/** Errors are data. They are worded last, by whoever shows them: a field is `--max-loss` to one and `maxLoss` to another. */
import type { FieldName } from './fields.js';
import { quote } from './words.js';

export type ErrorCode =
  /** Flags are missing, contradict each other or would have no effect. */
  | 'usage'
  /** A value is malformed or out of range. */
  | 'value'
  /** A file cannot be opened or written. */
  | 'file'
  /** A file is damaged, or not in a form that can be read. */
  | 'format'
  /** A file can be read in two ways. */
  | 'ambiguous'
  /** Two inputs disagree in their names or sizes. */
  | 'mismatch'
  /** An input is past a stated limit. */
  | 'limit';

export interface Place {
  /** A path, `stdin`, or the library's option that held the values. */
  file: string;
  /** The header is line 1. */
  line?: number;
  /** What else leads to the value: `row 3`, `tensor "fc.weight"`. */
  part?: string;
  /** Its name, or its number from 1. */
  column?: string | number;
}

/** Words, in which fields are kept apart until it is known how the user spells them. */
export type Text = string | { field: FieldName } | readonly Text[];

export const flag = (field: FieldName): Text => ({ field });

/** A template whose values may be fields: words`Pass ${flag('maxLoss')}.` */
export function words(literals: TemplateStringsArray, ...values: (Text | number)[]): Text {
  return literals.flatMap((literal, i) => [
    literal,
    typeof values[i] === 'number' ? `${values[i]}` : (values[i] ?? ''),
  ]);
}

/** `--risk, --accuracy or --errors` */
export function anyFlag(fields: readonly FieldName[]): Text {
  return fields.map((field, i) => [i === 0 ? '' : i < fields.length - 1 ? ', ' : ' or ', { field }]);
}

type Spelling = (field: FieldName) => string;

export function spelt(text: Text, spell: Spelling): string {
  if (typeof text === 'string') return text;
  return 'field' in text ? spell(text.field) : text.map((part) => spelt(part, spell)).join('');
}

/** `losses.csv:14, column "svm"` */
export function placeText({ file, line, part, column }: Place): string {
  const within = column === undefined ? undefined : `column ${typeof column === 'string' ? quote(column) : column}`;
  return [line ? `${file}:${line}` : file, part, within].filter(Boolean).join(', ');
}

export interface Details {
  place?: Place;
  /** The field whose value is at fault. It leads the message unless a place does. */
  field?: FieldName;
  /** What to do about it, in whole sentences. */
  remedy?: Text;
  /** A further input would mend it. */
  lacking?: true;
}

function worded(fault: Text, { place, field, remedy }: Details, spell: Spelling): string {
  const lead = place ? placeText(place) : field && spell(field);
  return spelt([lead ? `${lead}: ` : '', fault, remedy ? [' ', remedy] : ''], spell);
}

const asOption: Spelling = (field) => field;

/** A fault in what the user gave. `message` and `remedy` name fields as the library's options. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly code: ErrorCode;
  readonly place?: Place;
  readonly field?: FieldName;
  readonly remedy?: string;
  readonly #fault: Text;
  readonly #details: Details;

  constructor(code: ErrorCode, fault: Text, details: Details = {}) {
    super(worded(fault, details, asOption));
    this.code = code;
    this.place = details.place;
    this.field = details.field;
    this.remedy = details.remedy && spelt(details.remedy, asOption);
    this.#fault = fault;
    this.#details = details;
  }

  get isLacking(): boolean {
    return this.#details.lacking === true;
  }

  worded(spell: Spelling): string {
    return worded(this.#fault, this.#details, spell);
  }

  /** The same fault, with the details that it lacked. */
  with({ place, field, remedy }: Details): InputError {
    const own = this.#details;
    return new InputError(this.code, this.#fault, {
      place: own.place ?? place,
      field: own.field ?? field,
      remedy: own.remedy ?? remedy,
    });
  }

  /** The same fault as part of a larger task, such as a claim, whose place or field now leads. */
  within(outer: Omit<Details, 'remedy'>, context: Text = ''): InputError {
    const { place, field, remedy } = this.#details;
    const lead = place ? [placeText(place), ': '] : field ? [flag(field), ': '] : '';
    return new InputError(this.code, [context, lead, this.#fault], { field, ...outer, remedy });
  }

  /** The same fault, with more advice after its own. */
  advising(advice: Text): InputError {
    const remedy = this.#details.remedy ? [this.#details.remedy, ' ', advice] : advice;
    return new InputError(this.code, this.#fault, { ...this.#details, remedy });
  }
}

export function faultAt(place: Place, code: ErrorCode, fault: Text, remedy?: Text): InputError {
  return new InputError(code, fault, { place, remedy });
}

/** The place of an item of a list, or of an entry of an object. */
export function inside(place: Place, key: string | number): Place {
  const { part = '' } = place;
  return { ...place, part: typeof key === 'number' ? `${part}[${key}]` : part ? `${part}, ${key}` : key };
}

export function usage(fault: Text, remedy?: Text): never {
  throw new InputError('usage', fault, { remedy });
}

/** A fault of usage that a further input would mend. */
export function lacking(fault: Text, remedy?: Text): never {
  throw new InputError('usage', fault, { remedy, lacking: true });
}

export function invalid(field: FieldName, fault: Text, remedy?: Text): never {
  throw new InputError('value', fault, { field, remedy });
}

/** A bad value whose message names its place or field, or whose caller adds them. */
export function badValue(fault: Text, remedy?: Text): never {
  throw new InputError('value', fault, { remedy });
}

export function mismatch(fault: Text, remedy?: Text, field?: FieldName): never {
  throw new InputError('mismatch', fault, { field, remedy });
}

/** Runs `action`, and completes any InputError that it throws. `details` is called only then. */
export function detailed<T>(action: () => T, details: () => Details): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof InputError ? error.with(details()) : error;
  }
}
