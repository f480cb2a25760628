/** What to tell someone whose JSON is of no known form: what it holds, and a command to try. Nothing here decides a reading. */
import { flag, type Text, words } from '../../problem/errors.js';
import { shellWord } from '../../problem/shell-word.js';
import { counted, quote, someOf, suggest } from '../../problem/words.js';
import { type Cell, cellText, isWord } from '../cells.js';
import { leavesOf } from './path.js';
import { recordsIn } from './records.js';

/** A path in the first records, with the values that are at it. */
interface Field {
  path: string;
  values: Cell[];
}

const STATUS = /status$/i;

/** Names of fields that may say how an example came out, the likeliest first. */
const OUTCOMES = [
  { name: /(?:(?<!in|not_?)correct|pass|passed|success|resolved|solved|(?<!mis)match)$/i, holds: 'score' },
  { name: /(?:acc|accuracy|score|reward)$/i, holds: 'score' },
  { name: STATUS, holds: 'score' },
  { name: /(?:loss|error|wrong|incorrect|mismatch)$/i, holds: 'loss' },
];

const ID = /(?:^|\.)(?:test|task|question|example|sample|doc|instance|problem|case|q|u|uu)?[_-]?(?:id|idx|index)$/i;
const EXAMPLE_ID = /(?:test|task|question|example|doc|instance|problem|case)(?:[^.]*|\.id)$/i;
const PASSED = /^(?:pass|passed|success|correct)$/i;

const MOST_RECORDS = 200;
const MOST_PATHS = 1000;

