/** Text encodings. Parsers see UTF-8 or Windows-1252 bytes; UTF-16 is converted on the way in. */
import { isUtf8 } from 'node:buffer';
import { chunksOf, readWhole, type Source, sourceOf } from './source.js';

export function decodeText(bytes: Buffer, start = 0, end = bytes.length): string {
  const part = bytes.subarray(start, end);
  // Without `stream`, some releases of Node decode Windows-1252 as Latin-1.
  return isUtf8(part) ? part.toString() : new TextDecoder('windows-1252').decode(part, { stream: true });
}

/** The text of a file that people write by hand, and that is parsed whole. */
export async function wholeText(source: Source, name: string): Promise<string> {
  return decodeText(await readWhole(source, 'wholeText', name)).replace(/\r\n?/g, '\n');
}

/** A byte-order mark, or else two Latin letters in a row near the start, each with a zero byte beside it. */
const UTF16_LITTLE_ENDIAN = /^(?:\xff\xfe|(?:(?!\0\0)..){0,200}?(?:[^\0]\0){2})/s;
const UTF16_BIG_ENDIAN = /^(?:\xfe\xff|(?:(?!\0\0)..){0,200}?(?:\0[^\0]){2})/s;
const UTF8_MARK = '\xef\xbb\xbf';

/** The encoding that the start of a text shows, if it shows one. `start` has a letter for each byte. */
export function encodingOf(start: string): string | undefined {
  if (start.startsWith(UTF8_MARK)) return 'utf-8';
  if (UTF16_LITTLE_ENDIAN.test(start)) return 'utf-16le';
  return UTF16_BIG_ENDIAN.test(start) ? 'utf-16be' : undefined;
}

async function* recoded(source: Source, encoding: string): AsyncGenerator<Buffer> {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of chunksOf(source)) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  yield Buffer.from(decoder.decode());
}

/** The text with no byte-order mark, and not in UTF-16. */
export async function asText(source: Source, encoding: string): Promise<Source> {
  if (encoding !== 'utf-8') return sourceOf(recoded(source, encoding));
  await source(new Uint8Array(UTF8_MARK.length));
  return source;
}
