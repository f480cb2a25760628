import { badValue, flag, words } from '../problem/errors.js';
import type { Arithmetic } from '../problem/readers.js';
import { quote } from '../problem/words.js';

const TOO_LARGE = words`For a class too large to write, use ${flag('bits')} or ${flag('complexity')}.`;

/** Loads mathjs only when a flag holds arithmetic, since that takes longer than all the rest of a run. */
export const arithmetic: Arithmetic = (expression, allowsN) => {
  const worded = <T>(action: () => T): T => {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
      return badValue(`${quote(expression)} ${error.message}`, error instanceof RangeError ? TOO_LARGE : undefined);
    }
  };
  const { compile } = require('./expression.js') as typeof import('./expression.js');
  const evaluate = worded(() => compile(expression, allowsN));
  return (n) => worded(() => evaluate(n));
};
