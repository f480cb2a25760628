/** A program's arrays, to the data of a problem. */
import { badValue, faultAt, flag, invalid, mismatch, usage, words } from '../problem/errors.js';
import type { Fields } from '../problem/fields.js';
import type { Data, Masses } from '../problem/problem.js';
import { finite, nonNegative, readAt } from '../problem/readers.js';
import { quote } from '../problem/words.js';
import type { LossSink } from '../statistics/block.js';
import { gathering } from '../statistics/gathering.js';
import type { BoundCommand } from './command.js';
import type { Arrays } from './options.js';

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

function entriesOf(value: unknown, file: string): [string, unknown][] {
  const entries = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  if (entries.length > 0) return entries;
  throw faultAt({ file }, 'value', 'it must be an array or a plain object, and not empty.');
}

function numbersOf(list: unknown, name: string, read: (raw: unknown) => number): Float64Array {
  if (!isList(list) || list.length === 0)
    throw faultAt({ file: name }, 'value', 'it must be an array of numbers, and not empty.');
  return Float64Array.from(list, (raw, i) => readAt(read, raw, { place: { file: `${name}[${i}]` } }));
}

/** The names of the slices, and the number of each example's. */
function slicesOf(by: unknown): { names: string[]; numbers: Uint32Array } {
  const isName = (label: unknown) =>
    ['string', 'number', 'boolean'].includes(typeof label) && label !== '' && !Number.isNaN(label);
  const labels = isList(by) ? Array.from(by) : [undefined];
  if (!labels.every(isName)) invalid('by', "it must be an array with the name of each example's slice.");
  const names = new Map<string, number>();
  const numberOf = (name: string) => names.get(name) ?? names.set(name, names.size).size - 1;
  const numbers = Uint32Array.from(labels, (label) => numberOf(String(label)));
  return { names: [...names.keys()], numbers };
}

/** `losses` is an array of rows, one an example, or an object of columns, one a hypothesis. Returns their names. */
function addLosses(losses: unknown, maxLoss: number, sink: LossSink, slices?: Uint32Array): string[] {
  const readLoss = (raw: unknown) => {
    const loss = nonNegative(raw);
    if (loss <= maxLoss) return loss;
    return badValue(`${loss} is outside [0, ${maxLoss}].`, words`If losses reach higher, pass ${flag('maxLoss')}.`);
  };
  const byRow = isList(losses);
  const entries = entriesOf(losses, 'losses');
  let all: number[] | undefined;
  for (const [index, [key, list]] of entries.entries()) {
    const name = `losses[${byRow ? key : quote(key)}]`;
    const values = numbersOf(list, name, readLoss);
    all ??= [...values.keys()];
    if (values.length !== all.length) mismatch(`${name} has ${values.length} losses, and the first has ${all.length}.`);
    const n = byRow ? entries.length : all.length;
    if (slices && slices.length !== n)
      mismatch(`it has ${slices.length} names, and the losses have ${n} examples.`, undefined, 'by');
    if (byRow) sink.add({ rows: 1, hypotheses: all, values, examples: index, slices: slices?.subarray(index) });
    else sink.add({ rows: n, hypotheses: [index], values, examples: 0, slices });
  }
  return byRow ? (all as number[]).map((h) => `h${h + 1}`) : entries.map(([key]) => key);
}

function massesOf(given: unknown, source: string): Masses {
  const entries = entriesOf(given, source);
  const logs = numbersOf(isList(given) ? given : entries.map(([, mass]) => mass), source, nonNegative).map(Math.log);
  return isList(given) ? { source, logs } : { source, names: entries.map(([name]) => name), logs };
}

export function dataOfOptions(command: BoundCommand, fields: Fields, arrays: Arrays): Data {
  const { losses, prior, posterior, penalty, by } = arrays;
  if (penalty !== undefined && fields.regularization === undefined)
    usage('penalty has no effect without regularization.');
  if (!fields.losses) return {};
  const { maxLoss = 1 } = fields;
  const slices = by === undefined ? undefined : slicesOf(by);
  const difference = command.measures === 'difference';
  const statistics = command.statistics?.(fields) ?? [];
  const { sink, finish } = gathering({ ...fields, statistics, difference });
  const names = addLosses(losses, maxLoss, sink, slices?.numbers);
  const data = finish({ names, slices: slices?.names });
  if (fields.prior) data.prior = massesOf(prior, 'prior');
  if (fields.posterior === 'posterior') data.posterior = massesOf(posterior, 'posterior');
  if (penalty !== undefined) data.penalty = numbersOf(penalty, 'penalty', finite);
  if (data.penalty && data.penalty.length !== names.length)
    mismatch(`penalty has ${data.penalty.length} entries, and the losses have ${names.length} hypotheses.`);
  return data;
}
