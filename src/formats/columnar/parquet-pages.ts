/** The pages of one leaf of a Parquet file in one row group. hyparquet decodes them, one at a time. */
import { brotliDecompressSync, crc32, gunzipSync } from 'node:zlib';
import type { ColumnMetaData, Compressors, ParquetParsers, SchemaTree } from 'hyparquet';
import { parquetHeader, readPage } from 'hyparquet/src/column.js';
import { convert, DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { compressors as webAssemblyCodecs } from 'hyparquet-compressors';
import { InputError } from '../../problem/errors.js';
import { parseJson } from '../json/json.js';
import { checkLimit, damaged } from '../limits.js';
import { bytesAt, type SeekableBytes, viewOf } from '../source.js';
import { decimalText, signedInteger, timestampText } from './values.js';
import { fromZstd } from './zstd.js';

export type Page = ReturnType<typeof readPage>;
export type PageValues = NonNullable<Page['data']>;
type PageHeader = ReturnType<typeof parquetHeader>;

const CODECS: Compressors = {
  ...webAssemblyCodecs,
  GZIP: (input, length) => gunzipSync(input, { maxOutputLength: length || 1 }),
  BROTLI: (input, length) => brotliDecompressSync(input, { maxOutputLength: length || 1 }),
  ZSTD: fromZstd,
};

export const hasKnownCodec = ({ codec }: ColumnMetaData) => codec === 'UNCOMPRESSED' || codec in CODECS;

/** Writers do not check what goes into a JSON column. A cell that is no JSON stays text. */
function jsonOrText(bytes: Uint8Array): unknown {
  const text: string = DEFAULT_PARSERS.stringFromBytes(bytes);
  try {
    return parseJson(text, '', 1);
  } catch (error) {
    if (error instanceof InputError) return text;
    throw error;
  }
}

/** hyparquet's own parsers would cut a timestamp to milliseconds. */
export const PARSERS: ParquetParsers = {
  ...DEFAULT_PARSERS,
  timestampFromMilliseconds: (count) => timestampText(count * 1_000_000n),
  timestampFromMicroseconds: (count) => timestampText(count * 1000n),
  timestampFromNanoseconds: timestampText,
  jsonFromBytes: jsonOrText,
  geometryFromBytes: (bytes) => bytes,
  geographyFromBytes: (bytes) => bytes,
};

/** Types that hyparquet must hand over as they are stored. It would round a decimal twice, and refuses the others. */
const LEFT_RAW = ['DECIMAL', 'INTERVAL', 'BSON'];

function exactDecimals(values: PageValues, scale: number): PageValues {
  return Array.from(values, (value: Uint8Array | number | bigint | null) => {
    if (value === null) return null;
    return decimalText(value instanceof Uint8Array ? signedInteger(value) : BigInt(value), scale);
  });
}

const readerOf = (bytes: Uint8Array) => ({ view: viewOf(bytes), offset: 0 });

const LONGEST_HEADER = 2 ** 25;

/** A header does not say how long it is, and its statistics may be long. So ever more bytes are tried. */
function headerAt(blob: SeekableBytes, offset: number): { header: PageHeader; start: number } {
  for (let length = 2 ** 10; length <= LONGEST_HEADER; length *= 32) {
    const reader = readerOf(bytesAt(blob, offset, length));
    try {
      const header = parquetHeader(reader);
      if (reader.offset < length) return { header, start: offset + reader.offset };
    } catch (error) {
      if (length === LONGEST_HEADER) throw error;
    }
  }
  throw new Error('a page has no header');
}

/** Without these lengths, hyparquet would read one byte for ever. */
function hasLevelLengths({ data_page_header_v2: header }: PageHeader): boolean {
  if (!header) return true;
  const lengths = [header.definition_levels_byte_length, header.repetition_levels_byte_length];
  return lengths.every((length) => Number.isInteger(length) && length >= 0);
}

/** Each page's header, where its bytes start, and how many values it declares. */
function* pageHeaders(blob: SeekableBytes, file: string, chunk: ColumnMetaData) {
  let offset = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const end = offset + Number(chunk.total_compressed_size);
  while (offset < end) {
    const { header, start } = headerAt(blob, offset);
    const details = header.data_page_header ?? header.data_page_header_v2 ?? header.dictionary_page_header;
    const count = Number(details?.num_values);
    offset = start + header.compressed_page_size;
    // A dictionary may list values that no row has, as the categories of pandas do.
    const countFits = header.type === 'DICTIONARY_PAGE' ? count >= 0 : count <= chunk.num_values;
    if (!(hasLevelLengths(header) && offset >= start && offset <= end && countFits))
      throw damaged(file, 'a page does not fit its column');
    yield { header, start, count };
  }
}

/** The bytes that must be decoded to reach the first value: the dictionary, if there is one, and one page of data. */
export function bytesToFirstValue(blob: SeekableBytes, file: string, chunk: ColumnMetaData): number {
  let bytes = 0;
  for (const { header } of pageHeaders(blob, file, chunk)) {
    bytes += header.uncompressed_page_size;
    if (header.type !== 'DICTIONARY_PAGE') break;
  }
  return bytes;
}

/** `schemaPath` leads from the root of the schema to the leaf. */
export function* pagesOf(
  blob: SeekableBytes,
  file: string,
  schemaPath: SchemaTree[],
  chunk: ColumnMetaData,
): Generator<Page> {
  const { element, path } = schemaPath[schemaPath.length - 1];
  const isRaw = LEFT_RAW.includes(element.converted_type ?? '');
  const decoder = {
    ...chunk,
    pathInSchema: chunk.path_in_schema,
    element: isRaw ? { ...element, converted_type: undefined } : element,
    utf8: !isRaw,
    schemaPath,
    parsers: PARSERS,
    compressors: CODECS,
  };
  let dictionary: PageValues | undefined;
  for (const { header, start, count } of pageHeaders(blob, file, chunk)) {
    const size = Math.max(header.uncompressed_page_size, header.compressed_page_size, 8 * count);
    checkLimit('piece', size, { file, column: path.join('.') });
    const bytes = bytesAt(blob, start, header.compressed_page_size);
    if (header.crc !== undefined && crc32(bytes) !== header.crc >>> 0) throw damaged(file);
    const page = readPage(readerOf(bytes), header, decoder, dictionary, 0);
    const data = page.data ?? [];
    if (data.length > count) throw damaged(file, 'a page has more values than it declares');
    if (header.type === 'DICTIONARY_PAGE') dictionary = convert(data, decoder);
    else if (element.converted_type === 'DECIMAL') yield { ...page, data: exactDecimals(data, element.scale ?? 0) };
    else yield page;
  }
}
