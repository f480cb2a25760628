/** A table with a row a hypothesis. */
import { type Cell, cellText, isWord, looseValue } from '../../formats/cells.js';
import type { Table } from '../../formats/table.js';
import { detailed, faultAt, flag, InputError, type Place, usage, words } from '../../problem/errors.js';
import { plainDecimal, quantityOfText } from '../../problem/quantity.js';
import { whole } from '../../problem/readers.js';
import { either, foldName, quote } from '../../problem/words.js';
import { logMass } from '../masses.js';
import {
  coreOf,
  kindOf,
  NAME_COLUMNS,
  namesScores,
  PRIOR_COLUMNS,
  RISK_COLUMNS,
  refuseTotals,
  riskKindOf,
} from '../names.js';
import { columnPicks } from './column-picks.js';
import type { Found, Job } from './job.js';
import type { Attribute } from './roster.js';

/** Each role, and the names of the columns that can play it. */
const ROLES = {
  name: NAME_COLUMNS,
  risk: RISK_COLUMNS,
  n: ['n'],
  prior: PRIOR_COLUMNS,
  posterior: ['posterior'],
  penalty: ['penalty'],
  complexity: ['complexity'],
};

/** The fields of --column in a summary. */
export const SUMMARY_FIELDS = Object.values(ROLES).flat().map(foldName);

const HOLDS: Record<string, string> = { errors: 'a count of errors', accuracy: 'an accuracy' };

const count = whole(1);

interface Column {
  index: number;
  /** The folded name that says how to read it. */
  kind: string;
}

function kindOfPick(name: string): string {
  if (SUMMARY_FIELDS.includes(foldName(name))) return foldName(name);
  if (riskKindOf(name) === 'accuracy') return 'accuracy';
  const kind = kindOf(name);
  if (kind === 'loss' || !(kind === 'score' || kind === 'scored' || /acc|correct/i.test(name)))
    return /loss/i.test(name) ? 'loss' : 'risk';
  const fault = `say what ${quote(name)} holds, as accuracy=${name} or risk=${name}.`;
  throw new InputError('ambiguous', fault, { field: 'column' });
}

/** The columns that differ from these only by a qualifier, as `val_accuracy` does from `accuracy`. */
function withRivals(table: Table, role: keyof typeof ROLES, titled: Column[]): Column[] {
  const header = table.header ?? [];
  const [own] = titled;
  const others = header.flatMap((title, index) =>
    index === own?.index ? [] : { index, kind: riskKindOf(title) ?? '' },
  );
  if (role === 'risk' && titled.length < 2)
    return [...titled, ...others.filter(({ kind }) => (own ? kind === riskKindOf(own.kind) : kind))];
  if (role !== 'n' || titled.length !== 1) return titled;
  // A larger n beside it would only give a smaller bound.
  const isSmaller = (index: number) =>
    table.sample().some((cells) => looseValue(cells[index]) < looseValue(cells[own.index]));
  const isSize = (index: number) => coreOf(header[index]) === 'n' && !/train/i.test(header[index]);
  return [own, ...others.filter(({ index }) => isSize(index) && isSmaller(index))];
}

function findColumn(table: Table, role: keyof typeof ROLES, picked?: string[]): Column | undefined {
  const kinds = ROLES[role].map(foldName);
  const chosen = columnPicks(picked, [...SUMMARY_FIELDS, 'score'])
    .map(({ field, name }) => ({ name, kind: field === 'score' ? 'accuracy' : (field ?? kindOfPick(name)) }))
    .filter(({ kind }) => kinds.includes(kind))
    .map(({ name, kind }) => ({ index: table.column(name, 'column'), kind }));
  const titled = kinds.flatMap((kind) => table.columnsNamed(kind).map((index) => ({ index, kind })));
  const found = chosen.length > 0 ? chosen : role === 'name' ? titled.slice(0, 1) : withRivals(table, role, titled);
  if (found.length < 2) return found[0];
  const titles = found.map(({ index }) => table.header?.[index] ?? '');
  const last = titles[titles.length - 1];
  const pick = SUMMARY_FIELDS.includes(foldName(last))
    ? titles[0]
    : `${role === 'n' ? role : found.at(-1)?.kind}=${last}`;
  const remedy = words`Pick one, as in ${flag('column')} ${pick}.`;
  throw faultAt({ file: table.name }, 'ambiguous', `the ${role} could be ${either(titles.map(quote))}.`, remedy);
}

