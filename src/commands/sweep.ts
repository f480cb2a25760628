/** `--sweep`: one problem for each value of an input. */
import { logSpaced } from '../numeric/search.js';
import { flag, InputError, invalid, lacking, usage, words } from '../problem/errors.js';
import { namesOf } from '../problem/fields/field.js';
import { COMPLEXITY, DIVERGENCE, GOAL, SAMPLE, SUBSAMPLE } from '../problem/fields/inputs.js';
import { FIELDS, type FieldName, type Fields } from '../problem/fields.js';
import type { Data } from '../problem/problem.js';
import type { Quantity } from '../problem/quantity.js';
import { listItems, nonNegative, readAt } from '../problem/readers.js';
import { noPickingInSweep, posteriorIsFree, whatIfRows } from '../problem/remarks/reports.js';
import type { Remark } from '../problem/result.js';
import { dashed, givenIn, readFields, rivals } from '../problem/vocabulary.js';
import { either, foldName, quote } from '../problem/words.js';
import { arithmetic } from './arithmetic.js';
import type { BoundCommand } from './command.js';
import type { Batch } from './runs.js';
import type { Solver } from './solve.js';

/** Each point is another sample, or asks what would be: nobody picks among these after looking. */
const NEVER_PICKED: FieldName[] = [...namesOf(SAMPLE, GOAL, DIVERGENCE, COMPLEXITY, SUBSAMPLE), 'mcSamples', 'union'];

/** Another value of one of these is another predictor, whose risk would have to be measured again. */
const CHANGES_PREDICTOR: FieldName[] = ['posteriorStd', 'dropout'];
const FILES_OF_RISKS = ['losses', 'draws', 'drawRisks'] as const;

/** What a sweep can vary. */
interface SweptInput {
  /** Its name in `--sweep` and in the table. */
  title: string;
  field: FieldName;
  read(item: unknown): number;
  /** The field's value at a point of the sweep. */
  valueAt(point: number): number | string;
}

interface Sweep extends SweptInput {
  points: number[];
}

const GIBBS: SweptInput = {
  title: 'gibbs',
  field: 'posterior',
  read: (item) => readAt(nonNegative, item, { field: 'sweep' }, arithmetic),
  valueAt: (beta) => `gibbs:${beta}`,
};

function numericInput(field: FieldName): SweptInput {
  const read = (item: unknown): number => {
    const [given, ...more] = [readFields({ [field]: item }, arithmetic, () => ({ field: 'sweep' }))[field]].flat();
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
  return { title: dashed(field), field, read, valueAt: (point) => point };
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
  const numeric = (fits ? ['n' as const, ...fields] : fields).filter((name) => FIELDS[name].read.number);
  const known = [...numeric.map(numericInput), ...(fields.includes(GIBBS.field) ? [GIBBS] : [])];
  const input = known.find(({ title }) => foldName(title) === foldName(typed));
  if (!input)
    invalid(
      'sweep',
      `${quote(text)} must be ${either(known.map(({ title }) => title))}, then = and a range (100..1e6) or a list (150,2000).`,
    );
  if (!list.includes('..')) return { ...input, points: readAt(listItems, list, { field: 'sweep' }).map(input.read) };
  const ends = list.includes('...') ? [] : list.split('..').map(input.read);
  if (ends.length !== 2 || !ends.every(Number.isFinite))
    invalid('sweep', `${quote(list)} must have two finite ends, as in 100..1e6.`);
  // A table stays short, a plot needs more points to be smooth, and a fit takes long.
  const count = fits ? 7 : plotted ? 25 : 13;
  return { ...input, points: pointsBetween(ends[0], ends[1], count, FIELDS[input.field].read.number === 'whole') };
}

function checkSweep({ title, field }: Sweep, fields: Fields): void {
  const fixed = givenIn(fields).find((other) => other !== 'losses' && rivals(field, other));
  if (fixed) usage(words`${flag(fixed)} contradicts ${flag('sweep')} ${title}.`, 'Give one of them.');
  if (field === GIBBS.field && !fields.losses)
    lacking(words`${flag('sweep')} gibbs weighs listed hypotheses, so it needs ${flag('losses')}.`);
  const measuredIn = FILES_OF_RISKS.find((name) => fields[name] !== undefined);
  if (measuredIn && CHANGES_PREDICTOR.includes(field))
    usage(
      words`${flag('sweep')} ${title} cannot go with ${flag(measuredIn)}: each value is another predictor, and the file has the risk of only one.`,
      words`Measure the risk at each value, and list the files in a table for ${flag('runs')}.`,
    );
}

function notesOn({ title, field, points }: Sweep, { measures, fits }: BoundCommand): Remark[] {
  if (field === GIBBS.field) return [posteriorIsFree()];
  const mayBePicked = measures !== 'examples' && (fits || !NEVER_PICKED.includes(field));
  return [
    ...(CHANGES_PREDICTOR.includes(field) ? [whatIfRows(title)] : []),
    ...(mayBePicked ? [noPickingInSweep(points.length)] : []),
  ];
}

/** Hands each point to the batch, and returns what is to be said of the sweep. */
export async function solveSweep(sweep: Sweep, solver: Solver, fields: Fields, batch: Batch) {
  const { title, field, points, valueAt } = sweep;
  checkSweep(sweep, fields);
  let data: Data | undefined;
  for (const [kind, point] of points.entries())
    try {
      const own: Fields = { ...fields, ...readFields({ [field]: valueAt(point) }) };
      // Every Gibbs posterior weighs the same losses, so those are read once.
      if (!data || field !== GIBBS.field) data = await solver.prepare(own);
      batch.add(own, data, [point], kind);
    } catch (error) {
      throw error instanceof InputError ? error.within({ field: 'sweep' }, `at ${title} = ${point}: `) : error;
    }
  return { notes: notesOn(sweep, solver.command), whatIf: CHANGES_PREDICTOR.includes(field) };
}
