/** Seeded text files for the benchmarks. */
import { closeSync, openSync, writeSync } from 'node:fs';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

export function seeded(seed) {
  const generator = xoroshiro128plus(seed);
  generator.jump();
  return () => uniformFloat64(generator);
}

/** Writes a header and `count` lines, the whole of them `copies` times: making each line anew would take minutes. */
export function writeTable(path, header, count, line, copies = 1) {
  const body = Buffer.from(`${Array.from({ length: count }, (_, i) => line(i)).join('\n')}\n`);
  const file = openSync(path, 'w');
  writeSync(file, `${header}\n`);
  for (let copy = 0; copy < copies; copy++) writeSync(file, body);
  closeSync(file);
  return path;
}
