/** The XML parts of a workbook, as events. */
import { Parser } from 'saxen';
import { encodingOf } from '../encoding.js';
import { checkLimit, damaged } from '../limits.js';
import { chunksOf } from '../source.js';
import type { ZipEntry } from '../zip.js';

/** Gives the value of an attribute of the tag that was just opened. */
export type Attributes = (name: string) => string | undefined;

/** The names of tags come without their prefixes. */
export interface XmlVisitor {
  open(tag: string, attribute: Attributes): void;
  /** `text` is all the text that came since the last tag opened. */
  close?(tag: string, text: string): void;
}

const withoutPrefix = (name: string) => name.slice(name.indexOf(':') + 1);

/** The text of a part, some at a time. The standard allows UTF-8 and UTF-16. */
export async function* textOf(part: ZipEntry): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of chunksOf(part.open(), 2 ** 18)) {
    decoder ??= new TextDecoder(encodingOf(chunk.toString('latin1', 0, 8)));
    yield decoder.decode(chunk, { stream: true });
  }
}

/** Of the attributes that are read, only `id` has a prefix, which is usually `r:`. */
function attributeOf(attributes: Record<string, string>, name: string): string | undefined {
  if (name !== 'id') return attributes[name];
  return Object.entries(attributes).find(([key]) => withoutPrefix(key) === name)?.[1];
}

/** Each step hands the visitor some more of the part. */
export async function* visitXml(part: ZipEntry, visitor: XmlVisitor): AsyncGenerator<void> {
  const parser = new Parser();
  let text = '';
  let lettersSinceTag = 0;
  parser.on('openTag', (tag, attributes, decodeEntities) => {
    text = '';
    lettersSinceTag = 0;
    visitor.open(withoutPrefix(tag), (name) => {
      const value = attributeOf(attributes() || {}, name);
      return value?.includes('&') ? decodeEntities(value) : value;
    });
  });
  parser.on('text', (piece, decodeEntities) => {
    text += piece.includes('&') ? decodeEntities(piece) : piece;
  });
  parser.on('cdata', (piece) => {
    text += piece;
  });
  parser.on('closeTag', (tag) => visitor.close?.(withoutPrefix(tag), text));
  parser.on('error', () => {
    throw damaged(part.place, 'its XML is broken');
  });
  for await (const piece of textOf(part)) {
    lettersSinceTag += piece.length;
    checkLimit('line', lettersSinceTag, part.place.file);
    parser.write(piece);
    yield;
  }
  parser.end();
}

/** Visits all of a part whose content will be held in memory. A part that is absent counts as empty. */
export async function readXml(part: ZipEntry | undefined, visitor: XmlVisitor): Promise<void> {
  if (!part) return;
  checkLimit('piece', part.size, part.place);
  for await (const _ of visitXml(part, visitor));
}
