/** What the name of a file says about a checkpoint in shards. */
import { basename } from 'node:path';
import { faultAt } from '../../problem/errors.js';

const SHARD = /[-_.]\d+[-_]of[-_](\d+)(?=\.|$)/;

export const countShards = (path: string) => Number(SHARD.exec(basename(path))?.[1] ?? 1);

/** The name of the file that lists the shards. */
export const indexFileOf = (shard: string) => `${basename(shard).replace(SHARD, '')}.index.json`;

export function refuseShard(file: string, remedy: string): void {
  const fault = `it is one of ${countShards(file)} shards, and a part of a model would give too small a bound.`;
  if (countShards(file) > 1) throw faultAt({ file }, 'ambiguous', fault, remedy);
}

/** For a file that is to be measured as the whole of a model. */
export function refusePart(file: string): void {
  const remedy = 'Pack all the shards into one file, with tar, say.';
  refuseShard(file, remedy);
  if (/\.index\.json$/.test(file)) throw faultAt({ file }, 'ambiguous', 'it only lists the shards of a model.', remedy);
}
