/** Losses in files of arrays: a vector is a column of a matrix, and an array of two axes is many. */
import { type OpenFile, openTensors } from '../../formats/file.js';
import { ELEMENT_TYPES } from '../../formats/tensors/elements.js';
import { sizeOf, type Tensor } from '../../formats/tensors/tensor.js';
import { faultAt, flag, InputError, usage, words } from '../../problem/errors.js';
import { foldName, grouped, quote, someOf, suggest } from '../../problem/words.js';
import { isLabelName, kindOf } from '../names.js';
import { ArrayTable, type Matrix, MOST_OPEN } from './array-table.js';
import { saidBy, wantedNames } from './chosen.js';
import { CELL_FIELDS, columnPicks } from './column-picks.js';
import type { Found, Job } from './job.js';
import { readMatrix } from './matrix.js';

/** An array as examples × hypotheses. */
function matrixOf(tensor: Tensor, transpose: boolean): Matrix {
  const { shape, place } = tensor;
  if (shape.length < 1 || shape.length > 2 || sizeOf(shape) === 0) {
    const remedy = words`Save losses as (examples, hypotheses), or pick another array with ${flag('column')}.`;
    throw faultAt(place, 'format', `it has the shape (${shape.join(', ')}).`, remedy);
  }
  if (shape.length === 1) return { tensor, examples: shape[0], width: 1, byColumn: false };
  const [examples, width] = transpose ? [shape[1], shape[0]] : shape;
  return { tensor, examples, width, byColumn: width > 1 && tensor.fortran !== transpose };
}

