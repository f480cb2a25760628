/** Finds the harness that wrote a table, and turns its description into a preset for reading that table. */
import { cellText } from '../../formats/cells.js';
import { JsonTable } from '../../formats/json/json-table.js';
import { follow, parsePath } from '../../formats/json/path.js';
import type { Table } from '../../formats/table.js';
import { harnessNote } from '../../problem/remarks/logs.js';
import { settleDirection } from './direction.js';
import { evalPlus } from './eval-plus.js';
import { type Harness, type Log, type Metric, sortingNames } from './harness.js';
import { helm } from './helm.js';
import { humanEval } from './human-eval.js';
import { inspect, inspectReductions } from './inspect.js';
import { InspectHeader } from './inspect-header.js';
import { lmEval } from './lm-eval.js';
import { addMetricColumn, chooseMetrics } from './metric-choice.js';
import type { LogPreset, LogRequest } from './preset.js';
import { promptfoo } from './promptfoo.js';
import { Reruns, type ShardStart } from './reruns.js';
import { refuseUnexplainedNesting, refuseWholeDocument, remarkOnNestedIds } from './unknown.js';

/** The first that matches wins. */
const HARNESSES = [inspect, inspectReductions, lmEval, helm, evalPlus, promptfoo, humanEval];

/** This many records of each shard are compared with those of the others. */
const COMPARED_RECORDS = 50;

/** The harness's own outcomes and metrics, and any path into them that a flag uses to sort the examples. */
function outcomesOf(harness: Harness, metrics: Metric[], log: Log): string[] {
  const fields = [...harness.outcomes, ...metrics.map(({ path }) => path)];
  const isValueOfStat = (path: string) => /^stats\[.*\]\.(?!name\b)/.test(path);
  const leadsIntoOutcome = (path: string) => fields.includes(path.split(/[.[]/)[0]) || isValueOfStat(path);
  return [...fields, ...sortingNames(log.flags).filter(leadsIntoOutcome)];
}

/** Undefined where the log is no shard, or the flags already say what an example is. */
function shardStartOf(harness: Harness, log: Log): ShardStart | undefined {
  const { table, firstRecords, flags } = log;
  const content = harness.content?.(log);
  if (!flags.shards || flags.id || flags.repeats === 'independent' || content === undefined) return undefined;
  const [idField] = harness.id({ ...log, flags: { ...flags, shards: undefined } });
  const contentPath = parsePath(content);
  const contents = new Map<string, string>();
  for (const record of firstRecords.slice(0, COMPARED_RECORDS))
    contents.set(cellText(record.get(idField)), cellText(follow(record, contentPath)));
  const mergesByContent = harness.id(log).includes(content);
  return { file: table.name, task: harness.task?.(log), idField, mergesByContent, contents };
}

/** One recognizer serves all the files of a reading, so that it can tell a rerun of a task from another task. */
export class LogRecognizer {
  private readonly reruns = new Reruns();

  /**
   * Undefined where no known harness wrote the table. Call it before any row is read. Notes and guesses go to the
   * table, and some of them only after its last row.
   */
  async presetOf(table: Table, request: LogRequest): Promise<LogPreset | undefined> {
    const log = { ...request, table, firstRecords: table.header ? table.sampleRecords() : [] };
    const harness = HARNESSES.find(({ matches }) => matches(log));
    if (harness) return this.apply(harness, log);
    const header = new InspectHeader(table);
    const isOtherListOfInspect = request.flags.records !== undefined && header.task !== undefined;
    if (isOtherListOfInspect && table instanceof JsonTable) await table.revise(header.wholeRunCheck());
    refuseWholeDocument(log, HARNESSES);
    refuseUnexplainedNesting(log);
    remarkOnNestedIds(log);
    return undefined;
  }

  private async apply(harness: Harness, log: Log): Promise<LogPreset> {
    const { table, flags, cellsAre } = log;
    if (table instanceof JsonTable) table.ignoreOtherFields();
    const listed = harness.metrics(log);
    const chosen = chooseMetrics(harness, listed, log);
    // This comes before the revision, which may change the content of the first records.
    const shard = shardStartOf(harness, log);
    if (shard) table.guesses.push(...this.reruns.guessesAbout(shard));

    const chosenMetrics = chosen.map(({ metric }) => metric);
    const revision = harness.revision?.(log, chosenMetrics, this.reruns);
    if (revision && table instanceof JsonTable) await table.revise(revision);
    for (const choice of chosen) addMetricColumn(table, choice, listed);
    for (const [alias, path] of Object.entries(harness.aliases ?? {}))
      if (sortingNames(flags).includes(alias)) table.addPath(path, undefined, alias);

    const metrics = chosen.map(({ pick, metric }) => ({
      column: pick.name,
      direction: metric.direction,
      isPassFail: metric.isPassFail === true,
      ...settleDirection(metric, pick, cellsAre, table.name),
    }));
    const named = metrics.map(({ readAs }, i) => ({ name: chosenMetrics[i].name, readAs }));
    table.notes.unshift(harnessNote(table.name, harness.name, named));
    return {
      harness: harness.name,
      id: harness.id(log),
      idsHoldAcrossShards: harness.idsHoldAcrossShards === true,
      metrics,
      task: harness.task?.(log),
      content: harness.content?.(log),
      grades: flags.label ? undefined : harness.grades,
      outcomes: outcomesOf(harness, listed, log),
      repeatAdvice: harness.repeatAdvice(log),
    };
  }
}
