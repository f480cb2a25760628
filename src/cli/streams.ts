/** Writing to stdout and stderr. */
import { fstatSync, writeSync } from 'node:fs';
import { fileError, whenReady } from '../formats/system.js';

export const DESCRIPTORS = { stdout: 1, stderr: 2 };
export type StreamName = keyof typeof DESCRIPTORS;

/** Asks Node, which then sets the stream up, only about devices. */
export function isTerminal(name: StreamName): boolean {
  return fstatSync(DESCRIPTORS[name]).isCharacterDevice() && process[name].isTTY === true;
}

/** Whether both streams lead to one place, so that what is said on both would be read twice. */
export function streamsAreJoined(): boolean {
  const [out, error] = [fstatSync(DESCRIPTORS.stdout), fstatSync(DESCRIPTORS.stderr)];
  return out.dev === error.dev && out.ino === error.ino;
}

/** Whether stdout is sent to a file or to the null device, where nobody may look. */
export function stdoutIsFiled(): boolean {
  const out = fstatSync(DESCRIPTORS.stdout);
  return out.isFile() || (out.isCharacterDevice() && !isTerminal('stdout'));
}

/** Unheard, the event of a failed write would end the process with status 1. */
function streamOf(name: StreamName): NodeJS.WriteStream {
  const stream = process[name];
  return stream.listenerCount('error') > 0 ? stream : stream.on('error', () => {});
}

export function writeStderr(text: string): void {
  try {
    writeStream('stderr', [text]);
  } catch {
    // What stderr cannot take is lost, since there is nowhere left to say so.
  }
}

/** Gathers small pieces, so that a long list costs few system calls. */
export function* gathered(pieces: Iterable<string>): Generator<string> {
  let pending = '';
  for (const piece of pieces) {
    pending += piece;
    if (pending.length < 2 ** 16) continue;
    yield pending;
    pending = '';
  }
  if (pending) yield pending;
}

/** A pipe may take a part, or nothing yet. */
function writeAll(descriptor: number, bytes: Buffer): void {
  for (let done = 0; done < bytes.length; ) done += whenReady(() => writeSync(descriptor, bytes, done));
}

/** Stops quietly once the reader has gone, as `head` does. */
export function writeStream(name: StreamName, pieces: Iterable<string>): void {
  // Only a terminal needs Node's stream. That takes long to set up, and takes a write cut short by a full disk for whole.
  const stream = isTerminal(name) ? streamOf(name) : undefined;
  for (const text of gathered(pieces))
    try {
      if (stream) stream.write(text);
      else writeAll(DESCRIPTORS[name], Buffer.from(text));
    } catch (error) {
      if (['EPIPE', 'ECONNRESET'].includes((error as NodeJS.ErrnoException).code ?? '')) return;
      throw fileError('write', 'the output', error);
    }
}
