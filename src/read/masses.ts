/** A discrete prior or posterior from a file. */
import { type Cell, cellText, isNumeric, isWord, type Json, looseValue } from '../formats/cells.js';
import type { OpenOptions } from '../formats/content.js';
import { type OpenFile, openDocument, openTable, openTensors, withFile } from '../formats/file.js';
import { documentTable, tableOfItems } from '../formats/json/document.js';
import { checkLimit } from '../formats/limits.js';
import type { Table } from '../formats/table.js';
import { faultAt, flag, usage, words } from '../problem/errors.js';
import type { Masses } from '../problem/problem.js';
import { plainDecimal, quantityOfText } from '../problem/quantity.js';
import { checkSchemaVersion } from '../problem/saved.js';
import { either, foldName, nameKey, quote } from '../problem/words.js';
import { MASS_COLUMNS, NAME_COLUMNS, PRIOR_COLUMNS } from './names.js';

type Role = 'prior' | 'posterior';

/** The logarithm of the mass in a cell. `kind` is the column's folded name. */
export function logMass(table: Table, cell: Cell, column: number, kind: string): number {
  const value = table.number(cell, column, kind === 'bits');
  if (kind === 'logprior' && value < Number.POSITIVE_INFINITY) return value;
  if (kind === 'bits' && value >= 0) return -value * Math.LN2;
  if (!(value >= 0 && Number.isFinite(value))) {
    const fault = `${value} is not a valid ${kind === 'bits' ? 'code length' : 'mass'}.`;
    throw table.error('value', column, fault, 'It must be finite, and 0 or more; logs go in a column log_prior.');
  }
  if (value > 1e-300) return Math.log(value);
  // A double cannot hold so small a mass, so its logarithm is taken from the typed digits.
  return quantityOfText(plainDecimal(table.decimal(cellText(cell), column)) ?? '0').log;
}

function massColumn(table: Table, role: Role, width: number): number {
  const [own, other] = role === 'prior' ? [PRIOR_COLUMNS, ['posterior']] : [['posterior'], PRIOR_COLUMNS];
  const byPreference = [own, MASS_COLUMNS, other].map((names) => table.columnsNamed(...names));
  const found = byPreference.find((columns) => columns.length > 0);
  const place = { file: table.name };
  if (found?.length === 1) return found[0];
  if (found) {
    const titles = either(found.map((column) => quote(table.header?.[column] ?? '')));
    throw faultAt(place, 'ambiguous', `the ${role} could be ${titles}.`, 'Keep one of these columns.');
  }
  // With no header, or with the 0 that pandas writes above an unnamed series.
  if (width <= 2 && (table.header?.at(-1) ?? '0') === '0') return width - 1;
  throw faultAt(place, 'format', `a ${role} needs a column ${either([...own, ...MASS_COLUMNS])}.`, 'Rename yours.');
}

const keyOf = (cell: Cell) => (isNumeric(cell) ? String(looseValue(cell)) : nameKey(cellText(cell)));

/**
 * Masses without names go by order. Where a column lists the hypotheses in another order, that would be a misreading,
 * and with losses that are sorted by risk it would hand the largest mass to the best of them.
 */
function orderGuard(table: Table, columns: number[], hypotheses: string[]): (cells: Cell[]) => void {
  const keys = columns.length > 0 ? hypotheses.map(keyOf) : [];
  const known = new Set(keys);
  let suspects = columns.map((column) => ({ column, seen: new Set<string>(), reordered: false }));
  return (cells) => {
    // A column stays a suspect as long as each row names another hypothesis.
    suspects = suspects.filter(
      ({ column, seen }) => known.has(keyOf(cells[column])) && !seen.has(keyOf(cells[column])),
    );
    for (const suspect of suspects) {
      const key = keyOf(cells[suspect.column]);
      if (key !== keys[suspect.seen.size]) suspect.reordered = true;
      suspect.seen.add(key);
      if (suspect.seen.size < keys.length || !suspect.reordered) continue;
      throw faultAt(
        table.at(suspect.column, 0, 0),
        'ambiguous',
        'it lists the hypotheses, in another order than the losses.',
        'If these are their names, call the column "name". If not, remove it.',
      );
    }
  };
}

async function massesOfTable(table: Table, role: Role, hypotheses: string[]): Promise<Masses> {
  const width = table.countColumns();
  const column = massColumn(table, role, width);
  const kind = foldName(table.header?.[column] ?? '');
  const untitledNames = column > 0 && (isWord(table.sample()[0][0]) || !table.header) ? 0 : undefined;
  const nameAt = NAME_COLUMNS.flatMap((name) => table.columnsNamed(name))[0] ?? untitledNames;
  const others = Array.from({ length: width }, (_, other) => other).filter((other) => other !== column);
  const checkOrder = orderGuard(table, nameAt === undefined ? others : [], hypotheses);
  const names = new Set<string>();
  const logs: number[] = [];
  await table.each((cells) => {
    logs.push(logMass(table, cells[column], column, kind));
    checkLimit('hypotheses', logs.length, table.name);
    if (nameAt === undefined) return checkOrder(cells);
    const name = table.text(cells[nameAt], nameAt);
    if (names.has(name))
      throw table.error('format', nameAt, `the name ${quote(name)} is repeated.`, 'Give each hypothesis one row.');
    names.add(name);
  });
  const { name: source, guesses } = table;
  return { source, names: nameAt === undefined ? undefined : [...names], logs: Float64Array.from(logs), guesses };
}

