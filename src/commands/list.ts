import { check } from './check.js';
import type { Command } from './command.js';
import { diff } from './diff.js';
import { holdout, occam } from './occam.js';
import { catoni, compare, pacBayes } from './pac-bayes.js';
import { decode, probit, surrogates } from './probit.js';
import { rank } from './rank.js';
import { sampleSize } from './sample-size.js';
import { simulate } from './simulate.js';

const explain: Command = {
  name: 'explain',
  summary: 'The formula, conditions and source of a bound, a loss or a topic',
  question: 'What is δ, a prior, a vacuous bound?',
  examples: ['', 'delta', 'kl', 'choosing'],
  words: '[id]',
  fields: [],
  settings: [],
  report: 'explain',
  formats: ['table', 'json', 'markdown'],
};

const completion: Command = {
  name: 'completion',
  summary: 'A script that completes commands and flags in bash, zsh or fish',
  examples: ['bash'],
  words: '<shell>',
  fields: [],
  settings: [],
  report: 'completion',
  formats: [],
};

/** Every command, in the order of --help. */
export const COMMANDS: Command[] = [
  holdout,
  diff,
  rank,
  occam,
  pacBayes,
  catoni,
  compare,
  sampleSize,
  probit,
  check,
  surrogates,
  decode,
  simulate,
  explain,
  completion,
];
