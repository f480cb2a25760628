/** The values of a field in an Arrow batch. apache-arrow decodes plain values, and the nesting is followed here. */
import { DataType, Field, TimeUnit, Vector } from 'apache-arrow';
import { FixedSizeList } from 'apache-arrow/fb/fixed-size-list';
import { Int } from 'apache-arrow/fb/int';
import { MetadataVersion } from 'apache-arrow/fb/metadata-version';
import { Type } from 'apache-arrow/fb/type';
import { Union } from 'apache-arrow/fb/union';
import { BufferRegion, FieldNode } from 'apache-arrow/ipc/metadata/message';
import { CompressedVectorLoader } from 'apache-arrow/visitor/vectorloader';
import { checkLimit } from '../limits.js';
import { viewOf } from '../source.js';
import { type ArrowBatch, isDenseUnion } from './arrow-batch.js';
import { type ArrowField, listed } from './arrow-schema.js';
import type { Omitted } from './stored.js';
import { decimalText, signedInteger, timestampText } from './values.js';

export interface ArrowValues {
  length: number;
  at(index: number): unknown;
  /** All the values, where they are plain numbers with no null among them. */
  numbers?: ArrayLike<unknown>;
}

/** Where values come from. */
export interface ValueSource {
  batch: ArrowBatch;
  omitted: Omitted;
  dictionaryOf(field: ArrowField): ArrowValues;
}

type ValueAt = ArrowValues['at'];

const NANOSECONDS = {
  [TimeUnit.SECOND]: 1_000_000_000n,
  [TimeUnit.MILLISECOND]: 1_000_000n,
  [TimeUnit.MICROSECOND]: 1000n,
  [TimeUnit.NANOSECOND]: 1n,
};

/** Reads the integers of a buffer, such as offsets. Reading past its end throws, which is then told as damage. */
function integersOf(bytes: Uint8Array, bits: number, isSigned = true): (index: number) => number {
  const view = viewOf(bytes);
  if (bits === 64) return (i) => Number(view.getBigInt64(8 * i, true));
  if (bits === 32) return (i) => (isSigned ? view.getInt32(4 * i, true) : view.getUint32(4 * i, true));
  if (bits === 16) return (i) => (isSigned ? view.getInt16(2 * i, true) : view.getUint16(2 * i, true));
  return (i) => (isSigned ? view.getInt8(i) : view.getUint8(i));
}

