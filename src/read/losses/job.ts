/** What the files of one reading share. */
import type { OpenOptions } from '../../formats/file.js';
import type { Reading as Flags } from '../../problem/fields/reading.js';
import type { LossSink } from '../../statistics/block.js';
import { Copies } from './copies.js';
import { Examples } from './examples.js';
import { Flow } from './flow.js';
import type { LabelFile } from './label-file.js';
import { Remarks } from './remarks.js';
import { Roster } from './roster.js';
import { Slices } from './slices.js';

export type Reading = Flags & { maxLoss?: number };

/** What the command wants of the losses. */
export interface Purpose {
  /** The numbers of ids whose text a message will need. */
  spell?: number[];
  /** For a summary that has none. */
  n?: number;
  /** Rows are paired across hypotheses. For a difference, every block holds the baseline and then the candidate. */
  paired?: 'vote' | 'difference';
  pick?: [baseline: string, candidate: string];
  /** A missing cell is `absent`. */
  outOfBag?: boolean;
  /** Where a file of labels is looked for, if not in the working folder. */
  folder?: string;
  /** The key into a checkpoint may be meant for another file. */
  sharedKey?: boolean;
}

export class Job {
  readonly maxLoss: number;
  readonly lossFunction: NonNullable<Reading['lossFunction']>;
  /** A missing cell is no error: it travels as NaN. */
  readonly takesMissing: boolean;
  /** The rows of one id make one example. */
  readonly groups: boolean;
  /** There are several files, which hold different hypotheses. */
  readonly beside: boolean;
  readonly remarks = new Remarks();
  readonly slices = new Slices();
  readonly roster: Roster;
  readonly examples: Examples;
  readonly flow: Flow;
  readonly copies?: Copies;
  labels?: LabelFile;

  constructor(
    readonly paths: string[],
    readonly reading: Reading,
    readonly purpose: Purpose,
    readonly sink: LossSink,
    readonly progress: OpenOptions['progress'],
  ) {
    this.maxLoss = reading.maxLoss ?? 1;
    this.lossFunction = reading.lossFunction ?? 'zero-one';
    this.takesMissing = reading.missing !== undefined || purpose.outOfBag === true;
    this.groups = reading.repeats !== undefined && reading.repeats !== 'independent';
    this.beside = paths.length > 1 && !reading.shards;
    this.roster = new Roster(this);
    this.examples = new Examples(this);
    this.flow = new Flow(this);
    if (reading.shards && !reading.repeats) this.copies = new Copies();
  }
}

/** What a file turned out to hold, for the line that says what was read. */
export interface Found {
  /** `passed is a score` */
  cells: string;
  scores?: boolean;
  summary?: 'accuracy' | 'risk';
}
