/** Inspect's `.eval` archives, which have an entry for each sample. */
import { faultAt } from '../../problem/errors.js';
import { counted } from '../../problem/words.js';
import type { Content } from '../file.js';
import { damaged } from '../limits.js';
import type { Table } from '../table.js';
import type { ZipEntry } from '../zip.js';
import { listOf, take } from './document.js';
import type { Json, JsonItem } from './json.js';
import { JsonStream } from './json-stream.js';
import { JsonTable } from './json-table.js';
import type { Shape } from './shape.js';

/** Reads an entry to its end, which checks its checksum, and gives a function that parses it. */
async function loaded(file: string, entry: ZipEntry, stream: JsonStream): Promise<(shape?: Shape) => JsonItem> {
  const name = `${file}, ${entry.name}`;
  await stream.loadWhole(name, entry.open(), entry.size);
  return (shape) => {
    const item = stream.next(shape);
    if (!item || !(item.value instanceof Map) || stream.next()) throw damaged(name, 'it is not one JSON object');
    return { ...item, line: 0 };
  };
}

/** The samples are read, and not their summaries, which leave out most fields and can list a sample twice. */
export async function openInspect({ name, entries = [] }: Content): Promise<Table> {
  const stream = new JsonStream(name, () => 0);
  // A sample that was run again is written again under its name. Inspect reads the last.
  const latest = new Map(entries.map((entry) => [entry.name, entry]));
  const isSample = (entry: ZipEntry) => /^samples\/.*\.json$/s.test(entry.name);
  const samples = [...latest.values()].filter(isSample);
  // The first archives had the header in two parts. Without a header, the run has not finished.
  const header = new Map<string, Json>([['status', 'started']]);
  const parts = latest.has('header.json') ? ['header.json'] : ['_journal/start.json', 'start.json', 'results.json'];
  for (const entry of parts.flatMap((part) => latest.get(part) ?? []))
    for (const [key, value] of (await loaded(name, entry, stream))().value as Map<string, Json>) header.set(key, value);
  if (!header.has('eval'))
    throw faultAt({ file: name }, 'format', 'it is not a log of Inspect: its header has no "eval".');

  let done = 0;
  let ready: ((shape?: Shape) => JsonItem) | undefined;
  const items = {
    next(shape?: Shape) {
      const item = ready?.(shape);
      ready = undefined;
      return item;
    },
    async load() {
      if (!ready && done < samples.length) ready = await loaded(name, samples[done++], stream);
      return ready !== undefined;
    },
  };
  const list = listOf(await take(items, 1), items);
  const table = new JsonTable(name, list.first.value, list.items);
  table.beside = header;
  table.rowName = (row) => samples[row - 1]?.name;
  const replaced = entries.filter(isSample).length - samples.length;
  const text = `${name}: ${counted(replaced, 'earlier entry', 'earlier entries')} of samples that were logged again left out, as Inspect does.`;
  if (replaced > 0) table.notes.push({ id: 'logged-again', text });
  return table;
}
