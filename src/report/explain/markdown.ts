/** The articles as a page. What holds of all bounds, or of all losses, is said once. */
import type { Bound } from '../../bounds/bound.js';
import { CATALOGUE } from '../../bounds/catalogue.js';
import { either } from '../../problem/words.js';
import { escapeMarkdown } from '../escape.js';
import { type Article, topicArticle } from './articles.js';
import { BASICS } from './basics.js';
import { LOSSES, NOTATION, type SurrogateLoss } from './terms.js';
import { FURTHER_TOPICS } from './topics.js';
import { EXCEPTIONS } from './usage.js';

const bullets = (items: string[]) => items.map((text) => `- ${escapeMarkdown(text)}`).join('\n');

function articleMarkdown({ id, summary, facts, paragraphs, example }: Article): string {
  const list = Object.entries(facts).map(([title, text]) => `- **${title}:** ${escapeMarkdown(text)}`);
  const parts = [`### ${id}`, `${escapeMarkdown(summary)}.`, list.join('\n'), ...paragraphs.map(escapeMarkdown)];
  return [...parts, example && `Try \`${example}\``].filter(Boolean).join('\n\n');
}

function formulaEntry(
  { id, summary, formula }: Pick<Bound, 'id' | 'summary' | 'formula'>,
  sentences: (string | undefined)[],
): string {
  const rest = escapeMarkdown(sentences.filter(Boolean).join(' '));
  return `### ${id}\n\n${escapeMarkdown(summary)}.\n\n\`${formula}\`\n\n${rest}`;
}

function boundEntry(bound: Bound): string {
  const { bounded, fixed } = EXCEPTIONS[bound.id] ?? {};
  return formulaEntry(bound, [
    bounded && `It bounds ${bounded}.`,
    bound.conditions,
    fixed && `Fixed before the data: ${fixed}`,
    `Source: ${bound.source}.`,
  ]);
}

const lossEntry = (loss: SurrogateLoss) => formulaEntry(loss, [loss.conditions, loss.inABound]);

function boundsInCommon(): string[] {
  const idsOf = (bounds: readonly Bound[]) =>
    either(
      bounds.map(({ id }) => id),
      'and',
    );
  const families = [...new Set(CATALOGUE.map(({ family }) => family))]
    .map((name) => CATALOGUE.filter(({ family }) => family === name))
    .filter((members) => members.length > 1);
  return [
    'Each formula is for losses in [0, 1], under the assumptions above.',
    'Unless its entry says otherwise, a bound with c is on the risk of one hypothesis, and a bound with K is on that of the randomized predictor. The hypothesis or the posterior may then depend on the data, and the prior may not.',
    `The bounds of one family follow from one random event, so the least of them is valid for free. These go together: ${families.map(idsOf).join('; ')}. Catoni's go together only at one λ. Any other bound is a family of its own.`,
    `With --two-sided, these have a lower end: ${idsOf(CATALOGUE.filter(({ lower }) => lower))}.`,
  ];
}

/** One article, or else the whole reference. */
export function articlesMarkdown(article?: Article): string {
  if (article) return `${articleMarkdown(article)}\n`;
  const parts = [
    '# Ideas, bounds and losses',
    'This page is the output of `pacbound explain --format markdown`. `pacbound explain ID` prints one entry in full.',
    '## Basic ideas',
    ...BASICS.map(topicArticle).map(articleMarkdown),
    '## Further topics',
    ...FURTHER_TOPICS.map(topicArticle).map(articleMarkdown),
    '## Bounds',
    bullets([...NOTATION.bound, ...boundsInCommon()]),
    ...CATALOGUE.map(boundEntry),
    '## Losses',
    bullets([...NOTATION.loss, 'Only task and probit have an upper limit, so only they can go into a bound.']),
    ...LOSSES.map(lossEntry),
  ];
  return `${parts.join('\n\n')}\n`;
}
