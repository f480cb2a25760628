/** The files of `probit --data` and `--test`, whose form is told by content. */

import { withFile } from '../../formats/file.js';
import { countExamples } from '../../predictors/examples.js';
import { faultAt, type Place, placeText } from '../../problem/errors.js';
import { dataRead, loneClass } from '../../problem/remarks/predictors.js';
import type { Remark } from '../../problem/remarks/remark.js';
import { readChainData } from './chain-data.js';
import type { DataFile } from './data-file.js';
import { isLibsvm, readLibsvm } from './libsvm.js';
import { refuseTableOptions, type TableOptions, tableOrRecords } from './records.js';
import { readTableData } from './table-data.js';

/** For the file of `--test`, pass the `training` data, whose form, features and classes it must have. */
export function readData(path: string, options: TableOptions, training?: DataFile): Promise<DataFile> {
  return withFile(path, options, async (file) => {
    const checkForm = (form: DataFile['form']) => {
      if (!training) return refuseTableOptions(options, file, form === 'a table');
      if (form === training.form) return;
      const fault = `it holds ${form}, and ${training.name} ${training.form}.`;
      throw faultAt({ file: file.name }, 'mismatch', fault, 'Give both in one form.');
    };
    if (isLibsvm(file)) {
      checkForm('LIBSVM');
      return readLibsvm(file, training);
    }
    const { table, records } = await tableOrRecords(file, options, ['features', 'labels']);
    checkForm(table ? 'a table' : 'chains');
    return table ? readTableData(table, options.label, training) : readChainData(records, file.name, training);
  });
}

const MOST_LONE_CLASSES = 3;

/** Where classes have several examples on average, one with a single example may be a misspelling. */
function notesOnLoneClasses({ examples: { classes, labels }, places }: DataFile): Remark[] {
  if (labels.length <= 5 * classes.length) return [];
  const counts = classes.map(() => 0);
  for (let row = 0; row < labels.length; row++) counts[labels[row]]++;
  const lone = classes.filter((_, label) => counts[label] === 1);
  return lone.slice(0, MOST_LONE_CLASSES).map((name) => loneClass(placeText(places.get(name) as Place), name));
}

export function notesOnData(data: DataFile): Remark[] {
  const { name, examples, labelColumn, form } = data;
  const summary = dataRead({
    file: name,
    examples: countExamples(examples),
    isChains: form === 'chains',
    features: examples.rows.width,
    classes: examples.classes,
    labelColumn,
  });
  return [summary, ...data.notes, ...notesOnLoneClasses(data)];
}
