/** Which column of a table of runs gives which field of the problem. */
import type { Cell } from '../formats/cells.js';
import type { Row } from '../formats/row.js';
import type { Table } from '../formats/table.js';
import { faultAt, flag, InputError, usage, words } from '../problem/errors.js';
import { FIELDS, type FieldName } from '../problem/fields.js';
import { meanOfExamplesGuess } from '../problem/remarks/reading.js';
import type { Guess } from '../problem/remarks/remark.js';
import { unusedCostGuess } from '../problem/remarks/runs.js';
import { dashed, nameAmong, rivals } from '../problem/vocabulary.js';
import { quote, suggest } from '../problem/words.js';
import { splitPick } from './field-cells.js';
import { isNoMeanOverExamples } from './names.js';

/** A column with the name of one of these fields is used unasked. */
const USED_BY_NAME: FieldName[] = [
  'n',
  'risk',
  'errors',
  'kl',
  'klBits',
  'klPerN',
  'mcSamples',
  'priorExamples',
  'union',
];

/**
 * Leaving out one of these could make a bound too small. Most are not used unasked, since the `delta` or `bits` of an
 * experiment tracker's export usually means something else.
 */
const MAY_RAISE_THE_BOUND: FieldName[] = [
  'subsample',
  'compressionSet',
  'logRatio',
  'hypotheses',
  'bits',
  'priorMass',
  'complexity',
  'maxLoss',
  'delta',
  'confidence',
  'mcDelta',
  'mcSamples',
  'priorExamples',
  'union',
  'vote',
];

/** A field, and the column that gives its value. */
export interface Binding {
  field: FieldName;
  title: string;
  /** Undefined until a record has the column. In JSON, a later record may be the first to have it. */
  column: number | undefined;
  holdsText: boolean;
}

function bindingOfPick(pick: string, fields: FieldName[]): Binding {
  const [typed, title] = splitPick(pick);
  const field = nameAmong(fields, typed);
  if (field && field !== 'column') return { field, title, column: undefined, holdsText: !FIELDS[field].read.number };
  const fault = `${quote(pick)} must be a flag of the command, then = and a column, as in risk=train/err.`;
  throw new InputError('usage', fault + suggest(typed, fields.map(dashed)), { field: 'column' });
}

export class RunColumns {
  readonly bindings: Binding[];
  /** The fields of the command that a column may give by its name alone. */
  readonly usedByName: FieldName[];
  /** The bindings that `--column` asked for. */
  private readonly picked: Binding[];
  private titlesSeen = 0;
  private readonly firstCells: Cell[];

  /** `fields` are those of the command, and `picks` the values of `--column`. */
  constructor(
    private readonly table: Table,
    private readonly fields: FieldName[],
    picks: string[],
  ) {
    this.firstCells = table.sample()[0] ?? [];
    this.usedByName = USED_BY_NAME.filter((field) => fields.includes(field));
    this.picked = picks.map((pick) => bindingOfPick(pick, fields));
    const pickedFields = this.picked.map(({ field }) => field);
    const twice = pickedFields.find((field, i) => pickedFields.indexOf(field) < i);
    if (twice) usage(words`${flag('column')} gives ${dashed(twice)} twice.`, 'Give it once.');
    // Only records can bring a column late. In any other table, one that is absent now is an error.
    if (!table.placesNameRows) for (const pick of this.picked) pick.column = table.column(pick.title, 'column');
    this.bindings = [...this.picked];
    this.bindNewColumns();
  }

  /** Binds the columns that have appeared since the last call. `row` is the row that was just taken. */
  bindNewColumns(row?: Row): void {
    const { table } = this;
    for (const pick of this.picked) {
      if (pick.column !== undefined) continue;
      if (table.columnsNamed(pick.title).length > 0) pick.column = table.column(pick.title, 'column');
      else if (table.showsPath(pick.title, row)) pick.column = table.addPath(pick.title, row);
    }
    const { header = [] } = table;
    for (; this.titlesSeen < header.length; this.titlesSeen++)
      this.bindByName(header[this.titlesSeen], this.titlesSeen);
  }

  private bindByName(title: string, column: number): void {
    const field = nameAmong(this.usedByName, title);
    if (!field || this.picked.some((pick) => rivals(pick.field, field) || pick.column === column)) return;
    const earlier = this.bindings.find((binding) => binding.field === field);
    if (earlier) {
      const fault = `both ${quote(earlier.title)} and ${quote(title)} could be ${dashed(field)}.`;
      const remedy = words`Rename one, or pick one with ${flag('column')}.`;
      throw faultAt({ file: this.table.name }, 'ambiguous', fault, remedy);
    }
    this.bindings.push({ field, title, column, holdsText: false });
  }

  /** A guess for each unused column that is named like a cost, unless another column gives that cost. */
  unusedCosts(): Guess[] {
    const { table, bindings } = this;
    const costs = MAY_RAISE_THE_BOUND.filter((field) => this.fields.includes(field));
    const guesses: Guess[] = [];
    for (const [column, title] of (table.header ?? []).entries()) {
      guesses.push(...this.unusedCostsInside(title, column, costs));
      // Experiment trackers put a group before the name, as in `params.subsample` or `config/subsample`.
      const field = nameAmong(costs, title.split(/[./]/).at(-1) ?? title);
      if (!field || bindings.some((binding) => binding.column === column || rivals(binding.field, field))) continue;
      guesses.push(unusedCostGuess(table.name, title, field));
    }
    return guesses;
  }

  /** The same for the keys of an object in the first record, such as `config` with a `subsample` in it. */
  private unusedCostsInside(title: string, column: number, costs: FieldName[]): Guess[] {
    const cell = this.firstCells[column];
    return (cell instanceof Map ? [...cell.keys()] : []).flatMap((key) => {
      const [field, path] = [nameAmong(costs, key), `${title}.${key}`];
      const isUsed = !field || this.bindings.some((binding) => binding.title === path || rivals(binding.field, field));
      return isUsed ? [] : [unusedCostGuess(this.table.name, path, field)];
    });
  }

  /** A guess for each risk or accuracy that is taken from a column such as `f1`. */
  pooledMetrics(): Guess[] {
    return this.picked
      .filter(({ field, title }) => (field === 'risk' || field === 'accuracy') && isNoMeanOverExamples(title))
      .map(({ title }) => meanOfExamplesGuess(this.table.name, title));
  }
}
