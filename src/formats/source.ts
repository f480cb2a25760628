/** Streams of bytes. A reader pulls them into a buffer of its own, so memory does not grow with the file. */
import { checkLimit } from './limits.js';

/** Writes the next bytes into `target` and gives their number; 0 at the end. */
export type Source = (target: Uint8Array) => number | Promise<number>;

/** Bytes that can be read in any order, as archives, Parquet and checkpoints need. */
export interface SeekableBytes {
  size: number;
  /** Fills `target` unless the blob ends first, and returns the number of bytes read. */
  read(target: Uint8Array, offset: number): number;
}

export const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** A part of a blob as a stream. */
export function streamOf(blob: SeekableBytes, offset = 0, length = blob.size - offset): Source {
  let done = 0;
  return (target) => {
    const count = blob.read(target.subarray(0, length - done), offset + done);
    done += count;
    return count;
  };
}

/** The bytes from an offset: `length` of them, or fewer where the blob ends. */
export function bytesAt(blob: SeekableBytes, offset: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafeSlow(Math.max(0, Math.min(length, blob.size - offset)));
  return bytes.subarray(0, blob.read(bytes, offset));
}

export function blobOf(bytes: Uint8Array): SeekableBytes {
  const read = (target: Uint8Array, offset: number) => {
    const part = bytes.subarray(offset, offset + target.length);
    target.set(part);
    return part.length;
  };
  return { size: bytes.length, read };
}

export function sourceOf(chunks: AsyncIterable<Uint8Array>): Source {
  const iterator = chunks[Symbol.asyncIterator]();
  let chunk: Uint8Array | undefined = new Uint8Array(0);
  return async (target) => {
    while (chunk?.length === 0) chunk = (await iterator.next()).value;
    if (!chunk) return 0;
    const count = blobOf(chunk).read(target, 0);
    chunk = chunk.subarray(count);
    return count;
  };
}

/** Fills `target` unless the source ends first, and gives the number of bytes read. */
export async function readInto(source: Source, target: Uint8Array): Promise<number> {
  let filled = 0;
  while (filled < target.length) {
    const count = await source(target.subarray(filled));
    if (count === 0) break;
    filled += count;
  }
  return filled;
}

/** The next bytes: `length` of them, or fewer where the source ends. */
export async function readBytes(source: Source, length: number): Promise<Buffer> {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, await readInto(source, bytes));
}

export async function* chunksOf(source: Source, size = 2 ** 16): AsyncGenerator<Buffer> {
  for (let chunk = await readBytes(source, size); chunk.length > 0; chunk = await readBytes(source, size)) yield chunk;
}

/** All that is left of a source. */
export async function readWhole(source: Source, limit: 'inMemory' | 'wholeText', name: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunksOf(source, 2 ** 20)) {
    size += chunk.length;
    checkLimit(limit, size, name);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
