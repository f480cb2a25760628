/** The true class of each row of class scores: from a cell beside the scores, or from a file of labels. */
import { type Cell, cellText, isMissing, looseValue } from '../../formats/cells.js';
import { type OpenFile, openTable, openTensors, withFile } from '../../formats/file.js';
import { readAll, sizeOf, type Tensor } from '../../formats/tensors/tensor.js';
import { faultAt, flag, type InputError, inside, type Place, words } from '../../problem/errors.js';
import { counted, quote, someOf } from '../../problem/words.js';
import { isLabelName, isUnnamed } from '../names.js';
import { countedFromZero } from './chain-data.js';
import { allNumbers, className } from './example-collector.js';

/** A label is the title of its column of scores. Unless the titles are numbers, it may also count those columns from 0. */
export class ClassLabels {
  private readonly classes = new Map<string, number>();
  private readonly wanted: string[] = [];

  constructor(count: number, titles?: string[]) {
    const names = titles?.map(className);
    if (!names || !allNumbers(names)) this.accept(countedFromZero(count), `a whole number from 0 to ${count - 1}`);
    if (names) this.accept(names, `one of ${someOf(names)}`);
  }

  private accept(labels: string[], description: string): void {
    for (const [index, label] of labels.entries()) this.classes.set(label, index);
    this.wanted.push(description);
  }

  find(cell: Cell): number | undefined {
    const value = looseValue(cell);
    return this.classes.get(Number.isNaN(value) ? cellText(cell) : String(value));
  }

  /** The same, and a cell that is no label is refused. */
  classOf(cell: Cell, place: () => Place): number {
    const found = this.find(cell);
    if (found !== undefined) return found;
    if (isMissing(cell))
      throw faultAt(place(), 'value', 'the value is missing.', 'Fill it in: each row needs a label.');
    const fault = `the label ${quote(cellText(cell))} must be ${this.wanted.join(', or ')}.`;
    throw faultAt(place(), 'value', fault, words`Correct it, or check ${flag('label')}.`);
  }
}

/** One label for each row of scores, in the order of the rows. */
export interface LabelList {
  place: Place;
  cells: ArrayLike<Cell>;
}

export const placeOfLabel = ({ place }: LabelList, row: number) => inside(place, `label ${row + 1}`);

const isVector = ({ shape }: Tensor) => shape.filter((length) => length !== 1).length <= 1;

export const namesLabels = (name: string) => isLabelName(name) || name === 'y';

export async function labelsOfTensor(tensor: Tensor): Promise<LabelList> {
  const { place, shape } = tensor;
  if (!isVector(tensor)) {
    const fault = `it has the shape ${shape.join(' × ')}, and labels are one vector.`;
    throw faultAt(place, 'format', fault, 'Save the class of each example: labels.argmax(1), if they are one-hot.');
  }
  return { place, cells: tensor.openTexts ? await tensor.openTexts()(sizeOf(shape)) : await readAll(tensor) };
}

async function labelsOfArrays(file: OpenFile): Promise<LabelList> {
  const tensors = await openTensors(file);
  const candidates = tensors.length === 1 ? tensors : tensors.filter(({ name }) => namesLabels(name));
  if (candidates.length === 1) return labelsOfTensor(candidates[0]);
  throw faultAt(
    { file: file.name },
    'ambiguous',
    'it is not clear which array holds the labels.',
    'Call that one "labels".',
  );
}

/** Ids beside the labels would suggest a join that is not made, so only pandas' index is passed over. */
async function labelsOfTable(file: OpenFile): Promise<LabelList> {
  const table = await openTable(file, { listKeys: ['labels'] });
  const column = table.countColumns() - 1;
  const place = { file: file.name };
  if (column > 0 && !table.header?.slice(0, column).every(isUnnamed))
    throw faultAt(place, 'ambiguous', 'it has several columns.', 'Keep the labels alone, in the order of the scores.');
  const cells: Cell[] = [];
  await table.each((row) => cells.push(row[column]));
  return { place, cells };
}

export function readLabelList(path: string): Promise<LabelList> {
  return withFile(path, {}, (file) => (file.holds === 'tensors' ? labelsOfArrays(file) : labelsOfTable(file)));
}

export function labelCountMismatch(labels: LabelList, scores: string, rows: string): InputError {
  const fault = `it has ${counted(labels.cells.length, 'label')}, and ${scores} has ${rows} of scores.`;
  return faultAt(labels.place, 'mismatch', fault, 'Give each example one row of scores and one label.');
}
