/** Which arrays of a file to read, and as what. A vector is one column of a table, and an array of two axes is many. */
import { ELEMENT_TYPES } from '../../../formats/tensors/elements.js';
import { sizeOf, type Tensor } from '../../../formats/tensors/tensor.js';
import { faultAt, flag, InputError, usage, words } from '../../../problem/errors.js';
import { idsUnread } from '../../../problem/remarks/reading.js';
import { shellWord } from '../../../problem/shell-word.js';
import { foldName, grouped, quote, someOf, suggest } from '../../../problem/words.js';
import { isLabelName, kindOf } from '../../names.js';
import type { RemarkCollector } from '../remarks.js';
import type { ReadingFlags } from '../request.js';
import { CELL_FIELDS, type CellsAre, columnPicks, saidBy } from './column-picks.js';
import type { FileRequest } from './file-request.js';

/** An array, seen as examples by hypotheses. */
export interface ArrayMatrix {
  tensor: Tensor;
  examples: number;
  width: number;
  /** It is stored one hypothesis after the other. */
  isStoredByColumn: boolean;
}

/** The arrays that make the table: the columns of the matrix, if there is one, and then the vectors. */
export interface ArrayChoice {
  layout: 'matrix' | 'long';
  examples: number;
  matrix?: ArrayMatrix & { said?: CellsAre };
  vectors: Tensor[];
  /** The vectors that may be more than a hypothesis, so that their first values must be looked at. */
  telling: Set<Tensor>;
}

const DESCRIBING_KINDS = ['id', 'example', 'bookkeeping', 'counter', 'label'];

const describesExamples = ({ name, shape }: Tensor) =>
  shape.length === 1 && DESCRIBING_KINDS.includes(kindOf(name) ?? '');

const isReadable = ({ type, openTexts }: Tensor) => ELEMENT_TYPES.has(type) || openTexts !== undefined;

function matrixOf(tensor: Tensor, transpose: boolean): ArrayMatrix {
  const { shape, place } = tensor;
  if (shape.length < 1 || shape.length > 2 || sizeOf(shape) === 0) {
    const remedy = words`Save losses as (examples, hypotheses), or pick another array with ${flag('column')}.`;
    throw faultAt(place, 'format', `it has the shape (${shape.join(', ')}).`, remedy);
  }
  if (shape.length === 1) return { tensor, examples: shape[0], width: 1, isStoredByColumn: false };
  const [examples, width] = transpose ? [shape[1], shape[0]] : shape;
  return { tensor, examples, width, isStoredByColumn: width > 1 && tensor.fortran !== transpose };
}

function arrayNamed(tensors: Tensor[], name: string): Tensor | undefined {
  const exact = tensors.find((tensor) => tensor.name === name);
  return exact ?? tensors.find((tensor) => tensor.name !== '' && foldName(tensor.name) === foldName(name));
}

function isLongTable(tensors: Tensor[], { layout }: ReadingFlags): boolean {
  const [length] = tensors[0].shape;
  const areEqualVectors = tensors.length > 2 && length > 0 && tensors.every(({ shape }) => `${shape}` === `${length}`);
  const namesPairs = ['example', 'hypothesis'].every((title) => tensors.some(({ name }) => foldName(name) === title));
  return areEqualVectors && (layout ? layout === 'long' : namesPairs);
}

/** torch saves a list of tensors under the names 0, 1, 2 and so on. */
function refuseList(file: string, tensors: Tensor[]): void {
  if (tensors.length < 2 || !tensors.every(({ name }) => /^[\d.]+$/.test(name))) return;
  const joining =
    tensors[0].shape.length === 0
      ? 'torch.stack(items)'
      : 'torch.cat(items) for more examples, or torch.stack(items, 1) for a column each';
  const remedy = words`Join them first: ${joining}. If each is a hypothesis, pass ${flag('layout')} matrix.`;
  throw faultAt({ file }, 'ambiguous', 'it holds a list, whose items could be examples or hypotheses.', remedy);
}

function pickedArrays(
  file: string,
  tensors: Tensor[],
  { column }: ReadingFlags,
): { tensor: Tensor; said?: CellsAre }[] {
  return columnPicks(column, CELL_FIELDS).map(({ name, field }) => {
    const tensor = arrayNamed(tensors, name);
    if (tensor) return { tensor, said: saidBy(field) };
    const names = tensors.map((one) => one.name);
    const remedy = names[0]
      ? `${suggest(name, names)} Its arrays are ${someOf(names)}.`.trim()
      : 'Save named arrays with numpy.savez.';
    throw new InputError('mismatch', `${file} has no array ${quote(name)}.`, { field: 'column', remedy });
  });
}

