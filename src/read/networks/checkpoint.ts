/** All the tensors of a network: those of one file, or of every shard that an index lists. */
import { basename, dirname, join } from 'node:path';
import type { Json } from '../../formats/cells.js';
import type { OpenOptions } from '../../formats/content.js';
import { type OpenFile, openDocument, openTable, openTensors, withFile } from '../../formats/file.js';
import { documentTable } from '../../formats/json/document.js';
import { underKey } from '../../formats/tensors/key.js';
import type { Tensor } from '../../formats/tensors/tensor.js';
import { faultAt } from '../../problem/errors.js';
import type { Guess } from '../../problem/result.js';
import { quote, repeatedName } from '../../problem/words.js';
import { countShards, indexFileOf, refuseShard } from './shard-names.js';
import { tensorsOfJson, tensorsOfTable } from './text-tensors.js';

export interface Checkpoint {
  file: string;
  tensors: Tensor[];
  /** What was guessed in reading a table of weights. */
  guesses?: Guess[];
}

export interface NetworkFiles {
  posterior: Checkpoint;
  prior?: Checkpoint;
  drawn?: Checkpoint;
}

interface Options extends OpenOptions {
  key?: string;
  /** A file that has nothing under the key is read whole. */
  optional?: boolean;
  /** The tensors of a text file say where the digits of each number end. */
  keepDigits?: boolean;
}

type Use<T> = (tensors: Tensor[], guesses?: Guess[]) => Promise<T>;

const SAVE_AGAIN = 'Save the checkpoint again.';

/** The names that each shard should hold. */
function shardsOf(map: Map<string, Json>, file: string): Map<string, string[]> {
  const shards = new Map<string, string[]>();
  for (const [name, shard] of map) {
    if (typeof shard !== 'string' || basename(shard) !== shard)
      throw faultAt({ file, part: quote(name) }, 'format', 'a shard must be a file beside the index.', SAVE_AGAIN);
    const names = shards.get(shard) ?? [];
    names.push(name);
    shards.set(shard, names);
  }
  const expected = Math.max(1, ...[...shards.keys()].map(countShards));
  if (shards.size < expected)
    throw faultAt({ file }, 'format', `it lists ${shards.size} of ${expected} shards.`, SAVE_AGAIN);
  return shards;
}

/** The shards stay open while `use` runs. */
function withShards<T>(map: Map<string, Json>, index: string, options: OpenOptions, use: Use<T>): Promise<T> {
  const shards = [...shardsOf(map, index)];
  const openFrom = (at: number, before: Tensor[]): Promise<T> => {
    if (at === shards.length) {
      const repeated = repeatedName(before.map(({ name }) => name));
      if (repeated) throw faultAt({ file: index }, 'format', `${quote(repeated)} is in two shards.`, SAVE_AGAIN);
      return use(before);
    }
    const [shard, names] = shards[at];
    return withFile(join(dirname(index), shard), options, async (file) => {
      const tensors = await openTensors(file);
      const held = new Set(tensors.map(({ name }) => name));
      const missing = names.find((name) => !held.has(name));
      if (missing === undefined) return openFrom(at + 1, [...before, ...tensors]);
      const fault = `it lacks ${quote(missing)}, which ${index} places there.`;
      throw faultAt({ file: file.name }, 'mismatch', fault, SAVE_AGAIN);
    });
  };
  return openFrom(0, []);
}

async function withTensors<T>(file: OpenFile, options: Options, use: Use<T>): Promise<T> {
  const { key, optional, keepDigits } = options;
  if (file.holds === 'tensors') return use(await openTensors(file, key, optional));
  const pick = (tensors: Tensor[], guesses?: Guess[]) => use(underKey(tensors, file.name, key, optional), guesses);
  if (file.holds === 'table') {
    const table = await openTable(file, { ...options, header: undefined });
    return pick(await tensorsOfTable(table, keepDigits), table.guesses);
  }
  const document = await openDocument(file, keepDigits);
  if (!('value' in document)) return pick(await tensorsOfTable(await documentTable(file.name, document), keepDigits));
  const map = document.value instanceof Map && document.value.get('weight_map');
  return map instanceof Map
    ? withShards(map, file.name, options, pick)
    : pick(tensorsOfJson('', document.value, file.name, keepDigits));
}

function withCheckpoint<T>(path: string, options: Options, use: (checkpoint: Checkpoint) => Promise<T>): Promise<T> {
  return withFile(path, options, (file) => {
    refuseShard(path, `Pass the index, ${indexFileOf(path)}.`);
    return withTensors(file, options, (tensors, guesses) => use({ file: file.name, tensors, guesses }));
  });
}

/** The files stay open while `use` runs. */
export function withNetworkFiles<T>(
  paths: { posterior: string; prior?: string; drawn?: string },
  options: OpenOptions & { key?: string },
  use: (files: NetworkFiles) => Promise<T>,
): Promise<T> {
  const ifGiven = (path: string | undefined, keepDigits: boolean, next: (checkpoint?: Checkpoint) => Promise<T>) =>
    path ? withCheckpoint(path, { ...options, optional: true, keepDigits }, next) : next();
  return withCheckpoint(paths.posterior, options, (posterior) =>
    ifGiven(paths.prior, false, (prior) => ifGiven(paths.drawn, true, (drawn) => use({ posterior, prior, drawn }))),
  );
}