const depthOf = (path: string) => path.split(/[.[]/).length;

/** The fields of the first records, the shallow ones first. */
function fieldsOf(records: Cell[]): Field[] {
  const fields = new Map<string, Field>();
  for (const record of records.slice(0, MOST_RECORDS))
    for (const [path, value] of leavesOf(record)) {
      if (value === null || path === '') continue;
      if (!fields.has(path) && fields.size < MOST_PATHS) fields.set(path, { path, values: [] });
      fields.get(path)?.values.push(value);
    }
  return [...fields.values()].sort((one, other) => depthOf(one.path) - depthOf(other.path));
}

/** The fields that could be read as scores or losses: numbers, and statuses such as "pass". */
function readableFields(fields: Field[]): Field[] {
  const numbers = fields.filter(
    ({ path, values }) => !STATUS.test(path) && values.every((value) => typeof value !== 'string'),
  );
  const statuses = fields.filter(
    ({ path, values }) => STATUS.test(path) && values.some((value) => /^(?:pass|fail)/i.test(cellText(value))),
  );
  // Of several stages of tests, the last is usually the strictest.
  return [...numbers, ...statuses.reverse()];
}

/** The likeliest outcome among the fields that a command could read as they are. */
function likeliestOutcome(readable: Field[]): (Field & { holds: string }) | undefined {
  const isInRange = (value: Cell) => typeof value !== 'number' || !(value < 0 || value > 1);
  for (const { name, holds } of OUTCOMES) {
    const field = readable.find(({ path, values }) => name.test(path) && values.every(isInRange));
    if (field) return { ...field, holds };
  }
  return undefined;
}

/** ` --values pass=1,fail=0`, or nothing for a field of numbers. */
function valuesFlag({ values }: Field): Text {
  const texts = [...new Set(values.filter((value) => typeof value === 'string'))].slice(0, 8);
  if (texts.length === 0) return '';
  const right = texts.filter((text) => PASSED.test(text)).map((text) => `${text}=1`);
  const wrong = texts.filter((text) => !PASSED.test(text)).map((text) => `${text}=0`);
  return words` ${flag('values')} ${shellWord([...right, ...wrong].join(','))}`;
}

/** ` --id PATH`, with `--repeats` where the id repeats, since the command would be refused without it. */
function idFlags(fields: Field[], records: number): Text {
  const distinctIn = ({ values }: Field) => new Set(values).size;
  const ids = fields.filter((field) => {
    const { path, values } = field;
    const isConstant = records > 1 && distinctIn(field) === 1;
    return ID.test(path) && !path.includes('[') && values.length === records && !isConstant;
  });
  const id = ids.find(({ path }) => EXAMPLE_ID.test(path)) ?? ids[0];
  if (!id) return '';
  const repeats = distinctIn(id) < records ? words` ${flag('repeats')} mean` : '';
  return words` ${flag('id')} ${shellWord(id.path)}${repeats}`;
}

/** Lists the fields of these records, and suggests a command. `recordsFlag` is the flag that leads to them, if one does. */
export function fieldAdvice(file: string, records: Cell[], recordsFlag: Text = ''): Text {
  const fields = fieldsOf(records);
  const readable = readableFields(fields);
  const outcome = likeliestOutcome(readable);
  const likeliestFirst = [...(outcome ? [outcome] : []), ...readable, ...fields];
  const listing = `The fields are ${someOf([...new Set(likeliestFirst.map(({ path }) => path))], 12)}.`;
  if (!outcome)
    return words`${listing} Name the one to read with${recordsFlag} ${flag('column')} score=FIELD or loss=FIELD.`;
  const input = file === 'stdin' ? '-' : shellWord(file);
  const column = words`${flag('column')} ${shellWord(`${outcome.holds}=${outcome.path}`)}`;
  const ids = idFlags(fields, Math.min(records.length, MOST_RECORDS));
  const condition = `${outcome.holds === 'score' ? 'higher' : 'lower'} is better in ${quote(outcome.path)}`;
  return words`${listing} If ${condition}, try: pacbound holdout ${input}${recordsFlag} ${column}${valuesFlag(outcome)}${ids}`;
}

/** The first key of a record, or of the first record in a list. It is empty for anything else. */
function firstKeyOf(value: Cell): string {
  if (Array.isArray(value)) return firstKeyOf(value[0]);
  return value instanceof Map ? ([...value.keys()][0] ?? '') : '';
}

/** Whether nearly all of these are records of one kind. */
function areAlike(entries: Cell[]): boolean {
  const key = firstKeyOf(entries[0]);
  if (entries.length < 2 || key === '') return false;
  return entries.filter((entry) => firstKeyOf(entry) === key).length > 0.9 * entries.length;
}

/** The lists of records in a document, and its objects whose entries are alike, each with its path. */
function* listsOf(value: Cell, path: string): Generator<[path: string, records: Cell[]]> {
  if (Array.isArray(value) && value.length > 0 && value.every((item) => item instanceof Map)) {
    yield [path, value];
    if (value.length === 1) yield* listsOf(value[0], `${path}[0]`);
  }
  if (!(value instanceof Map)) return;
  const isListOfRecords = areAlike([...value.values()]);
  if (isListOfRecords) yield [path, (recordsIn(value) ?? []).map((item) => item.value)];
  // A few entries that are alike may be models or splits, each with a list of its own.
  if (!isListOfRecords || value.size < 5)
    for (const [key, inner] of value) yield* listsOf(inner, path ? `${path}.${key}` : key);
}

function hasOutcome([first]: Cell[]): boolean {
  return [...leavesOf(first)].some(([path]) => depthOf(path) < 4 && OUTCOMES.some(({ name }) => name.test(path)));
}

/** Names the lists that a document holds, and suggests a command; undefined if it holds none. `asked` is a path that led nowhere. */
export function listAdvice(file: string, document: Cell, asked?: string): Text | undefined {
  const lists = [...listsOf(document, '')]
    .slice(0, MOST_PATHS)
    .map(([path, records]) => ({ path: path || '.', records, isLikely: hasOutcome(records) }))
    .sort((one, other) => Number(other.isLikely) - Number(one.isLikely) || other.records.length - one.records.length);
  if (lists.length === 0) return undefined;
  const paths = lists.map(({ path }) => path);
  const [likeliest, ...others] = paths;
  const nearest = asked === undefined ? '' : suggest(asked, paths).trim();
  const elsewhere = others.length > 0 ? ` (and others at ${someOf(others, 6)})` : '';
  return [
    nearest && `${nearest} `,
    `It has records at ${quote(likeliest)}${elsewhere}. `,
    fieldAdvice(file, lists[0].records, words` ${flag('records')} ${shellWord(likeliest)}`),
  ];
}

const isListOfIds = (value: Cell): value is string[] =>
  Array.isArray(value) && value.every(isWord) && new Set(value).size === value.length;

/** For a report that sorts the ids of the examples into lists, as SWE-bench's does; undefined for any other document. */
export function idListsAdvice(document: Map<string, Cell>): Text | undefined {
  const lists = [...document].filter((entry): entry is [string, string[]] => Array.isArray(entry[1]));
  const holdsOnlyIds = lists.every(([, list]) => isListOfIds(list)) && lists.some(([, list]) => list.length > 0);
  if (lists.length < 2 || !holdsOnlyIds) return undefined;
  const successes = lists.find(([key]) => /^(?:resolved|solved|passed|correct)(?:_ids)?$/i.test(key));
  const counts = words`Its lists hold ids, not losses, so give the counts instead: ${flag('n')} is the size of the whole benchmark, and ${flag('errors')} is the number of its examples that`;
  if (!successes) return words`${counts} failed or have no result.`;
  const [key, ids] = successes;
  const advice = words`${counts} are not among the ${counted(ids.length, 'id')} of ${quote(key)}.`;
  const total = document.get('total_instances');
  if (typeof total !== 'number' || total < ids.length) return advice;
  return words`${advice} Try: pacbound holdout ${flag('n')} ${total} ${flag('errors')} ${total - ids.length}`;
}
