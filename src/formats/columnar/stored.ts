/** What Parquet and Arrow have in common: a tree of fields, whose values are stored apart in groups of rows. */
import type { Json } from '../cells.js';
import type { Path } from '../json/path.js';
import { LIMITS, MEGABYTE } from '../limits.js';

/** A column, or a part of a nested column. */
export interface StoredField {
  name: string;
  /** A leaf is read whole or not at all. */
  kind: 'struct' | 'list' | 'map' | 'leaf';
  /** The fields of a struct, or the one field that holds the items of a list or the values of a map. */
  children: StoredField[];
  isFloat32: boolean;
}

/** Fields that are not to be read. A field whose children are all among them is among them too. */
export type Omitted = ReadonlySet<StoredField>;

export interface RowGroup {
  rows: number;
  /** The values of a column, in pieces that are decoded as they are asked for. */
  pieces(column: number, omitted: Omitted): Iterator<ArrayLike<unknown>>;
  /** Whether the first rows of a leaf can be read at little cost, before it is known that the leaf is used. */
  canSample(leaf: StoredField): boolean;
}

export interface StoredTable {
  columns: StoredField[];
  /** Each call starts again from the first group. */
  groups(): IterableIterator<RowGroup>;
  /** What pandas notes about its index and types, as JSON. */
  pandasNote?: string;
}

/** Whether a leaf is worth sampling, where that means decoding `bytes`. Long texts and embeddings are not. */
export function isCheapToSample(bytes: number, bytesPerRow: number): boolean {
  return bytes <= 8 * MEGABYTE || (bytesPerRow <= 1024 && bytes <= LIMITS.piece.most);
}

export function leavesOf(field: StoredField): StoredField[] {
  return field.kind === 'leaf' ? [field] : field.children.flatMap(leavesOf);
}

/** The leaves that must be read to follow a path from a field. */
export function leavesOnPath(field: StoredField, path: Path | undefined): StoredField[] {
  if (!path || field.kind === 'leaf') return leavesOf(field);
  if (field.kind === 'list') {
    const [items] = field.children;
    const selecting = path.selector ? leavesOnPath(items, path.selector.path) : [];
    return [...selecting, ...leavesOnPath(items, path.rest)];
  }
  return path.keys.flatMap(([key, rest]) => {
    const matching = field.children.filter(({ name }) => field.kind === 'map' || name === key);
    return matching.flatMap((child) => leavesOnPath(child, rest));
  });
}

/** The leaves of a column that are not wanted, with every field that holds only such leaves. */
export function omittedFrom(column: StoredField, isWanted: (leaf: StoredField) => boolean): Omitted {
  const omitted = new Set<StoredField>();
  const visit = (field: StoredField) => {
    for (const child of field.children) visit(child);
    const isNeeded = field.kind === 'leaf' ? isWanted(field) : field.children.some((child) => !omitted.has(child));
    if (!isNeeded) omitted.add(field);
  };
  visit(column);
  return omitted;
}

/** The cell, with `standIn` in the place of each omitted part. */
export function withStandIns(cell: Json, field: StoredField, omitted: Omitted, standIn: string): Json {
  if (omitted.has(field)) return standIn;
  const filled = (inner: Json | undefined, child: StoredField) => withStandIns(inner ?? null, child, omitted, standIn);
  if (field.kind === 'list' && Array.isArray(cell)) return cell.map((item) => filled(item, field.children[0]));
  if (field.kind === 'map' && cell instanceof Map)
    return new Map([...cell].map(([key, value]) => [key, filled(value, field.children[0])]));
  if (field.kind === 'struct' && cell instanceof Map)
    return new Map(field.children.map((child) => [child.name, filled(cell.get(child.name), child)]));
  return cell;
}
