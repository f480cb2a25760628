/** A file or stdin as bytes. The calls are synchronous: Node's own streams take longer to load than a small file to read. */
import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs';
import { InputError, usage } from '../problem/errors.js';
import { folderError } from './folder.js';
import type { SeekableBytes, Source } from './source.js';
import { fileError, watch, whenReady } from './system.js';

/** Called as a file is read; `total` is unknown for a pipe. */
export type Progress = (name: string, done: number, total?: number) => void;

/** A file or stdin as it is stored. */
export interface RawInput {
  name: string;
  stream: Source;
  /** The same bytes, to be read in any order. A pipe cannot offer that. */
  seekable?: SeekableBytes;
}

/** The pipes that were opened. To open a named pipe again would wait for ever. */
const usedPipes = new Set<string>();

function claimPipe(identity: string, name: string): void {
  if (usedPipes.has(identity)) usage(`${name} can be read only once.`, 'Put one of the inputs in a file.');
  usedPipes.add(identity);
}

const STDIN = 0;

function openDescriptor(path: string): number {
  if (path === '-') {
    claimPipe(path, 'stdin (-)');
    return STDIN;
  }
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) throw folderError(path);
    if (stats.isFIFO()) claimPipe(`${stats.dev}:${stats.ino}`, `The pipe ${path}`);
    return openSync(path, 'r');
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

/** Runs `action` on a file, and closes it. `-` is stdin. */
export async function withBytes<T>(
  path: string,
  progress: Progress | undefined,
  action: (bytes: RawInput) => Promise<T>,
): Promise<T> {
  const descriptor = openDescriptor(path);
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
