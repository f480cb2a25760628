/** What a reading of losses is given: the user's flags, and what the command needs. */
import type { Text } from '../../problem/errors.js';
import type { Reading } from '../../problem/fields/reading.js';
import type { FieldName } from '../../problem/fields.js';
import type { BlockNeeds } from '../../statistics/block.js';

/** The flags that say how to read. */
export interface ReadingFlags extends Reading {
  maxLoss?: number;
  /** A missing cell marks an example that trained the hypothesis. */
  outOfBag?: boolean;
  /** The slices will be averaged, so they may not share examples. */
  macro?: boolean;
}

/** A hypothesis that a flag asks for by name. */
export interface NamedModel {
  name: string;
  field: FieldName;
}

/** What the command needs of the losses. */
export interface Demands extends BlockNeeds {
  /**
   * The hypotheses will be compared with each other. Their ids must then match, and none may have had more tries.
   * Rows that are only `aligned` may pair by position where their ids have nothing in common.
   */
  compared?: boolean;
  /** Only these hypotheses are read, in this order. Files side by side hold one of them each. */
  models?: NamedModel[];
  /** Each of several files holds one hypothesis, which is named after the file. */
  oneModelPerFile?: boolean;
  /** The loss on each example is needed, so a summary will not do. */
  perExample?: boolean;
  /** The n of a summary that has none. */
  n?: number;
  /** The rules of `--repeats` to suggest for an id that repeats, if not all of them are valid. */
  mergeRulesToSuggest?: string;
  /** A sentence to add to the error for a missing cell. */
  missingAdvice?: Text;
  /** Where a file of labels is looked for, if not in the working folder. */
  folder?: string;
  /** `--key` may be meant for another file, so these files need not use it. */
  keyIsShared?: boolean;
  /** The conditions of `--where`, as typed, that are known to match some text exactly. */
  exactConditions?: string[];
}

/** Whether a missing cell is accepted. It then travels as NaN until the examples stage fills it in. */
export const acceptsMissing = ({ missing, outOfBag }: ReadingFlags) => missing !== undefined || outOfBag === true;

/** Whether a flag says that every cell is a score. */
export const flagsSayScores = ({ correct, scoreRange }: ReadingFlags) => correct === true || scoreRange !== undefined;
