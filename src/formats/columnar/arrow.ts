/** Arrow's file (Feather) and stream formats, a record batch at a time. */

import type { FileHandle } from 'node:fs/promises';
import {
  CompressionType,
  compressionRegistry,
  DataType,
  type RecordBatch,
  RecordBatchReader,
  type Vector,
} from 'apache-arrow';
import { VectorLoader } from 'apache-arrow/visitor/vectorloader';
import { ByteBuffer } from 'flatbuffers';
import { decompressBlock } from 'lz4js';
import type { Content } from '../content.js';
import { checkLimit, damaged } from '../limits.js';
import { bytesAt } from '../source.js';
import { ColumnarTable, decimalText, type Group, undecodable } from './columnar.js';
import { fromZstd, loadZstd } from './zstd.js';

// Arrow reads its metadata with no check of bounds, and would follow a damaged length until memory runs out.
const lengthAt = ByteBuffer.prototype.__vector_len;
ByteBuffer.prototype.__vector_len = function (offset) {
  const length = lengthAt.call(this, offset);
  if (length < 0 || length > this.capacity()) throw new Error('a list is longer than its message');
  return length;
};

// So would it a damaged count of the buffers of a string view.
type Loader = { buffers: unknown[]; readVariadicBuffers(count: number): Uint8Array[] };
const loader = VectorLoader.prototype as unknown as Loader;
const { readVariadicBuffers } = loader;
loader.readVariadicBuffers = function (count) {
  if (!(count >= 0 && count <= this.buffers.length)) throw new Error('a column has more buffers than its batch');
  return readVariadicBuffers.call(this, count);
};

/** A value of Arrow's as plain data. */
function plain(value: unknown, type: DataType): unknown {
  if (value === null || value === undefined) return null;
  if (DataType.isDictionary(type)) return plain(value, type.dictionary);
  if (DataType.isDecimal(type)) {
    const unscaled = [...(value as Uint32Array)].reduceRight((high, word) => (high << 32n) + BigInt(word), 0n);
    return decimalText(BigInt.asIntN(type.bitWidth, unscaled), type.scale);
  }
  if (DataType.isTimestamp(type) || DataType.isDate(type)) return new Date(value as number);
  if (DataType.isStruct(type) || DataType.isMap(type)) {
    const typeAt = (i: number) => (DataType.isMap(type) ? type.valueType : type.children[i].type);
    return new Map(
      [...(value as Iterable<[unknown, unknown]>)].map(([key, inner], i) => [key, plain(inner, typeAt(i))]),
    );
  }
  if (type.children?.length !== 1) return value;
  const list = value as Vector;
  if (list.length > 1024 + 8 * list.byteLength) throw new Error('a list is longer than its values');
  return Array.from(list, (inner) => plain(inner, type.children[0].type));
}

function* piecesOf(batch: RecordBatch, column: number): Generator<ArrayLike<unknown>> {
  const vector = batch.getChildAt(column) as Vector;
  const { type, length } = vector;
  // Half floats are stored as their bits.
  if (vector.nullCount === 0 && (DataType.isInt(type) || (DataType.isFloat(type) && type.precision > 0)))
    yield vector.toArray();
  else
    for (let start = 0; start < length; start += 1024)
      yield Array.from({ length: Math.min(1024, length - start) }, (_, i) => plain(vector.get(start + i), type));
}

/** lz4js's own reader of frames takes a block's checksum, which polars writes, for its data. */
function fromLz4(packed: Uint8Array, length: number): Uint8Array {
  const output = new Uint8Array(length);
  const frame = Buffer.from(packed.buffer, packed.byteOffset, packed.length);
  const checksum = frame[4] & 0x10 ? 4 : 0;
  let at = frame[4] & 0x08 ? 15 : 7;
  let written = 0;
  for (let block = frame.readInt32LE(at); block !== 0; block = frame.readInt32LE(at)) {
    const [start, end] = [at + 4, at + 4 + (block & 0x7fffffff)];
    if (end > frame.length) break;
    written =
      block < 0
        ? written + frame.copy(output, written, start, end)
        : decompressBlock(packed, output, start, end - start, written);
    at = end + checksum;
  }
  if (written !== output.length) throw new Error('an LZ4 frame has the wrong length');
  return output;
}

export async function openArrow(file: Content): Promise<ColumnarTable> {
  const { name } = file;
  const blob = await file.blob();
  // Without a mark at the end, a cut between two batches would pass unseen.
  const ending = file.head[0] === 0xff ? '\xff\xff\xff\xff\0\0\0\0' : 'ARROW1';
  if (bytesAt(blob, blob.size - ending.length, ending.length).toString('latin1') !== ending)
    throw damaged(name, 'it does not end as Arrow does');
  /** The bytes read and unpacked for the current batch. */
  let held = 0;
  const hold = (length: number) => {
    held += length;
    checkLimit('piece', held, name);
    return length;
  };
  // A packed buffer follows its unpacked length.
  const lengthOf = (packed: Uint8Array) =>
    hold(Number(new DataView(packed.buffer).getBigUint64(packed.byteOffset - 8, true)));
  // The registry is shared, and another file may be open too.
  const step = <T>(action: () => Promise<T>): Promise<T> => {
    held = 0;
    compressionRegistry.set(CompressionType.LZ4_FRAME, { decode: (packed) => fromLz4(packed, lengthOf(packed)) });
    compressionRegistry.set(CompressionType.ZSTD, { decode: (packed) => fromZstd(packed, lengthOf(packed)) });
    return action().catch((error) => Promise.reject(undecodable(name, error)));
  };
  const handle = {
    fd: -1,
    stat: async () => blob,
    close: async () => {},
    async read(buffer: Uint8Array, offset: number, length: number, position: number) {
      const bytesRead = position < 0 ? 0 : blob.read(buffer.subarray(offset, offset + hold(length)), position);
      if (bytesRead < length) throw damaged(name, 'a part of it lies past its end');
      return { buffer, bytesRead };
    },
  };
  await loadZstd();
  const reader = await step(async () =>
    (await RecordBatchReader.from(handle as unknown as FileHandle)).open({ autoDestroy: false }),
  );
  if (!reader.schema) throw damaged(name, 'it has no schema');
  async function* groups(): AsyncGenerator<Group> {
    for (let count = 0; ; count++) {
      if (count === reader.footer?.numRecordBatches) return;
      // By its number: the reader's own `next` passes over a damaged batch, or never ends.
      const batch = await step(async () =>
        reader.isFile() ? reader.readRecordBatch(count) : (await reader.next()).value,
      );
      if (!batch && reader.isFile()) throw damaged(name, 'a batch is missing');
      if (!batch) return;
      if (batch.numRows > 8 * held) throw damaged(name, 'a batch has more rows than bits');
      yield { rows: batch.numRows, pieces: (column) => piecesOf(batch, column) };
    }
  }
  const names = reader.schema.fields.map((field) => field.name ?? '');
  return new ColumnarTable(name, names, groups(), reader.schema.metadata.get('pandas'));
}
