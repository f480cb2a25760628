/** Class scores in a table or in an array: each row is an example, and each column is a class. */
import { existsSync } from 'node:fs';
import { type Cell, cellText } from '../../formats/cells.js';
import { type OpenFile, openTensors } from '../../formats/file.js';
import type { Table } from '../../formats/table.js';
import { inRowOrder, type Tensor } from '../../formats/tensors/tensor.js';
import { faultAt, flag, inside, lacking, type Place, words } from '../../problem/errors.js';
import type { FileRemarks } from '../../problem/predictor-results.js';
import { columnIsLabels, labelsPairedInOrder, lastColumnIsScores } from '../../problem/remarks/predictors.js';
import { counted, grouped, quote, someOf } from '../../problem/words.js';
import { refuseTotals } from '../names.js';
import { notAllowed, SCORE } from './checked-values.js';
import {
  ClassLabels,
  type LabelList,
  labelCountMismatch,
  labelsOfTensor,
  namesLabels,
  placeOfLabel,
  readLabelList,
} from './class-labels.js';
import { type Columns, columnsOf, labelColumn } from './columns.js';
import { remarksOnTable } from './file-remarks.js';

export interface ScoreRow {
  scores: Float64Array;
  place(): Place;
  /** Absent where the rows have no labels. `read` throws if the label is no class. */
  label?: { read(): number; place(): Place };
}

export interface RowReading {
  /** The value of `--label`: a column or an array beside the scores, or else a file. */
  label?: string;
  needsLabels: boolean;
  visit(row: ScoreRow): void;
}

const isFile = (name: string) => name === '-' || existsSync(name);

function labelAt(cell: Cell, classes: ClassLabels, place: () => Place): ScoreRow['label'] {
  return { read: () => classes.classOf(cell, place), place };
}

function classesOf({ header }: Table, { values }: Columns): ClassLabels {
  return new ClassLabels(values.length, header && values.map((column) => header[column]));
}

function holdsLabels(table: Table, column: number): boolean {
  const columns = columnsOf(table, column);
  const classes = classesOf(table, columns);
  return columns.values.length > 1 && table.sample().every((cells) => classes.find(cells[column]) !== undefined);
}

/** Where labels are not needed, a column is taken for them only if it looks like them: one so titled, or else the last. */
function columnsByLook(table: Table): Columns {
  const last = table.countColumns() - 1;
  const titled = table.header?.flatMap((title, column) => (namesLabels(title) ? [column] : [])) ?? [];
  const label = [...titled, last].find((column) => holdsLabels(table, column));
  const columns = columnsOf(table, label);
  const note =
    label === undefined
      ? lastColumnIsScores(table.name, table.columnName(last))
      : columnIsLabels(table.name, table.columnName(label));
  return { ...columns, notes: [...columns.notes, note] };
}

function scoresIn(table: Table, cells: Cell[], columns: number[]): Float64Array {
  const scores = new Float64Array(columns.length);
  for (const [i, column] of columns.entries()) {
    scores[i] = table.number(cells[column], column);
    if (!SCORE.accepts(scores[i])) throw notAllowed(scores[i], SCORE, table.at(column));
  }
  return scores;
}

export async function readScoreTable(table: Table, { label, needsLabels, visit }: RowReading): Promise<FileRemarks> {
  const isLabelFile = label !== undefined && table.columnsNamed(label).length === 0 && isFile(label);
  const list = isLabelFile ? await readLabelList(label) : undefined;
  const ownLabels = list && table.header?.find(namesLabels);
  if (ownLabels)
    throw faultAt(
      { file: table.name, column: ownLabels },
      'ambiguous',
      `it holds labels, and so does ${label}.`,
      'Give them once.',
    );
  const isByLook = label === undefined && !needsLabels;
  const columns = isByLook ? columnsByLook(table) : columnsOf(table, list ? undefined : labelColumn(table, label));
  if (columns.values.length < 2) {
    const fault = 'it needs a column of scores for each of two or more classes.';
    throw faultAt({ file: table.name }, 'format', fault, words`Check ${flag('label')} and ${flag('separator')}.`);
  }
  const classes = classesOf(table, columns);
  const labelOf = (cells: Cell[], row: number) => {
    if (list && row === list.cells.length) throw labelCountMismatch(list, table.name, 'more rows');
    if (list) return labelAt(list.cells[row], classes, () => placeOfLabel(list, row));
    if (columns.label === undefined) return undefined;
    const cell = cells[columns.label];
    if (isByLook && classes.find(cell) === undefined) {
      const fault = `${quote(cellText(cell))} is no label, unlike the first rows.`;
      throw table.error(
        'ambiguous',
        columns.label,
        fault,
        words`Correct it, or name the labels with ${flag('label')}.`,
      );
    }
    return labelAt(cell, classes, () => table.at(columns.label));
  };
  let firstCellOfLastRow: Cell;
  await table.each((cells) => {
    visit({
      scores: scoresIn(table, cells, columns.values),
      place: () => table.at(),
      label: labelOf(cells, table.row - 1),
    });
    firstCellOfLastRow = cells[0];
  });
  refuseTotals(table, firstCellOfLastRow);
  if (!list) return remarksOnTable(table, columns.notes);
  if (table.row < list.cells.length) throw labelCountMismatch(list, table.name, counted(table.row, 'row'));
  return remarksOnTable(table, [...columns.notes, labelsPairedInOrder(list.place.file, table.name)]);
}

