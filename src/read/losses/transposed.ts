/** A matrix with a row a hypothesis, named by its leading cells if there are any. Its header holds the ids. */
import { Keys } from '../../formats/batch.js';
import { type Cell, cellText, isWord } from '../../formats/cells.js';
import { checkLimit } from '../../formats/limits.js';
import { type Row, Table } from '../../formats/table.js';
import { faultAt, flag, inside, type Place, words } from '../../problem/errors.js';
import { quote, repeatedName, someOf } from '../../problem/words.js';
import { footerFault, isFooterName, isUnnamed, kindOf, mayNameIds } from '../names.js';
import { numberReader, valuesOf } from './cells.js';
import { cellsInWords, noteTruths, questionNames, type Titled } from './doubts.js';
import type { Found, Job } from './job.js';
import { Looks } from './looks.js';
import { readMatrix } from './matrix.js';
import { Selection } from './selection.js';

interface Shape {
  /** Those of the examples. */
  columns: number[];
  /** The number of leading columns, and the one of them that holds the names. */
  lead: number;
  named: number;
  /** The header's titles for the examples, and whether they are ids or only an index. */
  titles?: string[];
  hasIds: boolean;
  /** The titles count epochs or steps, and the rows are what was logged at each. */
  isLog: boolean;
}

/** The table turned in memory, with its ids in a first column. Places are still those of the file. */
class Turned extends Table {
  private readonly lines: { cells: Cell[]; place: Place }[] = [];
  private next = 0;

  constructor(
    private readonly source: Table,
    private readonly shape: Shape,
  ) {
    super(source.name);
    this.style = source.style;
  }

  async fill(): Promise<this> {
    const { source, lines } = this;
    const { lead, named, titles, hasIds, isLog } = this.shape;
    if (titles) lines.push({ cells: source.header ?? [], place: { file: source.name } });
    const names: string[] = [];
    await source.each((cells) => {
      checkLimit('inMemory', 32 * cells.length * lines.push({ cells, place: source.at() }), source.name);
      names.push(lead > 0 ? source.text(cells[named], named) : `h${source.row}`);
    });
    const corner = source.header?.[named] ?? '';
    const own = names.some((name) => kindOf(name) === 'id') || !hasIds ? '' : 'id';
    const isId = mayNameIds(corner) || isLog;
    this.header = titles ? [isId ? corner : own, ...names] : names;
    return this.ready();
  }

  protected read(): Row | undefined {
    const column = this.shape.columns[this.next++];
    return column === undefined ? undefined : { cells: this.lines.map(({ cells }) => cells[column]), line: 0 };
  }

  override at(column?: number, _line?: number, row = this.row): Place {
    const { place } = this.lines[column ?? -1] ?? { place: { file: this.name } };
    return row > 0 ? inside(place, `column ${this.shape.columns[row - 1] + 1}`) : place;
  }
}

/** A column `seed` tells of each hypothesis, and is no example. */
function withoutBookkeeping({ name }: Table, looks: Looks, { reading, remarks }: Job, lead: number, width: number) {
  const all = Array.from({ length: width - lead }, (_, i) => lead + i);
  const isKept = (column: number) => looks.kinds[column] !== 'bookkeeping' || reading.layout === 'matrix';
  const left = all.filter((column) => !isKept(column)).map((column) => looks.titles[column]);
  if (left.length === 0 || left.length === all.length) return all;
  const text = `${name}: ${someOf(left)} ${left.length > 1 ? 'were' : 'was'} taken for bookkeeping, and left out. If it is an example, pass --layout matrix.`;
  remarks.note('bookkeeping', text);
  return all.filter(isKept);
}

/** Reading a header that has `q7` twice, pandas calls the second `q7.1`. */
function noteRenamed({ name }: Table, titles: string[], { reading, remarks }: Job): void {
  const all = new Set(titles);
  const renamed = titles.find((title) => title.endsWith('.1') && all.has(title.slice(0, -2)));
  if (renamed === undefined || reading.repeats === 'independent') return;
  const text = `${name}: ${quote(renamed)} counts as an example of its own, but may be pandas' name for a second ${quote(renamed.slice(0, -2))}. If so, give both that name and pass --repeats.`;
  remarks.note('repeated-values', text);
}

