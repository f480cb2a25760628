import { rank } from '../commands/rank.js';
import { Solver } from '../commands/solve.js';
import { flag, invalid, words } from '../problem/errors.js';
import { rankingView } from '../report/ranking-view.js';
import type { Runner } from './call.js';
import { printView, write } from './output.js';
import { PROGRESS } from './progress.js';

export const run: Runner = async ({ fields, settings }) => {
  const { maxLoss = 1 } = fields;
  if (settings.as === 'accuracy' && maxLoss !== 1)
    invalid(
      'as',
      words`an accuracy is 1 − risk, so it needs losses in [0, 1], and ${flag('maxLoss')} is ${maxLoss}.`,
      'Leave it out.',
    );
  const ranking = rank.solve(fields, await new Solver(rank, PROGRESS).prepare(fields));
  if (settings.plot) {
    const { rankingSvg } = await import('../report/plot/ranking.js');
    await write(settings.plot, [rankingSvg(ranking, settings)]);
  }
  await printView(rankingView(ranking, settings), settings);
  return true;
};