/** `error` beside `val_acc` may well be the training error. */
function noteRival({ name, header = [] }: Table, { index }: Column, { remarks }: Job): void {
  const rival = header.find((title, at) => at !== index && (riskKindOf(title) ?? 'loss') !== 'loss');
  if (rival === undefined) return;
  const text = `${name}: the risks were taken from ${quote(header[index])}, and ${quote(rival)} was ignored. To take that, pass --column ${riskKindOf(rival)}=${rival}.`;
  remarks.note('other-risk', text);
}

/** The n of every row, where no column gives it. */
function commonSize(table: Table, shards = false, given?: number): number {
  const beside = [...table.beside].find(([key]) => foldName(key) === 'n');
  if (beside) return readCount(beside[1], () => ({ file: table.name, part: '"n"' }));
  if (given !== undefined && !shards) return given;
  return usage(
    `${table.name} is a summary, with a row a hypothesis, and has no n.`,
    words`Add a column n${shards ? '' : [' or pass ', flag('n')]}. If its rows are examples, pass ${flag('layout')} matrix.`,
  );
}

function readCount(value: unknown, place: () => Place): number {
  return detailed(
    () => count(value),
    () => ({ place: place() }),
  );
}

function readRisk(table: Table, cell: Cell, { index, kind }: Column, n: number, maxLoss: number): number {
  const value = table.number(cell, index, kind === 'errors');
  if (kind === 'errors') {
    if (Number.isInteger(value) && value >= 0 && value <= n) return (value / n) * maxLoss;
    const fault = `${value} is not a count of errors from 0 to n = ${n}.`;
    throw table.error('value', index, fault, 'For a rate, name the column risk.');
  }
  if (!(value >= 0 && value <= maxLoss)) {
    const higher = kind === 'accuracy' ? '' : words`; if losses reach higher, pass ${flag('maxLoss')}`;
    const remedy = words`For a percentage, add its % sign${higher}.`;
    throw table.error('value', index, `${value} is outside [0, ${maxLoss}].`, remedy);
  }
  if (kind !== 'accuracy') return value;
  return quantityOfText(plainDecimal(table.decimal(cellText(cell), index)) ?? String(value)).complement;
}

/** A summary has no examples to pick, group or pair. */
function refuseFlags({ name, header }: Table, { reading, purpose, groups }: Job): void {
  const matrix = words`If its rows are examples, pass ${flag('layout')} matrix`;
  if (reading.where)
    usage(
      words`${name} is a summary, where ${flag('where')} would pick among hypotheses after looking.`,
      words`Leave it out. ${matrix}.`,
    );
  if (groups)
    usage(words`${name} is a summary, which has no ids for ${flag('repeats')}.`, words`${matrix} and ${flag('id')}.`);
  if (purpose.paired === 'difference' || purpose.outOfBag)
    usage(`${name} is a summary, and the loss on each example is needed here.`, words`${matrix}.`);
  const idle = (['correct', 'label', 'transpose', 'id', 'by'] as const).find((field) => reading[field]);
  const score = idle === 'correct' && header?.find((title) => namesScores(title) && !riskKindOf(title));
  const instead = score ? words`Pass ${flag('column')} accuracy=${score} in its place` : 'Leave it out';
  if (idle) usage(words`${name} is a summary, where ${flag(idle)} has no effect.`, words`${instead}. ${matrix}.`);
}

function readAttribute(table: Table, cell: Cell, role: Attribute, { index, kind }: Column): number {
  // Under this name, a cell may say anything. A complexity that is none counts as a mass above 1.
  if (role === 'complexity') return looseValue(cell) >= 0 ? table.number(cell, index, true) : -1;
  if (role !== 'penalty') return logMass(table, cell, index, kind);
  const value = table.number(cell, index);
  if (Number.isFinite(value)) return value;
  throw table.error('value', index, `${value} is not finite.`, 'Remove the hypothesis.');
}

