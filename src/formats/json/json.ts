/**
 * JSON text to values. `JSON.parse` reads ordinary records, and our parser reads the rest. We need one because
 * `JSON.parse` refuses Python's NaN, loses a repeated key and the digits that were typed, reorders keys that look like
 * numbers, and names no line in its errors.
 */
import { faultAt, type InputError } from '../../problem/errors.js';
import { quote } from '../../problem/words.js';
import { LINE_FEED, SPACE } from '../ascii.js';
import type { Json } from '../cells.js';
import { LIMITS } from '../limits.js';
import type { JsonItem } from './items.js';
import { NINE } from './letters.js';
import { RepeatedName } from './path.js';

const NUMBER = /-?(?:\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|Infinity)|NaN/y;
const LITERALS = Object.entries({ true: true, false: false, null: null });

/** A `Map` holds no more than twice as many. */
const MOST_NAMES = 2 ** 23;

/** Each repeated name costs an error object, so a value with more of them is refused at once. */
const MOST_REPEATED_NAMES = 1000;

/** Past this, a double no longer keeps every whole number, such as an id or a label. */
const isPastExactWholes = (value: number) => Math.abs(value) >= 2 ** 53;

class Parser {
  firstRepeatedName: InputError | undefined;
  protected at = 0;
  private repeatedNames = 0;
  /** Lines are counted only for an error, and `line` is that of this position. */
  private linesCountedTo = 0;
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
    for (; this.linesCountedTo < Math.min(this.at, text.length); this.linesCountedTo++)
      if (text.charCodeAt(this.linesCountedTo) === LINE_FEED) this.line++;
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
    while (this.text.charCodeAt(this.at) <= SPACE) this.at++;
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
      const value = Number(typed);
      const wouldLoseDigits = isPastExactWholes(value) && /^-?\d+$/.test(typed);
      return this.numbersAsText || wouldLoseDigits ? typed : value;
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
      const repeated = entries.has(key) ? this.repeatedName(key) : undefined;
      if (entries.size >= MOST_NAMES)
        throw this.error('an object has more than 8,388,608 names, which is the limit. Use JSON Lines or CSV.');
      const value = this.take(':') ? this.value() : this.unexpected('a colon');
      entries.set(key, repeated ?? value);
    } while (this.take(','));
    return this.take('}') ? entries : this.unexpected('a comma or }');
  }

  private repeatedName(key: string): RepeatedName {
    const error = this.error(`the name ${quote(key)} is repeated. Rename or remove one.`);
    this.firstRepeatedName ??= error;
    this.repeatedNames++;
    if (this.repeatedNames > MOST_REPEATED_NAMES) throw this.firstRepeatedName;
    return new RepeatedName(error);
  }
}

/** Keeps the arrays and objects that were begun when the text broke off. */
class PreviewParser extends Parser {
  private depth = 0;

  private asFarAsPossible<T>(value: T, read: (value: T) => void): T {
    if (++this.depth > LIMITS.jsonDepth.most) throw new RangeError('No more is read.');
    try {
      read(value);
    } catch {
      // Jumping to the end stops every array and object around this one too.
      this.at = Number.POSITIVE_INFINITY;
    }
    this.depth--;
    return value;
  }

  protected override array(): Json[] {
    return this.asFarAsPossible<Json[]>([], (items) => super.array(items));
  }

  protected override object(): Map<string, Json> {
    return this.asFarAsPossible(new Map<string, Json>(), (entries) => super.object(entries));
  }
}

/** As much of a document as its first bytes show; undefined if they hold more than one value. */
export function parsePreview(text: string): Json | undefined {
  try {
    return new PreviewParser(text).whole();
  } catch {
    return undefined;
  }
}

/** Parses one value that starts on `line`. With `numbersAsText`, numbers come back as they were typed. */
export function parseItem(text: string, name: string, line: number, numbersAsText = false): JsonItem {
  const parser = new Parser(text, name, line, numbersAsText);
  return { value: parser.whole(), line, repeatedName: parser.firstRepeatedName };
}

/** Parses one value that starts on `line`, and refuses any repeated name. */
export function parseJson(text: string, name: string, line: number): Json {
  const { value, repeatedName } = parseItem(text, name, line);
  if (repeatedName) throw repeatedName;
  return value;
}

/** Parses text that has this many names with `JSON.parse`. It gives undefined where that fails or may have lost something. */
export function parseOrdinaryRecord(text: string, names: number): Json | undefined {
  let namesFound = 0;
  let isFaithful = true;
  const convert = (value: unknown): Json => {
    if (typeof value === 'number' && isPastExactWholes(value)) isFaithful = false;
    if (typeof value !== 'object' || value === null) return value as Json;
    if (Array.isArray(value)) return value.map(convert);
    const entries = new Map<string, Json>();
    for (const key in value) {
      // JavaScript moves keys that look like numbers to the front.
      if (key.charCodeAt(0) <= NINE) isFaithful = false;
      namesFound++;
      entries.set(key, convert((value as Record<string, unknown>)[key]));
    }
    return entries;
  };
  try {
    const value = convert(JSON.parse(text));
    // Fewer names than colons means that one was repeated.
    return isFaithful && namesFound === names ? value : undefined;
  } catch {
    return undefined;
  }
}
