/** The formats, in the order in which they are tried. Each is loaded only when it is met. */
import type { Content, TableOptions } from './content.js';
import type { Document } from './json/document.js';
import type { Table } from './table.js';
import type { Tensor } from './tensors/tensor.js';
import type { ZipEntry } from './zip.js';

/** It has one of the three readers. */
export interface Format {
  format: string;
  /** `start` has a letter for each of the first 4,096 bytes. */
  matches(start: string, file: Content): boolean;
  /** It may hold several tables. */
  hasSheets?: boolean;
  table?(file: Content, options: TableOptions): Promise<Table>;
  document?(file: Content, numbersAsText: boolean, records?: string): Promise<Document>;
  tensors?(file: Content, key?: string): Promise<Tensor[]>;
}

/** The main part of a workbook. */
const listsSheets = ({ name }: ZipEntry) => /^[\\/]?xl[\\/]workbook\d*\.xml$/i.test(name);

export const BINARY_FORMATS: Format[] = [
  {
    format: 'npy',
    matches: (start) => start.startsWith('\x93NUMPY'),
    tensors: async (file) => (await import('./tensors/npy.js')).readNpy(file),
  },
  {
    format: 'pt',
    matches: (_, { entries = [] }) => entries.some(({ name }) => /^[^/]*\/data\.pkl$/.test(name)),
    tensors: async ({ entries = [], name }, key) => (await import('./tensors/torch.js')).readTorch(entries, name, key),
  },
  {
    format: 'npz',
    matches: (_, { entries }) => entries?.every(({ name }) => name.endsWith('.npy')) === true,
    tensors: async ({ entries = [], name }) => (await import('./tensors/npy.js')).readNpz(entries, name),
  },
  {
    format: 'parquet',
    matches: (start) => /^PAR(?:1[^\w,;\t \r\n]|E.*\0)/s.test(start),
    table: async (file) => (await import('./columnar/parquet.js')).openParquet(file),
  },
  {
    format: 'arrow',
    matches: (start) => start.startsWith('ARROW1\0\0') || /^\xff{4}...\0.\0\0\0/s.test(start),
    table: async (file) => (await import('./columnar/arrow.js')).openArrow(file),
  },
  {
    format: 'xlsx',
    hasSheets: true,
    matches: (_, { entries = [] }) => entries.some(listsSheets),
    table: async (file, options) =>
      (await import('./xlsx/xlsx.js')).openXlsx(file, file.entries?.find(listsSheets) as ZipEntry, options),
  },
  {
    format: 'eval',
    matches: (_, { entries = [] }) => entries.some(({ name }) => /^(?:header|(?:_journal\/)?start)\.json$/.test(name)),
    table: async (file) => (await import('./json/inspect-archive.js')).openInspect(file),
  },
  {
    format: 'safetensors',
    matches: (start, { name }) =>
      start.slice(4, 9) === '\0\0\0\0{' || (/\.safetensors$/i.test(name) && start.slice(0, 16).includes('\0')),
    tensors: async ({ blob, name }) => (await import('./tensors/safetensors.js')).readSafetensors(await blob(), name),
  },
];

const JSON_START = /^\s*(?:\{|\[\s*(?:$|[[\]{"\d-]|true|false|null|NaN|Infinity))/;

/** A row of dashes under a row with bars. One that is inside a quoted cell of a CSV file, or indented in YAML, is not. */
function isMarkdown(start: string, { name, head }: Content): boolean {
  const text = head.toString('latin1');
  const named = /\.(?:md|markdown)(?:\.gz)?$/i.test(name);
  const rule = /^( {0,3})(?:\| *:?-+:? *|:?-+:? *(?=\|))(?:\| *:?-+:? *)*\|? *$/m.exec(text);
  if (!rule || named) return named && (rule !== null || (head.length === 2 ** 16 && /^#+ /m.test(start)));
  const above = text.slice(0, rule.index);
  const quotes = [above, above.replace(/\\./g, '')].map((part) => part.split('"').length - 1);
  return (
    above.includes('|') &&
    !JSON_START.test(start) &&
    quotes.every((count) => count % 2 === 0) &&
    !(rule[1] && /: *[|>][+-]?$/m.test(above))
  );
}

/** Every line that starts at the margin is an item or a key, and they are not just rows with a colon in them. */
function isYaml(start: string, { name }: Content): boolean {
  const whole = start.length < 4096 ? start : start.slice(0, start.lastIndexOf('\n') + 1 || undefined);
  const lines = whole.split(/[\r\n]+/).filter((line) => !/^(?:\s*(?:#|$)|%YAML|(?:---|\.\.\.)\s*(?:#|$))/.test(line));
  const isEntry = (line: string) =>
    /^\s*(?:-|(?:"[^"]*"|'[^']*'|[^\s"'[{,;][^,;\t:]*(?::[^\s,;:]+)*):)(?:\s|$)/.test(line);
  if (/\.ya?ml(?:\.gz)?$/i.test(name))
    return lines.length === 0 || isEntry(lines[0]) || /^\s*(?:[[{&!]|--- )/.test(lines[0]);
  return (
    lines.slice(0, 2).every(isEntry) &&
    lines.every((line) => /^[\s\]}]/.test(line) || isEntry(line)) &&
    lines.some((line) => /(?:^-|:) +[[{]/.test(line) || (/[-:] +\S/.test(line) && !/[,;\t|]/.test(line)))
  );
}

export const TEXT_FORMATS: Format[] = [
  {
    format: 'markdown',
    hasSheets: true,
    matches: isMarkdown,
    table: async (file, options) => (await import('./markdown/markdown.js')).openMarkdown(file, options),
  },
  {
    format: 'yaml',
    matches: isYaml,
    document: async (...args) => (await import('./yaml.js')).openYaml(...args),
  },
  {
    format: 'json',
    matches: (start) => JSON_START.test(start),
    document: async (...args) => (await import('./json/document.js')).openJson(...args),
  },
  {
    format: 'delimited',
    matches: (start) => !start.includes('\0'),
    table: async (file, options) => (await import('./delimited/delimited.js')).openDelimited(file, options),
  },
];
