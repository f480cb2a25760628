/** The buffers of one Arrow batch. Each is read from the file, and unpacked, only when a used field needs it. */
import { CompressionType } from 'apache-arrow/fb/compression-type';
import { MetadataVersion } from 'apache-arrow/fb/metadata-version';
import type { RecordBatch as BatchMessage } from 'apache-arrow/fb/record-batch';
import { Type } from 'apache-arrow/fb/type';
import { Union } from 'apache-arrow/fb/union';
import { UnionMode } from 'apache-arrow/fb/union-mode';
import { checkLimit, damaged } from '../limits.js';
import { bytesAt, type SeekableBytes } from '../source.js';
import { type ArrowField, listed } from './arrow-schema.js';
import { fromLz4 } from './lz4.js';
import { fromZstd } from './zstd.js';

/** Where a batch lies in its file. */
export interface BatchPlace {
  file: string;
  blob: SeekableBytes;
  message: BatchMessage;
  version: MetadataVersion;
  bodyStart: number;
  bodyLength: number;
}

/** What a batch holds of one field. */
export interface FieldExtent {
  length: number;
  nullCount: number;
  /** The numbers of its buffers. */
  buffers: number[];
}

/** The number of buffers that a field of each type has, where it is not two: one of nulls, and one of values. */
const BUFFER_COUNTS: Partial<Record<Type, number>> = {
  [Type.NONE]: 0,
  [Type.Null]: 0,
  [Type.RunEndEncoded]: 0,
  [Type.Struct_]: 1,
  [Type.FixedSizeList]: 1,
  [Type.Binary]: 3,
  [Type.LargeBinary]: 3,
  [Type.Utf8]: 3,
  [Type.LargeUtf8]: 3,
  [Type.ListView]: 3,
  [Type.LargeListView]: 3,
};

export const isDenseUnion = ({ message }: ArrowField) => message.type(new Union()).mode() === UnionMode.Dense;

/** In a compressed batch, each buffer starts with its unpacked length. */
const LENGTH_BYTES = 8;
/** Arrow writes this for the length where it left a buffer as it was. */
const NOT_PACKED = -1n;

export class ArrowBatch {
  readonly rows: number;
  private readonly nodes = new Map<ArrowField, FieldExtent>();
  /** The bytes that were read and unpacked so far. */
  private held = 0;

  /** A batch lists its nodes and its buffers in the order of a walk through the fields. */
  constructor(
    private readonly place: BatchPlace,
    fields: ArrowField[],
  ) {
    const { message, version, file } = place;
    this.rows = Number(message.length());
    let buffers = 0;
    let views = 0;
    const countBuffers = (field: ArrowField): number => {
      const { type } = field;
      if (field.dictionary) return 2;
      if (type === Type.Union) return (isDenseUnion(field) ? 2 : 1) + (version < MetadataVersion.V5 ? 1 : 0);
      if (type === Type.Utf8View || type === Type.BinaryView) return 2 + Number(message.variadicBufferCounts(views++));
      return BUFFER_COUNTS[type] ?? 2;
    };
    const visit = (field: ArrowField) => {
      const node = this.nodes.size < message.nodesLength() && message.nodes(this.nodes.size);
      if (!node) throw damaged(file, 'a batch lacks a column');
      const count = countBuffers(field);
      if (!(count >= 0 && buffers + count <= message.buffersLength()))
        throw damaged(file, 'a column has more buffers than its batch');
      const own = listed(count, (i) => buffers + i);
      this.nodes.set(field, { length: Number(node.length()), nullCount: Number(node.nullCount()), buffers: own });
      buffers += count;
      for (const part of field.parts) visit(part);
    };
    for (const field of fields) visit(field);
    if (fields.some((field) => this.extentOf(field).length !== this.rows))
      throw damaged(file, 'a column is not as long as its batch');
  }

  get file(): string {
    return this.place.file;
  }

  extentOf(field: ArrowField): FieldExtent {
    return this.nodes.get(field) as FieldExtent;
  }

  /** Where a buffer's bytes lie, and their length once unpacked if they are packed. */
  private locate(buffer: number): { start: number; length: number; unpackedLength?: number } {
    const { blob, message, bodyStart, bodyLength, file } = this.place;
    const region = message.buffers(buffer);
    const offset = Number(region?.offset());
    const length = Number(region?.length());
    if (!(offset >= 0 && length >= 0 && offset + length <= bodyLength))
      throw damaged(file, 'a part of it lies past its end');
    const start = bodyStart + offset;
    if (length === 0 || !message.compression()) return { start, length };
    const declared = bytesAt(blob, start, LENGTH_BYTES).readBigInt64LE();
    const unpackedLength = declared === NOT_PACKED ? undefined : Number(declared);
    return { start: start + LENGTH_BYTES, length: length - LENGTH_BYTES, unpackedLength };
  }

  /** The bytes that reading a field would take, with all its parts. */
  sizeOf(field: ArrowField): number {
    let size = 0;
    for (const buffer of this.extentOf(field).buffers) {
      const { length, unpackedLength = length } = this.locate(buffer);
      size += unpackedLength;
    }
    return field.parts.reduce((sum, part) => sum + this.sizeOf(part), size);
  }

  /** The buffers of a field itself, unpacked. */
  buffersOf(field: ArrowField): Uint8Array[] {
    const { blob, message, file } = this.place;
    const located = this.extentOf(field).buffers.map((buffer) => this.locate(buffer));
    for (const { length, unpackedLength = 0 } of located) this.held += Math.max(length, unpackedLength);
    checkLimit('piece', this.held, { file, column: field.path });
    const unpack = message.compression()?.codec() === CompressionType.ZSTD ? fromZstd : fromLz4;
    return located.map(({ start, length, unpackedLength }) => {
      const bytes = bytesAt(blob, start, length);
      if (unpackedLength === 0) return new Uint8Array(0);
      return unpackedLength === undefined ? bytes : unpack(bytes, unpackedLength);
    });
  }
}
