/** Applies a harness's description to a table. */
import { JsonTable } from '../../formats/json/json-table.js';
import type { Table } from '../../formats/table.js';
import { faultAt, flag, words } from '../../problem/errors.js';
import { quote, someOf, suggest } from '../../problem/words.js';
import { wantedNames } from '../losses/chosen.js';
import { CELL_FIELDS, type ColumnPick, columnPicks } from '../losses/column-picks.js';
import type { Job } from '../losses/job.js';
import type { Known } from '../losses/known.js';
import { isScoreName, mayBeNoScore } from '../names.js';
import { evalPlus } from './eval-plus.js';
import type { Harness, Log, Metric } from './harness.js';
import { helm } from './helm.js';
import { humanEval } from './human-eval.js';
import { inspect, inspectReductions } from './inspect.js';
import { lmEval } from './lm-eval.js';
import { promptfoo } from './promptfoo.js';
import { noteNestedId, refuseUnknown } from './unknown.js';

const HARNESSES = [inspect, inspectReductions, lmEval, helm, evalPlus, promptfoo, humanEval];

/** Whether a metric is a score. Taking a rate of harm for one would certify the opposite of the truth. */
function isScore({ keepsBooks }: Harness, { name }: Metric, { field, name: asked }: ColumnPick, file: string): boolean {
  const doubtful = mayBeNoScore(name) || (keepsBooks && !isScoreName(name));
  if (field === 'score' || (!field && !doubtful)) return true;
  if (field && (doubtful || !isScoreName(name))) return false;
  const place = { file, column: asked };
  if (field) throw faultAt(place, 'ambiguous', 'it is a score, not a loss.', words`Pass ${flag('column')} ${asked}.`);
  const remedy = words`If lower is better, pass ${flag('column')} loss=${asked}; if higher is, score=${asked}.`;
  throw faultAt(
    place,
    'ambiguous',
    'by its name this metric may be no score, from 0 for wrong to 1 for right.',
    remedy,
  );
}

function onlyMetric(harness: Harness, metrics: Metric[], file: string): ColumnPick {
  if (metrics.length === 1) return { name: metrics[0].name };
  const likely = (name: string) => Number(isScoreName(name) && !mayBeNoScore(name));
  const names = metrics.map(({ name }) => name).sort((one, other) => likely(other) - likely(one));
  if (names.length === 0)
    throw faultAt({ file }, 'format', `this log of ${harness.name} has no scores.`, 'Run it with its metrics.');
  const remedy = words`Pass the one that you chose before the run, as in ${flag('column')} ${names[0]}.`;
  throw faultAt(
    { file },
    'ambiguous',
    `this log of ${harness.name} has several metrics: ${someOf(names, 20)}.`,
    remedy,
  );
}

/** The columns that the flags name as holding the losses. */
function picksOf(job: Job): ColumnPick[] {
  const given = columnPicks(job.reading.column, CELL_FIELDS);
  return given.length > 0 ? given : (wantedNames(job) ?? []).map(({ name }) => ({ name }));
}

async function described(harness: Harness, log: Log, job: Job): Promise<Known> {
  const { table, reading } = log;
  const file = table.name;
  if (table instanceof JsonTable) table.pick();
  const metrics = harness.metrics(log);
  const asked = picksOf(job);
  const picks = asked.length > 0 || reading.label ? asked : [onlyMetric(harness, metrics, file)];
  const chosen = picks.flatMap((pick) => {
    const isOther = (name: string) =>
      !/^(?:stats|scores?)[.[]/.test(name) && (table.columnsNamed(name).length > 0 || table.showsPath(name));
    const metric =
      metrics.find(({ name, path }) => name === pick.name || path === pick.name) ??
      metrics.find(({ name }) => name.toLowerCase() === pick.name.toLowerCase()) ??
      (isOther(pick.name) ? undefined : harness.metricFor?.(pick.name, log));
    const names = metrics.map(({ name }) => name);
    if (!metric && !isOther(pick.name) && !/[.[]/.test(pick.name))
      throw faultAt(
        { file },
        'mismatch',
        `it has no metric ${quote(pick.name)}.`,
        `${suggest(pick.name, names)} Its metrics are ${someOf(names, 20)}.`.trim(),
      );
    return metric && !reading.label ? { ...pick, metric } : [];
  });
  const revision = harness.revision?.(
    log,
    chosen.map(({ metric }) => metric),
  );
  if (revision && table instanceof JsonTable) await table.revise(revision);
  for (const { name, metric } of chosen) {
    // A path that someone typed must be in the first records, so that a misspelt one is told.
    if (name === metric.path && !metrics.some(({ path }) => path === name)) table.column(name, 'column');
    else if (metric.path === metric.name) table.addPath(metric.path);
    else if (name !== metric.path && table.header?.includes(name))
      throw faultAt(
        { file },
        'ambiguous',
        `${quote(name)} is both a metric and a field.`,
        words`Pass ${flag('column')} ${metric.path}.`,
      );
    else table.addPath(metric.path, undefined, name);
  }
  const scores = chosen.filter((pick) => isScore(harness, pick.metric, pick, file)).map(({ name }) => name);
  const sorters = [
    ...(reading.where ?? []).map(({ name }) => name),
    ...(reading.by ? [reading.by] : []),
    ...(reading.id ?? []),
  ];
  for (const [name, path] of Object.entries(harness.aliases ?? {}))
    if (sorters.includes(name)) table.addPath(path, undefined, name);
  const outcomes = [...harness.outcomes, ...metrics.map(({ path }) => path)];
  const isOutcome = (path: string) => outcomes.includes(path.split(/[.[]/)[0]) || /^stats\[.*\]\.(?!name\b)/.test(path);
  const read = chosen.map(
    ({ name, metric }) => `${quote(metric.name)} is read as a ${scores.includes(name) ? 'score' : 'loss'}`,
  );
  return {
    id: harness.id(log),
    sharesIds: harness.sharesIds,
    scores: reading.label ? undefined : scores,
    values: reading.label ? undefined : harness.values,
    outcomes: [...outcomes, ...sorters.filter(isOutcome)],
    notes: [
      { id: 'harness', text: `${file} is a log of ${harness.name}${read.length > 0 ? `: ${read.join(', ')}` : ''}.` },
    ],
    advice: harness.advice(log),
  };
}

export async function readLog(table: Table, job: Job): Promise<Known | undefined> {
  const log = { table, records: table.header ? table.sampleRecords() : [], reading: job.reading };
  const harness = HARNESSES.find(({ matches }) => matches(log));
  if (harness) return described(harness, log, job);
  refuseUnknown(log, picksOf(job));
  noteNestedId(log);
  return undefined;
}
