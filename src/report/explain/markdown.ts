/** The articles as a page. What holds of all bounds, or of all losses, is said once. */
import { CATALOGUE } from '../../bounds/catalogue.js';
import { either } from '../../problem/words.js';
import { escapeMarkdown } from '../escape.js';
import { type Article, HEADINGS, ofKind } from './articles.js';
import { LOSSES, NOTATION, UNBOUNDED } from './terms.js';

function articleMarkdown({ id, summary, facts, paragraphs, example }: Article): string {
  const list = Object.entries(facts).map(([name, text]) => `- **${name}:** ${escapeMarkdown(text)}`);
  const parts = [`### ${id}`, `${escapeMarkdown(summary)}.`, list.join('\n'), ...paragraphs.map(escapeMarkdown)];
  return [...parts, example && `\`${example}\``].filter(Boolean).join('\n\n');
}

function entry(id: string, summary: string, formula: string, ...sentences: (string | undefined)[]): string {
  const rest = escapeMarkdown(sentences.filter(Boolean).join(' '));
  return `### ${id}\n\n${escapeMarkdown(summary)}.\n\n\`${formula}\`\n\n${rest}`;
}

function boundsInCommon(): string[] {
  const idOf = ({ id }: { id: string }) => id;
  const ids = (bounds: typeof CATALOGUE) => either(bounds.map(idOf), 'and');
  const families = [...new Set(CATALOGUE.map(({ family }) => family))]
    .map((name) => CATALOGUE.filter(({ family }) => family === name))
    .filter((members) => members.length > 1);
  return [
    'Each is stated for losses in [0, 1], under the assumptions above. The hypothesis or posterior may depend on the data. A bound with c is on the risk of one hypothesis; one with K is on that of the randomized predictor, unless it says otherwise.',
    `The least bound of one family is valid for free. The families are ${families.map(ids).join('; ')} (at one λ). Any other bound is its own.`,
    `With --two-sided, ${ids(CATALOGUE.filter(({ lower }) => lower))} have a lower end.`,
  ];
}

const list = (items: string[]) => items.map((text) => `- ${escapeMarkdown(text)}`).join('\n');

/** One article, or else the whole reference. */
export function articlesMarkdown(article?: Article): string {
  if (article) return `${articleMarkdown(article)}\n`;
  const parts = [
    '# Bounds, losses and topics',
    'This is the output of `pacbound explain --format markdown`. `pacbound explain ID` prints one entry in full.',
    `## ${HEADINGS.topic}`,
    ...ofKind('topic').map(articleMarkdown),
    `## ${HEADINGS.bound}`,
    list([...NOTATION.bound, ...boundsInCommon()]),
    ...CATALOGUE.map(({ id, summary, formula, conditions, source }) =>
      entry(id, summary, formula, conditions, `Source: ${source}.`),
    ),
    `## ${HEADINGS.loss}`,
    list([...NOTATION.loss, 'Only task and probit have an upper limit, and so can go into a bound.']),
    ...LOSSES.map(({ id, summary, Formula, Conditions, 'In a bound': use }) =>
      entry(id, summary, Formula, Conditions, use === UNBOUNDED ? '' : use),
    ),
  ];
  return `${parts.join('\n\n')}\n`;
}
