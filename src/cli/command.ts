/** What a command is made of, and the flags that shape its output rather than its problem. */
import type { Command, FieldSpec, Fields, ValuesOf } from '../problem/fields.js';
import * as read from '../problem/readers.js';

type Option = Pick<FieldSpec, 'read' | 'argument' | 'help'> & { section?: string };

// biome-ignore format: a line a flag keeps the table readable
const TABLE = {
  format: { read: read.text, argument: '<name>', help: '' },
  digits: { read: read.whole(1, 17), argument: '<count>', help: 'significant digits in table, markdown and latex (default: 4)' },
  failAbove: { read: read.nonNegative, argument: '<limit>', help: 'exit 1 if the certificate is above this' },
  top: { read: read.whole(1), argument: '<count>', help: 'hypotheses to list (default: 10)' },
  plot: { read: read.text, argument: '<file.svg>', help: 'draw the result' },
  savePosterior: { read: read.text, argument: '<file>', help: 'write the posterior as JSON, which --posterior reads back' },
  saveWeights: { read: read.text, argument: '<file>', help: 'write the weights as JSON, which --weights reads back' },
  perExample: { read: (raw) => (raw === true ? '-' : read.text(raw)), argument: '[file]', help: 'write the losses of each example as CSV (default: to stdout)' },
  runs: { section: 'Many problems', read: read.text, argument: '<file>', help: 'solve one problem for each row of a table; flags fill in the rest' },
  skipInvalid: { section: 'Many problems', read: read.toggle, help: 'keep a bad row of --runs, with its error and no result' },
  best: { section: 'Many problems', read: read.toggle, help: 'give the best row of --runs alone, and pay for the choice' },
  sweep: { section: 'Many problems', read: read.text, argument: '<input=values>', help: 'vary n, kl, risk, delta or lambda: n=100..1e6 or n=150,2000' },
  reported: { section: 'Verdicts', read: read.text, argument: '<value>', help: 'check one claim, whose inputs are the other flags' },
  max: { section: 'Verdicts', read: read.nonNegative, argument: '<limit>', help: 'the largest acceptable bound, for claims that state none' },
  strict: { section: 'Verdicts', read: read.toggle, help: 'fail a claim that holds only within rounding' },
  tolerance: { section: 'Verdicts', read: read.number((value) => value >= 0 && value < 1, 'at least 0 and below 1'), argument: '<share>', help: 'relative shortfall that counts as rounding (default: 1e-5)' },
  roundedInputs: { section: 'Verdicts', read: read.toggle, help: 'allow for the rounding of the stated risk and KL' },
} satisfies Record<string, Option>;

export type Options = ValuesOf<typeof TABLE>;
export const OPTIONS: Record<keyof Options, Option> = TABLE;

export interface Call {
  fields: Fields;
  options: Options;
  /** The words that are no flags. */
  words: string[];
  /** Every flag as it was typed. */
  typed: Record<string, unknown>;
}

export interface CommandSpec {
  name: Command | 'explain';
  summary: string;
  /** Commander's notation for the words that are no flags. */
  words?: string;
  /** The commands whose fields it takes, if not just its own. */
  fieldsOf?: Command[];
  options: (keyof Options)[];
  /** The first is the default. */
  formats: string[];
  /** Arguments after the command's name. A test runs each. */
  examples: string[];
  /** Prints, and returns whether every gate and check passed. */
  run(call: Call): boolean;
}
