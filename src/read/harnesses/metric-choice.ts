/** Finds the metrics that the flags ask for, and makes each a column of the table. */
import type { Table } from '../../formats/table.js';
import { faultAt, flag, words } from '../../problem/errors.js';
import { shellWord } from '../../problem/shell-word.js';
import { quote, someOf, suggest } from '../../problem/words.js';
import type { Harness, Log, Metric } from './harness.js';
import type { ColumnRequest, MetricDirection } from './preset.js';

export interface ChosenMetric {
  pick: ColumnRequest;
  metric: Metric;
}

const LIKELIEST_FIRST: MetricDirection[] = ['known-score', 'unknown', 'no-score'];

/** The metric to read where no flag names one. */
function onlyMetric(harness: Harness, metrics: Metric[], file: string): Metric {
  if (metrics.length === 1) return metrics[0];
  if (metrics.length === 0)
    throw faultAt({ file }, 'format', `this log of ${harness.name} has no scores.`, 'Run it with its metrics.');
  const sorted = LIKELIEST_FIRST.flatMap((direction) => metrics.filter((metric) => metric.direction === direction));
  const names = sorted.map(({ name }) => name);
  const example = sorted[0].direction === 'no-score' ? `loss=${names[0]}` : names[0];
  const fault = `this log of ${harness.name} has several metrics: ${someOf(names, 20)}.`;
  const remedy = words`Pass the one that you chose before the run, as in ${flag('column')} ${shellWord(example)}.`;
  throw faultAt({ file }, 'ambiguous', fault, remedy);
}

/** The metric that a typed name or path stands for; undefined where it is an ordinary field of the records. */
function metricNamed(typed: string, harness: Harness, metrics: Metric[], log: Log): Metric | undefined {
  const { table } = log;
  const listed =
    metrics.find(({ name, path }) => name === typed || path === typed) ??
    metrics.find(({ name }) => name.toLowerCase() === typed.toLowerCase());
  if (listed) return listed;
  const leadsIntoMetrics = /^(?:stats|scores?)[.[]/.test(typed);
  if (!leadsIntoMetrics && (table.columnsNamed(typed).length > 0 || table.showsPath(typed))) return undefined;
  const unlisted = harness.unlistedMetric?.(typed, log);
  // A path that leads nowhere gets its error from the table, which knows the paths that are like it.
  if (unlisted || /[.[]/.test(typed)) return unlisted;
  const names = metrics.map(({ name }) => name);
  const remedy = `${suggest(typed, names)} Its metrics are ${someOf(names, 20)}.`;
  throw faultAt({ file: table.name }, 'mismatch', `it has no metric ${quote(typed)}.`, remedy.trim());
}

export function chooseMetrics(harness: Harness, metrics: Metric[], log: Log): ChosenMetric[] {
  const { table, picks, flags } = log;
  if (picks.length === 0 && !flags.label) {
    const metric = onlyMetric(harness, metrics, table.name);
    return [{ pick: { name: metric.name }, metric }];
  }
  const chosen: ChosenMetric[] = [];
  for (const pick of picks) {
    const metric = metricNamed(pick.name, harness, metrics, log);
    // With --label, the picked columns hold predictions.
    if (metric && !flags.label) chosen.push({ pick, metric });
  }
  return chosen;
}

/** Gives the table a column for the metric, under the name that it was picked by. */
export function addMetricColumn(table: Table, { pick, metric }: ChosenMetric, listed: Metric[]): void {
  const isTypedPath = pick.name === metric.path && !listed.some(({ path }) => path === pick.name);
  if (isTypedPath) {
    // This refuses a path that is not in the first records, as a misspelt one is not.
    table.column(pick.name, 'column');
  } else if (metric.path === metric.name) {
    table.addPath(metric.path);
  } else if (pick.name !== metric.path && table.header?.includes(pick.name)) {
    const remedy = words`Pass ${flag('column')} ${shellWord(metric.path)}.`;
    throw faultAt({ file: table.name }, 'ambiguous', `${quote(pick.name)} is both a metric and a field.`, remedy);
  } else {
    table.addPath(metric.path, undefined, pick.name);
  }
}