export async function readSummary(table: Table, job: Job): Promise<Found> {
  const { reading, maxLoss, roster, copies } = job;
  const column = (role: keyof typeof ROLES) => findColumn(table, role, reading.column);
  refuseFlags(table, job);
  const risk = column('risk');
  const file = { file: table.name };
  if (!risk) {
    const score = table.header?.find(namesScores);
    const remedy = words`Name yours with ${flag('column')} ${score ? `accuracy=${score}, if that is a mean of scores in [0, 1]` : 'risk=NAME'}.`;
    throw faultAt(file, 'format', `a summary needs a column ${either(RISK_COLUMNS)}.`, remedy);
  }
  if (risk.kind === 'loss' && reading.maxLoss === undefined) {
    const fault = 'a mean loss is often an unbounded cross-entropy, for which no bound holds.';
    const remedy = words`Say how large one loss can be with ${flag('maxLoss')}. If the rows are examples, pass ${flag('layout')} matrix.`;
    throw faultAt(file, 'ambiguous', fault, remedy);
  }
  if (risk.kind === 'accuracy' && maxLoss !== 1)
    throw faultAt(file, 'usage', 'accuracy is for losses in [0, 1].', words`Leave ${flag('maxLoss')} out.`);
  if (!reading.column) noteRival(table, risk, job);
  const firsts = table.sample().map((cells) => cells[0]);
  const name = column('name')?.index ?? (isWord(firsts[0]) && new Set(firsts).size === firsts.length ? 0 : undefined);
  const size = column('n');
  const marks = table.sample().map((cells) => looseValue(cells[risk.index]));
  const likeMarks = risk.kind === 'accuracy' && marks.length > 1 && marks.every((value) => value === 0 || value === 1);
  if (!reading.layout && !size && !column('name') && reading.column && (likeMarks || marks.length === job.purpose.n)) {
    const remedy = words`If each is an example, pick its column with ${flag('column')} score=NAME or loss=NAME. If not, pass ${flag('layout')} summary.`;
    throw faultAt(file, 'ambiguous', 'its rows could be examples or hypotheses.', remedy);
  }
  const common = size ? 0 : commonSize(table, reading.shards, job.purpose.n);
  const others = (['prior', 'posterior', 'penalty', 'complexity'] as const).flatMap((role): [Attribute, Column][] => {
    const found = role === 'complexity' && column('prior') ? undefined : column(role);
    return found ? [[role, found]] : [];
  });
  if (table.isEmpty) throw table.noRows();
  const [place, sizePlace] = [() => table.at(), () => table.at(size?.index)];
  let last: Cell;
  let gaps = 0;
  const readRow = (cells: Cell[]) => {
    const title = name === undefined ? roster.nameColumn(table.row) : table.text(cells[name], name);
    const hypothesis = roster.claim(title, place);
    const n = size ? readCount(table.number(cells[size.index], size.index, true), sizePlace) : common;
    const mean = readRisk(table, cells[risk.index], risk, n, maxLoss);
    job.sink.addMean(hypothesis, mean, n, risk.kind === 'errors');
    copies?.add([hypothesis], Float64Array.of(mean, n), 2);
    for (const [role, at] of others) {
      const value = readAttribute(table, cells[at.index], role, at);
      if ((roster.attributes[role][hypothesis] ?? value) !== value && role !== 'complexity')
        throw table.error('mismatch', at.index, `the ${role} differs from an earlier shard's.`, 'Make them agree.');
      roster.attributes[role][hypothesis] = value;
    }
    last = cells[0];
  };
  for await (const rows of table.rows())
    for (const row of rows) {
      if (row.fault) throw table.error('format', undefined, row.fault);
      gaps += row.gaps?.length ?? 0;
      readRow(row.cells);
    }
  job.remarks.noteGaps(table.name, gaps);
  refuseTotals(table, last);
  const cells = `${table.header?.[risk.index]} is ${HOLDS[risk.kind] ?? 'a mean loss'}`;
  return { cells, summary: risk.kind === 'accuracy' ? 'accuracy' : 'risk' };
}
