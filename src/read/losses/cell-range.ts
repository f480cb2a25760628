/** The range in which cells must lie, and how a score becomes a loss. */
import { faultAt, flag, type Place, type Text, words } from '../../problem/errors.js';
import type { ReadingFlags } from './request.js';

export interface CellRange {
  /** The least and the largest cell: 0 and M, or the ends of `--score-range`. */
  low: number;
  high: number;
  maxLoss: number;
  /** A loss above `maxLoss` counts as `maxLoss`, and is no error. */
  clips: boolean;
  isFromScoreRange: boolean;
}

export type CellMeaning = 'loss' | 'score' | 'prediction';

export function cellRangeOf({ scoreRange, maxLoss = 1, clip = false }: ReadingFlags): CellRange {
  const [low, high] = scoreRange ?? [0, maxLoss];
  return { low, high, maxLoss, clips: clip, isFromScoreRange: scoreRange !== undefined };
}

/** The lowest score gives exactly `maxLoss`, which the difference of two doubles need not. */
export function lossOfScore(score: number, { low, high, maxLoss }: CellRange): number {
  return score === low ? maxLoss : Math.min(maxLoss, high - score);
}

/** Whether the value is the float32 nearest to the limit or the next above it, exactly or as it is printed. */
function isRoundingOf(limit: number, value: number): boolean {
  const single = Math.fround(value);
  const nextAbove = new Float32Array([limit]);
  new Int32Array(nextAbove.buffer)[0]++;
  if (!(single > limit && single <= nextAbove[0])) return false;
  const printed = Array.from({ length: 17 }, (_, digits) => Number(single.toPrecision(digits + 1)));
  return printed.includes(value);
}

function remedyFor(value: number, meaning: CellMeaning, range: CellRange): Text {
  const { low, maxLoss } = range;
  if (range.isFromScoreRange) {
    const clip = value < low ? words` ${flag('clip')} counts a lower score as ${low}.` : '';
    return words`Correct it, or give ${flag('scoreRange')} the lowest and the highest possible score.${clip}`;
  }
  const clip = words`${flag('clip')} counts a loss above ${maxLoss} as ${maxLoss}.`;
  if (meaning === 'score') {
    const ownScale = words`For scores on another scale, pass ${flag('scoreRange')}, as in 1..10.`;
    return value < 0
      ? words`That is a loss above ${maxLoss}; ${clip} ${ownScale}`
      : words`If scores reach higher, pass ${flag('maxLoss')}. ${ownScale}`;
  }
  if (value < 0) return 'Shift the losses so that none is negative.';
  if (!Number.isFinite(value)) return words`No bound holds for an unbounded loss; ${clip}`;
  const mayBeClass = Number.isInteger(value) && meaning === 'loss';
  const labels = mayBeClass ? words`; if the cells are predictions, ${flag('label')}` : '';
  return words`If losses reach higher, pass ${flag('maxLoss')}${labels}. ${clip}`;
}

/** What a value outside the range counts as, or else the error. For a prediction, the value is its loss. */
export function broughtIntoRange(value: number, meaning: CellMeaning, range: CellRange, place: () => Place): number {
  const { low, high, clips } = range;
  if (clips && meaning === 'score' && value < low) return low;
  if (clips && meaning !== 'score' && value > high) return high;
  if (isRoundingOf(high, value)) return high;
  const fault = `${meaning === 'prediction' ? 'the loss ' : ''}${value} is outside [${low}, ${high}].`;
  throw faultAt(place(), 'value', fault, remedyFor(value, meaning, range));
}
