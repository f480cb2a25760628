import type { Reader } from '../readers.js';

/** A row of the table of fields. Its flag, its column in runs and claims, and its library option all come from it. */
export interface FieldSpec<T = unknown> {
  read: Reader<T>;
  /** The placeholder in --help; none for a switch. With `...` the flag takes many values. */
  argument?: string;
  help: string;
  /** The flag takes one value, and may be repeated. */
  repeated?: true;
  /** At most one field of a group may be given. */
  group?: string;
  /** Holds paths of inputs, which a claim gives relative to its own file. */
  path?: true;
  /** It has an effect only beside one of these. */
  needs?: readonly string[];
  /** The values that it gives to other fields. Giving one of those another value is an error. */
  implies?(value: T): Record<string, unknown>;
  /** Fields that it cannot go with, and why. */
  excludes?: readonly (readonly [fields: readonly string[], reason: string])[];
}

export type FieldTable = Record<string, FieldSpec>;

/** The values that the readers of a table give. Absent means not given: defaults are applied later. */
export type ValuesOf<Table extends FieldTable> = { [Name in keyof Table]?: ReturnType<Table[Name]['read']> };

export function namesOf<Tables extends FieldTable[]>(...tables: Tables) {
  return tables.flatMap(Object.keys) as { [I in keyof Tables]: keyof Tables[I] }[number][];
}
