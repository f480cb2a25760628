/**
 * An id or an epoch that lasts for hundreds of rows looks like a constant, or like 0-1 losses, in the first of them.
 * A watch follows such a column through the other rows, and refuses it if they show what the first did not.
 */

import { looseValue } from '../../../formats/cells.js';
import type { Keys } from '../../../formats/keys.js';
import { faultAt, flag, type Place, type Text, words } from '../../../problem/errors.js';
import { quote } from '../../../problem/words.js';
import { trainingLog } from '../detect/training-log.js';
import type { Selection } from '../selection.js';
import { hasBytes } from './common-texts.js';
import { EMPTY_ROW, hasId } from './ids/arrivals.js';
import { repeatedId } from './repeated-ids.js';

export interface Watch {
  column: number;
  follow(selection: Selection, texts: Keys): void;
}

/** Refuses the column once it rises from 1 or more, never having fallen. */
export function watchCounting(column: number, isStep: boolean): Watch {
  let previous: number | undefined;
  let mayCount = true;
  const follow = (selection: Selection, texts: Keys) => {
    for (let i = 0; i < selection.count && mayCount; i++) {
      if (selection.rows[i] === EMPTY_ROW) continue;
      const value = looseValue(texts.text(selection.rows[i]));
      const before = previous ?? value;
      previous = value;
      mayCount = Number.isInteger(value) && value >= before;
      if (!mayCount || before < 1 || value === before) continue;
      if (isStep) throw trainingLog(selection.place(i, column));
      const remedy = words`Name it with ${flag('id')}, and pass ${flag('repeats')}. If it is a hypothesis, pass ${flag('layout')} matrix.`;
      throw faultAt(selection.place(i, column), 'ambiguous', 'it counts upward, as an id does that repeats.', remedy);
    }
  };
  return { column, follow };
}

/**
 * Refuses the column if it varies after all. It is then the id, and its first value has repeated. `repeatRemedy` is
 * absent where repeats are allowed.
 */
export function watchConstant(column: number, repeatRemedy: Text | undefined): Watch {
  let firstValue: Buffer | undefined;
  const firstPlaces: Place[] = [];
  const follow = (selection: Selection, texts: Keys) => {
    for (let i = 0; i < selection.count; i++) {
      const row = selection.rows[i];
      if (!hasId(texts, row)) continue;
      firstValue ??= Buffer.from(texts.text(row));
      if (hasBytes(texts, row, firstValue)) {
        if (firstPlaces.length < 2) firstPlaces.push(selection.place(i, column));
        continue;
      }
      const [first, second] = firstPlaces;
      if (second && repeatRemedy) throw repeatedId(firstValue.toString(), second, first, repeatRemedy);
      const fault = `it is the same in the first rows, so it was not taken for the id, and here it is ${quote(texts.text(row))}.`;
      const remedy = words`Say which column is the id with ${flag('id')}.`;
      throw faultAt(selection.place(i, column), 'ambiguous', fault, remedy);
    }
  };
  return { column, follow };
}
