/** `--sweep`: one problem for each value of an input. */
import { logSpaced } from '../numeric/search.js';
import { InputError, rewording } from '../problem/errors.js';
import type { FieldName, Fields } from '../problem/fields.js';
import { listItems } from '../problem/readers.js';
import { flagOf, readFields, rivals, takes } from '../problem/vocabulary.js';
import { either, quote } from '../problem/words.js';
import { arithmetic } from './arithmetic.js';
import { Batch } from './batch.js';
import type { Call } from './command.js';
import type { Bounding, Solver } from './solver.js';

const SWEPT: FieldName[] = ['n', 'kl', 'risk', 'delta', 'lambda', 'epsilon'];

/** A table stays short, a plot needs more points to be smooth, and each point of `probit` is a fit. */
function pointCount(command: Bounding, plotted: boolean): number {
  return command === 'probit' ? 7 : plotted ? 25 : 13;
}

function rangeOf(low: number, high: number, count: number, whole: boolean): number[] {
  const spaced =
    low > 0 && high > 0
      ? logSpaced(low, high, count)
      : Array.from({ length: 11 }, (_, i) => low + ((high - low) * i) / 10);
  const digits = 3 + Math.max(0, Math.ceil(-Math.log10(Math.abs(high - low) / Math.max(low, high))) - 1);
  const inner = spaced.slice(1, -1).map((value) => Number(value.toPrecision(Math.min(15, digits))));
  return [...new Set([low, ...(whole ? inner.map(Math.round) : inner), high])];
}

function parseSweep(text: string, command: Bounding, plotted: boolean): { name: FieldName; values: number[] } {
  const [, typed, list] = /^\s*(\w+)\s*=(.*)$/s.exec(text) ?? [];
  const known = SWEPT.filter((name) => takes(command, name) || (name === 'n' && command === 'probit'));
  const name = known.find((candidate) => candidate === typed?.toLowerCase());
  if (!name)
    throw new InputError(
      'usage',
      `--sweep: ${quote(text)} must be ${either(known)}, then = and a range (100..1e6) or a list (150,2000).`,
    );
  const read = (item: unknown): number => {
    const given = [readFields({ [name]: item }, arithmetic, () => '--sweep')[name]].flat();
    if (given.length === 1 && typeof given[0] === 'number') return given[0];
    throw new InputError('value', `--sweep: ${quote(String(item))} must be one number.`);
  };
  if (!list.includes('..'))
    return {
      name,
      values: rewording(
        () => listItems(list),
        (message) => `--sweep: ${message}`,
      ).map(read),
    };
  const ends = list.includes('...') ? [] : list.split('..').map(read);
  if (ends.length !== 2 || !ends.every(Number.isFinite))
    throw new InputError('value', `--sweep: ${quote(list)} must have two finite ends, as in 100..1e6.`);
  return { name, values: rangeOf(ends[0], ends[1], pointCount(command, plotted), name === 'n') };
}

export function runSweep(text: string, solver: Solver, { fields, options }: Call): boolean {
  const { name, values } = parseSweep(text, solver.command, options.plot !== undefined);
  const fixed = (Object.keys(fields) as FieldName[]).find((other) => other !== 'losses' && rivals(name, other));
  if (fixed) throw new InputError('usage', `${flagOf(fixed)} contradicts --sweep ${name}. Give one of them.`);
  const batch = new Batch(solver, options, [name]);
  for (const value of values) {
    const point: Fields = { ...fields, [name]: name === 'lambda' ? [value] : value };
    rewording(
      () => batch.add(point, 0, [value]),
      (message) => `--sweep at ${name} = ${value}: ${message}`,
    );
  }
  const picks =
    solver.command !== 'sample-size' && (name === 'lambda' || name === 'delta' || solver.command === 'probit');
  const warning = {
    id: 'no-picking',
    text: `Each row holds on its own. Picking one after seeing them costs --union ${values.length}.`,
  };
  return batch.print({ used: [0], notes: picks ? [warning] : [], swept: name });
}
