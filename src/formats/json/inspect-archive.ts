/** Inspect's `.eval` archives, which have an entry for each sample. */
import { faultAt } from '../../problem/errors.js';
import { loggedAgainNote } from '../../problem/remarks/logs.js';
import type { Content } from '../content.js';
import { damaged } from '../limits.js';
import type { Table } from '../table.js';
import type { ZipEntry } from '../zip.js';
import { documentTable, listOf } from './document.js';
import { type Items, type JsonItem, take } from './items.js';
import { JsonStream } from './json-stream.js';
import type { JsonRecord } from './json-table.js';
import type { WantedParts } from './wanted-parts.js';

const isSample = (entry: ZipEntry) => /^samples\/.*\.json$/s.test(entry.name);

/** Reads the entries of an archive, one after another, through one buffer. */
class EntryReader {
  private readonly stream: JsonStream;

  constructor(private readonly archive: string) {
    this.stream = new JsonStream(archive, () => 0);
  }

  /** This reads the entry to its end, which checks its checksum. */
  load(entry: ZipEntry): Promise<void> {
    return this.stream.loadWhole(`${this.archive}, ${entry.name}`, entry.open(), entry.size);
  }

  /** The one object in the entry that was loaded. */
  object(wanted?: WantedParts): JsonItem {
    const { stream } = this;
    const item = stream.next(wanted);
    if (!item || !(item.value instanceof Map) || stream.next()) throw damaged(stream.name, 'it is not one JSON object');
    return { ...item, line: 0 };
  }
}

async function readHeader(reader: EntryReader, entries: Map<string, ZipEntry>): Promise<JsonRecord> {
  // A run that has not finished has no header.json. In the first archives, the header was in two parts.
  const header: JsonRecord = new Map([['status', 'started']]);
  const parts = entries.has('header.json') ? ['header.json'] : ['_journal/start.json', 'start.json', 'results.json'];
  for (const entry of parts.flatMap((part) => entries.get(part) ?? [])) {
    await reader.load(entry);
    for (const [key, value] of reader.object().value as JsonRecord) header.set(key, value);
  }
  return header;
}

function sampleItems(reader: EntryReader, samples: ZipEntry[]): Items {
  let nextToLoad = 0;
  let isLoaded = false;
  return {
    next(wanted) {
      if (!isLoaded) return undefined;
      isLoaded = false;
      return reader.object(wanted);
    },
    async load() {
      if (!isLoaded && nextToLoad < samples.length) {
        await reader.load(samples[nextToLoad++]);
        isLoaded = true;
      }
      return isLoaded;
    },
  };
}

/** This reads the samples and not their summaries, which leave out most fields and can list a sample twice. */
export async function openInspect({ name, entries = [] }: Content): Promise<Table> {
  const reader = new EntryReader(name);
  // A sample that was run again is written again under its name, and Inspect reads the last.
  const latest = new Map(entries.map((entry) => [entry.name, entry]));
  const header = await readHeader(reader, latest);
  if (!header.has('eval'))
    throw faultAt({ file: name }, 'format', 'it is not a log of Inspect: its header has no "eval".');
  const samples = [...latest.values()].filter(isSample);
  const items = sampleItems(reader, samples);
  const table = await documentTable(name, { ...listOf(await take(items, 1), items), siblingEntries: header });
  table.rowName = (row) => samples[row - 1]?.name;
  const replaced = entries.filter(isSample).length - samples.length;
  if (replaced > 0) table.notes.push(loggedAgainNote(name, replaced));
  return table;
}
