/** Scores of the labellings of a sequence. A score of −∞ forbids a label or a transition. */

/** A labelling y scores Σ unary[i·states + yᵢ] + Σ transition[yᵢ·states + yᵢ₊₁]. */
export interface Chain {
  states: number;
  unary: Float64Array;
  transition: Float64Array;
}

export type Labels = Uint32Array;

export const FORBIDDEN = Number.NEGATIVE_INFINITY;

/** The same chain with the score of `truth` taken off every labelling, position by position so that little cancels. */
export function relativeTo({ states, unary, transition }: Chain, truth: Labels): Chain {
  const shifted = new Float64Array(unary.length);
  for (let position = 0; position < truth.length; position++) {
    const first = position * states;
    const trueScore = unary[first + truth[position]];
    const trueMove = position > 0 ? transition[truth[position - 1] * states + truth[position]] : 0;
    for (let at = first; at < first + states; at++) shifted[at] = unary[at] - trueScore - trueMove;
  }
  return { states, unary: shifted, transition };
}
