/** Opens a file or stdin, and tells its format by content. */
import { faultAt } from '../problem/errors.js';
import { recordsNotUsed, sheetNotUsed } from '../problem/remarks/formats.js';
import { type Content, HEAD_BYTES, type OpenOptions, type TableOptions } from './content.js';
import { type Bytes, withBytes } from './descriptor.js';
import { asText, encodingOf } from './encoding.js';
import { refuseForeign } from './foreign.js';
import { BINARY_FORMATS, type Format, TEXT_FORMATS } from './formats.js';
import type { Document } from './json/document.js';
import { formatFault, holdsNothing } from './limits.js';
import { blobOf, chunksOf, readBytes, readWhole, type Source, streamOf } from './source.js';
import type { Table } from './table.js';
import type { Tensor } from './tensors/tensor.js';

export type { Content, OpenOptions, TableOptions };

export interface OpenFile extends Content, Omit<Format, 'matches'> {
  /** A document is JSON or its like, which `openTable` also reads. */
  holds: 'table' | 'document' | 'tensors';
}

async function contentOf({ name, stream: rest, seekable }: Bytes): Promise<Content> {
  const head = await readBytes(rest, HEAD_BYTES);
  if (head.length === 0) throw holdsNothing(`${name} is empty.`);
  const again = streamOf(blobOf(head));
  const stream: Source = (target) => again(target) || (head.length < HEAD_BYTES ? 0 : rest(target));
  const size = head.length < HEAD_BYTES ? head.length : seekable?.size;
  return { name, head, size, stream, blob: async () => seekable ?? blobOf(await readWhole(stream, 'inMemory', name)) };
}

const startOf = ({ head }: Content) => head.toString('latin1', 0, 4096);

function identified(content: Content, formats: Format[]): OpenFile | undefined {
  const start = startOf(content);
  const format = formats.find(({ matches }) => matches(start, content));
  return format && { ...content, ...format, holds: format.table ? 'table' : format.document ? 'document' : 'tensors' };
}

async function open(bytes: Bytes): Promise<OpenFile> {
  const { name } = bytes;
  let content = await contentOf(bytes);
  if (startOf(content).startsWith('\x1f\x8b')) {
    const { unpack } = await import('./unpack.js');
    content = await contentOf({ name, stream: unpack(content.stream, 'gzip', { file: name }) });
  }
  if (['PK\x03\x04', 'PK\x05\x06'].includes(startOf(content).slice(0, 4)))
    content.entries = await (await import('./zip.js')).zipEntries(await content.blob(), name);
  const binary = identified(content, BINARY_FORMATS);
  if (binary) return binary;
  refuseForeign(content);
  const encoding = encodingOf(startOf(content));
  if (encoding) content = await contentOf({ name, stream: await asText(content.stream, encoding) });
  const text = identified(content, TEXT_FORMATS);
  if (text) return text;
  const fault = `${name} is not text, Parquet, Arrow, .xlsx, .npy, .npz, .pt or .safetensors.`;
  throw formatFault(fault, 'Export it as one of these.');
}

/** Runs `action` on the file, and closes it. `-` is stdin. */
export function withFile<T>(
  path: string,
  { progress }: OpenOptions,
  action: (file: OpenFile) => Promise<T>,
): Promise<T> {
  return withBytes(path, progress, async (bytes) => action(await open(bytes)));
}

/** The size of a file as it is stored, or of all that a pipe delivers. */
export function countBytes(path: string): Promise<number> {
  return withBytes(path, undefined, async ({ stream, seekable }) => {
    let size = seekable?.size ?? 0;
    if (!seekable) for await (const chunk of chunksOf(stream)) size += chunk.length;
    return size;
  });
}

/** With `numbersAsText`, numbers come back as they were typed. With `records`, it is the list at that path. */
export function openDocument(file: OpenFile, numbersAsText = false, records?: string): Promise<Document> {
  if (file.document) return file.document(file, numbersAsText, records);
  const fault = file.table ? 'is a table, and JSON' : `is a .${file.format} file, and a table or JSON`;
  throw formatFault(`${file.name} ${fault} is needed here.`);
}

export async function openTable(file: OpenFile, options: TableOptions = {}): Promise<Table> {
  const { name } = file;
  const { records, sheet } = options;
  const table = file.table
    ? await (await file.table(file, options)).ready()
    : await (await import('./json/document.js')).documentTable(name, await openDocument(file, false, records), options);
  if (records !== undefined && file.table && file.format !== 'eval') table.notes.push(recordsNotUsed(name));
  if (sheet !== undefined && !file.hasSheets) table.notes.push(sheetNotUsed(name));
  return table;
}

/** With a `key`, those under it. With `optional`, a file that has none there is taken whole. Lists of text come only `withLists`. */
export async function openTensors(
  file: OpenFile,
  key?: string,
  optional = false,
  withLists = false,
): Promise<Tensor[]> {
  const tensors = (await file.tensors?.(file, key))?.filter(({ type }) => withLists || type !== 'str');
  if (tensors?.length) return (await import('./tensors/key.js')).underKey(tensors, file.name, key, optional);
  throw faultAt({ file: file.name }, 'format', 'it holds no arrays.', 'Check the step that wrote it.');
}

/** The lines of a text file, some at a time. */
export async function* linesOf(file: OpenFile): AsyncGenerator<{ text: string; line: number }[]> {
  const records = new (await import('./delimited/records.js')).RecordReader(file.name, file.stream);
  while (await records.reader.fill()) {
    const lines = [];
    for (let text = records.next(); text !== undefined; text = records.next()) lines.push({ text, line: records.line });
    yield lines;
  }
}
