/** Opens a file or stdin, and tells its format by content. */
import { faultAt } from '../problem/errors.js';
import { recordsNotUsed, sheetNotUsed } from '../problem/remarks/formats.js';
import { type Content, HEAD_BYTES, type OpenOptions, START_BYTES, type TableOptions } from './content.js';
import { type RawInput, withBytes } from './descriptor.js';
import { asText, encodingOf } from './encoding.js';
import { refuseForeign } from './foreign.js';
import { BINARY_FORMATS, type Format, TEXT_FORMATS } from './formats.js';
import type { Document } from './json/document.js';
import { formatFault, holdsNothing } from './limits.js';
import { blobOf, chunksOf, readBytes, readWhole, type Source, streamOf } from './source.js';
import type { Table } from './table.js';
import type { Tensor } from './tensors/tensor.js';

export interface OpenFile extends Content, Omit<Format, 'matches'> {
  /** A document is JSON or its like, which `openTable` also reads. */
  holds: 'table' | 'document' | 'tensors';
}

async function contentOf({ name, stream: rest, seekable }: RawInput): Promise<Content> {
  const head = await readBytes(rest, HEAD_BYTES);
  if (head.length === 0) throw holdsNothing(`${name} is empty.`);
  const isAllInHead = head.length < HEAD_BYTES;
  const fromHead = streamOf(blobOf(head));
  const stream: Source = (target) => {
    const count = fromHead(target);
    return count !== 0 || isAllInHead ? count : rest(target);
  };
  const blob = async () => seekable ?? blobOf(await readWhole(stream, 'inMemory', name));
  return { name, head, size: isAllInHead ? head.length : seekable?.size, stream, blob };
}

const startOf = ({ head }: Content) => head.toString('latin1', 0, START_BYTES);

function identified(content: Content, formats: Format[]): OpenFile | undefined {
  const start = startOf(content);
  const format = formats.find(({ matches }) => matches(start, content));
  if (!format) return undefined;
  if (format.table) return { ...content, ...format, holds: 'table' };
  return { ...content, ...format, holds: format.document ? 'document' : 'tensors' };
}

const GZIP_START = '\x1f\x8b';
/** The first entry of an archive, or the end of an empty one. */
const ZIP_STARTS = ['PK\x03\x04', 'PK\x05\x06'];

async function open(input: RawInput): Promise<OpenFile> {
  const { name } = input;
  let content = await contentOf(input);
  if (startOf(content).startsWith(GZIP_START)) {
    const { unpack } = await import('./unpack.js');
    content = await contentOf({ name, stream: unpack(content.stream, 'gzip', { file: name }) });
  }
  if (ZIP_STARTS.includes(startOf(content).slice(0, 4))) {
    const { zipEntries } = await import('./zip.js');
    content.entries = await zipEntries(await content.blob(), name);
  }
  const binary = identified(content, BINARY_FORMATS);
  if (binary) return binary;
  refuseForeign(content);
  const encoding = encodingOf(startOf(content));
  if (encoding) content = await contentOf({ name, stream: await asText(content.stream, encoding) });
  const text = identified(content, TEXT_FORMATS);
  if (text) return text;
  const fault = `${name} is not text, Parquet, Arrow, .xlsx, .npy, .npz, .pt or .safetensors.`;
  throw formatFault(fault, 'It holds a zero byte, which text does not. Export it as one of these.');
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
    if (seekable) return seekable.size;
    let size = 0;
    for await (const chunk of chunksOf(stream)) size += chunk.length;
    return size;
  });
}

/** With `numbersAsText`, numbers come back as they were typed. With `records`, it is the list at that path. */
export function openDocument(file: OpenFile, numbersAsText = false, records?: string): Promise<Document> {
  if (file.document) return file.document(file, numbersAsText, records);
  const fault = file.table ? 'is a table, and JSON' : `is a .${file.format} file, and a table or JSON`;
  throw formatFault(`${file.name} ${fault} is needed here.`);
}

async function tableOf(file: OpenFile, options: TableOptions): Promise<Table> {
  if (file.table) return (await file.table(file, options)).ready();
  const { documentTable } = await import('./json/document.js');
  return documentTable(file.name, await openDocument(file, false, options.records), options);
}

/** The file as a table, with its sample read. */
export async function openTable(file: OpenFile, options: TableOptions = {}): Promise<Table> {
  const { name } = file;
  const { records, sheet } = options;
  const table = await tableOf(file, options);
  if (records !== undefined && file.table && file.format !== 'eval') table.notes.push(recordsNotUsed(name));
  if (sheet !== undefined && !file.hasSheets) table.notes.push(sheetNotUsed(name));
  return table;
}

/**
 * The arrays of a file, or those under `key`. With `isKeyOptional`, a file that has none there is taken whole. Python's
 * lists of text are left out, unless `withLists` asks for them.
 */
export async function openTensors(
  file: OpenFile,
  key?: string,
  isKeyOptional = false,
  withLists = false,
): Promise<Tensor[]> {
  const tensors = (await file.tensors?.(file, key))?.filter(({ type }) => withLists || type !== 'str');
  if (tensors?.length) return (await import('./tensors/key.js')).underKey(tensors, file.name, key, isKeyOptional);
  throw faultAt({ file: file.name }, 'format', 'it holds no arrays.', 'Check the step that wrote it.');
}

/** The lines of a text file, some at a time. */
export async function* linesOf(file: OpenFile): AsyncGenerator<{ text: string; line: number }[]> {
  const { RecordReader } = await import('./delimited/records.js');
  const records = new RecordReader(file.name, file.stream);
  while (await records.reader.fill()) {
    const lines = [];
    for (let text = records.next(); text !== undefined; text = records.next()) lines.push({ text, line: records.line });
    yield lines;
  }
}
