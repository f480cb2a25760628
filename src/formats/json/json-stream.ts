/** Cuts a JSON file into values, so that JSON Lines and long arrays of records are never held whole. */
import { faultAt, type InputError, type Place } from '../../problem/errors.js';
import {
  BACKSLASH,
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  LINE_FEED,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
} from '../ascii.js';
import { decodeText } from '../encoding.js';
import { checkLimit, LIMITS } from '../limits.js';
import { ByteReader } from '../reader.js';
import type { Source } from '../source.js';
import { type JsonItem, parseItem, parseRecord } from './json.js';
import type { Shape } from './shape.js';
import { type Skim, skimmerOf } from './skim.js';

/** Values one at a time. */
export interface Items {
  /** The next, if it is at hand. With a shape, it may lack all else. */
  next(shape?: Shape): JsonItem | undefined;
  /** Brings more to hand. False if there is nothing left to bring. */
  load(): Promise<boolean>;
}

/** A walk through the file. It yields its items, and undefined where it needs more bytes. */
export type Walk<Result = void> = Generator<JsonItem | undefined, Result>;

export class JsonStream implements Items {
  line = 1;
  name: string;
  readonly reader: ByteReader;
  walk: Walk = this.values();
  /** What the reader of the next item wants of it. */
  shape: Shape | undefined;
  private readonly numbersAsText: boolean;
  private skimmer: { bytes: Buffer; skim: Skim } | undefined;
  /** The walk has stopped after an item of a list. */
  private betweenItems = false;
  private starved = true;

  constructor(name: string, source: Source, numbersAsText = false) {
    this.name = name;
    this.reader = new ByteReader(source);
    this.numbersAsText = numbersAsText;
  }

  get place(): Place {
    return { file: this.name, line: this.line };
  }

  /** Turns to another file, and reads all of it. An archive of many would otherwise leave a window of each to collect. */
  async loadWhole(name: string, source: Source, size: number): Promise<void> {
    checkLimit('jsonBytes', size, name);
    this.reader.restart(source, size + 1);
    [this.name, this.line, this.walk, this.starved] = [name, 1, this.values(), true];
    await this.load();
  }

  next(shape?: Shape): JsonItem | undefined {
    if (this.starved) return undefined;
    const item = shape && this.betweenItems && this.afterComma(shape);
    if (item) return item;
    this.shape = shape;
    const { value, done } = this.walk.next();
    this.starved = !done && !value;
    return value ?? undefined;
  }

  /** The next item of a list, without waking every step of the walk that leads to it. */
  private afterComma(shape: Shape): JsonItem | undefined {
    if (this.peek() !== COMMA) return undefined;
    const { reader, line } = this;
    const comma = reader.position++;
    this.peek();
    const item = this.skimmed(shape);
    if (!item) [reader.position, this.line] = [comma, line];
    return item;
  }

  async load(): Promise<boolean> {
    checkLimit('jsonBytes', this.reader.end - this.reader.position, this.name);
    if (!this.starved) return false;
    this.starved = false;
    return this.reader.fill();
  }

  /** The next byte that is not blank, without consuming it; 0 at the end of the window. */
  peek(): number {
    const { reader } = this;
    for (; reader.position < reader.end && reader.bytes[reader.position] <= 32; reader.position++)
      if (reader.bytes[reader.position] === LINE_FEED) this.line++;
    return reader.bytes[reader.position];
  }

  /** The same, reading on; 0 at the end of the file. */
  *coming(): Walk<number> {
    while (!this.peek() && !this.reader.ended) yield;
    return this.peek();
  }

  /** The array or object that comes next, if it is whole in the window and plainly sound. */
  skimmed(shape?: Shape): JsonItem | undefined {
    const { reader, line } = this;
    if (this.skimmer?.bytes !== reader.bytes) this.skimmer = { bytes: reader.bytes, skim: skimmerOf(reader.bytes) };
    const found = this.skimmer.skim(reader.position, shape);
    if (!found) return undefined;
    reader.position = found.end;
    this.line += found.lines;
    return { value: found.value, line, skimmed: true };
  }

