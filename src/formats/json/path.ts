/** Paths into nested values: `scores.match.value`, `grades[0].pass`, `stats[name.name=exact_match].mean`. */
import { InputError } from '../../problem/errors.js';
import { nameKey, quote, suggest } from '../../problem/words.js';
import { type Cell, cellText } from '../cells.js';
import type { Row } from '../row.js';

/** Stands in for the values of a name that an object repeats. A path that meets it is an error. */
export class RepeatedName extends Map<string, never> {
  constructor(readonly error: InputError) {
    super();
  }
}

/** What is left of a path at some point, and the ways in which it may go on. */
export interface Path {
  /** Into an object. A key may hold dots and brackets itself, so there are several, the longest first. */
  keys: [key: string, rest: Path | undefined][];
  /** Into a list, by position. As in Python, `[-1]` is the last item. */
  index?: number;
  /** Into a list, to the one item that has `value` at `path`. `text` is the step as it was typed. */
  selector?: { path: Path | undefined; value: string; text: string };
  /** The path inside the item that `index` or `selector` picks. */
  rest: Path | undefined;
}

/** A step is a pair of brackets with what is in them, or a key with the dot before it, or a stray dot or bracket. */
const STEP = /\[(?:[^[\]]|\[[^[\]]*\])*\]|\.?[^.[]+|[.[]/g;

/** A text with more steps is one key, since the ways of splitting it grow with their square. */
const MOST_STEPS = 64;

function indexOf(step: string): Path['index'] {
  const match = /^(?:\[(-?\d+)\]|\.?(\d+))$/.exec(step);
  return match ? Number(match[1] ?? match[2]) : undefined;
}

function selectorOf(step: string): Path['selector'] {
  const match = /^\[([^=]+)=(.*)\]$/s.exec(step);
  if (!match) return undefined;
  const unquoted = match[2].trim().replace(/^(["'])(.*)\1$/s, '$2');
  return { path: parsePath(match[1].trim()), value: nameKey(unquoted), text: step };
}

/** Any text is a path, since any text may be a key. The empty text gives undefined, the path to the value itself. */
export function parsePath(text: string): Path | undefined {
  const found = text.match(STEP) ?? [];
  const steps = found.length > MOST_STEPS ? [text] : found;
  // It is built from the end, so that `pathFrom[i]` can share the paths that start at later steps.
  const pathFrom: (Path | undefined)[] = [];
  for (let i = steps.length - 1; i >= 0; i--) {
    const keys: Path['keys'] = [];
    for (let end = steps.length; end > i; end--) {
      const key = steps.slice(i, end).join('');
      keys.push([i > 0 ? key.replace(/^\./, '') : key, pathFrom[end]]);
    }
    pathFrom[i] = { keys, index: indexOf(steps[i]), selector: selectorOf(steps[i]), rest: pathFrom[i + 1] };
  }
  return pathFrom[0];
}

/** The value at the end of a path, or undefined where it leads nowhere. The caller adds the place to an error. */
export function follow(value: Cell, path: Path | undefined): Cell {
  if (typeof value !== 'object') return path ? undefined : value;
  if (value instanceof RepeatedName) throw value.error;
  if (!path) return value;
  if (value instanceof Map) {
    for (let i = 0; i < path.keys.length; i++) {
      const inner = value.get(path.keys[i][0]);
      const found = inner === undefined ? inner : follow(inner, path.keys[i][1]);
      if (found !== undefined) return found;
    }
    return undefined;
  }
  if (!Array.isArray(value)) return undefined;
  const { index, selector } = path;
  if (!selector) return index === undefined ? undefined : follow(value.at(index), path.rest);
  const entries = value.filter((entry) => nameKey(cellText(follow(entry, selector.path))) === selector.value);
  if (entries.length <= 1) return follow(entries[0], path.rest);
  throw new InputError('ambiguous', `${quote(selector.text)} matches ${entries.length} entries of the list.`, {
    remedy: 'Select by a field that tells them apart, or by position, as in [0].',
  });
}

/** How to get a path's value from a row: from its record, or else from the cell of the column at which the path starts. */
export function pickerOf(name: string, header: readonly string[]): { pick(row: Row): Cell } {
  const path = parsePath(name);
  const firstStep = path?.keys.find(([title]) => header.includes(title));
  const start = firstStep && { column: header.indexOf(firstStep[0]), rest: firstStep[1] };
  const pick = ({ record, cells }: Row) => {
    const found = record ? follow(record, path) : start && follow(cells[start.column], start.rest);
    return typeof found === 'string' ? found.trim() : found;
  };
  return { pick };
}

const ITEMS_BY_POSITION = 3;
const ITEMS_BY_SELECTOR = 100;

/**
 * The paths to the plain values in a cell, each with its value. `name` is the path to the cell itself. A list gives its
 * first few items by position, and by selector those that have a field like one of `selectorFields`.
 */
export function* leavesOf(
  cell: Cell,
  name = '',
  selectorFields: string[] = [],
): Generator<[path: string, value: Cell]> {
  if (cell instanceof Map) {
    for (const [key, inner] of cell) yield* leavesOf(inner, name ? `${name}.${key}` : key, selectorFields);
  } else if (Array.isArray(cell)) {
    const hasSelectors = selectorFields.length > 0;
    for (const [i, item] of cell.slice(0, hasSelectors ? ITEMS_BY_SELECTOR : ITEMS_BY_POSITION).entries()) {
      for (const [field, value] of hasSelectors ? leavesOf(item) : [])
        if (suggest(field, selectorFields))
          yield* leavesOf(item, `${name}[${field}=${cellText(value)}]`, selectorFields);
      if (i < ITEMS_BY_POSITION) yield* leavesOf(item, `${name}[${i}]`, selectorFields);
    }
  } else {
    yield [name, cell];
  }
}

const MOST_SUGGESTED_PATHS = 20_000;

/** The real paths in some records, among which to look for one that is like `name`. Those that start alike come first. */
export function pathsLike(name: string, records: Cell[]): string[] {
  const selectorFields = [...name.matchAll(/\[([^=\]]+)=/g)].map(([, field]) => field.trim());
  const paths = new Set<string>();
  for (const record of records)
    for (const [path] of leavesOf(record, '', selectorFields)) {
      if (paths.size >= MOST_SUGGESTED_PATHS) break;
      paths.add(path);
    }
  const [start] = name.split(/[.[]/);
  return [...paths].sort((one, other) => Number(other.startsWith(start)) - Number(one.startsWith(start)));
}