/** A list of text whose length no other array has names the classes or the models, and not the examples. */
function isListOfNames(list: Tensor, tensors: Tensor[], transpose: boolean): boolean {
  const hasItsLength = (other: Tensor) => other !== list && other.shape.at(transpose ? -1 : 0) === list.shape[0];
  return list.type === 'str' && tensors.length > 1 && !tensors.some(hasItsLength);
}

/** A matrix must be the only array of losses, and must not seem to be predictions. */
function refuseRivals(file: string, matrix: ArrayMatrix, candidates: ArrayMatrix[], { label }: ReadingFlags): void {
  const others = candidates.filter((candidate) => candidate !== matrix).map(({ tensor }) => tensor);
  if (!others.every(describesExamples)) {
    const fault = `it holds several arrays: ${someOf(candidates.map(({ tensor }) => tensor.name))}.`;
    throw faultAt({ file }, 'ambiguous', fault, words`Pick the losses with ${flag('column')}.`);
  }
  const labels = others.find(({ name }) => isLabelName(name));
  if (!labels || label !== undefined) return;
  const remedy = words`Pass ${flag('label')} ${shellWord(labels.name)}, or pick the losses with ${flag('column')}.`;
  throw faultAt(labels.place, 'ambiguous', 'the arrays seem to be labels and predictions.', remedy);
}

function refuseOtherLengths(vectors: Tensor[], examples: number, { label }: ReadingFlags): void {
  const odd = vectors.find(({ shape }) => sizeOf(shape) !== examples);
  if (!odd) return;
  const [entries, others] = odd.name === label ? ['labels', 'predictions'] : ['values', 'other arrays'];
  const fault = `it has ${grouped(sizeOf(odd.shape))} ${entries}, and the ${others} cover ${grouped(examples)} examples.`;
  throw faultAt(
    odd.place,
    'mismatch',
    fault,
    words`Check ${flag('transpose')}, or pick arrays with ${flag('column')}.`,
  );
}

/** Undefined for a shard with no rows. `mayBeList` says that the format saves a list as numbered arrays. */
export function chooseArrays(
  file: string,
  tensors: Tensor[],
  mayBeList: boolean,
  { flags, models = [] }: FileRequest,
  remarks: RemarkCollector,
): ArrayChoice | undefined {
  const { label, layout, id = [], where = [], by, transpose = false } = flags;
  if (isLongTable(tensors, flags))
    return { layout: 'long', examples: tensors[0].shape[0], vectors: tensors, telling: new Set(tensors) };
  if (layout && layout !== 'matrix')
    usage(`${file} holds arrays, which are read as a matrix.`, words`Leave ${flag('layout')} out.`);
  if (mayBeList && !layout && !flags.column) refuseList(file, tensors);
  if (flags.shards && tensors.every(({ shape }) => shape.includes(0))) return undefined;

  const named = (names: (string | undefined)[]) => names.flatMap((name) => (name && arrayNamed(tensors, name)) || []);
  const flagged = new Set(named([label, by, ...id, ...where.map(({ name }) => name)]));
  const picks = pickedArrays(file, tensors, flags);
  const asked = [...picks.map(({ tensor }) => tensor), ...named(models.map(({ name }) => name))];
  const offered =
    asked.length > 0 ? [...new Set(asked)] : tensors.filter((one) => !isListOfNames(one, tensors, transpose));
  const candidates = offered.filter((tensor) => !flagged.has(tensor)).map((tensor) => matrixOf(tensor, transpose));
  const matrix = candidates.find(({ width, tensor }) => width > 1 || tensor.name === '');
  if (matrix) refuseRivals(file, matrix, candidates, flags);
  const examples = (matrix ?? candidates[0])?.examples ?? sizeOf(tensors[0].shape);

  // Ids are checked for repeats even where a flag picks other arrays.
  const used = new Set([...candidates.map(({ tensor }) => tensor), ...flagged]);
  const mayHoldIds = (tensor: Tensor) =>
    describesExamples(tensor) && tensor.shape[0] === examples && !isLabelName(tensor.name);
  for (const tensor of tensors.filter((one) => !used.has(one) && mayHoldIds(one))) {
    if (isReadable(tensor)) used.add(tensor);
    else if (kindOf(tensor.name) !== 'bookkeeping') remarks.note(idsUnread(file, tensor.name));
  }
  const vectors = tensors.filter((tensor) => tensor !== matrix?.tensor && used.has(tensor));
  refuseOtherLengths(vectors, examples, flags);
  return {
    layout: 'matrix',
    examples,
    matrix: matrix && { ...matrix, said: picks.find(({ tensor }) => tensor === matrix.tensor)?.said },
    vectors,
    telling: new Set(vectors.filter((tensor) => flagged.has(tensor) || describesExamples(tensor))),
  };
}
