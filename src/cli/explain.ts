import { badValue } from '../problem/errors.js';
import { quote, suggest } from '../problem/words.js';
import { ARTICLES, articleView, indexView } from '../report/explain/articles.js';
import { articlesMarkdown } from '../report/explain/markdown.js';
import type { Runner } from './call.js';
import { printView, write } from './output.js';

export const run: Runner = async ({ words: [id], settings }) => {
  const article = ARTICLES.find((entry) => entry.id === id);
  if (id !== undefined && !article) {
    const ids = ARTICLES.map((entry) => entry.id);
    badValue(`${quote(id)} is no bound, loss or topic.${suggest(id, ids)}`, 'pacbound explain lists them.');
  }
  if (settings.format === 'markdown') await write(settings.output, [articlesMarkdown(article)]);
  else await printView(article ? articleView(article) : indexView, settings);
  return true;
};
