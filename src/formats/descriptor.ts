/** A file or stdin as bytes. The calls are synchronous: Node's own streams take longer to load than a small file to read. */
import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs';
import { InputError, usage } from '../problem/errors.js';
import { folderError } from './folder.js';
import type { Blob, Source } from './source.js';
import { fileError, watch, whenReady } from './system.js';

/** Called as a file is read; `total` is unknown for a pipe. */
export type Progress = (name: string, done: number, total?: number) => void;

export interface Bytes {
  name: string;
  stream: Source;
  /** A pipe has none. */
  seekable?: Blob;
}

/** Streams that have been read. To open a named pipe again would wait for ever. */
const taken = new Set<string>();

function open(path: string): number {
  try {
    const stats = path === '-' ? undefined : statSync(path);
    if (stats?.isDirectory()) throw folderError(path);
    const stream = stats ? stats.isFIFO() && `${stats.dev}:${stats.ino}` : path;
    if (stream && taken.has(stream))
      usage(`${stats ? `The pipe ${path}` : 'stdin (-)'} can be read only once.`, 'Put one of the inputs in a file.');
    if (stream) taken.add(stream);
    return stats ? openSync(path, 'r') : 0;
  } catch (error) {
    throw error instanceof InputError ? error : fileError('read', path, error);
  }
}

function readSome(descriptor: number, name: string, target: Uint8Array, position: number | null): number {
  try {
    return whenReady(() => readSync(descriptor, target, 0, target.length, position));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EOF') return 0;
    throw fileError('read', name, error);
  }
}

export async function withBytes<T>(
  path: string,
  progress: Progress | undefined,
  action: (bytes: Bytes) => Promise<T>,
): Promise<T> {
  const descriptor = open(path);
  const name = path === '-' ? 'stdin' : path;
  const stats = fstatSync(descriptor);
  const size = stats.isFile() ? stats.size : undefined;
  let done = 0;
  let closed = false;
  const read = (target: Uint8Array, position: number | null) => {
    // zlib reads ahead, and by then the descriptor may be another file's.
    if (closed) return 0;
    const count = readSome(descriptor, name, target, position);
    done += count;
    progress?.(name, done, size);
    return count;
  };
  try {
    watch.opened?.(descriptor, name);
    const seekable = size === undefined ? undefined : { size, read };
    return await action({ name, stream: (target) => read(target, null), seekable });
  } finally {
    closed = true;
    if (path !== '-') closeSync(descriptor);
  }
}
