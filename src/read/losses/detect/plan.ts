/** A plan says how to read one file. It is plain data, and each choice in it has its reason. */
import type { Text } from '../../../problem/errors.js';
import type { Grades } from '../../harnesses/preset.js';
import type { NamedModel } from '../request.js';
import type { Attribute } from '../row-block.js';

/** Why a choice was made. `content` is what the first rows show, and `guess` means that nothing confirms it. */
export type Reason = 'flag' | 'name' | 'harness' | 'content' | 'guess';

/** A column of the table, or the pseudo-column `file`, which holds the file's name in every row. */
export type KeyColumn = number | 'file';

/** A column of losses, scores or predictions. */
export interface LossColumn {
  column: number;
  /** It is empty where the column has no name. */
  title: string;
  /** Higher is better. */
  isScore: boolean;
  /** Why the direction is what it is. */
  reason: Reason;
}

export interface TitledColumn {
  column: number;
  /** What messages call it. */
  title: string;
}

/** A column that describes the row and is not its id. */
export interface SpareColumn extends TitledColumn {
  /** How `--id` would name it. */
  flagValue: string;
}

/** A column that tells what an example is about. Columns of one `kind` are compared across files. */
export interface ContentColumn extends TitledColumn {
  kind: string;
}

export interface IdColumns {
  columns: KeyColumn[];
  titles: string[];
  /** How `--id` would name each of them. */
  flagValues: string[];
  reason: Reason;
  /** An id means the same example in every shard, even where each shard counts from 0. */
  holdsAcrossShards?: boolean;
}

export interface ConditionColumn extends TitledColumn {
  /** A cell of the first rows is text in a typed format, and is spelt exactly as the condition's value. */
  hasExactText: boolean;
}

/** The columns that say something about a row, and hold no losses. */
export interface RowRoles {
  id?: IdColumns;
  /** What else to try, for the error about an id that repeats. */
  repeatAdvice?: Text;
  /** Where there is no id: a leading column that is watched for repeats in its place. */
  looseId?: SpareColumn;
  /** Further columns that are watched for a value that two examples share. */
  spareColumns: SpareColumn[];
  /** Columns that would have been the id, had they varied in the first rows. */
  constantIds: number[];
  /** Columns of losses that are named like an id or a step, which later rows may show them to be. */
  mayCountUp: { column: number; isStep: boolean }[];
  /** The columns in which a footer would have its name. */
  footers: number[];
  /** The column of each condition of `--where`, in their order. */
  conditions: ConditionColumn[];
  /** Where the slices are. `labels` stands for the classes in a file of labels. */
  slices?: KeyColumn | 'labels';
  /** The columns for the check that paired rows are the same examples. */
  content: ContentColumn[];
  /** The empty rows that are examples whose losses are all missing. */
  emptyExamples: 'none' | 'bare-separators' | 'blank-lines-too';
}

/** Where the true labels are, if the cells are predictions. */
export interface LabelPlan {
  /** It is absent where the labels are in a file of their own. */
  column?: number;
  /** The first labels are all words, so the cells are compared as text. */
  areWords: boolean;
}

interface BasePlan {
  file: string;
  layoutReason: Reason;
}

interface BaseExamplesPlan extends BasePlan {
  losses: LossColumn[];
  roles: RowRoles;
  labels?: LabelPlan;
  /** The numbers that stand for text in the cells. */
  grades?: Grades;
  /** The benchmark that a harness ran. */
  task?: string;
  /** Flags named the hypotheses to read. */
  isPicked: boolean;
  /** The file's rows are hypotheses and its columns are examples, even if it was turned in memory since. */
  isTurned: boolean;
}

/** Each row is an example, and each column of losses is a hypothesis. */
export interface MatrixPlan extends BaseExamplesPlan {
  layout: 'matrix';
  /** The name of each hypothesis, unless the columns have none. */
  hypothesisTitles?: string[];
  /** The number of columns that the first rows showed. */
  width: number;
}

/** Each row is one hypothesis on one example. */
export interface LongPlan extends BaseExamplesPlan {
  layout: 'long';
  hypothesisColumn: number;
  /** Only these hypotheses are read. */
  models?: NamedModel[];
  /** A `loss=` or `score=` has said what the cells are, so the names of the hypotheses do not count. */
  isDirectionSaid: boolean;
}

/** Each row is a hypothesis, and the header holds the ids. Its one entry in `losses` stands for every row. */
export interface TransposedPlan extends BaseExamplesPlan {
  layout: 'transposed';
  /** The columns that are examples, and their titles if there is a header. */
  exampleColumns: number[];
  exampleTitles?: string[];
  /** The column that names each row. */
  nameColumn?: number;
  /** The file is one list of losses by example, as pandas writes a series. */
  isSeries: boolean;
  /** The header counts the steps of a training run. */
  isTrainingLog: boolean;
  /** Some rows have roles of their own, such as labels, so the table must be turned in memory and read as a matrix. */
  mustBeTurned: boolean;
}

/** In a transposed plan, this stands in `roles` for the header. */
export const HEADER_COLUMN = 0;

/** What messages call the ids in that header. `--id` takes the same name. */
export const HEADER_TITLE = 'header';

/** A column of a summary, with the folded name that says how to read it, such as `errors` or `logprior`. */
export interface SummaryColumn {
  column: number;
  kind: string;
}

/** Each row is a hypothesis, with its mean loss. */
export interface SummaryPlan extends BasePlan {
  layout: 'summary';
  risk: SummaryColumn & Pick<LossColumn, 'title' | 'reason'>;
  nameColumn?: number;
  /** The number of examples: in a column, or one for all rows. */
  size: { column: number } | { n: number };
  attributes: (SummaryColumn & { attribute: Attribute })[];
}

export type ExamplesPlan = MatrixPlan | LongPlan | TransposedPlan;
export type ReadingPlan = ExamplesPlan | SummaryPlan;

/** The columns that must be read as text for these roles. */
export function textColumnsOf(roles: RowRoles): number[] {
  const columns = [
    ...(roles.id?.columns ?? []),
    roles.looseId?.column,
    ...roles.constantIds,
    ...roles.mayCountUp.map(({ column }) => column),
    ...roles.conditions.map(({ column }) => column),
    roles.slices,
    ...[...roles.spareColumns, ...roles.content].map(({ column }) => column),
    ...roles.footers,
  ];
  return [...new Set(columns.filter((column) => typeof column === 'number'))];
}