/** The first of `count` runs that ends after `index`. */
export function runHolding(index: number, count: number, endOf: (run: number) => number): number {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (endOf(middle) > index) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Decimals, and the 128-bit integers of polars. */
function wideIntegers(bytes: Uint8Array, bits: number, length: number): (index: number) => bigint {
  const width = bits / 8;
  if (!(width >= 4 && width <= 32 && bytes.length >= width * length)) throw new Error('a column has too few values');
  return (i) => signedInteger(Uint8Array.from(bytes.subarray(i * width, (i + 1) * width)).reverse());
}

/** The module of `FieldNode` gives `Field` its `decode`, which the library's types leave out. */
const typeOf = ({ message }: ArrowField): DataType =>
  (Field as unknown as { decode(field: unknown): Field }).decode(message).type;

/** The library is told of no nulls, since `valuesOf` tells them apart for every type alike. */
function vectorOf(type: DataType, length: number, buffers: Uint8Array[]): Vector {
  const nodes = [new FieldNode(length, 0)];
  const regions = buffers.map((buffer) => new BufferRegion(0, buffer.length));
  const viewBuffers = [buffers.length - 2];
  const loader = new CompressedVectorLoader(buffers, nodes, regions, new Map(), MetadataVersion.V5, viewBuffers);
  return new Vector([loader.visit(type)]);
}

function plainValues(field: ArrowField, buffers: Uint8Array[], batch: ArrowBatch): Omit<ArrowValues, 'length'> {
  const type = typeOf(field);
  const { length, nullCount } = batch.extentOf(field);
  if (DataType.isDecimal(type)) {
    const unscaled = wideIntegers(buffers[1], type.bitWidth, length);
    if (Math.abs(type.scale) > 1000) throw new Error('a decimal has no such scale');
    return { at: (i) => decimalText(unscaled(i), type.scale) };
  }
  if (DataType.isInt(type) && type.bitWidth > 64) {
    const signed = wideIntegers(buffers[1], type.bitWidth, length);
    return { at: type.isSigned ? signed : (i) => BigInt.asUintN(type.bitWidth, signed(i)) };
  }
  if (DataType.isTimestamp(type)) {
    const counts = viewOf(buffers[1]);
    return { at: (i) => timestampText(counts.getBigInt64(8 * i, true) * NANOSECONDS[type.unit]) };
  }
  if (DataType.isBool(type) && 8 * buffers[1].length < length) throw new Error('a column has too few values');
  const vector = vectorOf(type, length, buffers);
  if (DataType.isDate(type)) return { at: (i) => new Date(vector.get(i)) };
  if (DataType.isInterval(type)) return { at: (i) => `interval ${Array.from(vector.get(i)).join(' ')}` };
  // Half floats are stored as their bits, which are no numbers yet.
  const isNumber = DataType.isInt(type) || (DataType.isFloat(type) && type.precision > 0);
  return { at: (i) => vector.get(i), numbers: isNumber && nullCount === 0 ? vector.toArray() : undefined };
}

/** Where each list starts and ends among the items of all the lists. */
function listSpans(field: ArrowField, [, offsets, sizes]: Uint8Array[]): (index: number) => [number, number] {
  const { type } = field;
  if (type === Type.FixedSizeList) {
    const size = field.message.type(new FixedSizeList()).listSize();
    return (i) => [i * size, (i + 1) * size];
  }
  const bits = type === Type.LargeList || type === Type.LargeListView ? 64 : 32;
  const offsetAt = integersOf(offsets, bits);
  if (!sizes) return (i) => [offsetAt(i), offsetAt(i + 1)];
  const sizeAt = integersOf(sizes, bits);
  return (i) => [offsetAt(i), offsetAt(i) + sizeAt(i)];
}

/** About what an item of a list takes in memory, once it is a cell. */
const BYTES_PER_ITEM = 64;

function lists(field: ArrowField, buffers: Uint8Array[], source: ValueSource): (index: number) => unknown[] {
  const items = valuesOf(field.parts[0], source);
  const spanAt = listSpans(field, buffers);
  const place = { file: source.batch.file, column: field.path };
  return (i) => {
    const [start, end] = spanAt(i);
    if (!(start >= 0 && start <= end && end <= items.length)) throw new Error('a list is longer than its values');
    checkLimit('piece', BYTES_PER_ITEM * (end - start), place);
    return listed(end - start, (item) => items.at(start + item));
  };
}

function maps(field: ArrowField, buffers: Uint8Array[], source: ValueSource): ValueAt {
  const entriesAt = lists(field, buffers, source);
  const pairOf = (entry: unknown) => [...(entry as Map<string, unknown>).values()] as [unknown, unknown];
  return (i) => new Map(entriesAt(i).map(pairOf));
}

function structs(field: ArrowField, source: ValueSource): ValueAt {
  const kept = field.parts.filter((part) => !source.omitted.has(part));
  const columns = kept.map((part) => ({ name: part.name, values: valuesOf(part, source) }));
  return (i) => new Map(columns.map(({ name, values }) => [name, values.at(i)]));
}

function unions(field: ArrowField, buffers: Uint8Array[], source: ValueSource): ValueAt {
  const declared = field.message.type(new Union()).typeIdsArray();
  const members = new Map(field.parts.map((part, i) => [declared?.[i] ?? i, valuesOf(part, source)]));
  const isDense = isDenseUnion(field);
  const [typeIds, offsets] = buffers.slice(isDense ? -2 : -1);
  const offsetAt = isDense ? integersOf(offsets, 32) : (i: number) => i;
  return (i) => (members.get(typeIds[i]) as ArrowValues).at(offsetAt(i));
}

function runs(field: ArrowField, source: ValueSource): ValueAt {
  const [ends, values] = field.parts.map((part) => valuesOf(part, source));
  return (i) => values.at(runHolding(i, ends.length, (run) => Number(ends.at(run))));
}

function fromDictionary(field: ArrowField, indices: Uint8Array, source: ValueSource): ValueAt {
  const indexType = field.message.dictionary()?.indexType(new Int());
  const indexAt = integersOf(indices, indexType?.bitWidth() ?? 32, indexType?.isSigned());
  const entries = source.dictionaryOf(field);
  return (i) => entries.at(indexAt(i));
}

/** The values of a field, without regard to which of them are null. */
function storedValues(field: ArrowField, buffers: Uint8Array[], source: ValueSource): Omit<ArrowValues, 'length'> {
  const { type, kind } = field;
  if (field.dictionary) return { at: fromDictionary(field, buffers[1], source) };
  if (kind === 'list') return { at: lists(field, buffers, source) };
  if (kind === 'map') return { at: maps(field, buffers, source) };
  if (type === Type.Struct_) return { at: structs(field, source) };
  if (type === Type.Union) return { at: unions(field, buffers, source) };
  if (type === Type.RunEndEncoded) return { at: runs(field, source) };
  if (type === Type.Null || type === Type.NONE) return { at: () => null };
  return plainValues(field, buffers, source.batch);
}

export function valuesOf(field: ArrowField, source: ValueSource): ArrowValues {
  const { length, nullCount } = source.batch.extentOf(field);
  const buffers = source.batch.buffersOf(field);
  const stored = storedValues(field, buffers, source);
  // The first buffer has a bit for each value, which is 0 for a null. A union keeps its nulls in its members.
  const validity = nullCount > 0 && field.type !== Type.Union ? buffers[0] : undefined;
  if (validity && 8 * validity.length < length) throw new Error('a column has too few values');
  const at = (index: number) => {
    if (!(index >= 0 && index < length)) throw new Error('a column has too few values');
    const isNull = validity && (validity[index >>> 3] & (1 << (index & 7))) === 0;
    return isNull ? null : stored.at(index);
  };
  return { length, at, numbers: stored.numbers };
}
