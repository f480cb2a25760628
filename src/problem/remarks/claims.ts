/** What `check` notes and guesses. */
import { flagOf } from '../vocabulary.js';
import { quote } from '../words.js';
import { defineGuess, defineNote } from './remark.js';

export const unusedFlag = defineNote(
  'unused-flag',
  (field: string) => `${flagOf(field)} filled in nothing: each claim has its own, or no use for it.`,
);

export const notAPercentage = defineGuess('percent', (claim: string, typed: string, maxLoss: number) => ({
  text: `${quote(claim)} reports ${typed}, which is above the largest loss, ${maxLoss}. It was read as a vacuous bound, and not as a percentage.`,
  remedy: `If it is a percentage, write ${typed}%. If it is vacuous, report ${maxLoss}.`,
}));
