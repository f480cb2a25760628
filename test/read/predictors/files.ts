import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/** A folder that lasts for one file of tests. Returns a function that writes a file there, and gives its path. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'pacbound-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name, content) => {
    const path = join(folder, name);
    const isRaw = typeof content === 'string' || ArrayBuffer.isView(content);
    if (content !== undefined) writeFileSync(path, isRaw ? content : JSON.stringify(content));
    return path;
  };
}

export const jsonLines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

export function npy(shape, values, fortran = false) {
  const header = `{'descr': '<f8', 'fortran_order': ${fortran ? 'True' : 'False'}, 'shape': (${shape},), }`.padEnd(117);
  const start = Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header}\n`, 'latin1');
  return Buffer.concat([start, Buffer.from(Float64Array.from(values).buffer)]);
}
