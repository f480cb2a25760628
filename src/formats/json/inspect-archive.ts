/** Inspect's `.eval` archives, which have an entry for each sample. */
import { faultAt } from '../../problem/errors.js';
import { counted } from '../../problem/words.js';
import type { Content } from '../file.js';
import { damaged } from '../limits.js';
import type { Table } from '../table.js';
import type { ZipEntry } from '../zip.js';
import { documentTable, listOf, take } from './document.js';
import type { Json, JsonItem } from './json.js';
import { type Items, JsonStream } from './json-stream.js';
import type { Shape } from './shape.js';

/** The object in the entry that the stream has loaded. */
function onlyObject(stream: JsonStream, shape?: Shape): JsonItem {
  const item = stream.next(shape);
  if (!item || !(item.value instanceof Map) || stream.next()) throw damaged(stream.name, 'it is not one JSON object');
  return { ...item, line: 0 };
}

/** The samples are read, and not their summaries, which leave out most fields and can list a sample twice. */
export async function openInspect({ name, entries = [] }: Content): Promise<Table> {
  const stream = new JsonStream(name, () => 0);
  // Reading an entry to its end checks its checksum.
  const load = (entry: ZipEntry) => stream.loadWhole(`${name}, ${entry.name}`, entry.open(), entry.size);
  // A sample that was run again is written again under its name. Inspect reads the last.
  const latest = new Map(entries.map((entry) => [entry.name, entry]));
  const isSample = (entry: ZipEntry) => /^samples\/.*\.json$/s.test(entry.name);
  const samples = [...latest.values()].filter(isSample);
  // The first archives had the header in two parts. Without a header, the run has not finished.
  const header = new Map<string, Json>([['status', 'started']]);
  const parts = latest.has('header.json') ? ['header.json'] : ['_journal/start.json', 'start.json', 'results.json'];
  for (const entry of parts.flatMap((part) => latest.get(part) ?? [])) {
    await load(entry);
    for (const [key, value] of onlyObject(stream).value as Map<string, Json>) header.set(key, value);
  }
  if (!header.has('eval'))
    throw faultAt({ file: name }, 'format', 'it is not a log of Inspect: its header has no "eval".');

  let [loaded, given] = [0, 0];
  const items: Items = {
    next(shape) {
      if (given === loaded) return undefined;
      given++;
      return onlyObject(stream, shape);
    },
    async load() {
      if (given === loaded && loaded < samples.length) await load(samples[loaded++]);
      return given < loaded;
    },
  };
  const table = await documentTable(name, { ...listOf(await take(items, 1), items), beside: header });
  table.rowName = (row) => samples[row - 1]?.name;
  const replaced = entries.filter(isSample).length - samples.length;
  const text = `${name}: ${counted(replaced, 'earlier entry', 'earlier entries')} of samples that were logged again left out, as Inspect does.`;
  if (replaced > 0) table.notes.push({ id: 'logged-again', text });
  return table;
}
