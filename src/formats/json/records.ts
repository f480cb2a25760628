/** The records at a path inside one document. A file streams past: nothing but a record at a time is held. */
import { faultAt } from '../../problem/errors.js';
import { quote } from '../../problem/words.js';
import { CLOSE_ARRAY, CLOSE_OBJECT, COLON, OPEN_ARRAY, OPEN_OBJECT, QUOTE } from '../ascii.js';
import type { Cell } from '../cells.js';
import { checkLimit } from '../limits.js';
import type { Json, JsonItem } from './json.js';
import type { JsonStream, Walk } from './json-stream.js';
import { follow, type Path } from './path.js';

/** The column that holds a record's key, where the records are the entries of an object. */
const KEY_COLUMN = 'record_id';

/** An entry is a record, a lone value, or a list of either: several tries at one example. */
function keyed(key: string, item: JsonItem): JsonItem[] {
  const tries = Array.isArray(item.value) ? item.value : [item.value];
  return (tries.length > 0 ? tries : [new Map()]).map((one) => {
    const fields: Iterable<[string, Json]> = one instanceof Map ? one : [['value', one]];
    return { ...item, value: new Map([[KEY_COLUMN, key], ...fields, [KEY_COLUMN, key]]) };
  });
}

/** The records of a value that is at hand; undefined if it is neither a list nor an object. */
export function recordsIn(value: Cell): JsonItem[] | undefined {
  if (Array.isArray(value)) return value.map((one) => ({ value: one, line: 0 }));
  return value instanceof Map ? [...value].flatMap(([key, one]) => keyed(key, { value: one, line: 0 })) : undefined;
}

export class RecordWalk {
  /** The document's own entries that are named in `kept`. Complete after the last record. */
  readonly beside = new Map<string, Json>();
  private readonly stream: JsonStream;
  private readonly kept: string[];

  constructor(stream: JsonStream, kept: string[]) {
    this.stream = stream;
    this.kept = kept;
  }

  private *whole(): Walk<Json> {
    const { value, repeat } = yield* this.stream.value(true);
    if (repeat) throw repeat;
    return value;
  }

  /** From the start of an entry to its value. */
  private *key(): Walk<string> {
    const { stream } = this;
    if (stream.peek() !== QUOTE) throw stream.expected('a name in double quotes');
    const key = yield* this.whole();
    if ((yield* stream.coming()) !== COLON) throw stream.expected('a colon');
    stream.reader.position++;
    yield* stream.coming();
    return key as string;
  }

  /** Checks a value of any size, and keeps nothing of it. */
  private *pass(depth: number): Walk {
    const { stream } = this;
    const open = stream.peek();
    if (open !== OPEN_ARRAY && open !== OPEN_OBJECT) yield* this.whole();
    else if (!stream.skimmed()) {
      checkLimit('jsonDepth', depth, stream.place);
      const close = open === OPEN_ARRAY ? CLOSE_ARRAY : CLOSE_OBJECT;
      for (let first = true; yield* stream.nextEntry(first, close); first = false) {
        if (open === OPEN_OBJECT) yield* this.key();
        yield* this.pass(depth + 1);
      }
    }
  }

  private *entries(): Walk {
    const { stream } = this;
    for (let first = true; yield* stream.nextEntry(first, CLOSE_OBJECT); first = false) {
      const key = yield* this.key();
      yield* keyed(key, yield* stream.value(true, stream.peek() === OPEN_OBJECT ? stream.shape : undefined));
    }
  }

  private *throughObject({ keys }: Path, start: Cell, depth: number): Walk<boolean> {
    const { stream, beside } = this;
    // A key with a dot wins. Where the start of the file did not show it, it may come too late.
    const shown =
      start instanceof Map ? keys.findIndex(([key, rest]) => follow(start.get(key), rest) !== undefined) : -1;
    let [worst, found] = [shown < 0 ? keys.length : shown, false];
    for (let first = true; yield* stream.nextEntry(first, CLOSE_OBJECT); first = false) {
      const key = yield* this.key();
      const rank = keys.findIndex(([one]) => one === key);
      const onPath = rank >= 0 && rank <= worst;
      if (onPath ? found : depth === 1 && beside.has(key)) {
        const fault = `the name ${quote(key)} is repeated, or is also a path.`;
        throw faultAt(stream.place, 'ambiguous', fault, 'Rename or remove one.');
      }
      if (onPath) {
        found = yield* this.to(keys[rank][1], start instanceof Map ? start.get(key) : undefined, depth + 1);
        if (found) worst = rank;
      } else if (depth === 1 && this.kept.includes(key)) beside.set(key, (yield* stream.value(true)).value);
      else yield* this.pass(depth + 1);
    }
    return found;
  }

  /** Passes a value, yields the records at the path in it, and says whether there was a place for any. */
  private *to(path: Path | undefined, start: Cell, depth: number): Walk<boolean> {
    const { stream } = this;
    const open = stream.peek();
    if (open === OPEN_OBJECT && path) return yield* this.throughObject(path, start, depth);
    if (open !== OPEN_OBJECT && open !== OPEN_ARRAY) {
      yield* this.whole();
      return false;
    }
    if (!path) {
      yield* open === OPEN_ARRAY ? stream.list() : this.entries();
      return true;
    }
    if (path.selector || (path.index ?? 0) < 0) {
      const records = recordsIn(follow(yield* this.whole(), path));
      yield* records ?? [];
      return records !== undefined;
    }
    let found = false;
    for (let i = 0; yield* stream.nextEntry(i === 0, CLOSE_ARRAY); i++)
      if (i === path.index) found = yield* this.to(path.rest, Array.isArray(start) ? start[i] : undefined, depth + 1);
      else yield* this.pass(depth + 1);
    return found;
  }

  /** `start` is as much of the document as its first bytes show. `absent` is called if the path leads nowhere. */
  *records(path: Path | undefined, start: Cell, absent: () => void): Walk {
    const { stream } = this;
    yield* stream.coming();
    const found = yield* this.to(path, start, 1);
    const remedy = 'In JSON Lines each line is a record already, and needs no path to it.';
    if (yield* stream.coming())
      throw faultAt(stream.place, 'format', 'more follows the document that was to hold the records.', remedy);
    if (!found) absent();
  }
}
