/** What is asked of one file. */
import type { InputError } from '../../../problem/errors.js';
import type { NamedModel, ReadingFlags } from '../request.js';

export interface FileRequest {
  flags: ReadingFlags;
  /** The hypotheses to take from this file, where the command names them. */
  models?: NamedModel[];
  /** The n of a summary that has none. */
  n?: number;
  /** A summary will not do. */
  needsExamples: boolean;
  /** Other files hold other hypotheses on the same examples. */
  isBesideOthers: boolean;
  /** It must hold several hypotheses by itself, since they will be compared. */
  needsSeveralModels: boolean;
  /** Its rows will be paired with another file's. */
  isJoined: boolean;
  /** The rows of its hypotheses will be paired, within it or with another file's. */
  isAligned: boolean;
  /** It is known to be small enough that reading a few more columns of text costs little. */
  isSmallFile: boolean;
  /** Another file may give the slices, so this one need not. */
  mayLackSlices: boolean;
  /** What the id of the first shard is called. */
  firstShardId?: string;
  /** Gives the first labels of the file that `--label` names. It throws `noColumn` if there is no such file. */
  labelsInFile(noColumn: InputError): Promise<(string | number | undefined)[]>;
}