  /** The next value, unless the window cuts it. The limits are checked before anything is built. */
  private atHand(nested: boolean, shape?: Shape): JsonItem | undefined {
    const quickly = shape && this.skimmed(shape);
    if (quickly) return quickly;
    const { reader, name, line } = this;
    const { bytes, position, end } = reader;
    let [depth, containers, commas, colons, lines] = [0, 0, 0, 0, 0];
    let inString = false;
    let ended = false;
    let i = position;
    for (; i < end && !ended; i++) {
      const byte = bytes[i];
      if (byte === LINE_FEED) lines++;
      if (byte === QUOTE) {
        inString = !inString;
        ended = nested && depth === 0 && !inString;
      } else if (inString) i += byte === BACKSLASH ? 1 : 0;
      else if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) {
        containers++;
        if (++depth > LIMITS.jsonDepth.most) checkLimit('jsonDepth', depth, this.place);
      } else if (
        nested &&
        depth === 0 &&
        i > position &&
        (byte === COMMA || byte === CLOSE_ARRAY || byte === CLOSE_OBJECT)
      ) {
        ended = true;
        break;
      } else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) ended = --depth <= 0;
      else if (byte === COMMA) commas++;
      else if (byte === COLON) colons++;
      else if (byte === LINE_FEED) ended = depth === 0;
    }
    const size = i - position;
    const large = size > 2 ** 20;
    if (large) {
      checkLimit('jsonContainers', containers, this.place);
      checkLimit('jsonValues', commas, this.place);
      checkLimit('jsonBytes', size, this.place);
    }
    if (!ended && !reader.ended) return undefined;
    reader.position = Math.min(i, end);
    this.line += lines;
    const text = decodeText(bytes, position, reader.position);
    const value = large || this.numbersAsText ? undefined : parseRecord(text, colons);
    return value === undefined ? { ...parseItem(text, name, line, this.numbersAsText), size } : { value, line, size };
  }

  /** The value that starts here. One that is `nested` ends at a comma or a bracket too. */
  *value(nested: boolean, shape?: Shape): Walk<JsonItem> {
    for (; ; yield) {
      const item = this.atHand(nested, shape);
      if (item) return item;
    }
  }

  expected(wanted: string): InputError {
    const remedy = this.peek() ? 'JSON has no comments and no trailing commas.' : 'The file may be cut off.';
    return faultAt(this.place, 'format', `expected ${wanted}.`, remedy);
  }

  /** Steps over an opening bracket or a comma, to the next entry; or else over the closing bracket, and gives false. */
  *nextEntry(first: boolean, close: number): Walk<boolean> {
    if (first) this.reader.position++;
    const byte = this.peek() || (yield* this.coming());
    if (byte !== close && !first && byte !== COMMA) throw this.expected(`a comma or ${String.fromCharCode(close)}`);
    if (byte === close || !first) this.reader.position++;
    if (byte !== close && !this.peek()) yield* this.coming();
    return byte !== close;
  }

  /** JSON Lines, or one value. */
  private *values(): Walk {
    while (this.peek() || (yield* this.coming()))
      yield this.atHand(false, this.shape) ?? (yield* this.value(false, this.shape));
  }

  /** The items of the array that starts here. */
  *list(onlyRows = false): Walk {
    for (let first = true; yield* this.nextEntry(first, CLOSE_ARRAY); first = false) {
      if (onlyRows && this.peek() !== OPEN_ARRAY && this.peek() !== OPEN_OBJECT)
        throw this.expected('another row, as an array or an object');
      const item = yield* this.value(true, this.shape);
      this.betweenItems = true;
      yield item;
      this.betweenItems = false;
    }
  }

  /** A file that is one array of rows. */
  *rows(): Walk {
    yield* this.coming();
    yield* this.list(true);
    if (yield* this.coming()) throw this.expected('the end of the file');
  }
}
