/** LIBSVM and SVMlight files: a line is a label, and then index:value for each feature that is not 0. */

import { numberOf } from '../../formats/cells.js';
import { linesOf, type OpenFile } from '../../formats/file.js';
import { checkLimit } from '../../formats/limits.js';
import { MOST_WEIGHTS } from '../../predictors/predictor.js';
import { faultAt, inside, type Place } from '../../problem/errors.js';
import { grouped, quote } from '../../problem/words.js';
import { FINITE, notAllowed } from './checked-values.js';
import type { DataFile } from './data-file.js';
import { IdWatch } from './doubtful-ids.js';
import { ExampleCollector } from './example-collector.js';

const LINE_START = /^[ \t]*[+-]?[\d.][\d.,e+-]*[ \t]+(?:qid|\d+):[^\s,;:]*(?:\s|$)/im;
/** It marks the query that a row belongs to, in data for ranking. */
const QUERY = 'qid:';
const PAIR = /^\d+:/;

export const isLibsvm = ({ holds, head }: OpenFile) => holds === 'table' && LINE_START.test(head.toString('latin1'));

type Entry = [index: number, value: number];

function entryOf(token: string, place: Place): Entry {
  if (!PAIR.test(token))
    throw faultAt(place, 'format', `${quote(token)} is not index:value, as in 3:0.5.`, 'Correct it.');
  const colon = token.indexOf(':');
  const index = Number(token.slice(0, colon));
  const text = token.slice(colon + 1);
  const value = numberOf(text);
  if (!FINITE.accepts(value)) throw notAllowed(text, FINITE, inside(place, `feature ${index}`));
  if (index <= MOST_WEIGHTS) return [index, value];
  const fault = `the index of ${quote(token)} is above ${grouped(MOST_WEIGHTS)}, which is the limit.`;
  throw faultAt(place, 'limit', fault, 'Number the features without gaps, or hash them to fewer.');
}

/** Features count from 1, unless a 0 shows otherwise, as in files from scikit-learn. */
export async function readLibsvm(file: OpenFile, training?: DataFile): Promise<DataFile> {
  const { name } = file;
  const collector = new ExampleCollector(training?.examples.classes);
  const ids = new IdWatch();
  let firstIndex = training?.firstIndex ?? 1;
  let lastIndex = 0;
  let blanks = 0;
  const addLine = (text: string, place: Place) => {
    const [label, ...tokens] = text.split('#', 1)[0].trim().split(/\s+/);
    blanks = label === '' ? blanks + 1 : 0;
    if (label === '') return checkLimit('emptyRows', blanks, name);
    if (!Number.isFinite(numberOf(label)))
      throw faultAt(place, 'value', `${quote(label)} is no label.`, 'Start each line with one number, its class.');
    const entries: Entry[] = [];
    for (const token of tokens)
      if (token.startsWith(QUERY)) ids.see('qid', token.slice(QUERY.length));
      else entries.push(entryOf(token, place));
    entries.sort(([one], [other]) => one - other);
    for (const [i, [index, value]] of entries.entries()) {
      if (i > 0 && index === entries[i - 1][0])
        throw faultAt(place, 'format', `feature ${index} is repeated.`, 'Remove one.');
      if (index < firstIndex && training) {
        const remedy = `If both count from 0, add 0:0 to a line of ${training.name}.`;
        throw faultAt(place, 'mismatch', `there is a feature 0, and ${training.name} counts from 1.`, remedy);
      }
      firstIndex = Math.min(firstIndex, index);
      collector.put(index, value);
      lastIndex = Math.max(lastIndex, index);
    }
    collector.endRow(String(numberOf(label)), () => place);
  };
  for await (const lines of linesOf(file)) for (const { text, line } of lines) addLine(text, { file: name, line });
  const examples = collector.examples(lastIndex + 1 - firstIndex);
  const { columns } = examples.rows;
  for (let at = 0; at < columns.length; at++) columns[at] -= firstIndex;
  return {
    name,
    form: 'LIBSVM',
    examples,
    places: collector.places,
    firstIndex,
    doubtfulIds: ids.doubts,
    notes: [],
    guesses: [],
  };
}
