/** What `torch.save` writes: a ZIP of one pickle, and of the storages that its tensors are views of. */
import { faultAt, flag, type InputError, type Place, words } from '../../problem/errors.js';
import { quote } from '../../problem/words.js';
import { checkLimit, cutOff } from '../limits.js';
import { readBytes, type Source, streamOf } from '../source.js';
import type { ZipEntry } from '../zip.js';
import { ELEMENT_TYPES } from './elements.js';
import { isUnder } from './key.js';
import { LONG_INTEGER, TensorView, UnlistedObject, unpickle } from './pickle.js';
import { inOrder, spanOf } from './strides.js';
import { broken, isCounts, sizeOf, storedTensor, type Tensor, tensorOfTexts, tensorOfValues } from './tensor.js';

const SAVE = 'torch.save(model.state_dict(), "weights.pt")';
const SAVE_ALONE = `Save the state dict alone: ${SAVE}.`;
const TOO_LARGE = 'it is mayPickKey more than 64 deep, or has more than 4,000,000 parts, which is the limit.';

function refusalOfObject(place: Place, what: string, mayPickKey: boolean): InputError {
  const fault = `it holds a pickled ${quote(what)}, and only tensors and plain containers are read: nothing in a file is run.`;
  const pick = mayPickKey ? words` If the file has one already, pick it with ${flag('key')}.` : '';
  return faultAt(place, 'format', fault, [`Save the state dict: ${SAVE}.`, pick]);
}

/** A whole storage is checked against its checksum. A part of one is read in place, if it is not compressed. */
async function partOf(entry: ZipEntry, from: number, length: number): Promise<Source> {
  if (length === entry.size) return entry.open();
  const blob = entry.inPlace();
  if (blob) return streamOf(blob, from, length);
  const source = entry.open();
  for (let left = from; left > 0; left -= 2 ** 20) await readBytes(source, Math.min(left, 2 ** 20));
  let left = length;
  return async (target) => {
    const count = left > 0 ? await source(target.subarray(0, left)) : 0;
    left -= count;
    return count;
  };
}

function tensorOf(
  name: string,
  place: Place,
  { type, layout }: TensorView,
  entry: ZipEntry | undefined,
  bigEndian: boolean,
) {
  const [, offset, shape, strides] = layout;
  if (!entry || !isCounts([offset]) || !isCounts(shape) || !isCounts(strides) || shape.length !== strides.length)
    throw broken(place, 'its storage is missing, or its description is damaged.');
  const view = { shape, strides, bytes: ELEMENT_TYPES.get(type)?.bytes ?? 0 };
  const from = (offset as number) * view.bytes;
  const length = spanOf(view);
  if (length > 0 && from + length > entry.size) throw cutOff(place, from + length, entry.size);
  checkLimit('inflated', sizeOf(shape) * view.bytes, place);
  const identity = JSON.stringify([place.file, type, layout]);
  const open = async () => inOrder(view, await partOf(entry, from, length), place);
  return storedTensor({ name, place, shape, fortran: false, type, identity }, open, bigEndian);
}

const isNumber = (value: unknown) =>
  (typeof value === 'number' && value !== LONG_INTEGER) || typeof value === 'boolean';

const isTexts = (list: unknown[]) => list.length > 0 && list.every((item) => typeof item === 'string');

function unreadableName(value: unknown): string | undefined {
  if (value instanceof UnlistedObject || typeof value === 'function') return value.name;
  return value === LONG_INTEGER || typeof value === 'bigint' ? 'long integer' : undefined;
}

/** Pyro's store holds each parameter before its constraint is applied. Its modules say so in the name. */
function markUnconstrained(root: unknown): void {
  if (!(root instanceof Map && root.has('constraints'))) return;
  const params = root.get('params');
  if (params instanceof Map)
    root.set('params', new Map([...params].map(([name, value]) => [`${name}_unconstrained`, value])));
}

/** Everything in the pickle that is no container, by its dotted name. A list of numbers or of texts is one leaf. */
function namedLeaves(root: unknown, file: string): [name: string, value: unknown][] {
  const leaves: [name: string, value: unknown][] = [];
  let visited = 0;
  const walk = (name: string, value: unknown, depth: number) => {
    visited++;
    // A pickle can hold itself, or one container many times over.
    if (depth > 64 || visited > 4e6) throw faultAt({ file }, 'limit', TOO_LARGE, SAVE_ALONE);
    const isMixedList = Array.isArray(value) && !value.every(isNumber) && !isTexts(value);
    const isDictionary = value instanceof Map && !(value instanceof UnlistedObject);
    if (!isMixedList && !isDictionary) leaves.push([name, value]);
    else for (const [key, inner] of value.entries()) walk(name ? `${name}.${key}` : `${key}`, inner, depth + 1);
  };
  walk('', root, 0);
  return leaves;
}

/** A lone text and None are passed over. Any other object that is no tensor is refused, unless it lies outside `key`. */
export async function readTorch(entries: ZipEntry[], file: string, key?: string): Promise<Tensor[]> {
  const byName = new Map(entries.map((entry) => [entry.name.slice(entry.name.indexOf('/') + 1), entry]));
  const whole = async (entry?: ZipEntry) => {
    checkLimit('header', entry?.size ?? 0, file);
    return entry ? readBytes(entry.open(), entry.size) : Buffer.alloc(0);
  };
  const bigEndian = (await whole(byName.get('byteorder'))).toString() === 'big';
  const pickle = await whole(byName.get('data.pkl'));
  let parsed: ReturnType<typeof unpickle>;
  try {
    parsed = unpickle(pickle);
  } catch {
    throw faultAt({ file }, 'format', 'its pickle is damaged, or holds more than tensors.', SAVE_ALONE);
  }
  markUnconstrained(parsed.value);
  const tensors = namedLeaves(parsed.value, file).flatMap(([name, value]): Tensor[] => {
    const place = { file, part: name ? `tensor ${quote(name)}` : undefined };
    if (value instanceof TensorView)
      return [tensorOf(name, place, value, byName.get(`data/${value.layout[0]}`), bigEndian)];
    if (isNumber(value)) return [tensorOfValues(name, place, [], Float64Array.of(Number(value)))];
    if (Array.isArray(value) && isTexts(value)) return [tensorOfTexts(name, place, value)];
    if (Array.isArray(value) && value.length > 0)
      return [tensorOfValues(name, place, [value.length], Float64Array.from(value))];
    const object = unreadableName(value);
    if (object === undefined || (key && name && !isUnder(name, key))) return [];
    throw refusalOfObject({ file, part: name ? quote(name) : undefined }, object, name !== '' && !key);
  });
  if (parsed.unlisted.length > 0 && !key) throw refusalOfObject({ file }, parsed.unlisted[0], false);
  return tensors;
}
