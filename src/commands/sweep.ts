/** `--sweep`: one problem for each value of an input. */
import { logSpaced } from '../numeric/search.js';
import { flag, InputError, invalid, usage, words } from '../problem/errors.js';
import { namesOf } from '../problem/fields/field.js';
import { COMPLEXITY, DIVERGENCE, GOAL, SAMPLE, SUBSAMPLE } from '../problem/fields/inputs.js';
import { FIELDS, type FieldName, type Fields } from '../problem/fields.js';
import type { Quantity } from '../problem/quantity.js';
import { listItems, readAt } from '../problem/readers.js';
import type { Remark } from '../problem/result.js';
import { dashed, givenIn, nameAmong, readFields, rivals } from '../problem/vocabulary.js';
import { either, quote } from '../problem/words.js';
import { arithmetic } from './arithmetic.js';
import type { BoundCommand } from './command.js';
import type { Batch } from './runs.js';
import type { Solver } from './solve.js';

/** Each point is another sample, or asks what would be: nobody picks among these after looking. */
const WHAT_IF: FieldName[] = [...namesOf(SAMPLE, GOAL, DIVERGENCE, COMPLEXITY, SUBSAMPLE), 'mcSamples', 'union'];

interface Sweep {
  name: FieldName;
  values: number[];
}

function pointsBetween(low: number, high: number, count: number, whole: boolean): number[] {
  const spaced =
    low > 0 && high > 0
      ? logSpaced(low, high, count)
      : Array.from({ length: 11 }, (_, i) => low + (high - low) * (i / 10));
  // Ends that are close to each other need more digits to tell the points apart.
  const spread = Math.abs(high - low) / (Math.max(Math.abs(low), Math.abs(high)) || 1);
  const digits = 3 + Math.max(0, Math.ceil(-Math.log10(spread)) - 1);
  const inner = spaced.slice(1, -1).map((value) => Number(value.toPrecision(Math.min(15, digits))));
  return [...new Set([low, ...(whole ? inner.map(Math.round) : inner), high])];
}

export function parseSweep(text: string, { fields, fits }: BoundCommand, plotted: boolean): Sweep {
  const [, typed = '', list] = /^\s*([\w-]+)\s*=(.*)$/s.exec(text) ?? [];
  const known = (fits ? ['n' as const, ...fields] : fields).filter((name) => FIELDS[name].read.number);
  const name = nameAmong(known, typed);
  if (!name)
    invalid(
      'sweep',
      `${quote(text)} must be ${either(known.map(dashed))}, then = and a range (100..1e6) or a list (150,2000).`,
    );
  const read = (item: unknown): number => {
    const [given, ...more] = [readFields({ [name]: item }, arithmetic, () => ({ field: 'sweep' }))[name]].flat();
    if (typeof given === 'number' && more.length === 0) return given;
    const { value, log } = given as Quantity;
    // A quantity may lie beyond the doubles, which points cannot.
    if (Number.isFinite(value) && (value > 0 || !Number.isFinite(log))) return value;
    return invalid(
      'sweep',
      `${quote(String(item))} must be one number that a double can hold.`,
      value === undefined ? undefined : 'Sweep bits or complexity.',
    );
  };
  if (!list.includes('..')) return { name, values: readAt(listItems, list, { field: 'sweep' }).map(read) };
  const ends = list.includes('...') ? [] : list.split('..').map(read);
  if (ends.length !== 2 || !ends.every(Number.isFinite))
    invalid('sweep', `${quote(list)} must have two finite ends, as in 100..1e6.`);
  // A table stays short, a plot needs more points to be smooth, and a fit takes long.
  const count = fits ? 7 : plotted ? 25 : 13;
  return { name, values: pointsBetween(ends[0], ends[1], count, FIELDS[name].read.number === 'whole') };
}

/** Hands each point to the batch, and returns the notes on the sweep. */
export async function solveSweep(sweep: Sweep, solver: Solver, fields: Fields, batch: Batch): Promise<Remark[]> {
  const { name, values } = sweep;
  const fixed = givenIn(fields).find((other) => other !== 'losses' && rivals(name, other));
  if (fixed) usage(words`${flag(fixed)} contradicts ${flag('sweep')} ${name}.`, 'Give one of them.');
  for (const [shape, value] of values.entries())
    try {
      const point: Fields = { ...fields, ...readFields({ [name]: value }) };
      batch.add(point, await solver.prepare(point), [value], shape);
    } catch (error) {
      throw error instanceof InputError ? error.within({ field: 'sweep' }, `at ${dashed(name)} = ${value}: `) : error;
    }
  const { measures, fits } = solver.command;
  const text = `Each row holds on its own. Picking one after seeing them costs --union ${values.length}.`;
  return measures !== 'examples' && (fits || !WHAT_IF.includes(name)) ? [{ id: 'no-picking', text }] : [];
}
