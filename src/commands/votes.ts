/** What --vote adds to a PAC-Bayes command. */
import { boundNamed } from '../bounds/catalogue.js';
import { flag, lacking, usage, words } from '../problem/errors.js';
import type { Fields } from '../problem/fields.js';
import { isPosteriorRule } from '../problem/readers.js';
import type { Inputs, VoteRisks } from '../problem/result.js';
import type { Statistic } from '../statistics/statistic.js';
import { voteErrors, voteErrorsFromLabels, voteErrorsToShow } from '../statistics/vote-errors.js';

/** Whether each loss comes from one predicted class. Merged repeats have none. */
export function hasPredictedLabels({ label, lossFunction = 'zero-one', repeats = 'independent' }: Fields): boolean {
  return label !== undefined && lossFunction === 'zero-one' && repeats === 'independent';
}

/** Whether the weights are chosen here, by looking at these losses. */
export function choosesWeights({ posterior = 'optimal' }: Fields): boolean {
  return posterior !== 'prior' && isPosteriorRule(posterior);
}

/** Refuses, before any file is read, a bound that these losses or weights could not support. */
export function checkVote(fields: Fields): void {
  const { vote, outOfBag, losses, label } = fields;
  if (outOfBag && !vote) usage(words`${flag('outOfBag')} needs ${flag('vote')}.`);
  if (!vote || !losses || fields.bound === undefined) return;
  const { id, needs = [], fixedWeights } = boundNamed(fields.bound);
  if (label === undefined && needs.some(({ labels }) => labels))
    lacking(
      words`${flag('bound')} ${id} needs the class that each member predicts, which losses do not show.`,
      words`Pass the predictions with ${flag('label')}, or use vote-tandem.`,
    );
  if (fixedWeights && outOfBag)
    usage(
      words`${flag('bound')} ${id} cannot go with ${flag('outOfBag')}: it needs examples that no member was trained on.`,
      'Use vote-first-order, vote-tandem or vote-brier.',
    );
  if (fixedWeights && choosesWeights(fields))
    usage(
      words`${flag('bound')} ${id} needs weights that were fixed before these examples were seen.`,
      words`Pass ${flag('posterior')} prior (equal weights, unless there is a ${flag('prior')}) or ${flag('posterior')} FILE.`,
    );
}

/** Predicted labels show the vote's own errors, which are then counted whichever bound is asked for. */
export function statisticsOfVote(fields: Fields): Statistic[] {
  if (!fields.vote || fields.outOfBag || !hasPredictedLabels(fields)) return [];
  const needed = fields.bound !== undefined && boundNamed(fields.bound).needs?.includes(voteErrors);
  return [needed ? voteErrorsFromLabels : voteErrorsToShow];
}

export function voteRisksOf(inputs: Inputs, fields: Fields): VoteRisks {
  const { n, risk, tandem, voteErrors: errors, maxLoss = 1 } = inputs;
  const risks: VoteRisks = { members: risk };
  if (tandem !== undefined) risks.tandem = tandem * maxLoss;
  if (errors !== undefined) risks[hasPredictedLabels(fields) ? 'vote' : 'voteAtMost'] = (errors / n) * maxLoss;
  return risks;
}
