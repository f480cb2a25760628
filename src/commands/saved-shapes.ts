/** Readers of nested JSON, made from readers of single values. An error names the path to the value at fault. */

import { badValue, InputError, type Place } from '../problem/errors.js';
import type { Reader } from '../problem/readers.js';
import { SAVE_AGAIN } from '../problem/saved.js';

export type Values = Record<string, unknown>;

export const isRecord = (value: unknown): value is Values =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The path is put together only once a value is refused, since a list can hold a million that are not. */
const pathsOfErrors = new WeakMap<InputError, string>();

function readPart<T>(read: Reader<T>, raw: unknown, key: string | number): T {
  try {
    return read(raw);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const step = typeof key === 'number' ? `[${key}]` : `.${key}`;
    const fault = raw === undefined ? new InputError('format', 'it is missing.') : error;
    pathsOfErrors.set(fault, step + (pathsOfErrors.get(error) ?? ''));
    throw fault;
  }
}

export function optional<T>(read: Reader<T>): Reader<T | undefined> {
  return (raw) => (raw === undefined || raw === null ? undefined : read(raw));
}

export function listOf<T>(read: Reader<T>): Reader<T[]> {
  return (raw) => (Array.isArray(raw) ? raw.map((item, i) => readPart(read, item, i)) : badValue('it must be a list.'));
}

export type Readers = Record<string, Reader<unknown>>;

/** Fields with no reader are passed over, and those that are absent stay absent. */
export function recordOf<Shape extends Readers>(
  readers: Shape,
): Reader<{ [Key in keyof Shape]: ReturnType<Shape[Key]> }> {
  const entries = Object.entries(readers);
  return (raw) => {
    if (!isRecord(raw)) return badValue('it must be an object.');
    const values: Values = {};
    for (const [key, read] of entries) {
      const value = readPart(read, raw[key], key);
      if (value !== undefined) values[key] = value;
    }
    return values as { [Key in keyof Shape]: ReturnType<Shape[Key]> };
  };
}

/** Reads a part of a saved result that lies at `place`. */
export function readSaved<T>(read: Reader<T>, raw: unknown, place: Place): T {
  try {
    return read(raw);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const part = [place.part, pathsOfErrors.get(error)?.replace(/^\./, '')].filter(Boolean).join(', ');
    throw error.with({ place: { file: place.file, part }, remedy: SAVE_AGAIN });
  }
}
