/** What the reader of losses asks about a harness's log, and the answer that it gets. */
import type { Text } from '../../problem/errors.js';
import type { Reading } from '../../problem/fields/reading.js';

/** What the user's flags ask of one log. */
export interface LogRequest {
  /** The columns that `--column`, `--baseline` or `--candidate` name, each with its `loss=` or `score=`. */
  picks: ColumnRequest[];
  /** What a flag such as `--correct` or `--lower-is-better` says of every cell. */
  cellsAre?: 'loss' | 'score';
  flags: Pick<Reading, 'label' | 'id' | 'where' | 'by' | 'repeats' | 'missing' | 'shards' | 'records'>;
}

export interface ColumnRequest {
  name: string;
  said?: 'loss' | 'score';
}

/**
 * What is known of a metric before any flag is looked at. One that is `no-score` is read only where a flag gives its
 * direction: lower is better in it, or its name suggests so, or it measures no quality.
 */
export type MetricDirection = 'known-score' | 'no-score' | 'unknown';

/** A metric that is to be read. */
export interface PresetMetric {
  /** The title of its column, which the table now has. It is the name that the user typed, if they typed one. */
  column: string;
  direction: MetricDirection;
  /** It is the harness's verdict on an example, and no flag can turn it into a loss. */
  isPassFail: boolean;
  /** How to read it, given its direction and the flags. */
  readAs: 'loss' | 'score';
  reason: 'flag' | 'harness' | 'guess';
}

/** The numbers that a harness gives to words. */
export interface Grades {
  /** These count only as they are spelt. */
  exact: [text: string, value: number][];
  /** These are written in lower case, and count in any case. */
  anyCase: [text: string, value: number][];
}

/**
 * What is known of a log from its harness. It stands in for the flags that were not given. A log is always a matrix,
 * with a row for each try at an example. Every name in it is one that `Table.column` finds.
 */
export interface LogPreset {
  harness: string;
  /** The columns that make an example's id. */
  id: string[];
  /** An id means the same example in every shard, even where each shard counts from 0. */
  idsHoldAcrossShards: boolean;
  /**
   * The metrics to read. With no picks, this is the log's one metric. A pick that is no metric of the harness is not
   * listed, and is an ordinary column. With `--label` the list is empty.
   */
  metrics: PresetMetric[];
  /** The benchmark that was run, where the log or its file's name says. */
  task?: string;
  /** The column that tells what an example is about: a hash of it, or its input. */
  content?: string;
  /** `--values` wins over these. */
  grades?: Grades;
  /** The columns that tell how an example came out, and so may not filter, slice or group the examples. */
  outcomes: string[];
  /** Why an id may repeat in this harness. It is added to the error for a repeated id. */
  repeatAdvice: Text;
}
