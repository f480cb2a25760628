/** A saved ranking claims each model's interval, its range of ranks, and which models it beats. */

import type { Finding } from '../problem/check-result.js';
import type { SavedRanking } from '../problem/claim.js';
import { mismatch } from '../problem/errors.js';
import type { ModelInputs, RankedModel, RankingInputs } from '../problem/ranking-result.js';
import { SAVE_AGAIN } from '../problem/saved.js';
import { quote, repeatedName } from '../problem/words.js';
import { Audit, requireSameBudget } from './audit.js';
import { auditedFinding } from './check.js';
import { checkSavedInputs } from './consistent-inputs.js';
import { intervalBound, intervalInputs, rankModels } from './ranking.js';

/** Whether the evidence that `own` is better than `other` fits their risks. */
function pairFits({ pairs }: RankingInputs, [own, other]: ModelInputs[], i: number, j: number): boolean {
  if (!pairs) return true;
  const least = other.lowerEnd ?? other;
  if ('logPValues' in pairs) return pairs.logPValues[i][j] === 0 || own.risk < other.risk;
  const wins = pairs.wins[i][j];
  const defeats = pairs.defeats ? pairs.defeats[i][j] : pairs.wins[j][i];
  if (i === j) return wins === 0;
  if (own.errors === undefined || least.errors === undefined) return false;
  return wins - defeats === least.errors - own.errors && defeats <= own.errors && own.errors + wins <= own.n;
}

function checkInputs(inputs: RankingInputs): void {
  const { models, pairs = {} } = inputs;
  const twice = repeatedName(models.map(({ name }) => name));
  if (twice !== undefined) mismatch(`its inputs have ${quote(twice)} twice.`, SAVE_AGAIN);
  const bound = intervalBound(inputs);
  for (const model of models) checkSavedInputs(bound, intervalInputs(inputs, model));
  const isSquare = (rows: number[][]) => [rows, ...rows].every(({ length }) => length === models.length);
  if (!Object.values<number[][]>(pairs).every(isSquare))
    mismatch(`its pairs must have a row and a column for each of the ${models.length} models.`, SAVE_AGAIN);
  for (const [i, own] of models.entries())
    for (const [j, other] of models.entries())
      if (!pairFits(inputs, [own, other], i, j))
        mismatch(`the pair of ${quote(own.name)} and ${quote(other.name)} does not fit their risks.`, SAVE_AGAIN);
}

function auditModel(audit: Audit, stated: RankedModel, model: RankedModel): void {
  const name = quote(stated.name);
  audit.atLeast(`the upper end of ${name}`, stated.upper, model.upper);
  audit.atMost(`the lower end of ${name}`, stated.lower, model.lower, model.risk);
  audit.atLeast(`the observed risk of ${name}`, stated.risk, model.risk);
  audit.atMost(`the best rank of ${name}`, stated.bestRank, model.bestRank);
  audit.atLeast(`the worst rank of ${name}`, stated.worstRank, model.worstRank);
  const beaten = new Set(model.beats);
  const unbeaten = stated.beats.find((other) => !beaten.has(other));
  if (unbeaten !== undefined) audit.fail(`${name} is not shown to beat ${quote(unbeaten)}`);
}

/** A ranking has no one value, so its finding gives the upper end of the model that it lists first. */
export function checkRanking(saved: SavedRanking): Finding {
  checkInputs(saved.inputs);
  const { models, confidence, budget, bound } = rankModels(saved.inputs);
  const byName = new Map(models.map((model) => [model.name, model]));
  const recomputed = saved.models.map(
    ({ name }) => byName.get(name) ?? mismatch(`the model ${quote(name)} is not among its inputs.`, SAVE_AGAIN),
  );
  const audit = new Audit();
  requireSameBudget(saved.budget, budget);
  audit.confidence(saved.confidence, confidence);
  for (const [i, stated] of saved.models.entries()) auditModel(audit, stated, recomputed[i]);
  const { name, file, line } = saved;
  const reported = saved.models[0].upper;
  return auditedFinding(
    { name, bound, verdict: 'holds', reported, recomputed: recomputed[0].upper, causes: [], file, line },
    audit,
  );
}
