/** Looks fields up by name, and reads their values. */
import type { Details } from './errors.js';
import { type Reading, TABLES } from './fields/reading.js';
import { FIELDS, type FieldName, type Fields, type Settings } from './fields.js';
import { type Arithmetic, readAt } from './readers.js';
import { foldName } from './words.js';

/** `klPerN` as `kl-per-n`. */
export function dashed(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

export function flagOf(name: string): string {
  return `--${dashed(name)}`;
}

/** The one of `names` that a title spells, in any case and with `-` or `_`. */
export function nameAmong<Name extends string>(names: readonly Name[], title: string): Name | undefined {
  const folded = foldName(title);
  return names.find((name) => name.toLowerCase() === folded);
}

export function givenIn<Values extends object>(values: Values): (keyof Values)[] {
  return (Object.keys(values) as (keyof Values)[]).filter((name) => values[name] !== undefined);
}

/** The entries of `values` that have one of these names. */
export function only<Values extends object>(values: Values, names: readonly string[]): Values {
  return Object.fromEntries(Object.entries(values).filter(([name]) => names.includes(name))) as Values;
}

/** Whether two fields say the same thing, so that only one of them can be given. */
export function rivals(one: FieldName, other: FieldName): boolean {
  return one === other || (FIELDS[one].group !== undefined && FIELDS[one].group === FIELDS[other].group);
}

/** Reads the entries of `raw` that are fields. A switch that is off counts as not given, and implied fields are added. */
export function readFields(
  raw: object,
  arithmetic?: Arithmetic,
  detailsOf: (name: FieldName) => Details = () => ({}),
): Fields & Settings {
  const values: Record<string, unknown> = {};
  for (const [field, given] of Object.entries(raw) as [FieldName, unknown][]) {
    if (given === undefined || !Object.hasOwn(FIELDS, field)) continue;
    const value = readAt(FIELDS[field].read, given, { field, ...detailsOf(field) }, arithmetic);
    if (value !== false) values[field] = value;
  }
  for (const field of givenIn(values) as FieldName[])
    for (const [other, value] of impliedBy(field, values[field])) values[other] ??= value;
  return values;
}

/** The fields to which this value of a field gives values, with those values. */
export function impliedBy(field: FieldName, value: unknown): [FieldName, unknown][] {
  return Object.entries(FIELDS[field].implies?.(value) ?? {}) as [FieldName, unknown][];
}

/** The `defaults` that no field of `own` already answers. */
export function unanswered(defaults: Fields, own: readonly FieldName[]): Fields {
  const open = givenIn(defaults).filter((name) => !own.some((other) => rivals(name, other)));
  return only(defaults, open);
}

/** With a table of runs or of claims, the fields on how to read a table are for that one. */
export function splitOffTables(fields: Fields): [reading: Reading, rest: Fields] {
  const rest = givenIn(fields).filter((name) => !(name in TABLES));
  return [only(fields, Object.keys(TABLES)), only(fields, rest)];
}
