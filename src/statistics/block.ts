/** How losses travel from a reader to the statistics. */

/** Losses in [0, M] of some hypotheses on some examples. Whoever takes a block must not keep its arrays. */
export interface Block {
  rows: number;
  /** The number of the hypothesis in each column. Hypotheses are numbered from 0, in the order in which they appear. */
  hypotheses: ArrayLike<number>;
  /** A row after the other. A loss that is unknown stands at the most that it could be. */
  values: Float64Array;
  /** Like `values`, with each unknown loss at the least that it could be. Absent where all are known. */
  least?: Float64Array;
  /** Like `values`: 1 where the hypothesis has no loss on the example, as on one that trained it. */
  absent?: Uint8Array;
  /** The number of the first row's example, with the others in order, or of each row's. Equal numbers are paired. */
  examples: number | Uint32Array;
  /** The number of each row's slice. */
  slices?: Uint32Array;
  /** The classes behind the losses, if the sink needs them. */
  labels?: Labels;
}

/** Classes are numbered from 0, alike in all blocks. Equal classes, such as 2 and 2.0, have one number. */
export interface Labels {
  /** The true class of each row. */
  truth: Uint32Array;
  /** Like a block's `values`: the predicted class. It means nothing where the prediction is `missing` or `absent`. */
  predicted: Uint32Array;
  /** Like `predicted`: 1 where there was no prediction, and the loss was filled in. Absent where there are none such. */
  missing?: Uint8Array;
}

/** What a reader must supply beyond each hypothesis's losses. */
export interface BlockNeeds {
  /** Every hypothesis has the same examples, under the same numbers. Blocks may still come a hypothesis at a time. */
  aligned?: boolean;
  /** Blocks have `labels`. */
  labels?: boolean;
}

export interface LossSink {
  add(block: Block): void;
  /** The mean loss of a hypothesis on `n` more examples, whose single losses are unknown. */
  addMean(hypothesis: number, mean: number, n: number, zeroOne: boolean): void;
}
