/** The files of `probit`, to the risk and the KL that its bounds start from. */
import { measureProbit } from '../engine/probit.js';
import type { Predictor } from '../predictors/predictor.js';
import { flag, usage, words } from '../problem/errors.js';
import { namesOf } from '../problem/fields/field.js';
import { EXAMPLES, TABLES } from '../problem/fields/reading.js';
import type { Fields } from '../problem/fields.js';
import type { Data } from '../problem/problem.js';
import { featuresFixed, idRepeats, rowsAreSeparate } from '../problem/remarks/predictors.js';
import { only } from '../problem/vocabulary.js';
import { countedFromZero } from '../read/predictors/chain-data.js';
import { notesOnData, readData } from '../read/predictors/data.js';
import type { DataFile } from '../read/predictors/data-file.js';
import { readWeights, savedForm } from '../read/predictors/weights.js';
import type { Progress, Remember } from './command.js';

/** Given weights of a chain may know labels that only the test data has. */
function withAllClasses(file: DataFile, given?: Predictor): DataFile {
  if (!given?.chain || given.outputs === file.examples.classes.length) return file;
  return { ...file, examples: { ...file.examples, classes: countedFromZero(given.outputs) } };
}

const TABLE = namesOf(EXAMPLES, TABLES);

async function readFiles(fields: Fields, progress: Progress['reading']) {
  const { data, weights, test } = fields;
  const options = { ...only(fields, TABLE), progress };
  const file = await readData(data as string, options);
  const given = weights === undefined ? undefined : await readWeights(weights, file, fields);
  const tested = test === undefined ? undefined : await readData(test, options, withAllClasses(file, given?.predictor));
  return { file, given, tested };
}

/** `n` is a point of a learning curve: only that many examples are used. */
export async function probitData(fields: Fields, progress: Progress, remember: Remember): Promise<Data> {
  if (fields.repeats !== undefined && fields.repeats !== 'independent')
    usage(
      words`probit takes only ${flag('repeats')} independent, since it cannot merge the rows of one id.`,
      'Keep one row of each id.',
    );
  // Only saved weights are checked against the union.
  const read = only(fields, ['data', 'weights', 'test', 'bias', ...TABLE, ...(fields.weights ? ['union'] : [])]);
  const { file, given, tested } = await remember(JSON.stringify(read), () => readFiles(read, progress.reading));
  const { examples } = file;
  const union = fields.union ?? given?.union;
  const task = { examples, given: given?.predictor, test: tested?.examples, rows: fields.n };
  const { data, predictor } = measureProbit(task, { ...fields, union }, progress.working ?? (() => {}));
  const doubtfulIds = fields.repeats ? [] : file.doubtfulIds;
  const repeatNotes = doubtfulIds
    .filter(({ id }) => id !== '')
    .map(({ column, id }) => idRepeats(file.name, column, id));
  return {
    ...data,
    measured: { ...data.measured, ...(union !== undefined && { union }) },
    assumptions: [featuresFixed()],
    notes: [...notesOnData(file), ...repeatNotes, ...(tested?.notes ?? []), ...(data.notes ?? [])],
    // No bound rests on the test data, so its ids do not matter.
    guesses: [
      ...file.guesses,
      ...doubtfulIds.map(({ column, id }) => rowsAreSeparate(file.name, column, id)),
      ...(tested?.guesses ?? []),
    ],
    savedWeights: () => savedForm(predictor, examples, union),
  };
}
