import { InputError } from '../problem/errors.js';
import { quote, suggest } from '../problem/words.js';
import { ARTICLES, articlesMarkdown, articleView, indexView } from '../report/explain.js';
import type { CommandSpec } from './command.js';
import { printPieces, printView } from './output.js';

export const explain: CommandSpec = {
  name: 'explain',
  summary: 'The formula, conditions and source of a bound, a loss or a topic',
  words: '[id]',
  options: [],
  formats: ['table', 'json', 'markdown'],
  examples: ['', 'kl', 'choosing'],
  run({ words: [id], options }) {
    const article = ARTICLES.find((entry) => entry.id === id);
    if (id !== undefined && !article) {
      const ids = ARTICLES.map((entry) => entry.id);
      throw new InputError(
        'value',
        `${quote(id)} is no bound, loss or topic.${suggest(id, ids)} pacbound explain lists them.`,
      );
    }
    if (options.format === 'markdown') printPieces([articlesMarkdown(article)]);
    else printView(article ? articleView(article) : indexView, options);
    return true;
  },
};
