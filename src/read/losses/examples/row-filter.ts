/** The conditions of `--where`, and what they met in all the files. */

import { looseValue } from '../../../formats/cells.js';
import { faultAt, flag, InputError, type Place, words } from '../../../problem/errors.js';
import type { Condition } from '../../../problem/fields/reading.js';
import * as remark from '../../../problem/remarks/reading.js';
import { nameKey, quote } from '../../../problem/words.js';
import { hasValue, isInOrder, lettersOf, plainText } from '../conditions.js';
import type { ConditionColumn } from '../detect/plan.js';
import type { RemarkCollector } from '../remarks.js';
import type { RowBlock } from '../row-block.js';
import { CommonTexts } from './common-texts.js';

/** Words such as "none" are often a category of their own, so they do not count as missing here. */
const MISSING_CELL = /^(?:|NA|N\/A|<NA>|#N\/A|[Nn]a[Nn]|NaT|NULL|null)$/;
const MOST_REMEMBERED = 10_000;

/**
 * How a cell stands to a condition. One that `lacks` a value fails it for that reason alone. One that is `excluded`
 * lacks a value too, and the condition is there to drop such cells, as `lang!=` is.
 */
type Outcome = 'meets' | 'fails' | 'lacks' | 'excluded';

/**
 * Text matches as a number only where no cell matches exactly. This is thrown when an exact match comes after others
 * were taken already. Files that can be read again are then read with the condition among `exactConditions`.
 */
export class LateExactMatch extends InputError {
  constructor(
    readonly condition: Condition,
    otherSpelling: string,
    place: Place,
  ) {
    const fault = `${quote(condition.value)} occurs here, and earlier rows with ${quote(otherSpelling)} were taken to match it.`;
    super('ambiguous', fault, { place, remedy: 'Save the input to a file, which can be read again.' });
  }
}

/** One condition, and what the cells so far have shown about it. */
class ConditionTest {
  readonly cells = new CommonTexts();
  hasFailedRow = false;
  rowsDroppedAsLacking = 0;
  /** How the first of those rows spells its missing cell. */
  lackingText: string | undefined;
  /** The different spellings that were taken for the condition's value. */
  readonly spellings = new Set<string>();
  /** A text of the current file that is not the value, though it is empty or differs only in case or punctuation. */
  nearMatch: string | undefined;
  /** A typed text that was taken to match, although it is not spelt as the value. */
  private inexactText: string | undefined;
  private readonly outcomes = new Map<string, Outcome>();
  private readonly typedTextOutcomes = new Map<string, Outcome>();

  /** `needsExactText` says that some typed text is spelt exactly as the value, so that no other typed text matches. */
  constructor(
    readonly condition: Condition,
    private needsExactText: boolean,
  ) {}

  beginFile({ hasExactText }: ConditionColumn): void {
    this.nearMatch = undefined;
    this.outcomes.clear();
    this.typedTextOutcomes.clear();
    if (hasExactText && this.inexactText === undefined) this.needsExactText = true;
  }

  outcomeOf(text: string, isTypedText: boolean, place: () => Place): Outcome {
    const remembered = isTypedText ? this.typedTextOutcomes : this.outcomes;
    let outcome = remembered.get(text);
    if (outcome !== undefined) return outcome;
    outcome = this.condition.comparison ? this.compare(text, place) : this.equate(text, isTypedText, place);
    if (outcome !== 'meets') this.hasFailedRow = true;
    if (remembered.size < MOST_REMEMBERED) remembered.set(text, outcome);
    return outcome;
  }

  private compare(text: string, place: () => Place): Outcome {
    if (MISSING_CELL.test(text)) return 'lacks';
    // A comma that could separate thousands as well as decimals would decide the comparison.
    const number = /^[+-]?[1-9]\d{0,2},\d{3}$/.test(text) ? Number.NaN : looseValue(text);
    if (!Number.isNaN(number)) return isInOrder(number, this.condition) ? 'meets' : 'fails';
    const fault = words`${quote(text)} is no plain number, so ${flag('where')} cannot test ${quote(this.condition.text)} on it.`;
    throw faultAt(place(), 'value', fault, 'Correct it, or compare with = or !=.');
  }

  private equate(text: string, isTypedText: boolean, place: () => Place): Outcome {
    const { value, negated } = this.condition;
    const isEqual = isTypedText ? this.equalsAsTypedText(text, place) : hasValue(text, value);
    if (isEqual) {
      this.spellings.add(plainText(text));
      if (!negated) return 'meets';
      return MISSING_CELL.test(text) ? 'excluded' : 'fails';
    }
    const isNear = text === '' || (Number.isNaN(Number(text)) && lettersOf(text) === lettersOf(value));
    if (isNear) this.nearMatch ||= text;
    if (negated) return 'meets';
    return MISSING_CELL.test(text) ? 'lacks' : 'fails';
  }

  private equalsAsTypedText(text: string, place: () => Place): boolean {
    const { value } = this.condition;
    if (nameKey(text) === nameKey(value)) {
      if (this.inexactText !== undefined) throw new LateExactMatch(this.condition, this.inexactText, place());
      this.needsExactText = true;
      return true;
    }
    if (this.needsExactText || !hasValue(text, value)) return false;
    this.inexactText = text;
    return true;
  }
}

export class RowFilter {
  private readonly tests: ConditionTest[];
  private columns: ConditionColumn[] = [];

  /** With `keepsCrashedRows`, a row is kept if it lacks both a condition's cell and its losses. */
  constructor(
    conditions: Condition[],
    exactConditions: string[],
    private readonly keepsCrashedRows: boolean,
    private readonly remarks: RemarkCollector,
  ) {
    this.tests = conditions.map((condition) => new ConditionTest(condition, exactConditions.includes(condition.text)));
  }

  get keepsAll(): boolean {
    return this.tests.length === 0;
  }

  /** Whether a row with no cells at all is kept. */
  get keepsEmptyRows(): boolean {
    const meetsEmptyCell = ({ comparison, value, negated }: Condition) => !comparison && (value === '') !== negated;
    return this.keepsCrashedRows || this.tests.every(({ condition }) => meetsEmptyCell(condition));
  }

  beginFile(columns: ConditionColumn[]): void {
    this.columns = columns;
    for (const [i, test] of this.tests.entries()) test.beginFile(columns[i]);
  }

  /** Gives the function that tells whether a row of this block is kept. */
  keeperOf(block: RowBlock): (row: number) => boolean {
    const { tests } = this;
    const texts = this.columns.map(({ column }) => block.texts(column));
    let currentRow = 0;
    const places = this.columns.map(
      ({ column }) =>
        () =>
          block.place(currentRow, column),
    );
    return (row) => {
      currentRow = row;
      let fails = false;
      let isExcluded = false;
      let lacking: ConditionTest | undefined;
      // Every condition sees every row, so that it can tell afterwards whether it excluded any.
      for (let i = 0; i < tests.length; i++) {
        const text = tests[i].cells.textOf(texts[i], row);
        const outcome = tests[i].outcomeOf(text, texts[i].isTypedText(row), places[i]);
        if (outcome === 'fails') fails = true;
        else if (outcome === 'excluded') isExcluded = true;
        else if (outcome === 'lacks') lacking = tests[i];
      }
      if (fails) return false;
      if (!lacking && !isExcluded) return true;
      if (this.keepsCrashedRows && block.lacksLosses(row)) return true;
      if (lacking && !isExcluded && block.isFirstPass) {
        lacking.rowsDroppedAsLacking++;
        lacking.lackingText ??= texts[tests.indexOf(lacking)].text(row);
      }
      return false;
    };
  }

  endFile(file: string): void {
    for (const [i, { condition, nearMatch: text, rowsDroppedAsLacking }] of this.tests.entries()) {
      const wereAllCounted = text === '' && this.keepsCrashedRows && !condition.negated && rowsDroppedAsLacking === 0;
      if (text === undefined || wereAllCounted) continue;
      const { value, negated: wasKept } = condition;
      this.remarks.note(remark.nearMatch({ file, column: this.columns[i].title, text, value, wasKept }));
    }
  }

  finish(): void {
    for (const { condition, hasFailedRow, spellings, rowsDroppedAsLacking, lackingText = '' } of this.tests) {
      const { text, negated } = condition;
      if (negated && !hasFailedRow) this.remarks.guess(remark.excludesNothingGuess(text));
      if (spellings.size > 1) this.remarks.guess(remark.severalSpellingsGuess(text, [...spellings].slice(0, 3)));
      if (rowsDroppedAsLacking > 0)
        this.remarks.guess(remark.missingCellsGuess(condition, rowsDroppedAsLacking, lackingText));
    }
  }
}
