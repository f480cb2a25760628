/** Looks fields up by name, and reads their values. */
import { rewording } from './errors.js';
import { type Command, FIELDS, type FieldName, type FieldSpec, type Fields } from './fields.js';
import type { Arithmetic } from './readers.js';
import { foldName } from './words.js';

export const FIELD_NAMES = Object.keys(FIELDS) as FieldName[];
const BY_FOLDED_NAME = new Map(FIELD_NAMES.map((name) => [foldName(name), name]));

/** `klPerN` as `kl-per-n`. */
export function dashed(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

export function flagOf(name: string): string {
  return `--${dashed(name)}`;
}

/** The field with this name, in any case and with `-` or `_`. */
export function fieldNamed(name: string): FieldName | undefined {
  return BY_FOLDED_NAME.get(foldName(name));
}

export function takes(command: Command, name: FieldName): boolean {
  return FIELDS[name].commands.includes(command);
}

/** Whether two fields say the same thing, so that only one of them can be given. */
export function rivals(one: FieldName, other: FieldName): boolean {
  return one === other || (FIELDS[one].group !== undefined && FIELDS[one].group === FIELDS[other].group);
}

/** Reads the entries of `raw` that a table knows. A switch that is off counts as not given. */
export function readValues(
  table: Record<string, Pick<FieldSpec, 'read'>>,
  raw: Record<string, unknown>,
  arithmetic?: Arithmetic,
  placeOf: (name: string) => string = flagOf,
): Record<string, unknown> {
  const values: Record<string, unknown> = {};
  for (const [name, given] of Object.entries(raw)) {
    if (given === undefined || !Object.hasOwn(table, name)) continue;
    const value = rewording(
      () => table[name].read(given, arithmetic),
      (message) => `${placeOf(name)}: ${message}`,
    );
    if (value !== false) values[name] = value;
  }
  return values;
}

export function readFields(
  raw: Record<string, unknown>,
  arithmetic?: Arithmetic,
  placeOf?: (name: string) => string,
): Fields {
  return readValues(FIELDS, raw, arithmetic, placeOf);
}

/** `own`, with each of `defaults` that the command takes and that no field of `own` already answers. */
export function fillIn(command: Command, own: Fields, defaults: Fields): Fields {
  const given = Object.keys(own) as FieldName[];
  const kept = (Object.keys(defaults) as FieldName[]).filter(
    (name) => takes(command, name) && !given.some((other) => rivals(name, other)),
  );
  return { ...Object.fromEntries(kept.map((name) => [name, defaults[name]])), ...own };
}
