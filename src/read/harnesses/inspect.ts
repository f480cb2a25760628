/** Inspect's logs: a sample for each id and epoch, with a score from each scorer. */
import { type Cell, cellText } from '../../formats/cells.js';
import type { Json } from '../../formats/json/json.js';
import type { JsonRecord } from '../../formats/json/json-table.js';
import { checkLimit } from '../../formats/limits.js';
import type { Table } from '../../formats/table.js';
import { faultAt, flag, words } from '../../problem/errors.js';
import { counted, grouped, quote } from '../../problem/words.js';
import { type Harness, isGiven, type Log, listed, type Metric, under } from './harness.js';

const hasHeader = ({ beside }: Table) => under(beside, 'eval', 'task') !== undefined;

/** The status may come after the samples, so it can be absent until the `last`. */
function checkStatus(table: Table, last: boolean): void {
  const status = table.beside.get('status');
  if (status === 'success' || (status === undefined && !(last && hasHeader(table)))) return;
  const fault = `the run's status is ${quote(cellText(status ?? 'not given'))}, not "success". The samples that finished are no fair draw.`;
  throw faultAt({ file: table.name }, 'value', fault, 'Complete it with inspect eval-retry.');
}

/** A score is one value, or an object with a value for each of several aspects. */
function metricsOf(name: string, path: string, value: Cell): Metric[] {
  if (!(value instanceof Map)) return [{ name, path }];
  return [...value.keys()].map((key) => ({ name: `${name}.${key}`, path: `${path}.${key}` }));
}

function metrics({ table, records }: Log): Metric[] {
  checkStatus(table, records.length === 0);
  const place = { file: table.name };
  if (records.length === 0)
    throw faultAt(
      place,
      'format',
      'this log of Inspect has no samples.',
      'Use the full log, not its header, and run without --no-log-samples.',
    );
  const found = records.flatMap((record) => {
    const scores = record.get('scores');
    // The first versions had one scorer.
    if (isGiven(record.get('score'))) return metricsOf('score.value', 'score.value', under(record, 'score', 'value'));
    return [...(scores instanceof Map ? scores : [])].flatMap(([name, score]) =>
      metricsOf(name, `scores.${name}.value`, under(score, 'value')),
    );
  });
  // The first samples may all have crashed.
  for (const score of found.length > 0 ? [] : listed(under(table.beside, 'results', 'scores'))) {
    const [name, scorer = name] = [under(score, 'name'), under(score, 'scorer')];
    found.push(
      ...metricsOf(
        cellText(scorer),
        `scores.${cellText(scorer)}.value`,
        name === scorer ? 0 : new Map([[cellText(name), 0]]),
      ),
    );
  }
  if (found.length === 0)
    throw faultAt(place, 'format', 'its samples have no scores.', 'Score them with inspect score.');
  // An unscored sample has NaN where the others have an object.
  const whole = found.filter(({ path }) => !found.some((other) => other.path.startsWith(`${path}.`)));
  return [...new Map(whole.map((metric) => [metric.path, metric])).values()];
}

const idsOf = ({ beside }: Table) => listed(under(beside, 'eval', 'dataset', 'sample_ids'));
const epochsOf = ({ beside }: Table) => Number(under(beside, 'eval', 'config', 'epochs') ?? 1);
const declaredSamples = (table: Table) =>
  Number(under(table.beside, 'results', 'total_samples') ?? 0) || idsOf(table).length * epochsOf(table);

const tooFew = (count: number, declared: number) =>
  `it holds ${counted(count, 'sample')} of the ${grouped(declared)} that its header counts, and leaving the others out could bias the result.`;

/** The ids of the samples that the header counts and the log lacks. `seen` has each id with its epoch. */
function absentSamples({ table, reading }: Log, count: number, seen: Set<string>): Json[] {
  const [ids, epochs, declared] = [idsOf(table), epochsOf(table), declaredSamples(table)];
  if (!(count < declared)) return [];
  const countable = !reading.where && !reading.by && (ids.length * epochs === declared || epochs === 1);
  const remedy = countable ? words`Run them, or count them with ${flag('missing')} worst.` : 'Run them.';
  if (!reading.missing || !countable) throw faultAt({ file: table.name }, 'mismatch', tooFew(count, declared), remedy);
  checkLimit('jsonContainers', declared - count, table.name);
  if (ids.length * epochs !== declared)
    return Array.from({ length: declared - count }, (_, i) => `absent sample ${i + 1}`);
  return ids.flatMap((id) =>
    Array.from({ length: epochs }, (_, i) => (seen.has(`${i + 1} ${cellText(id)}`) ? [] : [id])).flat(),
  );
}

