/** An id or an epoch that lasts for hundreds of rows looks like a constant, or like 0-1 losses, in the first of them. */
import type { Keys } from '../../formats/batch.js';
import { looseValue } from '../../formats/cells.js';
import { faultAt, flag, type InputError, type Place, words } from '../../problem/errors.js';
import { quote } from '../../problem/words.js';
import { hasId, repeatedId } from './ids.js';
import type { Job } from './job.js';
import type { Selection } from './selection.js';

/** Follows a column through the rest of the rows, and refuses it if they show what the first did not. */
export interface Watch {
  column: number;
  follow(selection: Selection, keys: Keys): void;
}

export function trainingLog(place: Place): InputError {
  const fault = 'it counts upward as in a training log, whose rows are no examples.';
  const remedy = words`Save a loss for each held-out example. If these rows are examples, pass ${flag('layout')} matrix or ${flag('id')}.`;
  return faultAt(place, 'ambiguous', fault, remedy);
}

/** Refuses the column once it rises from 1 or more, never having fallen. */
export function watchRising(column: number, isCounter: boolean): Watch {
  /** NaN once it has fallen. */
  let highest: number | undefined;
  const follow = (selection: Selection, keys: Keys) => {
    for (let i = 0; i < selection.count && !Number.isNaN(highest); i++) {
      if (selection.rows[i] < 0) continue;
      const value = looseValue(keys.text(selection.rows[i]));
      const last = highest ?? value;
      highest = Number.isInteger(value) && value >= last ? value : Number.NaN;
      if (!(last >= 1 && highest > last)) continue;
      if (isCounter) throw trainingLog(selection.place(i, column));
      const remedy = words`Name it with ${flag('id')}, and pass ${flag('repeats')}. If it is a hypothesis, pass ${flag('layout')} matrix.`;
      throw faultAt(selection.place(i, column), 'ambiguous', 'it counts upward, as an id does that repeats.', remedy);
    }
  };
  return { column, follow };
}

/** A column that varies after all is the id, and its first value has repeated. */
export function watchConstant(column: number, { reading, purpose }: Job): Watch {
  let first: Buffer | undefined;
  const places: Place[] = [];
  const follow = (selection: Selection, keys: Keys) => {
    const { bytes, offsets } = keys;
    for (let i = 0; i < selection.count; i++) {
      const row = selection.rows[i];
      if (!hasId(keys, row)) continue;
      first ??= Buffer.from(keys.text(row));
      const start = offsets[row];
      let same = offsets[row + 1] - start === first.length;
      for (let at = 0; same && at < first.length; at++) same = bytes[start + at] === first[at];
      if (same && places.length < 2) places.push(selection.place(i, column));
      if (same) continue;
      const [earlier, later] = places;
      if (later && !reading.repeats) throw repeatedId(`${first}`, later, earlier, purpose);
      const fault = `it is the same in the first rows, so it was not taken for the id, and here it is ${quote(keys.text(row))}.`;
      throw faultAt(
        selection.place(i, column),
        'ambiguous',
        fault,
        words`Say which column is the id with ${flag('id')}.`,
      );
    }
  };
  return { column, follow };
}
