import { faultAt, flag, type InputError, type Place, words } from '../../../problem/errors.js';

/** The error for a column of epochs or steps. The first rows may show one, or only later rows. */
export function trainingLog(place: Place): InputError {
  const fault = 'it counts upward as in a training log, whose rows are no examples.';
  const remedy = words`Save a loss for each held-out example. If these rows are examples, pass ${flag('layout')} matrix or ${flag('id')}.`;
  return faultAt(place, 'ambiguous', fault, remedy);
}
