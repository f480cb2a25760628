/** Output that waits until the last run is known to be valid, since nothing may be printed beside an error. */
import { appendFileSync, closeSync, mkdtempSync, openSync, readSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileError } from '../formats/system.js';

const PIECE = 2 ** 16;
const IN_MEMORY = 2 ** 23;

function temporaryFile(): number {
  const folder = mkdtempSync(join(tmpdir(), 'pacbound-'));
  const descriptor = openSync(join(folder, 'runs'), 'w+');
  const remove = () => rmSync(folder, { recursive: true, force: true });
  // Where an open file can be unlinked, even a kill leaves nothing behind.
  if (process.platform !== 'win32') remove();
  process.once('exit', () => {
    closeSync(descriptor);
    remove();
  });
  return descriptor;
}

/** Keeps pieces of bytes in their order. The first 8 MB stay in memory, and the rest wait in a temporary file. */
export class Spool {
  private readonly inMemory: Buffer[] = [];
  private readonly lengthsInFile: number[] = [];
  private size = 0;
  private descriptor: number | undefined;

  addPiece(bytes: Buffer): void {
    this.size += bytes.length;
    if (this.size <= IN_MEMORY) {
      this.inMemory.push(bytes);
      return;
    }
    try {
      this.descriptor ??= temporaryFile();
      appendFileSync(this.descriptor, bytes);
    } catch (error) {
      throw fileError('write', `a temporary file in ${tmpdir()}`, error);
    }
    this.lengthsInFile.push(bytes.length);
  }

  *pieces(): Generator<Buffer> {
    yield* this.inMemory;
    let position = 0;
    for (const length of this.lengthsInFile) {
      const bytes = Buffer.allocUnsafe(length);
      position += readSync(this.descriptor as number, bytes, 0, length, position);
      yield bytes;
    }
  }
}

/** A spool of lines of text. */
export class LineSpool implements Iterable<string> {
  private readonly spool = new Spool();
  private pending = '';

  add(line: string): void {
    this.pending += `${line}\n`;
    if (this.pending.length < PIECE) return;
    this.spool.addPiece(Buffer.from(this.pending));
    this.pending = '';
  }

  /** Each piece is whole lines. */
  *pieces(): Generator<string> {
    for (const piece of this.spool.pieces()) yield piece.toString();
    if (this.pending) yield this.pending;
  }

  *[Symbol.iterator](): Generator<string> {
    for (const piece of this.pieces()) yield* piece.slice(0, -1).split('\n');
  }
}
