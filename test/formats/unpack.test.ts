import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { blobOf, chunksOf, streamOf } from '../../src/formats/source.ts';
import { unpack } from '../../src/formats/unpack.ts';
import { zipEntries } from '../../src/formats/zip.ts';

async function all(source) {
  const chunks = [];
  for await (const chunk of chunksOf(source)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

const gunzip = (...parts) => all(unpack(streamOf(blobOf(Buffer.concat(parts))), 'gzip', { file: 'a.gz' }));

test.each([10, 400_000])(
  'gzip of %i bytes may have several members and zeros at its end, and nothing else',
  async (size) => {
    const data = randomBytes(size);
    const member = gzipSync(data);
    expect((await gunzip(member, member)).equals(Buffer.concat([data, data]))).toBe(true);
    for (const zeros of [Buffer.alloc(1), Buffer.alloc(300_000)]) {
      expect((await gunzip(member, zeros)).equals(data)).toBe(true);
      await expect(gunzip(member, zeros, member)).rejects.toThrow('a.gz is cut off or damaged');
    }
    await expect(gunzip(member.subarray(0, -3))).rejects.toThrow('cut off or damaged');
    await expect(gunzip(member, Buffer.from('0,1\n'))).rejects.toThrow('cut off or damaged');
  },
);

const archive = () => readFileSync(new URL('numpy/predictions.npz', import.meta.url));

test('the entries of an archive have the size that it states', async () => {
  const entries = await zipEntries(blobOf(archive()), 'a.npz');
  expect(entries.length).toBeGreaterThan(1);
  for (const entry of entries) {
    const bytes = await all(entry.open());
    expect([bytes.length, bytes.toString('latin1', 1, 6)]).toEqual([entry.size, 'NUMPY']);
  }
});

test.each([-1, 1])('an archive whose count of entries is off by %i is damaged', async (change) => {
  const bytes = archive();
  const end = bytes.lastIndexOf('PK\x05\x06');
  for (const at of [end + 8, end + 10]) bytes.writeUInt16LE(bytes.readUInt16LE(at) + change, at);
  await expect(zipEntries(blobOf(bytes), 'a.npz')).rejects.toThrow('a.npz is cut off or damaged');
});
