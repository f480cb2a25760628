/** What is known of an evaluation harness's log. Each harness is one such description. */
import type { Cell } from '../../formats/cells.js';
import type { JsonRecord, Revision } from '../../formats/json/json-table.js';
import type { Table } from '../../formats/table.js';
import type { Text } from '../../problem/errors.js';
import type { Grades, LogRequest, MetricDirection } from './preset.js';
import type { Reruns } from './reruns.js';

/** A value that the harness measures on each example. */
export interface Metric {
  /** What the harness calls it. */
  name: string;
  /** Where it is in a record. */
  path: string;
  direction: MetricDirection;
  isPassFail?: true;
}

/** A table that may be a log, with what the flags ask of it. */
export interface Log extends LogRequest {
  table: Table;
  firstRecords: JsonRecord[];
}

export interface Harness {
  name: string;
  matches(log: Log): boolean;
  /** For a harness that writes one document: the path to its records, and the metric that it reports first. */
  inDocument?: { records: string; metric: string };
  /** The paths that make an example's id. */
  id(log: Log): string[];
  idsHoldAcrossShards?: true;
  /** The name of the benchmark that was run. */
  task?(log: Log): string | undefined;
  /** The path to an example's input, or to a hash of it. */
  content?(log: Log): string | undefined;
  /** The metrics in the first records. It throws if the log cannot give a certificate. */
  metrics(log: Log): Metric[];
  /** The metric that a name or a path stands for, although `metrics` does not list it. */
  unlistedMetric?(name: string, log: Log): Metric | undefined;
  /** Short names that `--where`, `--by` and `--id` may use, each with its path. */
  aliases?: Record<string, string>;
  grades?: Grades;
  /** The fields, apart from the metrics, that tell how an example came out. */
  outcomes: string[];
  repeatAdvice(log: Log): Text;
  /** What must be done to each record in order to read these metrics. */
  revision?(log: Log, metrics: Metric[], reruns: Reruns): Revision | undefined;
}

/** The value under some keys of nested objects. */
export function valueAt(value: Cell, ...keys: string[]): Cell {
  let inner = value;
  for (const key of keys) inner = inner instanceof Map ? inner.get(key) : undefined;
  return inner;
}

export const isGiven = (value: Cell) => value !== undefined && value !== null;

/** The items of a list. Any other value has none. */
export const itemsOf = (value: Cell) => (Array.isArray(value) ? value : []);

/** The columns that the flags use to filter, slice or group the examples. */
export function sortingNames({ where = [], by, id = [] }: Log['flags']): string[] {
  return [...where.map(({ name }) => name), ...(by === undefined ? [] : [by]), ...id];
}
