/** Inspect's logs: a sample for each id and epoch, with a score from each scorer. */
import { type Cell, cellText } from '../../formats/cells.js';
import type { JsonRecord, Revision } from '../../formats/json/json-table.js';
import { checkLimit } from '../../formats/limits.js';
import { faultAt, flag, words } from '../../problem/errors.js';
import { reducedEpochsNote } from '../../problem/remarks/logs.js';
import { quote } from '../../problem/words.js';
import { directionByName } from './direction.js';
import { type Harness, isGiven, type Log, type Metric, valueAt } from './harness.js';
import { InspectHeader } from './inspect-header.js';
import type { Grades, MetricDirection } from './preset.js';

/** These follow Inspect's `value_to_float`. It counts any other text as 0 with a warning, and we refuse such text. */
const GRADES: Grades = {
  exact: [
    ['C', 1],
    ['P', 0.5],
    ['I', 0],
    ['N', 0],
  ],
  anyCase: [
    ['yes', 1],
    ['no', 0],
  ],
};

/** Inspect's own scorers, which all give 1 to a right answer. A scorer that is used twice gets a number. */
const BUILT_IN_SCORER = /^(?:match|includes|pattern|answer|exact|f1|choice|math|model_graded_(?:qa|fact))\d*$/;

/** `C` stands for correct and `I` for incorrect, so these grades show the direction of any scorer. */
const isVerdict = (value: Cell) => value === 'C' || value === 'I';

function directionOf(name: string, value?: Cell): MetricDirection {
  const byName = directionByName(name);
  return byName === 'unknown' && (BUILT_IN_SCORER.test(name) || isVerdict(value)) ? 'known-score' : byName;
}

const metricOf = (name: string, path: string, value?: Cell): Metric => ({
  name,
  path,
  direction: directionOf(name, value),
});

/** A score is one value, or an object with a value for each of several aspects. */
function metricsOfScore(name: string, path: string, value: Cell): Metric[] {
  if (!(value instanceof Map)) return [metricOf(name, path, value)];
  return [...value].map(([aspect, inner]) => metricOf(`${name}.${aspect}`, `${path}.${aspect}`, inner));
}

function metricsOfSample(sample: JsonRecord): Metric[] {
  // The first versions of Inspect had one scorer.
  if (isGiven(sample.get('score')))
    return metricsOfScore('score.value', 'score.value', valueAt(sample, 'score', 'value'));
  const scores = sample.get('scores');
  if (!(scores instanceof Map)) return [];
  return [...scores].flatMap(([name, score]) => metricsOfScore(name, `scores.${name}.value`, valueAt(score, 'value')));
}

function metricsOfHeader({ scores }: InspectHeader): Metric[] {
  return scores.map(({ scorer, name }) => {
    const aspect = name === scorer ? '' : `.${name}`;
    return metricOf(`${scorer}${aspect}`, `scores.${scorer}.value${aspect}`);
  });
}

function metrics({ table, firstRecords }: Log): Metric[] {
  const header = new InspectHeader(table);
  const place = { file: table.name };
  header.checkStatus(firstRecords.length === 0);
  if (firstRecords.length === 0) {
    const remedy = 'Use the full log, not its header, and run without --no-log-samples.';
    throw faultAt(place, 'format', 'this log of Inspect has no samples.', remedy);
  }
  const inSamples = firstRecords.flatMap(metricsOfSample);
  // The first samples may all have crashed.
  const found = inSamples.length > 0 ? inSamples : metricsOfHeader(header);
  if (found.length === 0)
    throw faultAt(place, 'format', 'its samples have no scores.', 'Score them with inspect score.');
  const byPath = new Map<string, Metric>();
  for (const metric of found) if (byPath.get(metric.path)?.direction !== 'known-score') byPath.set(metric.path, metric);
  // A sample with no score has NaN where the others have an object of aspects. That NaN is no metric of its own.
  const hasAspects = ({ path }: Metric) => [...byPath.keys()].some((other) => other.startsWith(`${path}.`));
  return [...byPath.values()].filter((metric) => !hasAspects(metric));
}

/** A path into the scores, or the name of an aspect that only one scorer has. */
function unlistedMetric(typed: string, log: Log): Metric | undefined {
  if (/^scores?\./.test(typed)) return metricOf(typed.replace(/^scores\.|\.value\b/g, ''), typed);
  const aspects = metrics(log).filter(({ name }) => name.endsWith(`.${typed}`));
  return aspects.length === 1 ? aspects[0] : undefined;
}

const tryKey = (id: Cell, epoch: Cell) => `${cellText(epoch)} ${cellText(id)}`;