export const inspect: Harness = {
  name: 'Inspect',
  matches: ({ table, records }) =>
    (hasHeader(table) && (records.length === 0 || records[0].has('id'))) ||
    records.some(
      (record) =>
        record.has('id') &&
        record.has('epoch') &&
        under(record, 'scores') instanceof Map &&
        [...(record.get('scores') as JsonRecord).values()].some((score) => under(score, 'value') !== undefined),
    ),
  // Each task counts from 1. Shards whose task is not known in time are taken for runs of one.
  id: ({ reading }) => (reading.shards ? ['eval.task', 'id'] : ['id']),
  metrics,
  metricFor(name, log) {
    const aspects = metrics(log).filter((metric) => metric.name.endsWith(`.${name}`));
    return /^scores?\./.test(name)
      ? { name: name.replace(/^scores\.|\.value\b/g, ''), path: name }
      : aspects.length === 1
        ? aspects[0]
        : undefined;
  },
  values: [
    ['C', 1],
    ['P', 0.5],
    ['I', 0],
    ['N', 0],
    ['yes', 1],
    ['no', 0],
  ],
  outcomes: [
    'scores',
    'score',
    'output',
    'error',
    'error_retries',
    'limit',
    'invalidation',
    'model_usage',
    'total_time',
    'working_time',
  ],
  advice: () => 'Inspect runs each sample once in every epoch, and by default takes the mean.',

  revision(log) {
    const { table, reading } = log;
    const seen = new Set<string>();
    const spec = new Map([['task', under(table.beside, 'eval', 'task') ?? 'unknown']]);
    let count = 0;
    return {
      needs: ['id', 'epoch', 'error.message', 'invalidation'],
      keeps(record, line) {
        count++;
        // The score of a sample that crashed, or that someone has ruled out, is not to be trusted.
        if (isGiven(record.get('error')) || isGiven(record.get('invalidation')))
          record.set('scores', null).set('score', null);
        record.set('eval', spec);
        // Without these flags, the check of the ids finds a sample that is logged twice.
        if (!reading.repeats && !reading.missing) return true;
        const [id, epoch] = [record.get('id'), record.get('epoch') ?? 1].map(cellText);
        if (seen.size < seen.add(`${epoch} ${id}`).size) return true;
        throw faultAt(
          { file: table.name, line },
          'format',
          `the sample ${quote(id)} is logged twice in epoch ${epoch}.`,
          'Keep one, or run it again.',
        );
      },
      end() {
        checkStatus(table, true);
        return absentSamples(log, count, seen).map((id) => new Map([['id', id]]).set('eval', spec));
      },
    };
  },
};

/** The scores that Inspect has reduced over the epochs. A sample that crashed has none, and no entry. */
export const inspectReductions: Harness = {
  ...inspect,
  matches: ({ table, records: [first] }) => hasHeader(table) && first.has('sample_id'),
  id: () => ['sample_id'],
  sharesIds: true,
  metrics: () => [{ name: 'value', path: 'value' }],
  metricFor: undefined,
  outcomes: ['answer', 'explanation'],
  revision({ table }) {
    let count = 0;
    return {
      needs: [],
      keeps() {
        count++;
        return true;
      },
      end() {
        checkStatus(table, true);
        const declared = declaredSamples(table);
        const completed = Number(under(table.beside, 'results', 'completed_samples') ?? declared);
        const held = Math.min(count * epochsOf(table), completed);
        if (!(held < declared)) return [];
        const remedy = words`Leave ${flag('records')} out, to read the samples themselves.`;
        throw faultAt({ file: table.name }, 'mismatch', tooFew(held, declared), remedy);
      },
    };
  },
};
