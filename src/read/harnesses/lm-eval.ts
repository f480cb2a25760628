/** lm-evaluation-harness's `samples_*.jsonl`: a record for each document and filter, with the metrics as fields. */
import { cellText } from '../../formats/cells.js';
import type { JsonRecord } from '../../formats/json/json-table.js';
import { faultAt, flag, words } from '../../problem/errors.js';
import { shellWord } from '../../problem/shell-word.js';
import { directionByName } from './direction.js';
import { type Harness, itemsOf, type Log, type Metric } from './harness.js';

/** Older versions have no field `metrics`. There, every field but these is a metric. */
const OWN_FIELDS = /^(?:doc_id|doc|target|arguments|resps|filtered_resps|filter|metrics|\w+_hash)$/;

/** No record names the task. Only the file does, as in `samples_arc_easy_2026-01-21T03-44-18.458309.jsonl`. */
const FILE_NAME = /(?:^|[/\\])samples_([^/\\]+)_\d{4}-\d\d-\d\dT[^/\\]*$/;

const taskOf = ({ table }: Log) => FILE_NAME.exec(table.name)?.[1];

const contentField = ({ firstRecords: [first] }: Log) => ['doc_hash', 'doc'].find((field) => first.has(field));

function metricNames(record: JsonRecord): string[] {
  const named = record.get('metrics');
  return Array.isArray(named)
    ? itemsOf(named).map(cellText)
    : [...record.keys()].filter((key) => !OWN_FIELDS.test(key));
}

function metrics({ firstRecords }: Log): Metric[] {
  const names = [...new Set(firstRecords.flatMap(metricNames))];
  // The task realtoxicityprompts logs a `score` that is 1 for a toxic answer, beside the toxicity itself.
  const measuresToxicity = names.some((name) => /toxic/i.test(name));
  return names.map((name) => ({
    name,
    path: name,
    direction: name === 'score' && measuresToxicity ? 'no-score' : directionByName(name),
  }));
}

const keepFilter = (filter: string) => words`${flag('where')} ${shellWord(`filter=${filter}`)}`;

/** The filter that every record must have; undefined where the flags allow several, or the log names none. */
function onlyFilter({ firstRecords: [first], flags }: Log): string | undefined {
  const isSettled = flags.repeats === 'worst' || flags.where?.some(({ name }) => /^filter$/i.test(name));
  return isSettled || !first.has('filter') ? undefined : cellText(first.get('filter'));
}

export const lmEval: Harness = {
  name: 'lm-evaluation-harness',
  matches({ firstRecords: [first] }) {
    if (!first?.has('doc_id')) return false;
    const namesMetrics = first.has('filter') && Array.isArray(first.get('metrics'));
    return namesMetrics || first.has('filtered_resps') || first.has('resps');
  },
  id(log) {
    // Each task counts from 0, so among shards the document is part of the id.
    const content = log.flags.shards ? contentField(log) : undefined;
    return content ? ['doc_id', content] : ['doc_id'];
  },
  task: taskOf,
  content: contentField,
  metrics,
  outcomes: ['resps', 'filtered_resps'],
  // Where the log names its filters, pooling them is refused before any id can repeat.
  repeatAdvice: ({ firstRecords: [first] }) =>
    first.has('filter')
      ? 'A document has a row in each run of its task.'
      : words`A document has a row for each filter, which this version does not name: ${flag('repeats')} worst holds for all.`,

  /** Refuses to pool filters, and gives the reruns of a task the same ids. */
  revision(log, _metrics, reruns) {
    const { table, flags } = log;
    const filter = onlyFilter(log);
    const task = taskOf(log);
    const content = flags.shards && !flags.id ? contentField(log) : undefined;
    if (filter === undefined && content === undefined) return undefined;
    return {
      needs: content ? ['filter', 'doc_id', content] : ['filter'],
      keeps(record, line) {
        const ownFilter = cellText(record.get('filter'));
        if (filter !== undefined && ownFilter !== filter) {
          const remedy = words`Pass ${keepFilter(filter)} or ${keepFilter(ownFilter)}, whichever you chose before the run.`;
          throw faultAt({ file: table.name, line }, 'ambiguous', 'each document has a row for each filter.', remedy);
        }
        if (content === undefined) return true;
        const own = cellText(record.get(content));
        const first = reruns.firstHash(task, cellText(record.get('doc_id')), own);
        if (first !== own) record.set(content, first);
        return true;
      },
    };
  },
};
