/** One YAML 1.2 document, as the same values that JSON gives. */
import {
  CST,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  type ParsedNode,
  parseAllDocuments,
  type Scalar,
  type ScalarTag,
  type YAMLMap,
} from 'yaml';
import { faultAt, type InputError } from '../problem/errors.js';
import { quote } from '../problem/words.js';
import type { Json } from './cells.js';
import type { Content } from './content.js';
import { wholeText } from './encoding.js';
import { type Document, listOf, recordsOfValue } from './json/document.js';
import { checkLimit, LIMITS } from './limits.js';

const WRITE_PLAINLY = 'Write plain numbers and text, as yaml.safe_dump does.';

/** `!!float 0` is valid YAML, but the library's own floats all have a point or an exponent. */
const WHOLE_FLOAT: ScalarTag = {
  tag: 'tag:yaml.org,2002:float',
  default: true,
  test: /^[-+]?\d+$/,
  resolve: (text) => Number(text),
};

/** A double would not keep a label such as 007, or a whole number past 2⁵³. */
const NEEDS_ITS_DIGITS = /^[+-]?(?:0\d+|\d{16,})$/;

/** The library holds some 450 bytes for each value and mark, whatever its length. So these are counted first. */
function checkSize(text: string, file: string): void {
  if (text.length <= LIMITS.yamlTokens.most) return;
  let tokens = 0;
  let lines = 0;
  for (const token of new Lexer().lex(text)) {
    if (token === '\n') lines++;
    else if (token[0] !== ' ' && token !== CST.SCALAR) tokens++;
    checkLimit('yamlTokens', Math.max(tokens, lines), file);
  }
}

function parseDocuments(text: string, lineCounter: LineCounter) {
  // The library goes on after an error, and the stack traces of a million errors would fill the heap.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    // The library's own check of repeated keys takes quadratic time, and so does its search for an anchor.
    return [
      ...parseAllDocuments(text, { lineCounter, uniqueKeys: false, prettyErrors: false, customTags: [WHOLE_FLOAT] }),
    ];
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** `<<: *defaults` brings the entries that a map does not have itself. */
function withMerges(own: Map<string, Json>): Map<string, Json> {
  const bases = [own.get('<<')].flat();
  if (!bases.every((base) => base instanceof Map)) return own;
  own.delete('<<');
  for (const base of bases) for (const [name, value] of base) if (!own.has(name)) own.set(name, value);
  return own;
}

class YamlReader {
  private readonly lineCounter = new LineCounter();
  private readonly anchors = new Map<string, { value: Json; nodes: number }>();
  /** The nodes so far. An alias counts for all that it stands for, since a few lines can stand for billions. */
  private nodes = 0;

  constructor(
    private readonly file: string,
    private readonly numbersAsText: boolean,
  ) {}

  lineOf(offset: number): number {
    return this.lineCounter.linePos(offset).line;
  }

  private fault(offset: number, fault: string, remedy = 'Correct it.'): InputError {
    return faultAt({ file: this.file, line: this.lineOf(offset) }, 'format', fault, remedy);
  }

  /** The top node of the one document that is not empty. */
  parse(text: string): ParsedNode | null {
    checkSize(text, this.file);
    const documents = parseDocuments(text, this.lineCounter);
    for (const { errors, warnings } of documents) {
      const problem = errors[0] ?? warnings[0];
      if (!problem) continue;
      const remedy = problem.code === 'TAG_RESOLVE_FAILED' ? WRITE_PLAINLY : undefined;
      throw this.fault(problem.pos[0], `the YAML cannot be read: ${problem.message}.`, remedy);
    }
    const [first, second] = documents.filter(
      ({ contents }) => contents && !(isScalar(contents) && contents.value === null),
    );
    const remedy = 'Put them in one list, or in files of their own.';
    if (second) throw this.fault(second.range[0], 'a second YAML document starts here.', remedy);
    return first?.contents ?? null;
  }

  valueOf(node: ParsedNode | null, depth: number): Json {
    checkLimit('jsonDepth', depth, this.file);
    if (!node) return null;
    if (isAlias(node)) return this.anchored(node.source, node.range[0]);
    if (/:(?:omap|pairs)$/.test(node.tag ?? ''))
      throw this.fault(node.range[0], 'pacbound does not read !!omap or !!pairs.', WRITE_PLAINLY);
    const nodesBefore = this.nodes++;
    let value: Json;
    if (isSeq(node)) value = node.items.map((item) => this.valueOf(item as ParsedNode, depth + 1));
    else if (isMap(node)) value = this.mapOf(node, depth);
    else value = this.scalarOf(node);
    if (node.anchor) this.anchors.set(node.anchor, { value, nodes: this.nodes - nodesBefore });
    return value;
  }

  private anchored(name: string, offset: number): Json {
    const anchor = this.anchors.get(name);
    if (!anchor) throw this.fault(offset, `${quote(`*${name}`)} has no anchor above it.`, 'Correct the name.');
    this.nodes += anchor.nodes;
    checkLimit('jsonContainers', this.nodes, this.file);
    return anchor.value;
  }

  private mapOf(node: YAMLMap.Parsed, depth: number): Map<string, Json> {
    const own = new Map<string, Json>();
    for (const { key, value } of node.items) {
      if (!isScalar(key)) throw this.fault(node.range[0], 'a key is not plain text.');
      if (own.has(key.source))
        throw this.fault(key.range[0], `the name ${quote(key.source)} is repeated.`, 'Rename or remove one.');
      own.set(key.source, this.valueOf(value, depth + 1));
    }
    return withMerges(own);
  }

  private scalarOf({ value, source }: Scalar.Parsed): Json {
    // Dates and binary data stay as they were typed.
    if (typeof value === 'object' && value !== null) return source;
    if (typeof value !== 'number' || !Number.isFinite(value)) return value as Json;
    return this.numbersAsText || NEEDS_ITS_DIGITS.test(source) ? source : value;
  }
}

export async function openYaml({ name, stream }: Content, numbersAsText: boolean, records?: string): Promise<Document> {
  const reader = new YamlReader(name, numbersAsText);
  const root = reader.parse(await wholeText(stream, name));
  const value = reader.valueOf(root, 0);
  if (records !== undefined) return recordsOfValue(name, value, records);
  const lineOf = (node: unknown) => reader.lineOf((node as ParsedNode | null)?.range[0] ?? 0);
  const hasRows = isSeq(root) && Array.isArray(value) && typeof value[0] === 'object' && value[0] !== null;
  if (!hasRows) return { value, line: lineOf(root) };
  return listOf(value.map((row, i) => ({ value: row, line: lineOf(root.items[i]) })));
}
