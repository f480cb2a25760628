/** Parquet. hyparquet decodes it, and is given a page at a time, so that a large row group takes little memory. */
import { brotliDecompressSync, crc32, gunzipSync } from 'node:zlib';
import type { ColumnMetaData, Compressors, SchemaTree } from 'hyparquet';
import { assembleColumn } from 'hyparquet/src/assemble.js';
import { parquetHeader, readPage } from 'hyparquet/src/column.js';
import { convert, DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { parquetMetadata, parquetSchema } from 'hyparquet/src/metadata.js';
import { getTreePath, isFlatColumn } from 'hyparquet/src/schema.js';
import { compressors as wasm } from 'hyparquet-compressors';
import { faultAt } from '../../problem/errors.js';
import { quote, repeatedName } from '../../problem/words.js';
import type { Content } from '../content.js';
import { checkLimit, damaged, formatFault } from '../limits.js';
import { type Blob, bytesAt, viewOf } from '../source.js';
import { ColumnarTable, decimalText, decoding, type Group } from './columnar.js';
import { fromZstd, loadZstd } from './zstd.js';

type Page = ReturnType<typeof readPage>;
type Values = NonNullable<Page['data']>;
type Leaf = { path: string; pages: Generator<Page> };

const compressors: Compressors = {
  ...wasm,
  GZIP: (input, length) => gunzipSync(input, { maxOutputLength: length || 1 }),
  BROTLI: (input, length) => brotliDecompressSync(input, { maxOutputLength: length || 1 }),
  ZSTD: fromZstd,
};

const readerOf = (bytes: Uint8Array) => ({ view: viewOf(bytes), offset: 0 });

/** A header does not say how long it is, and its statistics may be long. */
function headerAt(blob: Blob, offset: number) {
  for (let length = 2 ** 10; ; length *= 32) {
    const reader = readerOf(bytesAt(blob, offset, length));
    try {
      const header = parquetHeader(reader);
      if (reader.offset < length) return { header, start: offset + reader.offset };
    } catch (error) {
      if (length >= 2 ** 25) throw error;
    }
    if (length >= 2 ** 25) throw new Error('a page has no header');
  }
}

/** hyparquet would round a decimal twice. */
function exactDecimals(values: Values, scale: number): Values {
  const unscaled = (value: Uint8Array | number | bigint) =>
    value instanceof Uint8Array
      ? BigInt.asIntN(8 * value.length, BigInt(`0x0${Buffer.from(value).toString('hex')}`))
      : BigInt(value);
  return Array.from(values, (value) => (value === null ? null : decimalText(unscaled(value), scale)));
}

const NO_LEVELS = { definition_levels_byte_length: 0, repetition_levels_byte_length: 0 };

function* pagesOf(blob: Blob, name: string, tree: SchemaTree, chunk: ColumnMetaData): Generator<Page> {
  const schemaPath = getTreePath(tree, chunk.path_in_schema);
  const { element } = schemaPath[schemaPath.length - 1];
  const isDecimal = element.converted_type === 'DECIMAL';
  const decoder = {
    ...chunk,
    pathInSchema: chunk.path_in_schema,
    element: isDecimal ? { ...element, converted_type: undefined } : element,
    utf8: !isDecimal,
    schemaPath,
    parsers: DEFAULT_PARSERS,
    compressors,
  };
  let dictionary: Values | undefined;
  let offset = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  for (const end = offset + Number(chunk.total_compressed_size); offset < end; ) {
    const { header, start } = headerAt(blob, offset);
    const count = (header.data_page_header ?? header.data_page_header_v2 ?? header.dictionary_page_header)?.num_values;
    offset = start + header.compressed_page_size;
    // Without these lengths, hyparquet would read one byte for ever.
    const { definition_levels_byte_length: defined, repetition_levels_byte_length: repeated } =
      header.data_page_header_v2 ?? NO_LEVELS;
    const hasLengths = [defined, repeated].every((length) => Number.isInteger(length) && length >= 0);
    if (!(hasLengths && offset >= start && offset <= end && Number(count) <= chunk.num_values))
      throw damaged(name, 'a page does not fit its column');
    checkLimit('piece', Math.max(header.uncompressed_page_size, offset - start, 8 * Number(count)), name);
    const bytes = bytesAt(blob, start, offset - start);
    if (header.crc !== undefined && crc32(bytes) !== header.crc >>> 0) throw damaged(name);
    const page = readPage(readerOf(bytes), header, decoder, dictionary, 0);
    const data = page.data ?? [];
    if (data.length > Number(count)) throw damaged(name, 'a page has more values than it declares');
    if (header.type === 'DICTIONARY_PAGE') dictionary = convert(data, decoder);
    else yield isDecimal ? { ...page, data: exactDecimals(data, element.scale ?? 0) } : page;
  }
}

/** Enough rows for a sample, and only then the rest of the group. */
function* nestedValues(column: SchemaTree, leaves: Leaf[], rows: number, name: string) {
  const held = leaves.map((leaf) => ({ ...leaf, taken: [] as Page[], rows: 0, values: 0 }));
  for (let start = 0, end = Math.min(256, rows); start < rows; start = end, end = rows) {
    const parts = held.map((leaf) => {
      while (leaf.rows <= end) {
        const page: Page | undefined = leaf.pages.next().value;
        if (!page) break;
        const { repetitionLevels: repeats = [], definitionLevels = [], data = [] } = page;
        const count = definitionLevels.length || data.length;
        leaf.taken.push(page);
        leaf.values += count;
        checkLimit('piece', 8 * leaf.values, name);
        for (let at = 0; at < count; at++) if (!repeats[at]) leaf.rows++;
      }
      if (leaf.rows < end) throw damaged(name, 'a column has too few values');
      const definitionLevels = Buffer.concat(leaf.taken.map((page) => page.definitionLevels as Uint8Array));
      const repetitionLevels = Buffer.concat(leaf.taken.map((page) => page.repetitionLevels as Uint8Array));
      const data = leaf.taken.map((page) => page.data as Values);
      return [leaf.path, { data, skipped: 0, definitionLevels, repetitionLevels }] as const;
    });
    yield assembleColumn(column, new Map(parts), DEFAULT_PARSERS, start, end);
  }
}

const encrypted = (name: string) =>
  formatFault(`${name} is an encrypted Parquet file.`, 'Save it again without encryption.');

function footerOf(blob: Blob, name: string): Buffer {
  const tail = bytesAt(blob, Math.max(0, blob.size - 8), 8);
  const magic = tail.toString('latin1', 4);
  if (magic === 'PARE') throw encrypted(name);
  if (magic !== 'PAR1' || tail.readUInt32LE() + 12 > blob.size) throw damaged(name, 'it does not end as Parquet does');
  const length = tail.readUInt32LE() + 8;
  checkLimit('header', length, name);
  return bytesAt(blob, blob.size - length, length);
}

export async function openParquet(file: Content): Promise<ColumnarTable> {
  const { name } = file;
  const blob = await file.blob();
  const metadata = decoding(name, () => parquetMetadata(footerOf(blob, name)));
  if (metadata.row_groups.some(({ columns }) => columns?.some(({ meta_data }) => meta_data?.codec === 'ZSTD')))
    await loadZstd();
  const tree = decoding(name, () => parquetSchema(metadata));
  const total = (key: 'num_rows' | 'total_byte_size') =>
    metadata.row_groups.reduce((sum, group) => sum + Number(group[key]), 0);
  checkLimit('inflated', Math.max(total('total_byte_size'), 8 * total('num_rows')), name);
  if (total('num_rows') !== Number(metadata.num_rows)) throw damaged(name, 'its row groups do not add up');
  function* groups(): Generator<Group> {
    for (const { num_rows, columns } of metadata.row_groups) {
      const rows = Number(num_rows);
      const chunks = new Map<string, typeof columns>(tree.children.map(({ element }) => [element.name, []]));
      for (const chunk of columns ?? []) chunks.get(chunk.meta_data?.path_in_schema?.[0] ?? '')?.push(chunk);
      function* pieces(index: number): Generator<Values> {
        const column = tree.children[index];
        const leaves = (chunks.get(column.element.name) ?? []).map(({ meta_data, crypto_metadata }): Leaf => {
          if (crypto_metadata || !meta_data) throw encrypted(name);
          return { path: meta_data.path_in_schema.join('.'), pages: pagesOf(blob, name, tree, meta_data) };
        });
        if (isFlatColumn([tree, column])) for (const { data = [] } of leaves[0].pages) yield data;
        else yield* nestedValues(column, leaves, rows, name);
      }
      yield { rows, pieces };
    }
  }
  const names = tree.children.map(({ element }) => element.name);
  if (names.some((title) => typeof title !== 'string')) throw damaged(name, 'a column has no name');
  const repeated = repeatedName(names);
  if (repeated)
    throw faultAt({ file: name }, 'format', `the column ${quote(repeated)} is repeated.`, 'Rename or remove one.');
  const pandasNote = metadata.key_value_metadata?.find(({ key }) => key === 'pandas')?.value;
  return new ColumnarTable(name, names, groups(), pandasNote);
}
