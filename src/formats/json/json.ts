/**
 * JSON to values. `JSON.parse` reads ordinary records. Our parser is for what it cannot do: it refuses Python's NaN,
 * drops a repeated key and typed digits, reorders keys that look like numbers, and names no line.
 */
import { faultAt, type InputError } from '../../problem/errors.js';
import { quote } from '../../problem/words.js';
import { LIMITS } from '../limits.js';
import { Repeated } from './path.js';

export type Json = number | string | boolean | null | Json[] | Map<string, Json>;

export interface JsonItem {
  value: Json;
  line: number;
  /** It holds only what a shape wanted. */
  skimmed?: true;
  /** In bytes, where all of it was built. */
  size?: number;
  /** The first name that it repeats. That is an error unless only other parts of it are used. */
  repeat?: InputError;
}

const NUMBER = /-?(?:\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|Infinity)|NaN/y;
const LITERALS = Object.entries({ true: true, false: false, null: null });

class Parser {
  repeat: InputError | undefined;
  protected at = 0;
  private repeats = 0;
  /** The line is known up to here. */
  private counted = 0;
  private line: number;
  private readonly text: string;
  private readonly file: string;
  private readonly numbersAsText: boolean;

  constructor(text: string, file = '', line = 0, numbersAsText = false) {
    this.text = text;
    this.file = file;
    this.line = line;
    this.numbersAsText = numbersAsText;
  }

  private error(message: string): InputError {
    const { text } = this;
    for (; this.counted < Math.min(this.at, text.length); this.counted++)
      if (text.charCodeAt(this.counted) === 10) this.line++;
    return faultAt({ file: this.file, line: this.line }, 'format', message);
  }

  private unexpected(wanted: string): never {
    const found = this.text.slice(this.at, this.at + 20);
    if (found === '') throw this.error(`the JSON ends where ${wanted} should follow. The file may be cut off.`);
    const hint =
      found[0] === "'"
        ? 'JSON needs double quotes: write it with json.dump, not print.'
        : 'JSON has no comments and no trailing commas.';
    throw this.error(`expected ${wanted}, not ${quote(found)}. ${hint}`);
  }

  private peek(): string {
    while (this.text.charCodeAt(this.at) <= 32) this.at++;
    return this.text[this.at];
  }

  private take(letter: string): boolean {
    const found = this.peek() === letter;
    if (found) this.at++;
    return found;
  }

  whole(): Json {
    const value = this.value();
    return this.peek() === undefined ? value : this.unexpected('the end of the value');
  }

  private value(): Json {
    if (this.take('{')) return this.object();
    if (this.take('[')) return this.array();
    if (this.text[this.at] === '"') return this.string();
    NUMBER.lastIndex = this.at;
    if (NUMBER.test(this.text)) {
      const typed = this.text.slice(this.at, NUMBER.lastIndex);
      this.at = NUMBER.lastIndex;
      // A double would not keep an id or a label past 2⁵³.
      const value = Number(typed);
      return this.numbersAsText || (Math.abs(value) >= 2 ** 53 && /^-?\d+$/.test(typed)) ? typed : value;
    }
    for (const [word, value] of LITERALS) {
      if (!this.text.startsWith(word, this.at)) continue;
      this.at += word.length;
      return value;
    }
    return this.unexpected('a value');
  }

  private string(): string {
    const { text } = this;
    const start = this.at;
    let escaped = false;
    for (this.at++; text[this.at] !== '"'; this.at++) {
      if (this.at >= text.length) this.unexpected('a closing quote');
      if (text[this.at] !== '\\') continue;
      escaped = true;
      this.at++;
    }
    const inner = text.slice(start + 1, this.at++);
    try {
      return escaped ? JSON.parse(text.slice(start, this.at)) : inner;
    } catch {
      throw this.error(`${quote(inner)} has a backslash that starts no escape. Write it twice.`);
    }
  }

  protected array(items: Json[] = []): Json[] {
    if (this.take(']')) return items;
    do items.push(this.value());
    while (this.take(','));
    return this.take(']') ? items : this.unexpected('a comma or ]');
  }

  protected object(entries = new Map<string, Json>()): Map<string, Json> {
    if (this.take('}')) return entries;
    do {
      const key = this.peek() === '"' ? this.string() : this.unexpected('a name in double quotes');
      const repeat = entries.has(key) && this.repeated(key);
      if (entries.size >= 2 ** 23)
        throw this.error('an object has more than 8,388,608 names, which is the limit. Use JSON Lines or CSV.');
      const value = this.take(':') ? this.value() : this.unexpected('a colon');
      entries.set(key, repeat || value);
    } while (this.take(','));
    return this.take('}') ? entries : this.unexpected('a comma or }');
  }

  private repeated(key: string): Repeated {
    const error = this.error(`the name ${quote(key)} is repeated. Rename or remove one.`);
    this.repeat ??= error;
    if (++this.repeats > 1000) throw this.repeat;
    return new Repeated(error);
  }
}

/** Keeps the arrays and objects that were begun when the text broke off. */
class StartParser extends Parser {
  private depth = 0;

  private partly<T>(value: T, read: (value: T) => void): T {
    if (++this.depth > LIMITS.jsonDepth.most) throw new RangeError('No more is read.');
    try {
      read(value);
    } catch {
      this.at = Number.POSITIVE_INFINITY;
    }
    this.depth--;
    return value;
  }

  protected override array(): Json[] {
    return this.partly<Json[]>([], (items) => super.array(items));
  }

  protected override object(): Map<string, Json> {
    return this.partly(new Map<string, Json>(), (entries) => super.object(entries));
  }
}

/** As much of a document as its first bytes show; undefined if they hold more than one value. */
export function parseStart(text: string): Json | undefined {
  try {
    return new StartParser(text).whole();
  } catch {
    return undefined;
  }
}

/** Parses one value that starts on `line`. With `numbersAsText`, numbers come back as they were typed. */
export function parseItem(text: string, name: string, line: number, numbersAsText = false): JsonItem {
  const parser = new Parser(text, name, line, numbersAsText);
  return { value: parser.whole(), line, repeat: parser.repeat };
}

/** The same, and any repeated name is an error. */
export function parseJson(text: string, name: string, line: number): Json {
  const { value, repeat } = parseItem(text, name, line);
  if (repeat) throw repeat;
  return value;
}

/** The same by `JSON.parse`, for text with this many names; undefined where that fails or would lose something. */
export function parseRecord(text: string, names: number): Json | undefined {
  let left = names;
  const convert = (value: unknown): Json => {
    if (typeof value === 'number' && Math.abs(value) >= 2 ** 53) left = Number.NaN;
    if (typeof value !== 'object' || value === null) return value as Json;
    if (Array.isArray(value)) return value.map(convert);
    const entries = new Map<string, Json>();
    for (const key in value) {
      left = key.charCodeAt(0) <= 57 ? Number.NaN : left - 1;
      entries.set(key, convert((value as Record<string, unknown>)[key]));
    }
    return entries;
  };
  try {
    const value = convert(JSON.parse(text));
    return left === 0 ? value : undefined;
  } catch {
    return undefined;
  }
}
