/** A table with a row for each pair of an example and a hypothesis. */

import type { Keys } from '../../formats/batch.js';
import type { Table } from '../../formats/table.js';
import { faultAt, flag, InputError, usage, words } from '../../problem/errors.js';
import { nameKey, quote, someOf, suggest } from '../../problem/words.js';
import { type Chosen, saidBy, wantedNames } from './chosen.js';
import { CELL_FIELDS, columnPicks } from './column-picks.js';
import { cellsInWords, noteTruths, questionNames, titledAs } from './doubts.js';
import { hasId } from './ids.js';
import type { Found, Job } from './job.js';
import { readerOf } from './matrix.js';
import { checkSorters, type Named, namedColumns, refuseSorting, sorters } from './named.js';
import { Pivot } from './pivot.js';
import { Rows } from './rows.js';
import { placeOfSpot } from './selection.js';

function findColumns({ table, job, looks, ids: given, label }: Named) {
  const { reading } = job;
  const picks = columnPicks(reading.column, ['example', 'hypothesis', ...CELL_FIELDS], looks.titles);
  const picked = (role: string) =>
    picks.flatMap(({ field, name }) => (field === role ? table.column(name, 'column') : []))[0];
  const titled = (...names: string[]) =>
    names.flatMap((name) => (table.columnsNamed(name).length > 0 ? table.column(name, 'losses') : []))[0];
  const ofKind = (...kinds: string[]) =>
    [...looks.kinds.keys()].filter((at) => at !== label && kinds.includes(looks.kinds[at] ?? ''));
  const needed = (column: number | undefined, role: string) => {
    if (column !== undefined) return column;
    const fault = 'a long table needs the columns example, hypothesis and loss.';
    throw faultAt({ file: table.name }, 'format', fault, words`Name yours with ${flag('column')} ${role}=NAME.`);
  };
  const name = needed(picked('hypothesis') ?? titled('hypothesis', 'model', 'name'), 'hypothesis');
  const example =
    picked('example') ?? titled('example') ?? ofKind('id', 'example').find((at) => at !== name && looks.varies(at));
  const cells = picks.filter(({ field = 'loss' }) => CELL_FIELDS.includes(field));
  if (cells.length > 1)
    usage(`${table.name} is a long table, which has one column of losses.`, words`Give ${flag('column')} that one.`);
  const usual = label !== undefined ? undefined : reading.correct ? titled('correct', 'score', 'loss') : titled('loss');
  const others = label === undefined ? ofKind('loss', 'score', 'scored') : ofKind('prediction');
  const loss: Chosen = cells[0]
    ? { column: table.column(cells[0].name, 'column'), said: saidBy(cells[0].field) }
    : { column: needed(usual ?? (others.length === 1 ? others[0] : undefined), 'loss') };
  return { ids: given ?? [needed(example, 'example')], name, loss };
}

export async function readLong(table: Table, job: Job): Promise<Found> {
  const { reading, examples, flow } = job;
  const idle = reading.transpose ? flag('transpose') : reading.lossFunction === 'top-1' && 'top-1';
  if (idle) usage(words`${table.name} is a long table, where ${idle} has no effect.`, 'Leave it out.');
  const named = await namedColumns(table, job);
  const { looks, by, label } = named;
  const { ids, name: nameAt, loss } = findColumns(named);
  for (const { column, field } of sorters(named))
    if (column === nameAt) refuseSorting(table, column, field, 'the hypotheses');
  checkSorters(named, [loss.column], true);
  const titled = loss.said ? [] : [{ title: looks.titles[loss.column], kind: looks.kinds[loss.column] }];
  questionNames(table.name, titled, job);
  const scores = label === undefined && (loss.said === 'score' || reading.correct === true);
  const reader = await readerOf(named, [loss.column], [scores]);
  const id = ids.map((column) => looks.titles[column]).join(' and ');
  examples.begin({ name: table.name, id, placeOf: (spot) => placeOfSpot(table, spot, ids[0]), distinct: true });
  if (typeof label === 'object') label.begin(true, job);
  const footers = nameAt === 0 || loss.column === 0 ? ids : [0, ...ids];
  const rows = new Rows(named, { ids, footers });
  const pivot = new Pivot(table, job);
  const wanted = wantedNames(job);
  for (const { name } of wanted ?? []) pivot.enrol(nameKey(name), nameAt);
  /** The names in the file, kept or not, by their text. */
  const met = new Map<string, string>();
  const keys = rows.keysWith([nameAt, ...(reader.keys ?? [])]);
  const nameKeys = keys.indexOf(nameAt);
  let truths = false;
  const digest = job.copies?.follow(table, reader.numbers);
  for await (const batch of table.batches({ numbers: reader.numbers, keys })) {
    digest?.(batch);
    const names = Array.from({ length: batch.rows }, (_, row) => {
      const text = batch.keys[nameKeys].text(row);
      return (met.get(text) ?? met.set(text, nameKey(text)).get(text)) as string;
    });
    const selection = rows.select(batch, wanted && ((row) => pivot.members.has(names[row]) || !names[row]));
    const owners = Array.from(selection.rows, (row) => {
      batch.seek(row);
      if (!hasId(selection.ids as Keys, row)) throw table.missing('', ids[0]);
      return pivot.members.get(names[row]) ?? pivot.enrol(table.text(names[row], nameAt), nameAt);
    });
    const slots = pivot.slotsOf(selection, selection.ids as Keys, owners);
    selection.slots = slots;
    const losses = reader.read(selection);
    for (const member of owners.filter((owner, i) => owner.rows.push(i) === 1)) {
      const own = member.rows.splice(0);
      const [values, numbers] = [new Float64Array(own.length), new Uint32Array(own.length)];
      for (let i = 0; i < own.length; i++) {
        values[i] = losses[own[i]];
        numbers[i] = slots[own[i]];
      }
      const slices = selection.slices && new Uint32Array(own.map((i) => selection.slices?.[i] ?? 0));
      const place = (i: number) => selection.place(own[i], by);
      flow.add({ rows: own.length, hypotheses: [member.hypothesis], values, examples: numbers, slices, place });
    }
    truths = batch.truths[0] === 1;
  }
  rows.finish();
  reader.finish?.();
  if (typeof label === 'object') label.end(pivot.slots, reading.shards);
  const names = [...met.values()].filter(Boolean);
  for (const { name, field } of wanted ?? [])
    if (!names.includes(nameKey(name)))
      throw new InputError('mismatch', `${table.name} has no hypothesis ${quote(name)}.`, {
        field,
        remedy: `${suggest(name, names)} It has ${someOf(names, 8)}.`.trim(),
      });
  const isDropped = (name: string) => (wanted ? pivot.members.get(name)?.seen.count === 0 : !pivot.members.has(name));
  const dropped = pivot.slots > 0 && names.find(isDropped);
  if (dropped)
    usage(
      words`${flag('where')} leaves no row of ${quote(dropped)} in ${table.name}, and it may pick only examples, not hypotheses.`,
      'Use a column that describes the examples.',
    );
  // A wide table that was melted has its telling names here.
  if (titled[0] && !titled[0].kind)
    questionNames(table.name, [...pivot.members.keys()].map(titledAs), job, 'hypothesis');
  pivot.complete();
  noteTruths(table.name, truths ? titled : [], job);
  return { cells: `${cellsInWords([looks.titles[loss.column]], [scores], job)}, in the long layout`, scores };
}
