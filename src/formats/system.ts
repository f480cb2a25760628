/** What reading and writing share: the wording of a failed call, and waiting for a pipe. */
import { InputError } from '../problem/errors.js';

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file or folder. Check the path',
  ENOTDIR: 'a part of the path is not a folder. Check the path',
  EISDIR: 'it is a folder. Name a file',
  EACCES: 'permission is denied. Check its permissions',
  ENOSPC: 'the disk is full. Free some space',
};

export function fileError(action: 'read' | 'write', name: string, error: unknown): InputError {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new InputError('file', `Cannot ${action} ${name}: ${REASONS[code] ?? message}.`);
}

/** Repeats a call on a pipe that is not ready. */
export function whenReady(call: () => number): number {
  for (;;) {
    try {
      return call();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      // This sleeps for 2 ms, since nothing ever wakes it.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

/** `opened` is told of every input. The command sets it, to refuse an input that it would write over. */
export const watch: { opened?(descriptor: number, name: string): void } = {};
