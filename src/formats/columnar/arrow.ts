/** Arrow's file (Feather) and stream formats: a schema, and then batches of records and of dictionaries. */
import { DictionaryBatch } from 'apache-arrow/fb/dictionary-batch';
import { Footer } from 'apache-arrow/fb/footer';
import { Message } from 'apache-arrow/fb/message';
import { MessageHeader } from 'apache-arrow/fb/message-header';
import { MetadataVersion } from 'apache-arrow/fb/metadata-version';
import { RecordBatch } from 'apache-arrow/fb/record-batch';
import { Schema } from 'apache-arrow/fb/schema';
import { ByteBuffer } from 'flatbuffers';
import type { Content } from '../content.js';
import { checkLimit, damaged, unsupported } from '../limits.js';
import { bytesAt, type SeekableBytes } from '../source.js';
import { ArrowBatch, type BatchPlace } from './arrow-batch.js';
import { type ArrowField, fieldsOf, listed } from './arrow-schema.js';
import { type ArrowValues, runHolding, valuesOf } from './arrow-values.js';
import { ColumnarTable } from './columnar.js';
import { isCheapToSample, type Omitted, type RowGroup } from './stored.js';
import { decoding } from './values.js';
import { loadZstd } from './zstd.js';

/** flatbuffers checks no bounds, and a reader would follow a damaged length until memory runs out. */
class CheckedBytes extends ByteBuffer {
  override __vector_len(offset: number): number {
    const length = super.__vector_len(offset);
    if (length < 0 || length > this.capacity()) throw new Error('a list is longer than its message');
    return length;
  }

  override __string(...args: Parameters<ByteBuffer['__string']>): string | Uint8Array {
    this.__vector_len(args[0]);
    return super.__string(...args);
  }
}

const FILE_END = 'ARROW1';
const STREAM_END = '\xff\xff\xff\xff\0\0\0\0';
/** Since version 0.15, these four bytes stand before the length of each message. */
const CONTINUATION = 0xffffffff;

interface ArrowFile {
  name: string;
  blob: SeekableBytes;
}

/** A message, and where its body lies. */
interface PlacedMessage {
  message: Message;
  bodyStart: number;
  bodyLength: number;
}

function metadataAt({ name, blob }: ArrowFile, start: number, length: number): CheckedBytes {
  if (start < 0 || start + length > blob.size) throw damaged(name, 'a part of it lies past its end');
  checkLimit('header', length, name);
  return new CheckedBytes(bytesAt(blob, start, length));
}

/** Undefined at the mark that ends a stream. */
function messageAt(file: ArrowFile, offset: number): PlacedMessage | undefined {
  const prefix = bytesAt(file.blob, offset, 8);
  const prefixLength = prefix.readUInt32LE() === CONTINUATION ? 8 : 4;
  const length = prefix.readUInt32LE(prefixLength - 4);
  if (length === 0) return undefined;
  const message = Message.getRootAsMessage(metadataAt(file, offset + prefixLength, length));
  const bodyStart = offset + prefixLength + length;
  const bodyLength = Number(message.bodyLength());
  if (bodyLength < 0 || bodyStart + bodyLength > file.blob.size)
    throw damaged(file.name, 'a part of it lies past its end');
  return { message, bodyStart, bodyLength };
}

/** A file's schema, and its other messages in the order in which they apply. */
interface Messages {
  schema: Schema;
  batches(): Generator<PlacedMessage>;
}

function messagesOfStream(file: ArrowFile): Messages {
  const first = messageAt(file, 0);
  if (first?.message.headerType() !== MessageHeader.Schema) throw damaged(file.name, 'it has no schema');
  const afterSchema = first.bodyStart + first.bodyLength;
  function* batches(): Generator<PlacedMessage> {
    let offset = afterSchema;
    for (let placed = messageAt(file, offset); placed; placed = messageAt(file, offset)) {
      yield placed;
      offset = placed.bodyStart + placed.bodyLength;
    }
    // The rows of a second stream must not be dropped unseen.
    if (offset + STREAM_END.length < file.blob.size)
      throw unsupported({ file: file.name }, 'more follows its first table');
  }
  return { schema: first.message.header(new Schema()), batches };
}

function messagesOfFile(file: ArrowFile): Messages {
  const lengthAt = file.blob.size - FILE_END.length - 4;
  const length = bytesAt(file.blob, lengthAt, 4).readUInt32LE();
  const footer = Footer.getRootAsFooter(metadataAt(file, lengthAt - length, length));
  const schema = footer.schema();
  if (!schema) throw damaged(file.name, 'it has no schema');
  const dictionaries = listed(footer.dictionariesLength(), (i) => footer.dictionaries(i));
  const records = listed(footer.recordBatchesLength(), (i) => footer.recordBatches(i));
  function* batches(): Generator<PlacedMessage> {
    for (const [i, block] of [...dictionaries, ...records].entries()) {
      const placed = messageAt(file, Number(block.offset()));
      const expected = i < dictionaries.length ? MessageHeader.DictionaryBatch : MessageHeader.RecordBatch;
      if (placed?.message.headerType() !== expected) throw damaged(file.name, 'a batch is missing');
      yield placed;
    }
  }
  return { schema, batches };
}

