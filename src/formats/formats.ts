/** The formats, in the order in which they are tried. Each is loaded only when it is met. */
import type { Content, TableOptions } from './content.js';
import type { Document } from './json/document.js';
import type { Table } from './table.js';
import type { Tensor } from './tensors/tensor.js';
import { looksLikeJson, looksLikeMarkdown, looksLikeYaml } from './text-signs.js';
import type { ZipEntry } from './zip.js';

/** A format has exactly one of the readers `table`, `document` and `tensors`. */
export interface Format {
  format: string;
  /** `start` has a letter for each of the first `START_BYTES` bytes. */
  matches(start: string, file: Content): boolean;
  /** A file may hold several tables, of which --sheet picks one. */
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
    // A CSV file may start with the letters PAR1 too, but then text follows.
    matches: (start) => /^PAR(?:1[^\w,;\t \r\n]|E.*\0)/s.test(start),
    table: async (file) => (await import('./columnar/parquet.js')).openParquet(file),
  },
  {
    format: 'arrow',
    // A stream has no name at its start, only the frame of its first message.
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
    // It starts with the length of its header in eight bytes, and then the header in JSON.
    matches: (start, { name }) =>
      start.slice(4, 9) === '\0\0\0\0{' || (/\.safetensors$/i.test(name) && start.slice(0, 16).includes('\0')),
    tensors: async ({ blob, name }) => (await import('./tensors/safetensors.js')).readSafetensors(await blob(), name),
  },
];

export const TEXT_FORMATS: Format[] = [
  {
    format: 'markdown',
    hasSheets: true,
    matches: looksLikeMarkdown,
    table: async (file, options) => (await import('./markdown/markdown.js')).openMarkdown(file, options),
  },
  {
    format: 'yaml',
    matches: looksLikeYaml,
    document: async (...args) => (await import('./yaml.js')).openYaml(...args),
  },
  {
    format: 'json',
    matches: looksLikeJson,
    document: async (...args) => (await import('./json/document.js')).openJson(...args),
  },
  {
    format: 'delimited',
    matches: (start) => !start.includes('\0'),
    table: async (file, options) => (await import('./delimited/delimited.js')).openDelimited(file, options),
  },
];
