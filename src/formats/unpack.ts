/** Streaming decompression. */
import { createGunzip, createInflateRaw } from 'node:zlib';
import { InputError, type Place } from '../problem/errors.js';
import { checkLimit, damaged } from './limits.js';
import { chunksOf, type Source, sourceOf } from './source.js';

async function* throughZlib(source: Source, create: typeof createGunzip): AsyncGenerator<Uint8Array> {
  const stream = create({ chunkSize: 2 ** 17 });
  let bytesFed = 0;
  let bytesBeforePadding = 0;
  const feeding = (async () => {
    for await (const chunk of chunksOf(source)) {
      const lastNonZero = chunk.findLastIndex((byte) => byte !== 0);
      if (lastNonZero !== -1) bytesBeforePadding = bytesFed + lastNonZero + 1;
      bytesFed += chunk.length;
      await new Promise((written) => stream.write(chunk, written));
    }
    stream.end();
  })();
  const done = Promise.race([feeding, new Promise((_, reject) => stream.on('error', reject))]);
  done.catch((error) => stream.destroy(error));
  yield* stream.iterator({ destroyOnReturn: false });
  await done;
  // zlib stops at zeros that pad the end, and would drop whatever follows them.
  if (stream.bytesWritten < bytesBeforePadding) throw new Error('more data follows');
}

async function* throughZstd(source: Source): AsyncGenerator<Uint8Array> {
  const { Decompress } = await import('fzstd');
  const blocks: Uint8Array[] = [];
  const stream = new Decompress((block) => blocks.push(block));
  // The chunks are small, since one can grow 30,000-fold at once.
  for await (const chunk of chunksOf(source, 2 ** 12)) {
    stream.push(chunk);
    yield* blocks.splice(0);
  }
  stream.push(new Uint8Array(0), true);
  yield* blocks;
}

const UNPACKERS = {
  gzip: (source: Source) => throughZlib(source, createGunzip),
  deflate: (source: Source) => throughZlib(source, createInflateRaw),
  zstd: throughZstd,
};

export type Compression = keyof typeof UNPACKERS;

export function unpack(source: Source, method: Compression, place: Place): Source {
  const unpacked = sourceOf(UNPACKERS[method](source));
  let total = 0;
  return async (target) => {
    try {
      const count = await unpacked(target);
      total += count;
      checkLimit('inflated', total, place);
      return count;
    } catch (error) {
      throw error instanceof InputError ? error : damaged(place);
    }
  };
}
