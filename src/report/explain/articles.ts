/** What `explain` prints: an article on each topic, each bound of the catalogue, and each surrogate loss. */
import type { Bound } from '../../bounds/bound.js';
import { CATALOGUE } from '../../bounds/catalogue.js';
import { SCHEMA_VERSION } from '../../problem/result.js';
import type { Block, View } from '../view.js';
import { BASICS } from './basics.js';
import { LOSSES, NOTATION, type SurrogateLoss, UNBOUNDED } from './terms.js';
import { FURTHER_TOPICS, type Topic } from './topics.js';
import { usageOf } from './usage.js';

export interface Article {
  id: string;
  kind: 'bound' | 'loss' | 'topic';
  summary: string;
  /** Short statements, by their titles. */
  facts: Record<string, string>;
  paragraphs: string[];
  /** A command to try. */
  example?: string;
}

function boundArticle(bound: Bound): Article {
  const { id, summary, formula, conditions = '', family, source, lower } = bound;
  const { fixed, bounded, command } = usageOf(bound);
  const facts = {
    Formula: formula,
    Conditions: `Independent examples, and losses in [0, 1]. ${conditions}`.trim(),
    'Fixed before the data': fixed,
    Bounds: `${bounded}, from above${lower ? ' and, with --two-sided, from below' : ''}`,
    Family: family,
    Command: `pacbound ${command}`,
    Source: source,
  };
  return { id, kind: 'bound', summary, facts, paragraphs: [] };
}

function lossArticle({ id, summary, formula, conditions, inABound = UNBOUNDED, source }: SurrogateLoss): Article {
  const facts = { Formula: formula, Conditions: conditions, 'In a bound': inABound, Source: source };
  return { id, kind: 'loss', summary, facts, paragraphs: [] };
}

export function topicArticle({ example, ...topic }: Topic): Article {
  return { ...topic, kind: 'topic', facts: {}, example: example && `pacbound ${example}` };
}

export const ARTICLES: Article[] = [
  ...CATALOGUE.map(boundArticle),
  ...LOSSES.map(lossArticle),
  ...[...BASICS, ...FURTHER_TOPICS].map(topicArticle),
];

/** `explain` has no format that is made from a sheet. */
const dataOf = (articles: Article[]): Pick<View, 'json' | 'sheet'> => ({
  json: () => ({ schemaVersion: SCHEMA_VERSION, command: 'explain', articles }),
  sheet: () => ({ columns: [], rows: [] }),
});

const listing = (heading: string, entries: readonly Pick<Article, 'id' | 'summary'>[]): Block => ({
  heading,
  items: entries.map(({ id, summary }) => `${id}: ${summary}`),
});

export const indexView: View = {
  ...dataOf(ARTICLES),
  screen: () => [
    listing('Basic ideas', BASICS),
    listing('Further topics', FURTHER_TOPICS),
    listing('Bounds', CATALOGUE),
    listing('Losses', LOSSES),
    { text: `To read one, give its name. A good start is: pacbound explain ${BASICS[0].id}` },
  ],
};

function articleBlocks({ id, kind, summary, facts, paragraphs, example }: Article): Block[] {
  if (kind === 'topic') {
    const texts = example ? [...paragraphs, `Try: ${example}`] : paragraphs;
    return [{ text: summary, tone: 'answer' }, ...texts.map((text) => ({ text }))];
  }
  const items = Object.entries(facts).map(([title, text]) => `${title}: ${text}`);
  return [
    { heading: id, items: [`${summary}.`, ...items] },
    { heading: 'Notation', items: NOTATION[kind] },
  ];
}

export function articleView(article: Article): View {
  return { ...dataOf([article]), screen: () => articleBlocks(article) };
}
