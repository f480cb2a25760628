/** One YAML 1.2 document, as the same values that JSON gives. */
import { isAlias, isMap, isScalar, isSeq, LineCounter, type ParsedNode, parseAllDocuments, type Scalar } from 'yaml';
import { faultAt } from '../problem/errors.js';
import { quote } from '../problem/words.js';
import type { Content } from './content.js';
import { wholeText } from './encoding.js';
import { type Document, listOf, recordsOfValue } from './json/document.js';
import type { Json } from './json/json.js';
import { checkLimit } from './limits.js';

const NO_TAGS = 'Write plain numbers and text, as yaml.safe_dump does.';

function scalarOf({ value, source }: Scalar.Parsed, numbersAsText: boolean): Json {
  if (typeof value === 'object' && value !== null) return source;
  if (typeof value !== 'number' || !Number.isFinite(value)) return value as Json;
  // A double would not keep a label such as 007, or one past 2⁵³.
  return numbersAsText || /^[+-]?(?:0\d+|\d{16,})$/.test(source) ? source : value;
}

export async function openYaml(
  { name: file, stream }: Content,
  numbersAsText: boolean,
  records?: string,
): Promise<Document> {
  const lineCounter = new LineCounter();
  // The library's own check of repeated keys takes quadratic time, and so does its search for an anchor.
  const parsed = parseAllDocuments(await wholeText(stream, file), {
    lineCounter,
    uniqueKeys: false,
    prettyErrors: false,
  });
  const lineOf = (offset: number) => lineCounter.linePos(offset).line;
  const fail = (offset: number, fault: string, remedy = 'Correct it.'): never => {
    throw faultAt({ file, line: lineOf(offset) }, 'format', fault, remedy);
  };
  for (const { errors, warnings } of parsed)
    for (const { pos, message, code } of [...errors, ...warnings])
      fail(pos[0], `the YAML cannot be read: ${message}.`, code === 'TAG_RESOLVE_FAILED' ? NO_TAGS : undefined);
  const documents = [...parsed].filter(({ contents }) => contents && !(isScalar(contents) && contents.value === null));
  const remedy = 'Put them in one list, or in files of their own.';
  if (documents.length > 1) fail(documents[1].range[0], 'a second YAML document starts here.', remedy);

  const anchors = new Map<string, { value: Json; size: number }>();
  let size = 0;
  const convert = (node: ParsedNode | null, depth: number): Json => {
    checkLimit('jsonDepth', depth, file);
    if (!node) return null;
    if (isAlias(node)) {
      const anchor =
        anchors.get(node.source) ??
        fail(node.range[0], `${quote(`*${node.source}`)} has no anchor above it.`, 'Correct the name.');
      size += anchor.size;
      checkLimit('jsonContainers', size, file);
      return anchor.value;
    }
    const before = size++;
    let value: Json;
    if (isSeq(node)) value = node.items.map((item) => convert(item as ParsedNode, depth + 1));
    else if (isMap(node)) {
      const own = new Map<string, Json>();
      for (const { key, value: inner } of node.items) {
        const name = isScalar(key) ? key.source : fail(node.range[0], 'a key is not plain text.');
        if (own.has(name)) fail(key.range[0], `the name ${quote(name)} is repeated.`, 'Rename or remove one.');
        own.set(name, convert(inner, depth + 1));
      }
      value = merged(own);
    } else value = scalarOf(node, numbersAsText);
    if (node.anchor) anchors.set(node.anchor, { value, size: size - before });
    return value;
  };

  const root = documents[0]?.contents ?? null;
  const value = convert(root, 0);
  if (records !== undefined) return recordsOfValue(file, value, records);
  if (!isSeq(root) || !Array.isArray(value) || typeof value[0] !== 'object' || value[0] === null)
    return { value, line: lineOf(root?.range[0] ?? 0) };
  return listOf(value.map((item, i) => ({ value: item, line: lineOf((root.items[i] as ParsedNode).range[0]) })));
}

/** `<<: *defaults` brings the entries that a map does not have itself. */
function merged(own: Map<string, Json>): Map<string, Json> {
  const bases = [own.get('<<')].flat();
  if (!bases.every((base) => base instanceof Map)) return own;
  own.delete('<<');
  for (const base of bases) for (const [name, value] of base) if (!own.has(name)) own.set(name, value);
  return own;
}