/** The id of each try that the header counts and the log lacks. `logged` has the `tryKey` of each try in the log. */
function absentIds({ table, flags }: Log, count: number, logged: Set<string>): Cell[] {
  const header = new InspectHeader(table);
  const { sampleIds, epochs, totalSamples } = header;
  if (!(count < totalSamples)) return [];
  const listsAllIds = sampleIds.length * epochs === totalSamples;
  // An absent sample has no fields to filter or slice by, and without its id it cannot join its other epochs.
  const canBeCounted = !flags.where && !flags.by && (listsAllIds || epochs === 1);
  if (!canBeCounted) throw header.tooFewSamples(count, 'Run them.');
  if (!flags.missing) throw header.tooFewSamples(count, words`Run them, or count them with ${flag('missing')} worst.`);
  checkLimit('jsonContainers', totalSamples - count, table.name);
  if (!listsAllIds) return Array.from({ length: totalSamples - count }, (_, i) => `absent sample ${i + 1}`);
  const absent: Cell[] = [];
  for (const id of sampleIds)
    for (let epoch = 1; epoch <= epochs; epoch++) if (!logged.has(tryKey(id, epoch))) absent.push(id);
  return absent;
}

/** Blanks the scores that cannot be trusted, names the task in every sample, and adds the samples that are absent. */
function revision(log: Log): Revision {
  const { table, flags } = log;
  const header = new InspectHeader(table);
  // A shard whose task is named only after its samples is taken for a run of the same task as any other such shard.
  const task = new Map([['task', header.task ?? 'unknown']]);
  // Without these flags, the check for repeated ids finds a sample that is logged twice.
  const tracksTries = flags.repeats !== undefined || flags.missing !== undefined;
  const logged = new Set<string>();
  let count = 0;
  return {
    needs: ['id', 'epoch', 'error.message', 'invalidation'],
    keeps(sample, line) {
      count++;
      const crashedOrRuledOut = isGiven(sample.get('error')) || isGiven(sample.get('invalidation'));
      if (crashedOrRuledOut) sample.set('scores', null).set('score', null);
      sample.set('eval', task);
      if (!tracksTries) return true;
      const id = sample.get('id');
      const epoch = sample.get('epoch') ?? 1;
      const key = tryKey(id, epoch);
      if (logged.has(key)) {
        const fault = `the sample ${quote(cellText(id))} is logged twice in epoch ${cellText(epoch)}.`;
        throw faultAt({ file: table.name, line }, 'format', fault, 'Keep one, or run it again.');
      }
      logged.add(key);
      return true;
    },
    end() {
      header.checkStatus(true);
      return absentIds(log, count, logged).map((id) => new Map([['id', id ?? null]]).set('eval', task));
    },
  };
}

function isScoredSample(record: JsonRecord): boolean {
  const scores = record.get('scores');
  if (!record.has('id') || !record.has('epoch') || !(scores instanceof Map)) return false;
  return [...scores.values()].some((score) => valueAt(score, 'value') !== undefined);
}

const taskOf = ({ table }: Log) => new InspectHeader(table).task;

function content({ firstRecords: [first] }: Log): string | undefined {
  const input = first.get('input');
  // Chat messages get new ids in every run, so only what the last one says is compared.
  if (Array.isArray(input)) return isGiven(valueAt(input.at(-1), 'content')) ? 'input[-1].content' : undefined;
  return isGiven(input) ? 'input' : undefined;
}

export const inspect: Harness = {
  name: 'Inspect',
  matches(log) {
    const [first] = log.firstRecords;
    const hasHeader = taskOf(log) !== undefined;
    return (hasHeader && (first === undefined || first.has('id'))) || log.firstRecords.some(isScoredSample);
  },
  // Each task counts from 1, so among shards the task is part of the id.
  id: ({ flags }) => (flags.shards ? ['eval.task', 'id'] : ['id']),
  task: taskOf,
  content,
  metrics,
  unlistedMetric,
  grades: GRADES,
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
  repeatAdvice: () => 'Inspect runs each sample once in every epoch, and by default takes the mean.',
  revision,
};

/** A list of reduced scores does not name its scorer, so it is a known score only if every scorer that it could have is. */
function reducedDirection({ table, flags }: Log): MetricDirection {
  const selected = /\[scorer=([^\]]+)\]/.exec(flags.records ?? '')?.[1];
  const names = selected ? [selected] : metricsOfHeader(new InspectHeader(table)).map(({ name }) => name);
  const directions = new Set(names.map((name) => directionOf(name)));
  if (directions.has('no-score')) return 'no-score';
  return directions.has('known-score') && directions.size === 1 ? 'known-score' : 'unknown';
}

/** The scores that Inspect has reduced over the epochs. A sample that crashed has no entry among them. */
export const inspectReductions: Harness = {
  name: inspect.name,
  matches: (log) => taskOf(log) !== undefined && log.firstRecords[0].has('sample_id'),
  id: () => ['sample_id'],
  idsHoldAcrossShards: true,
  task: taskOf,
  metrics: (log) => [{ name: 'value', path: 'value', direction: reducedDirection(log) }],
  grades: GRADES,
  outcomes: ['answer', 'explanation'],
  repeatAdvice: inspect.repeatAdvice,
  revision({ table }) {
    const header = new InspectHeader(table);
    if (header.epochs > 1 && header.reducers.some((reducer) => reducer !== 'mean'))
      table.notes.push(reducedEpochsNote(table.name, header.reducers));
    return header.wholeRunCheck(() => header.epochs);
  },
};