/** The entries of a dictionary. They come in one batch or several, which are decoded when they are first needed. */
class Dictionary {
  private readonly places: BatchPlace[] = [];
  private readonly decoded: { values: ArrowValues; end: number }[] = [];

  add(place: BatchPlace): void {
    this.places.push(place);
  }

  /** `field` is that of the entries. */
  sizeOf(field: ArrowField): { bytes: number; entries: number } {
    const batches = this.places.map((place) => new ArrowBatch(place, [field]));
    const bytes = batches.reduce((sum, batch) => sum + batch.sizeOf(field), 0);
    return { bytes, entries: batches.reduce((sum, batch) => sum + batch.rows, 0) };
  }

  entries(field: ArrowField, dictionaryOf: (field: ArrowField) => ArrowValues): ArrowValues {
    const { decoded } = this;
    const length = () => decoded.at(-1)?.end ?? 0;
    for (const place of this.places.slice(decoded.length)) {
      const values = valuesOf(field, { batch: new ArrowBatch(place, [field]), omitted: new Set(), dictionaryOf });
      decoded.push({ values, end: length() + values.length });
    }
    const at = (index: number) => {
      const { values, end } = decoded[runHolding(index, decoded.length, (run) => decoded[run].end)];
      return values.at(index - (end - values.length));
    };
    return { length: length(), at };
  }
}

/** Values that are no plain numbers become cells this many at a time. */
const ROWS_AT_ONCE = 256;

function groupOf(batch: ArrowBatch, columns: ArrowField[], dictionaries: Map<bigint, Dictionary>): RowGroup {
  const dictionaryOf = ({ dictionary: encoding }: ArrowField): ArrowValues => {
    const dictionary = encoding && dictionaries.get(encoding.id);
    if (!dictionary) throw damaged(batch.file, 'a dictionary is missing');
    return dictionary.entries(encoding.values, dictionaryOf);
  };
  return {
    rows: batch.rows,
    canSample(leaf: ArrowField) {
      const bytes = batch.sizeOf(leaf);
      const listing = leaf.dictionary && dictionaries.get(leaf.dictionary.id)?.sizeOf(leaf.dictionary.values);
      if (listing && !isCheapToSample(listing.bytes, listing.bytes / listing.entries)) return false;
      return isCheapToSample(bytes, bytes / batch.rows);
    },
    *pieces(column: number, omitted: Omitted) {
      const { length, at, numbers } = valuesOf(columns[column], { batch, omitted, dictionaryOf });
      if (numbers) yield numbers;
      else
        for (let start = 0; start < length; start += ROWS_AT_ONCE)
          yield listed(Math.min(ROWS_AT_ONCE, length - start), (i) => at(start + i));
    },
  };
}

function* groupsOf({ name, blob }: ArrowFile, messages: Messages, columns: ArrowField[]): Generator<RowGroup> {
  const dictionaries = new Map<bigint, Dictionary>();
  for (const { message, bodyStart, bodyLength } of messages.batches()) {
    const version = message.version();
    if (version < MetadataVersion.V4) throw unsupported({ file: name }, 'it was written by Arrow before 0.8');
    const place = { file: name, blob, version, bodyStart, bodyLength };
    if (message.headerType() === MessageHeader.RecordBatch) {
      const batch = new ArrowBatch({ ...place, message: message.header(new RecordBatch()) }, columns);
      yield groupOf(batch, columns, dictionaries);
    } else if (message.headerType() === MessageHeader.DictionaryBatch) {
      const header: DictionaryBatch = message.header(new DictionaryBatch());
      const dictionary = (header.isDelta() && dictionaries.get(header.id())) || new Dictionary();
      dictionary.add({ ...place, message: header.data() as RecordBatch });
      dictionaries.set(header.id(), dictionary);
    } else throw damaged(name, 'a message is no batch');
  }
}

function pandasNoteOf(schema: Schema): string | undefined {
  const entries = listed(schema.customMetadataLength(), (i) => schema.customMetadata(i));
  return entries.find((entry) => entry.key() === 'pandas')?.value() ?? undefined;
}

export async function openArrow(content: Content): Promise<ColumnarTable> {
  const { name } = content;
  const file = { name, blob: await content.blob() };
  const isStream = content.head[0] === 0xff;
  // Without a mark at the end, a cut between two batches would pass unseen.
  const ending = isStream ? STREAM_END : FILE_END;
  if (bytesAt(file.blob, file.blob.size - ending.length, ending.length).toString('latin1') !== ending)
    throw damaged(name, 'it does not end as Arrow does');
  await loadZstd();
  return decoding(name, () => {
    const messages = isStream ? messagesOfStream(file) : messagesOfFile(file);
    const columns = fieldsOf(messages.schema, name);
    const groups = () => groupsOf(file, messages, columns);
    return new ColumnarTable(name, { columns, groups, pandasNote: pandasNoteOf(messages.schema) });
  });
}