/** An object such as `{"name": mass}` is read as a table of one row, in which each column is a hypothesis. */
function massesOfObject(file: string, value: Map<string, Json>): Masses {
  const table = tableOfItems(file, [{ value, line: 0 }]);
  const names = table.header ?? [];
  if (new Set(names.map(nameKey)).size < names.length)
    throw faultAt({ file }, 'format', 'two names differ only in spaces or in how an accent is stored.', 'Remove one.');
  const logs = Float64Array.from(table.sample()[0] ?? [], (cell, column) => logMass(table, cell, column, ''));
  return { source: file, names, logs };
}

/** The `fingerprints` of a saved file. Earlier releases wrote none. */
function readFingerprints(saved: Json | undefined, file: string): Masses['chosenOn'] {
  if (saved === undefined) return 'unknown';
  const damaged = () => faultAt({ file }, 'format', 'its fingerprints are damaged.', 'Save the posterior again.');
  if (!Array.isArray(saved)) throw damaged();
  return saved.map((entry) => {
    const listAt = (key: string) => {
      const list = entry instanceof Map && entry.get(key);
      if (!Array.isArray(list)) throw damaged();
      return list;
    };
    const [files, where, names] = ['files', 'where', 'names'].map((key) => listAt(key).map(String));
    const [n, risk] = ['n', 'risk'].map((key) => listAt(key).map(Number));
    if ([n, risk].some((list) => list.length !== names.length || list.some(Number.isNaN))) throw damaged();
    return { files, where, names, n, risk };
  });
}

async function massesOfDocument(file: OpenFile, role: Role, hypotheses: string[]): Promise<Masses> {
  const document = await openDocument(file, true);
  const keys = { listKeys: ['hypotheses', role], rowKeys: [role, ...PRIOR_COLUMNS, ...MASS_COLUMNS] };
  const asTable = async () => massesOfTable(await documentTable(file.name, document, keys), role, hypotheses);
  if (!('value' in document && document.value instanceof Map)) return asTable();
  const { value } = document;
  const saved = value.get('masses');
  if (saved instanceof Map && value.has('schemaVersion')) {
    checkSchemaVersion(value.get('schemaVersion'), file.name);
    return { ...massesOfObject(file.name, saved), chosenOn: readFingerprints(value.get('fingerprints'), file.name) };
  }
  if (value.size > 0 && [...value.values()].every((entry) => entry === null || typeof entry !== 'object'))
    return massesOfObject(file.name, value);
  if (value.has('mean') || value.has('mu'))
    usage(
      words`${file.name} is a Gaussian, and ${flag('losses')} needs a discrete ${role}.`,
      words`For a network, pass ${flag('risk')} or ${flag('draws')}.`,
    );
  // A whole result lists its posterior too, but has no fingerprint.
  const isResult = value.has('schemaVersion') && value.has('certificate');
  return isResult && role === 'posterior' ? { ...(await asTable()), chosenOn: 'unknown' } : asTable();
}

async function massesOfArrays(file: OpenFile, role: Role): Promise<Masses> {
  const { readAll, sizeOf } = await import('../formats/tensors/tensor.js');
  const tensors = await openTensors(file);
  if (tensors.length > 1 && tensors.every(({ shape }) => sizeOf(shape) === 1)) {
    const masses = new Map<string, Json>();
    for (const tensor of tensors) masses.set(tensor.name, (await readAll(tensor))[0]);
    return massesOfObject(file.name, masses);
  }
  const vector = tensors.length === 1 ? tensors[0] : tensors.find(({ name }) => name === role);
  if (!vector || vector.shape.filter((length) => length !== 1).length > 1) {
    const fault = `a discrete ${role} is one vector, with a mass for each hypothesis.`;
    throw faultAt({ file: file.name }, 'format', fault, 'Save that alone.');
  }
  const [table, kind] = [tableOfItems(file.name, []), foldName(vector.name)];
  return { source: file.name, logs: (await readAll(vector)).map((value, at) => logMass(table, value, at, kind)) };
}

/** `hypotheses` are the names that the losses have. */
export function readMasses(path: string, role: Role, options: OpenOptions, hypotheses: string[] = []): Promise<Masses> {
  const { progress, sheet = role } = options;
  return withFile(path, { progress }, async (file) => {
    if (file.holds === 'table') return massesOfTable(await openTable(file, { sideSheet: sheet }), role, hypotheses);
    return file.holds === 'document' ? massesOfDocument(file, role, hypotheses) : massesOfArrays(file, role);
  });
}