/** Undefined for a shard with no rows. */
export async function readArrays(file: OpenFile, job: Job): Promise<Found | undefined> {
  const { label, column, layout, id = [], where = [], by, transpose = false, shards } = job.reading;
  const place = { file: file.name };
  const tensors = await openTensors(file, job.reading.key, job.purpose.sharedKey, true);
  const areVectors = tensors.length > 2 && tensors.every(({ shape }) => `${shape}` === `${tensors[0].shape[0]}`);
  const hasPairs = ['example', 'hypothesis'].every((title) => tensors.some(({ name }) => foldName(name) === title));
  if (areVectors && tensors[0].shape[0] > 0 && (layout ? layout === 'long' : hasPairs)) {
    const table = await new ArrayTable(file.name, tensors[0].shape[0], tensors).sampled(() => true);
    job.copies?.begin(table, table.sample());
    return (await import('./long.js')).readLong(table, job);
  }
  if (layout && layout !== 'matrix')
    usage(`${file.name} holds arrays, which are read as a matrix.`, words`Leave ${flag('layout')} out.`);
  const isList = file.format === 'pt' && tensors.length > 1 && tensors.every(({ name }) => /^[\d.]+$/.test(name));
  if (isList && !layout && !column) {
    const remedy = words`Join them first: ${tensors[0].shape.length === 0 ? 'torch.stack(items)' : 'torch.cat(items) for more examples, or torch.stack(items, 1) for a column each'}. If each is a hypothesis, pass ${flag('layout')} matrix.`;
    throw faultAt(place, 'ambiguous', 'it holds a list, whose items could be examples or hypotheses.', remedy);
  }
  if (shards && tensors.every(({ shape }) => shape.includes(0))) return undefined;
  const find = (name: string) =>
    tensors.find((one) => one.name === name) ??
    tensors.find((one) => one.name && foldName(one.name) === foldName(name));
  const picks = columnPicks(column, CELL_FIELDS).map(({ name, field }) => {
    const [tensor, names] = [find(name), tensors.map((one) => one.name)];
    if (tensor) return { tensor, field };
    const remedy = names[0]
      ? `${suggest(name, names)} Its arrays are ${someOf(names)}.`.trim()
      : 'Save named arrays with numpy.savez.';
    throw new InputError('mismatch', `${file.name} has no array ${quote(name)}.`, { field: 'column', remedy });
  });
  const flagged = new Set([label, by, ...id, ...where.map(({ name }) => name)].map((name) => name && find(name)));
  const tells = ({ name, shape }: Tensor) =>
    shape.length === 1 && ['id', 'example', 'bookkeeping', 'counter', 'label'].includes(kindOf(name) ?? '');
  const chosen = [
    ...picks.map(({ tensor }) => tensor),
    ...(wantedNames(job) ?? []).flatMap(({ name }) => find(name) ?? []),
  ];
  // A list of text with another length than any tensor names classes or models, and not examples.
  const isAside = (list: Tensor) =>
    list.type === 'str' &&
    tensors.length > 1 &&
    !tensors.some((one) => one !== list && one.shape[transpose ? one.shape.length - 1 : 0] === list.shape[0]);
  const matrices = [...new Set(chosen.length > 0 ? chosen : tensors.filter((one) => !isAside(one)))]
    .filter((one) => !flagged.has(one))
    .map((one) => matrixOf(one, transpose));
  const matrix = matrices.find(({ width, tensor }) => width > 1 || tensor.name === '');
  if (matrix && matrices.some(({ tensor }) => tensor !== matrix.tensor && !tells(tensor))) {
    const fault = `it holds several arrays: ${someOf(matrices.map(({ tensor }) => tensor.name))}.`;
    throw faultAt(place, 'ambiguous', fault, words`Pick the losses with ${flag('column')}.`);
  }
  const labels = matrices.find((one) => one !== matrix && isLabelName(one.tensor.name));
  if (matrix && labels && label === undefined) {
    const remedy = words`Pass ${flag('label')} ${labels.tensor.name}, or pick the losses with ${flag('column')}.`;
    throw faultAt(labels.tensor.place, 'ambiguous', 'the arrays seem to be labels and predictions.', remedy);
  }
  const examples = (matrix ?? matrices[0])?.examples ?? sizeOf(tensors[0].shape);
  const used = new Set(matrices.map(({ tensor }) => tensor));
  const isIds = (tensor: Tensor) => tells(tensor) && tensor.shape[0] === examples && !isLabelName(tensor.name);
  const isRead = ({ type, openTexts }: Tensor) => ELEMENT_TYPES.has(type) || openTexts !== undefined;
  for (const tensor of tensors)
    if (!used.has(tensor) && isIds(tensor) && !isRead(tensor) && kindOf(tensor.name) !== 'bookkeeping')
      job.remarks.note(
        'ids-unread',
        `${file.name}: ${quote(tensor.name)} holds neither numbers nor text, so it was not checked for repeats. Number the ids.`,
      );
  const vectors = tensors.filter(
    (tensor) =>
      tensor !== matrix?.tensor && (used.has(tensor) || flagged.has(tensor) || (isIds(tensor) && isRead(tensor))),
  );
  const odd = vectors.find(({ shape }) => sizeOf(shape) !== examples);
  if (odd) {
    const [what, others] = odd.name === label ? ['labels', 'predictions'] : ['values', 'other arrays'];
    const fault = `it has ${grouped(sizeOf(odd.shape))} ${what}, and the ${others} cover ${grouped(examples)} examples.`;
    const remedy = words`Check ${flag('transpose')}, or pick arrays with ${flag('column')}.`;
    throw faultAt(odd.place, 'mismatch', fault, remedy);
  }
  const table = await new ArrayTable(file.name, examples, vectors, matrix).sampled(
    (tensor) => flagged.has(tensor) || tells(tensor) || (job.copies !== undefined && vectors.length <= MOST_OPEN),
  );
  job.copies?.begin(table, table.sample());
  const said = saidBy(picks.find(({ tensor }) => tensor === matrix?.tensor)?.field);
  const array = matrix && {
    title: matrix.tensor.name,
    columns: Array.from({ length: matrix.width }, (_, column) => ({ column, said })),
  };
  return readMatrix(table, job, undefined, { array, passes: (columns) => table.passes(columns) });
}
