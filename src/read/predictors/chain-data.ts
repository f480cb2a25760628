/** Sequences, as records of {"features": [[…]], "labels": […]}. */

import { cellText, type Json } from '../../formats/cells.js';
import { faultAt, type Place } from '../../problem/errors.js';
import { quote } from '../../problem/words.js';
import { kindOf } from '../names.js';
import { checkLength, FINITE, indexBelow, listOf, notAllowed } from './checked-values.js';
import type { DataFile } from './data-file.js';
import { IdWatch } from './doubtful-ids.js';
import { ExampleCollector, MOST_CLASSES } from './example-collector.js';
import type { Records } from './records.js';

const LABEL = indexBelow(MOST_CLASSES);

export const countedFromZero = (count: number) => Array.from({ length: count }, (_, label) => String(label));

function labelOf(label: Json, named: boolean, place: () => Place): string {
  if (named && typeof label === 'string' && label !== '') return label;
  if (named)
    throw faultAt(place(), 'value', `${quote(String(label))} is no name, as the first label is.`, 'Correct it.');
  if (typeof label === 'number' && LABEL.accepts(label)) return String(label);
  throw notAllowed(label, LABEL, place());
}

/** Labels are all names, which are sorted, or all numbers from 0, of which some may never occur. */
export async function readChainData(records: Records, name: string, training?: DataFile): Promise<DataFile> {
  const collector = new ExampleCollector(training?.examples.classes);
  const starts = [0];
  let width = training?.examples.rows.width;
  let named: boolean | undefined;
  const ids = new IdWatch();
  await records((record) => {
    for (const key of record.keys()) if (kindOf(key) === 'id') ids.see(quote(key), cellText(record.get(key)));
    const features = record.matrix('features', FINITE);
    const labels = listOf(record.get('labels'), record.at('labels'));
    width ??= features[0].length;
    named ??= typeof labels[0] === 'string';
    checkLength(features[0], width, record.at('features[0]'), `as in the first record of ${training?.name ?? name}`);
    checkLength(labels, features.length, record.at('labels'), 'one for each row of features');
    for (const [position, row] of features.entries()) {
      const place = () => record.at(`labels[${position}]`);
      for (let column = 0; column < row.length; column++) collector.put(column, row[column]);
      collector.endRow(labelOf(labels[position], named, place), place);
    }
    starts.push(collector.rows);
  });
  const seen = training?.examples.classes ?? collector.sortedClasses();
  const classes = named || training ? seen : countedFromZero(Number(seen.at(-1)) + 1);
  const examples = { ...collector.examples(width as number, classes), sequences: Uint32Array.from(starts) };
  return { name, form: 'chains', examples, places: collector.places, doubtfulIds: ids.doubts, notes: [], guesses: [] };
}
