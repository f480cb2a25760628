/** The lines under the answer: what was read, what the certificate is made of, and what would settle a comparison. */

import { boundNamed } from '../bounds/catalogue.js';
import { DEFAULT_DELTA } from '../problem/resolve.js';
import type { Result } from '../problem/result.js';
import { grouped, quote } from '../problem/words.js';
import { cannotTell } from './answer.js';
import { budgetBlocks, equals, moreExamplesAdvice, readingBlocks, rough } from './sentences.js';
import { METRIC_NAMES, measured, type Units } from './units.js';
import { aside, type Block, down, figureText, klFigure, type Look, up } from './view.js';

/** `n = 900, KL = 3 nats` */
function givenText({ certificate, inputs }: Result, digits: number): string {
  const { n, kl, complexity, logRatio, compressionSet, metric } = inputs;
  let size = equals('n', grouped(n));
  if (compressionSet !== undefined) size += ' outside the compression set';
  if (metric) size += ` that count for ${METRIC_NAMES[metric]}`;
  const given = [size];
  if (logRatio !== undefined) given.push(equals('log-ratio', `${rough(logRatio, digits)} nats`));
  else if (kl !== undefined) given.push(equals('KL', `${figureText(klFigure(kl), digits)} nats`));
  else if (complexity && !boundNamed(certificate.id).ignoresComplexity)
    given.push(equals('complexity', `${rough(complexity, digits)} nats`));
  if (certificate.lambda !== undefined) given.push(equals('λ', rough(certificate.lambda, digits)));
  return given.join(', ');
}

/** `observed risk 0.1 + gap 0.05` */
function sumText({ certificate, inputs, parts }: Result, units: Units, digits: number): string {
  const terms = [`observed ${measured(certificate, units)} ${figureText(units.observed(parts.risk), digits)}`];
  const estimated = inputs.mcDelta !== undefined;
  if (estimated)
    terms.push(`${inputs.subsample ? 'sampling' : 'Monte Carlo'} error ${rough(parts.monteCarlo, digits)}`);
  terms.push(`${estimated ? 'further gap' : 'gap'} ${figureText(up(parts.complexity), digits)}`);
  return terms.join(units.higherIsBetter ? ' − ' : ' + ');
}

export function workings(result: Result, units: Units, digits: number): Block[] {
  const { id, slice, subject } = result.certificate;
  const worst = slice === undefined ? '' : ` on the worst slice, ${quote(slice)}`;
  // A bound on a vote is no sum of one observed risk and a gap. Its risks have a table of their own.
  const sum = subject === 'vote' ? '' : `: ${sumText(result, units, digits)}`;
  return [
    ...readingBlocks(result.reading),
    aside(`${id}${worst}${sum}, at ${givenText(result, digits)}.`),
    ...budgetBlocks(result.budget),
  ];
}

function planCommand({ difference, disagreement }: NonNullable<Result['toPlan']>, { inputs }: Result): string {
  // The gain is rounded down and the disagreement up, since the gain may not exceed it.
  const flags = [
    `--difference ${figureText(down(difference), 3)}`,
    `--disagreement ${figureText(up(disagreement), 3)}`,
  ];
  // A plan is for one side.
  const delta = inputs.twoSided ? inputs.delta / 2 : inputs.delta;
  if (delta !== DEFAULT_DELTA) flags.push(`--delta ${delta}`);
  if (inputs.union) flags.push(`--union ${inputs.union}`);
  return `pacbound sample-size ${flags.join(' ')} --power 80%`;
}

/** What would settle a gate that is undecided or, with no gate, tell two models apart. */
export function settlingBlocks(result: Result, { verdict }: Look): Block[] {
  const { toPlan, examplesToTell, inputs, certificate } = result;
  const isOpen = verdict ? verdict === 'undecided' : cannotTell(result);
  if (!isOpen) return [];
  const sentences = [moreExamplesAdvice(inputs.anytime === true)];
  const alike = certificate.slice === undefined ? 'like these' : 'like those of the worst slice';
  // A plan is for a test of a fixed size.
  const plan = toPlan && !inputs.anytime ? [{ code: [planCommand(toPlan, result)], unbroken: true }] : [];
  if (plan.length > 0) sentences.push('This plans a test that tells which is better, if they differ as observed:');
  else if (examplesToTell)
    sentences.push(
      `About ${grouped(examplesToTell)} ${alike} in all would have an even chance to show the observed gain.`,
    );
  return [{ text: sentences.join(' '), close: true }, ...plan];
}
