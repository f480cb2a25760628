/** Checks a program's arrays, and makes the data of a problem from them. */
import { badValue, detailed, faultAt, flag, invalid, mismatch, usage, words } from '../problem/errors.js';
import type { Fields } from '../problem/fields.js';
import type { Data, Masses } from '../problem/problem.js';
import { finite, nonNegative, readAt } from '../problem/readers.js';
import { nameKey, quote } from '../problem/words.js';
import type { Class } from '../read/losses/class-numbers.js';
import { type GivenArrays, type GivenColumn, readArrays } from '../read/losses/given-arrays.js';
import { gathering } from '../statistics/gathering.js';
import type { BoundCommand } from './command.js';
import type { Arrays } from './options.js';

type CellReader = (raw: unknown) => Class;

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

function entriesOf(value: unknown, name: string): [string, unknown][] {
  const entries = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  if (entries.length > 0) return entries;
  throw faultAt({ file: name }, 'value', 'it must be an array or a plain object, and not empty.');
}

function listOf(value: unknown, name: string): ArrayLike<unknown> {
  if (isList(value) && value.length > 0) return value;
  throw faultAt({ file: name }, 'value', 'it must be an array of numbers, and not empty.');
}

function numbersOf(list: unknown, name: string, read: (raw: unknown) => number): Float64Array {
  return Float64Array.from(listOf(list, name), (raw, i) => readAt(read, raw, { place: { file: `${name}[${i}]` } }));
}

const isName = (value: unknown) =>
  ['string', 'number', 'boolean', 'bigint'].includes(typeof value) && value !== '' && !Number.isNaN(value);

/** As in a file, true and false are 1 and 0, and a number is the same class whether or not it is given as text. */
function readClass(raw: unknown): Class {
  if (!isName(raw)) badValue(`${String(raw) || 'an empty text'} is no class.`, 'Give a text, a number or a boolean.');
  if (typeof raw === 'number' || typeof raw === 'boolean') return Number(raw);
  const text = nameKey(String(raw));
  return String(Number(text)) === text ? Number(text) : text;
}

/** A range of scores is checked by the reader of losses. A plain loss is checked here, where no flag for files applies. */
function cellReaderOf({ label, scoreRange, maxLoss = 1 }: Fields): CellReader {
  if (label !== undefined) return readClass;
  if (scoreRange) return finite;
  return (raw) => {
    const loss = nonNegative(raw);
    if (loss <= maxLoss) return loss;
    return badValue(`${loss} is outside [0, ${maxLoss}].`, words`If losses reach higher, pass ${flag('maxLoss')}.`);
  };
}

/** `losses` is an array with a row for each example, or an object with a column for each hypothesis. */
function columnsOf(losses: unknown, readCell: CellReader): Pick<GivenArrays, 'rows' | 'columns'> {
  const areRows = isList(losses);
  const entries = entriesOf(losses, 'losses');
  const listNames = entries.map(([key]) => `losses[${areRows ? key : quote(key)}]`);
  const lists = entries.map(([, list], i) => listOf(list, listNames[i]));
  const { length } = lists[0];
  for (const [i, list] of lists.entries())
    if (list.length !== length) mismatch(`${listNames[i]} has ${list.length} losses, and the first has ${length}.`);
  const [rows, width] = areRows ? [lists.length, length] : [length, lists.length];
  const columns = Array.from({ length: width }, (_, column): GivenColumn => {
    const cellName = (row: number) => (areRows ? `${listNames[row]}[${column}]` : `${listNames[column]}[${row}]`);
    const cells = () => {
      const read: Class[] = [];
      const readAll = () => {
        for (let row = 0; row < rows; row++) read.push(readCell(areRows ? lists[row][column] : lists[column][row]));
      };
      // The cell at fault is the first that was not read.
      detailed(readAll, () => ({ place: { file: cellName(read.length) } }));
      return read;
    };
    return { name: areRows ? `h${column + 1}` : entries[column][0], cellName, cells };
  });
  return { rows, columns };
}

/** An option that gives each example something, such as its slice. `entry` is as in "the name of each example's slice". */
function perExample(value: unknown, field: 'by' | 'id' | 'label', entry: string, rows: number): unknown[] | undefined {
  if (value === undefined) return undefined;
  if (!isList(value) || !Array.from(value).every(isName)) invalid(field, `it must be an array with ${entry}.`);
  const noun = { by: 'names', id: 'ids', label: 'labels' }[field];
  if (value.length !== rows)
    mismatch(`it has ${value.length} ${noun}, and the losses have ${rows} examples.`, undefined, field);
  return Array.from(value);
}

function givenArrays({ losses, by, id, label }: Arrays, fields: Fields): GivenArrays {
  const { rows, columns } = columnsOf(losses, cellReaderOf(fields));
  return {
    rows,
    columns,
    slices: perExample(by, 'by', "the name of each example's slice", rows)?.map(String),
    ids: perExample(id, 'id', 'the id of each row', rows)?.map(String),
    labels: perExample(label, 'label', 'the true class of each example', rows)?.map(readClass),
  };
}

function massesOf(given: unknown, source: string): Masses {
  const entries = entriesOf(given, source);
  const logs = numbersOf(isList(given) ? given : entries.map(([, mass]) => mass), source, nonNegative).map(Math.log);
  return isList(given) ? { source, logs } : { source, names: entries.map(([name]) => name), logs };
}

export function dataOfOptions(
  command: Partial<Pick<BoundCommand, 'statistics' | 'measures'>>,
  fields: Fields,
  arrays: Arrays,
): Data {
  const { prior, posterior, penalty } = arrays;
  if (penalty !== undefined && fields.regularization === undefined)
    usage('penalty has no effect without regularization.');
  if (!fields.losses) return {};
  const statistics = command.statistics?.(fields) ?? [];
  const { sink, needs, finish } = gathering({ ...fields, statistics, difference: command.measures === 'difference' });
  const found = readArrays(givenArrays(arrays, fields), fields, needs, sink);
  const { names, scores, read, assumptions, notes } = found;
  const data: Data = { ...finish(found), scores, assumptions, notes };
  if (read) data.details = { ...data.details, read };
  if (fields.prior) data.prior = massesOf(prior, 'prior');
  if (fields.posterior === 'posterior') data.posterior = massesOf(posterior, 'posterior');
  if (penalty !== undefined) data.penalty = numbersOf(penalty, 'penalty', finite);
  if (data.penalty && data.penalty.length !== names.length)
    mismatch(`penalty has ${data.penalty.length} entries, and the losses have ${names.length} hypotheses.`);
  return data;
}
