/** The columns that flags choose to be read. */
import type { Table } from '../../formats/table.js';
import { faultAt, flag, usage, words } from '../../problem/errors.js';
import type { FieldName } from '../../problem/fields.js';
import { quote } from '../../problem/words.js';
import { CELL_FIELDS, columnPicks } from './column-picks.js';
import type { Job } from './job.js';
import type { Known } from './known.js';

/** A column of losses, scores or predictions, and what a flag has said of its cells. */
export interface Chosen {
  column: number;
  said?: 'loss' | 'score';
}

export const saidBy = (field?: string): Chosen['said'] =>
  field === undefined ? undefined : field === 'score' ? 'score' : 'loss';

const SIDES = ['baseline', 'candidate'] as const;

/** The names that a difference takes from the current file. */
export function wantedNames({ purpose, beside, roster }: Job) {
  const both = purpose.pick?.map((name, i) => ({ name, field: SIDES[i] }));
  return beside ? both?.slice(roster.file, roster.file + 1) : both;
}

export function pickedColumns(table: Table, job: Job, known: Known = {}): Chosen[] | undefined {
  const chosen = (name: string, field: FieldName, said?: Chosen['said']): Chosen => ({
    column: table.column(name, field),
    said: known.scores?.includes(name) ? 'score' : said,
  });
  const given = job.reading.column && columnPicks(job.reading.column, CELL_FIELDS, table.header);
  const picks =
    given?.map(({ name, field }) => chosen(name, 'column', saidBy(field))) ??
    (known.scores ?? known.losses)?.map((name) => chosen(name, 'column'));
  const wanted = table.header && wantedNames(job);
  if (!wanted) return picks?.sort((a, b) => a.column - b.column);
  return wanted.map(({ name, field }) => {
    const side = chosen(name, field);
    const pick = picks?.find(({ column }) => column === side.column);
    if (given && !pick)
      usage(words`${flag('column')} leaves out ${quote(name)}, which ${flag(field)} names.`, 'Add it.');
    return pick ?? side;
  });
}

/** Of columns with no names, those that a difference calls h1, h2, … */
export function pickUnnamed(table: Table, job: Job, losses: Chosen[]): { losses: Chosen[]; titles?: string[] } {
  const wanted = wantedNames(job);
  if (!wanted) return { losses };
  const picked = wanted.map(({ name, field }) => {
    const chosen = losses[Number(/^h([1-9]\d*)$/.exec(name)?.[1]) - 1];
    if (chosen) return chosen;
    const fault = words`it has no column ${quote(name)}, which ${flag(field)} names.`;
    const remedy = `Its columns have no names, and are called h1 to h${losses.length}.`;
    throw faultAt({ file: table.name }, 'mismatch', fault, remedy);
  });
  return { losses: picked, titles: wanted.map(({ name }) => name) };
}
