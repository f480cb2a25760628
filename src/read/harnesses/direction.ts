/** Whether a metric is read as a score or as a loss. Taking a rate of harm for a score would certify the opposite of the truth. */
import { faultAt, flag, words } from '../../problem/errors.js';
import { shellWord } from '../../problem/shell-word.js';
import { isKnownScoreMetric, mayBeNoScore } from '../names.js';
import type { Metric } from './harness.js';
import type { ColumnRequest, LogRequest, MetricDirection, PresetMetric } from './preset.js';

/** The direction of a metric that the harness's users named, and that the harness itself says nothing about. */
export function directionByName(name: string): MetricDirection {
  if (mayBeNoScore(name)) return 'no-score';
  return isKnownScoreMetric(name) ? 'known-score' : 'unknown';
}

/** How to read a metric. `loss=` and `score=` win over the harness, except that a pass is never a loss. */
export function settleDirection(
  { direction, isPassFail }: Metric,
  { name, said }: ColumnRequest,
  cellsAre: LogRequest['cellsAre'],
  file: string,
): Pick<PresetMetric, 'readAs' | 'reason'> {
  const place = { file, column: name };
  const pickAs = (kind: string) => words`${flag('column')} ${shellWord(`${kind}=${name}`)}`;
  if (isPassFail && (said ?? cellsAre) === 'loss')
    throw faultAt(place, 'ambiguous', 'it is a score, not a loss.', words`Pass ${pickAs('score')} instead.`);
  // As in any table, --correct makes a score even of a column that was picked with loss=.
  if (said) return { readAs: cellsAre === 'score' ? 'score' : said, reason: 'flag' };
  if (direction === 'known-score' && cellsAre === 'loss') {
    const remedy = words`Leave ${flag('lowerIsBetter')} out. If lower really is better here, pass ${pickAs('loss')}.`;
    throw faultAt(place, 'ambiguous', 'it is a score, not a loss.', remedy);
  }
  if (direction === 'no-score' && cellsAre !== 'loss') {
    const fault = 'this metric may be no score, which runs from 0 for wrong to 1 for right.';
    const remedy = words`If lower is better, pass ${pickAs('loss')}. If higher is, pass ${pickAs('score')}.`;
    throw faultAt(place, 'ambiguous', fault, remedy);
  }
  if (cellsAre) return { readAs: cellsAre, reason: 'flag' };
  return { readAs: 'score', reason: direction === 'known-score' ? 'harness' : 'guess' };
}
