/** LIBSVM and SVMlight files: a line is a label, and then index:value for each feature that is not 0. */

import { numberOf } from '../../formats/cells.js';
import { linesOf, type OpenFile } from '../../formats/file.js';
import { checkLimit } from '../../formats/limits.js';
import { MOST_WEIGHTS } from '../../predictors/predictor.js';
import { faultAt, inside, type Place } from '../../problem/errors.js';
import { grouped, quote } from '../../problem/words.js';
import { Collector } from './collector.js';
import type { DataFile } from './data-file.js';
import { FINITE, outOfRange } from './numbers.js';

const LINE_START = /^[ \t]*[+-]?[\d.][\d.,e+-]*[ \t]+(?:qid|\d+):[^\s,;:]*(?:\s|$)/im;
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
  if (!FINITE.accepts(value)) throw outOfRange(text, FINITE, inside(place, `feature ${index}`));
  if (index <= MOST_WEIGHTS) return [index, value];
  const fault = `the index of ${quote(token)} is above ${grouped(MOST_WEIGHTS)}, which is the limit.`;
  throw faultAt(place, 'limit', fault, 'Number the features without gaps, or hash them to fewer.');
}

/** Features count from 1, unless a 0 shows otherwise, as in files from scikit-learn. */
export async function readLibsvm(file: OpenFile, like?: DataFile): Promise<DataFile> {
  const { name } = file;
  const collector = new Collector(like?.examples.classes);
  let [firstIndex, lastIndex, blanks] = [like?.firstIndex ?? 1, 0, 0];
  const addLine = (text: string, place: Place) => {
    const [label, ...tokens] = text.split('#', 1)[0].trim().split(/\s+/);
    blanks = label === '' ? blanks + 1 : 0;
    if (label === '') return checkLimit('emptyRows', blanks, name);
    if (!Number.isFinite(numberOf(label)))
      throw faultAt(place, 'value', `${quote(label)} is no label.`, 'Start each line with one number, its class.');
    const entries = tokens.filter((token) => !token.startsWith('qid:')).map((token) => entryOf(token, place));
    let previous = -1;
    for (const [index, value] of entries.sort(([one], [other]) => one - other)) {
      if (index === previous) throw faultAt(place, 'format', `feature ${index} is repeated.`, 'Remove one.');
      if (index < firstIndex && like) {
        const remedy = `If both count from 0, add 0:0 to a line of ${like.name}.`;
        throw faultAt(place, 'mismatch', `there is a feature 0, and ${like.name} counts from 1.`, remedy);
      }
      firstIndex = Math.min(firstIndex, index);
      collector.put(index, value);
      previous = index;
    }
    lastIndex = Math.max(lastIndex, previous);
    collector.endRow(String(numberOf(label)), () => place);
  };
  for await (const lines of linesOf(file)) for (const { text, line } of lines) addLine(text, { file: name, line });
  const examples = collector.examples(lastIndex + 1 - firstIndex);
  const { columns } = examples.rows;
  for (let at = 0; at < columns.length; at++) columns[at] -= firstIndex;
  return { name, form: 'LIBSVM', examples, places: collector.places, firstIndex, notes: [] };
}