/** The one matrix among a file's arrays, or the one that is named like scores. */
function matrixAmong(tensors: Tensor[], file: string): Tensor {
  const matrices = tensors.filter(({ shape }) => shape.length === 2 && shape[1] > 1);
  const candidates = matrices.length > 1 ? matrices.filter(({ name }) => /^(logits|scores)$/i.test(name)) : matrices;
  if (candidates.length === 1 && candidates[0].shape[0] > 0) return candidates[0];
  if (matrices.length > 1) {
    const fault = `it is not clear which array holds the scores: ${someOf(matrices.map(({ name }) => name))}.`;
    throw faultAt({ file }, 'ambiguous', fault, 'Call that one "logits".');
  }
  const [{ place, shape }] = tensors;
  const fault = `it has the shape ${shape.join(' × ') || '()'}, and scores need a row for each example and a column for each class.`;
  throw faultAt(place, 'format', fault, 'Reshape it. For the single logit z of two classes, save the columns 0 and z.');
}

/** The array that `--label` names, or the file; with no flag, an array beside the scores that is named like labels. */
async function labelsBeside(tensors: Tensor[], file: string, label?: string): Promise<LabelList | undefined> {
  const named = tensors.filter(({ name }) => (label === undefined ? namesLabels(name) : name === label));
  if (named.length === 1) return labelsOfTensor(named[0]);
  if (label === undefined) return undefined;
  if (isFile(label)) return readLabelList(label);
  throw faultAt(
    { file },
    'mismatch',
    `${quote(label)} is neither one of its arrays nor a file.`,
    words`Check ${flag('label')}.`,
  );
}

const SCORES_PER_BLOCK = 2 ** 16;

export async function readScoreArray(file: OpenFile, { label, needsLabels, visit }: RowReading): Promise<FileRemarks> {
  const tensors = await openTensors(file);
  const matrix = matrixAmong(tensors, file.name);
  const [rows, width] = matrix.shape;
  const list = await labelsBeside(
    tensors.filter((tensor) => tensor !== matrix),
    file.name,
    label,
  );
  if (!list && needsLabels)
    lacking(
      words`${file.name} holds scores and no labels.`,
      words`Pass ${flag('label')} FILE, with the class of each row.`,
    );
  if (list && list.cells.length !== rows) throw labelCountMismatch(list, file.name, counted(rows, 'row'));
  const classes = new ClassLabels(width);
  const read = await inRowOrder(matrix);
  const rowsPerBlock = Math.ceil(SCORES_PER_BLOCK / width);
  const block = new Float64Array(rowsPerBlock * width);
  for (let row = 0; row < rows; row++) {
    const start = (row % rowsPerBlock) * width;
    if (start === 0) await read(block, Math.min(rowsPerBlock, rows - row) * width);
    const scores = block.slice(start, start + width);
    const place = () => inside(matrix.place, `row ${grouped(row + 1)}`);
    const refused = scores.find((score) => !SCORE.accepts(score));
    if (refused !== undefined) throw notAllowed(refused, SCORE, place());
    visit({ scores, place, label: list && labelAt(list.cells[row], classes, () => placeOfLabel(list, row)) });
  }
  return { notes: [], guesses: [] };
}
