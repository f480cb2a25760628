/** The files of `probit --data` and `--test`, whose form is told by content. */

import { withFile } from '../../formats/file.js';
import { countExamples } from '../../predictors/examples.js';
import { faultAt, type Place, placeText } from '../../problem/errors.js';
import type { Remark } from '../../problem/result.js';
import { counted, quote, someOf } from '../../problem/words.js';
import { readChainData } from './chain-data.js';
import type { DataFile } from './data-file.js';
import { isLibsvm, readLibsvm } from './libsvm.js';
import { refuseTableOptions, type TableOptions, tableOrRecords } from './records.js';
import { readTableData } from './table-data.js';

/** Test data must have the form, the features and the classes of the data that it is `like`. */
export function readData(path: string, options: TableOptions, like?: DataFile): Promise<DataFile> {
  return withFile(path, options, async (file) => {
    const source = isLibsvm(file) ? undefined : await tableOrRecords(file, options, ['features', 'labels']);
    const form = !source ? 'LIBSVM' : typeof source === 'function' ? 'chains' : 'a table';
    const { name } = file;
    if (!like) refuseTableOptions(options, file, form === 'a table');
    else if (form !== like.form) {
      const fault = `it holds ${form}, and ${like.name} ${like.form}.`;
      throw faultAt({ file: name }, 'mismatch', fault, 'Give both in one form.');
    }
    if (!source) return readLibsvm(file, like);
    return typeof source === 'function'
      ? readChainData(source, name, like)
      : readTableData(source, options.label, like);
  });
}

/** These show a wrong column of labels, or a misspelt class, at a glance. */
export function notesOn({ name, examples, labelColumn, places, notes }: DataFile): Remark[] {
  const { classes, labels, rows, sequences } = examples;
  const size = counted(countExamples(examples), sequences ? 'sequence' : 'example');
  const named =
    classes.length === 2 && !sequences
      ? `${quote(classes[0])} (−1) and ${quote(classes[1])} (+1)`
      : someOf(classes, 10);
  const text = `${name} has ${size} with ${counted(rows.width, 'feature')}. The classes${labelColumn ? `, from ${labelColumn},` : ''} are ${named}.`;
  const counts = classes.map(() => 0);
  for (let row = 0; row < labels.length; row++) counts[labels[row]]++;
  const lone = classes.filter((_, label) => counts[label] === 1 && labels.length > 5 * classes.length);
  const slips = lone.slice(0, 3).map((label) => ({
    id: 'lone-class',
    text: `${placeText(places.get(label) as Place)}: the class ${quote(label)} occurs only here. Check its spelling.`,
  }));
  return [{ id: 'data', text }, ...notes, ...slips];
}