function shapeOf(table: Table, job: Job): Shape {
  const [width, sample] = [table.countColumns(), table.sample()];
  const looks = new Looks(table, sample, job, valuesOf(job.reading.values));
  // Below pandas' index of names, the first examples may hold text too: predictions, or a row of ids.
  const most = table.namesRows && table.header?.[0] === '' ? 1 : width - 1;
  let lead = 0;
  const { label, where, by, id, values } = job.reading;
  const isName = (column: number) => column === 0 || !(label || where || by || id) || !isWord(sample[0][column - 1]);
  // A row may be called "correct", which in a matrix would be a mark.
  if (most > 0 && !values && !label && sample.every(([first, second]) => isWord(first) && !isWord(second))) lead++;
  while (lead < most && isName(lead) && looks.leads(lead)) lead++;
  const named = Math.max(0, sample[0].slice(0, lead).findLastIndex(isWord));
  const columns = withoutBookkeeping(table, looks, job, lead, width);
  const titles = table.header && columns.map((column) => looks.titles[column]);
  const isIndex =
    isUnnamed(table.header?.[named] ?? '') && !job.reading.repeats && titles?.every((title) => /^\d+$/.test(title));
  const hasIds =
    titles !== undefined && (new Set(titles).size > 1 || titles.length === 1) && !(isIndex && repeatedName(titles));
  const last = titles?.at(-1) ?? '';
  if (isFooterName(last)) throw faultAt({ file: table.name }, 'ambiguous', ...footerFault(last, 'column'));
  const logsLoss = sample.some((cells) => ['loss', 'score'].includes(kindOf(cellText(cells[named])) ?? ''));
  return { columns, lead, named, titles, hasIds, isLog: logsLoss && looks.kinds[named] === 'counter' };
}

function introduceColumns({ name }: Table, { columns, lead, titles, hasIds }: Shape, { examples }: Job): void {
  const count = columns.length;
  const ids = titles && new Keys(count);
  for (const [i, title] of titles?.entries() ?? []) ids?.put(i, title);
  const placeOf = (spot: number) => ({ file: name, part: `column ${Math.abs(spot)}` });
  examples.begin({ name, id: hasIds ? 'header' : undefined, loose: titles && 'the header', placeOf, advice: '' });
  examples.introduce({ count, ids, rows: [...columns.keys()], spot: (i) => columns[i] + 1, position: (i) => lead + i });
}

/** `lone` is a list of one model's losses, by example, which is named as a lone column is. */
export async function readTransposed(table: Table, job: Job, lone = false): Promise<Found> {
  const { reading, roster, flow, remarks } = job;
  const shape = shapeOf(table, job);
  const { columns, lead, named, titles } = shape;
  noteRenamed(table, titles ?? [], job);
  const sampled = lead > 0 ? table.sample().map((cells) => kindOf(cellText(cells[named]))) : [];
  const namesRows = reading.label ?? reading.id ?? reading.where ?? reading.by ?? job.purpose.pick;
  if (namesRows || shape.isLog || sampled.includes('id') || sampled.includes('counter'))
    return readMatrix(await new Turned(table, shape).fill(), job);
  const count = columns.length;
  const scores = reading.correct === true;
  introduceColumns(table, shape, job);
  const reader = numberReader(table, job, columns, new Array(count).fill(scores), valuesOf(reading.values));
  const unnamed = () => (lone ? roster.nameColumns(1)[0] : roster.nameColumn(table.row));
  const read: Titled[] = [];
  let [truths, gaps, last] = [false, 0, { title: '', place: table.at() }];
  for await (const batch of table.batches({ numbers: columns, keys: lead > 0 ? [named] : [] })) {
    for (let row = 0; row < batch.rows; row++) {
      batch.seek(row);
      const title = lead > 0 ? table.text(batch.keys[0].text(row), named) : unnamed();
      const kind = lead > 0 ? kindOf(title) : undefined;
      if (row === batch.rows - 1) last = { title, place: table.at(named) };
      if (kind === 'bookkeeping' && reading.layout !== 'matrix') {
        const text = `${table.name}: the row ${title} was taken for bookkeeping, and left out. If it is a hypothesis, pass --layout matrix.`;
        remarks.note('bookkeeping', text);
        continue;
      }
      read.push({ title: lead > 0 ? title : '', kind });
      if (kind === 'label' || kind === 'prediction' || kind === 'score')
        questionNames(table.name, read.slice(-1), job, 'row');
      const hypotheses = [roster.claim(title, () => table.at())];
      const values = reader.read(new Selection(table, batch, [row], [row]));
      job.copies?.add(hypotheses, values, count);
      flow.add({ rows: count, hypotheses, values, examples: 0, place: () => table.at() });
    }
    truths ||= batch.truths.includes(1);
    gaps += batch.gaps.length;
  }
  const asMatrix = words`pass ${flag('layout')} matrix.`;
  if (isFooterName(last.title) && read.length > 1 && !reading.layout) {
    const [fault, remedy] = footerFault(last.title);
    throw faultAt(last.place, 'ambiguous', fault, words`${remedy} If it is a hypothesis, ${asMatrix}`);
  }
  if (read.length === 0)
    throw faultAt({ file: table.name }, 'format', 'no row is left to hold losses.', words`If one does, ${asMatrix}`);
  remarks.noteGaps(table.name, gaps);
  questionNames(table.name, read, job, 'row');
  noteTruths(table.name, truths ? read : [], job);
  const shown = read.map(({ title }) => title);
  return { cells: cellsInWords(shown, [scores], job, 'row'), scores };
}
