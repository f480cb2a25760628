/** A Parquet file: its schema and its row groups. */
import type { ColumnChunk, ColumnMetaData, FileMetaData, SchemaTree } from 'hyparquet';
import { parquetMetadata, parquetSchema } from 'hyparquet/src/metadata.js';
import { getMaxDefinitionLevel, getTreePath, isFlatColumn, isListLike, isMapLike } from 'hyparquet/src/schema.js';
import { faultAt } from '../../problem/errors.js';
import { quote, repeatedName } from '../../problem/words.js';
import type { Content } from '../content.js';
import { checkLimit, damaged, formatFault, unsupported } from '../limits.js';
import { bytesAt, type SeekableBytes } from '../source.js';
import { ColumnarTable } from './columnar.js';
import { LeafEntries, nestedValues } from './parquet-nested.js';
import { bytesToFirstValue, hasKnownCodec, pagesOf } from './parquet-pages.js';
import { isCheapToSample, type Omitted, type RowGroup, type StoredField } from './stored.js';
import { decoding } from './values.js';
import { loadZstd } from './zstd.js';

interface ParquetField extends StoredField {
  node: SchemaTree;
  children: ParquetField[];
}

/** A standard list or map has a repeated group between itself and its items. Any other nesting is read whole. */
function fieldOf(node: SchemaTree): ParquetField {
  const { name, type, repetition_type, converted_type, logical_type } = node.element;
  const field = (kind: StoredField['kind'], children: SchemaTree[]): ParquetField => {
    return { name, kind, children: children.map(fieldOf), isFloat32: type === 'FLOAT', node };
  };
  if (node.children.length === 0 || repetition_type === 'REPEATED') return field('leaf', []);
  const items = node.children[0].children;
  if (isListLike(node) && items.length === 1) return field('list', items);
  if (isMapLike(node)) return field('map', items.slice(1));
  return converted_type || logical_type ? field('leaf', []) : field('struct', node.children);
}

/** A field's part of the schema, without what is omitted. */
function prunedNode({ node, kind, children }: ParquetField, omitted: Omitted): SchemaTree {
  if (kind === 'leaf') return node;
  const kept = children.filter((child) => !omitted.has(child)).map((child) => prunedNode(child, omitted));
  if (kind === 'struct') return { ...node, children: kept };
  const [repeated] = node.children;
  const key = kind === 'map' ? [repeated.children[0]] : [];
  return { ...node, children: [{ ...repeated, children: [...key, ...kept] }] };
}

/** The nodes under this one that have values of their own in the file. */
function storedNodes(node: SchemaTree): SchemaTree[] {
  return node.children.length === 0 ? [node] : node.children.flatMap(storedNodes);
}

const pathKey = (path: string[] = []) => path.join('\0');

const SAMPLED_ROWS = 200;

class ParquetGroup implements RowGroup {
  readonly rows: number;
  private readonly chunks: Map<string, ColumnChunk>;

  constructor(
    private readonly parquet: { name: string; blob: SeekableBytes; root: SchemaTree; columns: ParquetField[] },
    { num_rows, columns = [] }: FileMetaData['row_groups'][number],
  ) {
    this.rows = Number(num_rows);
    this.chunks = new Map(columns.map((chunk) => [pathKey(chunk.meta_data?.path_in_schema), chunk]));
  }

  /** Where a node's values lie, or else what keeps them from being read. */
  private chunkOf(node: SchemaTree): ColumnMetaData | string {
    const chunk = this.chunks.get(pathKey(node.path));
    if (!chunk?.meta_data) throw damaged(this.parquet.name, 'a row group lacks a column');
    if (chunk.crypto_metadata) return 'it is encrypted';
    return hasKnownCodec(chunk.meta_data) ? chunk.meta_data : `it is compressed with ${chunk.meta_data.codec}`;
  }

  canSample({ node }: ParquetField): boolean {
    const { blob, name } = this.parquet;
    return storedNodes(node).every((stored) => {
      const chunk = this.chunkOf(stored);
      if (typeof chunk === 'string') return false;
      const bytes = Number(chunk.total_uncompressed_size);
      const bytesPerRow = bytes / this.rows;
      if (isCheapToSample(bytes, bytesPerRow)) return true;
      return isCheapToSample(Math.max(bytesToFirstValue(blob, name, chunk), SAMPLED_ROWS * bytesPerRow), bytesPerRow);
    });
  }

  private pages(schemaPath: SchemaTree[]) {
    const { blob, name } = this.parquet;
    const node = schemaPath[schemaPath.length - 1];
    const chunk = this.chunkOf(node);
    if (typeof chunk === 'string') throw unsupported({ file: name, column: node.path.join('.') }, chunk);
    return pagesOf(blob, name, schemaPath, chunk);
  }

  *pieces(column: number, omitted: Omitted): Generator<ArrayLike<unknown>> {
    const { name, root, columns } = this.parquet;
    const node = prunedNode(columns[column], omitted);
    if (isFlatColumn([root, node])) {
      for (const { data = [] } of this.pages([root, node])) yield data;
      return;
    }
    const leaves = storedNodes(node).map(({ path }) => {
      const schemaPath = getTreePath(root, path);
      return new LeafEntries(name, path.join('.'), this.pages(schemaPath), getMaxDefinitionLevel(schemaPath));
    });
    yield* nestedValues(node, leaves, this.rows);
  }
}

/** The metadata at the end of the file, which its length and a mark of four bytes follow. */
function footerOf(blob: SeekableBytes, name: string): Buffer {
  const tail = bytesAt(blob, Math.max(0, blob.size - 8), 8);
  const mark = tail.toString('latin1', 4);
  if (mark === 'PARE') throw formatFault(`${name} is an encrypted Parquet file.`, 'Save it again without encryption.');
  if (mark !== 'PAR1' || tail.readUInt32LE() + 12 > blob.size) throw damaged(name, 'it does not end as Parquet does');
  const length = tail.readUInt32LE() + 8;
  checkLimit('header', length, name);
  return bytesAt(blob, blob.size - length, length);
}

function checkNames(file: string, columns: StoredField[]): void {
  const names = columns.map(({ name }) => name);
  if (names.some((name) => typeof name !== 'string')) throw damaged(file, 'a column has no name');
  const repeated = repeatedName(names);
  if (repeated)
    throw faultAt({ file }, 'format', `the column ${quote(repeated)} is repeated.`, 'Rename or remove one.');
}

export async function openParquet(file: Content): Promise<ColumnarTable> {
  const { name } = file;
  const blob = await file.blob();
  const metadata = decoding(name, () => parquetMetadata(footerOf(blob, name), { geoparquet: false }));
  const rowGroups = metadata.row_groups;
  if (rowGroups.some((group) => group.columns?.some(({ meta_data }) => meta_data?.codec === 'ZSTD'))) await loadZstd();
  const rows = rowGroups.reduce((sum, group) => sum + Number(group.num_rows), 0);
  checkLimit('inflated', 8 * rows, name);
  if (rows !== Number(metadata.num_rows)) throw damaged(name, 'its row groups do not add up');
  const root = decoding(name, () => parquetSchema(metadata));
  const columns = decoding(name, () => root.children.map(fieldOf));
  checkNames(name, columns);
  function* groups(): Generator<RowGroup> {
    for (const group of rowGroups) yield new ParquetGroup({ name, blob, root, columns }, group);
  }
  const pandasNote = metadata.key_value_metadata?.find(({ key }) => key === 'pandas')?.value;
  return new ColumnarTable(name, { columns, groups, pandasNote });
}
