/** The records at a path inside one document. The file streams past, and only one record is held at a time. */
import { faultAt } from '../../problem/errors.js';
import { quote } from '../../problem/words.js';
import { CLOSE_ARRAY, CLOSE_OBJECT, COLON, OPEN_ARRAY, OPEN_OBJECT, QUOTE } from '../ascii.js';
import type { Cell, Json } from '../cells.js';
import { checkLimit } from '../limits.js';
import type { JsonItem } from './items.js';
import type { JsonStream, Walk } from './json-stream.js';
import { follow, type Path } from './path.js';

/** The column that holds a record's key, where the records are the entries of an object. */
const KEY_COLUMN = 'record_id';

/** The records in one entry of an object. The entry is a record, a lone value, or a list of several tries at one example. */
function recordsOfEntry(key: string, entry: JsonItem): JsonItem[] {
  const tries = Array.isArray(entry.value) ? entry.value : [entry.value];
  // An example with no tries still gets a record, so that it shows as missing.
  return (tries.length > 0 ? tries : [new Map()]).map((attempt) => {
    const fields: Iterable<[string, Json]> = attempt instanceof Map ? attempt : [['value', attempt]];
    // The key is the first column, and wins over a field of the same name.
    const record = new Map<string, Json>([[KEY_COLUMN, key], ...fields]).set(KEY_COLUMN, key);
    return { ...entry, value: record };
  });
}

/** The records of a value that is at hand; undefined if it is neither a list nor an object. */
export function recordsIn(container: Cell): JsonItem[] | undefined {
  if (Array.isArray(container)) return container.map((value) => ({ value, line: 0 }));
  if (!(container instanceof Map)) return undefined;
  return [...container].flatMap(([key, value]) => recordsOfEntry(key, { value, line: 0 }));
}

/** In its methods, `preview` is as much of the current value as the first bytes of the file showed. */
export class RecordWalk {
  /** The document's own entries that are named in `keptKeys`. They are complete after the last record. */
  readonly siblingEntries = new Map<string, Json>();

  constructor(
    private readonly stream: JsonStream,
    private readonly keptKeys: string[],
  ) {}

  /** Walks the whole document. `onAbsent` is called at its end if the path led to no list or object. */
  *records(path: Path | undefined, preview: Cell, onAbsent: () => void): Walk {
    const { stream } = this;
    yield* stream.peekAhead();
    const found = yield* this.search(path, preview, 1);
    if (yield* stream.peekAhead()) {
      const remedy = 'In JSON Lines each line is a record already, and needs no path to it.';
      throw faultAt(stream.place, 'format', 'more follows the document that was to hold the records.', remedy);
    }
    if (!found) onAbsent();
  }

  /** Passes a value, yields the records at the path in it, and tells whether the path led to a list or an object. */
  private *search(path: Path | undefined, preview: Cell, depth: number): Walk<boolean> {
    const { stream } = this;
    const first = stream.peek();
    if (first !== OPEN_OBJECT && first !== OPEN_ARRAY) {
      yield* this.wholeValue();
      return false;
    }
    if (!path) {
      yield* first === OPEN_ARRAY ? stream.listItems() : this.entriesAsRecords();
      return true;
    }
    return yield* first === OPEN_OBJECT
      ? this.searchObject(path, preview, depth)
      : this.searchList(path, preview, depth);
  }

  private *searchObject({ keys }: Path, preview: Cell, depth: number): Walk<boolean> {
    const { stream, siblingEntries } = this;
    const previewOf = (key: string) => (preview instanceof Map ? preview.get(key) : undefined);
    // A longer key, with a dot in it, wins over a shorter one. Once one is known to lead on, the shorter are ignored.
    const upTo = (key: string) => keys.slice(0, keys.findIndex(([other]) => other === key) + 1);
    const shown = keys.find(([key, rest]) => follow(previewOf(key), rest) !== undefined);
    let candidates = shown ? upTo(shown[0]) : keys;
    let found = false;
    for (let isFirst = true; yield* stream.stepToEntry(isFirst, CLOSE_OBJECT); isFirst = false) {
      const key = yield* this.key();
      const step = candidates.find(([candidate]) => candidate === key);
      const isKept = depth === 1 && this.keptKeys.includes(key);
      const comesTooLate = step ? found : isKept && siblingEntries.has(key);
      if (comesTooLate) {
        const fault = `the name ${quote(key)} is repeated, or is also a path.`;
        throw faultAt(stream.place, 'ambiguous', fault, 'Rename or remove one.');
      }
      if (step) {
        found = yield* this.search(step[1], previewOf(key), depth + 1);
        if (found) candidates = upTo(key);
      } else if (isKept) {
        siblingEntries.set(key, (yield* stream.value(true)).value);
      } else {
        yield* this.skipValue(depth + 1);
      }
    }
    return found;
  }

  private *searchList(path: Path, preview: Cell, depth: number): Walk<boolean> {
    const countsFromEnd = path.index !== undefined && path.index < 0;
    if (path.selector || countsFromEnd) {
      // Only the whole list shows which item is meant.
      const records = recordsIn(follow(yield* this.wholeValue(), path));
      yield* records ?? [];
      return records !== undefined;
    }
    let found = false;
    for (let i = 0; yield* this.stream.stepToEntry(i === 0, CLOSE_ARRAY); i++) {
      const itemPreview = Array.isArray(preview) ? preview[i] : undefined;
      if (i === path.index) found = yield* this.search(path.rest, itemPreview, depth + 1);
      else yield* this.skipValue(depth + 1);
    }
    return found;
  }

  private *entriesAsRecords(): Walk {
    const { stream } = this;
    for (let isFirst = true; yield* stream.stepToEntry(isFirst, CLOSE_OBJECT); isFirst = false) {
      const key = yield* this.key();
      const wanted = stream.peek() === OPEN_OBJECT ? stream.wanted : undefined;
      yield* recordsOfEntry(key, yield* stream.value(true, wanted));
    }
  }

  private *wholeValue(): Walk<Json> {
    const { value, repeatedName } = yield* this.stream.value(true);
    if (repeatedName) throw repeatedName;
    return value;
  }

  /** Reads the key of an entry, and stops at its value. */
  private *key(): Walk<string> {
    const { stream } = this;
    if (stream.peek() !== QUOTE) throw stream.expected('a name in double quotes');
    const key = yield* this.wholeValue();
    if ((yield* stream.peekAhead()) !== COLON) throw stream.expected('a colon');
    stream.reader.position++;
    yield* stream.peekAhead();
    return key as string;
  }

  /** Checks a value of any size, and keeps nothing of it. */
  private *skipValue(depth: number): Walk {
    const { stream } = this;
    const first = stream.peek();
    if (first !== OPEN_ARRAY && first !== OPEN_OBJECT) {
      yield* this.wholeValue();
      return;
    }
    if (stream.skim()) return;
    checkLimit('jsonDepth', depth, stream.place);
    const closer = first === OPEN_ARRAY ? CLOSE_ARRAY : CLOSE_OBJECT;
    for (let isFirst = true; yield* stream.stepToEntry(isFirst, closer); isFirst = false) {
      if (first === OPEN_OBJECT) yield* this.key();
      yield* this.skipValue(depth + 1);
    }
  }
}
