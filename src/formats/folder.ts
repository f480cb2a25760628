/** The error for a folder that was given as a file. Spark, Dask and Hugging Face save one table as a folder of parts. */
import { readdirSync } from 'node:fs';
import { flag, InputError, type Text, words } from '../problem/errors.js';
import { shellWord } from '../problem/shell-word.js';

const TABLE_ENDING = /\.(?:csv|tsv|txt|jsonl|ndjson|json|parquet|arrow|feather|xlsx|npy|eval)(?:\.gz)?$/i;

/** Writers keep their own records in files such as `_SUCCESS` and `dataset_info.json`. */
const WRITERS_OWN = /^_|^(?:state|dataset_info|dataset_dict)\.json$/;

const MOST_LEVELS = 4;

/** A pattern for the shell that matches the parts in a folder and nothing else there, and the number of parts. */
function partsIn(folder: string): { pattern: string; count: number } | undefined {
  let folders = [folder];
  // A table that is split by a column has a level of folders for it, as in `lang=en/part-0.parquet`.
  for (let level = 0; level < MOST_LEVELS; level++) {
    const entries = folders.flatMap((path) => readdirSync(path, { withFileTypes: true }));
    const files = entries
      .filter((entry) => !entry.isDirectory() && !entry.name.startsWith('.'))
      .map(({ name }) => name);
    const parts = files.filter((name) => TABLE_ENDING.test(name) && !WRITERS_OWN.test(name));
    if (parts.length > 0) {
      const ending = parts[0].slice(parts[0].search(TABLE_ENDING));
      const matched = files.filter((name) => name.endsWith(ending));
      const matchesOnlyParts = matched.length === parts.length && parts.every((name) => name.endsWith(ending));
      return matchesOnlyParts ? { pattern: `${'*/'.repeat(level)}*${ending}`, count: parts.length } : undefined;
    }
    const partitions = entries.filter((entry) => entry.isDirectory() && entry.name.includes('='));
    folders = partitions.map(({ parentPath, name }) => `${parentPath}/${name}`);
  }
  return undefined;
}

function adviceOn(folder: string): Text {
  const parts = partsIn(folder);
  if (!parts) return words`Name a file in it. Several parts of one table of losses go with ${flag('shards')}.`;
  const files = `${shellWord(folder.replace(/\/+$/, ''))}/${parts.pattern}`;
  if (parts.count === 1)
    return words`It holds one table, which needs no ${flag('shards')}. Put this in its place: ${files}`;
  return words`If it holds the parts of one table of losses, put this in its place: ${files} ${flag('shards')}`;
}

export function folderError(folder: string): InputError {
  return new InputError('file', `Cannot read ${folder}: it is a folder.`, { remedy: adviceOn(folder) });
}
