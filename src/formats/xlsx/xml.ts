/** The XML in an archive, as events. */
import { Parser } from 'saxen';
import { checkLimit, damaged } from '../limits.js';
import { chunksOf } from '../source.js';
import type { ZipEntry } from '../zip.js';

export interface XmlVisitor {
  /** Names come without their prefixes. */
  open(tag: string, attribute: (name: string) => string | undefined): void;
  /** `text` is all that came since the last tag opened. */
  close?(tag: string, text: string): void;
}

const bare = (name: string) => name.slice(name.indexOf(':') + 1);

/** Each step hands the visitor some more of the entry. */
export async function* visitXml(entry: ZipEntry, visitor: XmlVisitor): AsyncGenerator<void> {
  const parser = new Parser();
  const decoder = new TextDecoder();
  let text = '';
  let sinceTag = 0;
  parser.on('openTag', (tag, attributes, decode) => {
    text = '';
    sinceTag = 0;
    visitor.open(bare(tag), (name) => {
      const all = attributes() || {};
      const value =
        all[name] ?? (name === 'id' ? Object.entries(all).find(([key]) => bare(key) === name)?.[1] : undefined);
      return value?.includes('&') ? decode(value) : value;
    });
  });
  parser.on('text', (piece, decode) => {
    text += piece.includes('&') ? decode(piece) : piece;
  });
  parser.on('cdata', (piece) => {
    text += piece;
  });
  parser.on('closeTag', (tag) => visitor.close?.(bare(tag), text));
  parser.on('error', () => {
    throw damaged(entry.place, 'its XML is broken');
  });
  for await (const chunk of chunksOf(entry.open(), 2 ** 18)) {
    sinceTag += chunk.length;
    checkLimit('line', sinceTag, entry.place.file);
    parser.write(decoder.decode(chunk, { stream: true }));
    yield;
  }
  parser.end();
}

export async function readXml(entry: ZipEntry | undefined, visitor: XmlVisitor): Promise<void> {
  if (!entry) return;
  checkLimit('piece', entry.size, entry.place);
  for await (const _ of visitXml(entry, visitor));
}
