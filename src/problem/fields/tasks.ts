/** The fields that make many problems of one, or judge a claim about one. */
import * as read from '../readers.js';
import type { FieldTable } from './field.js';

// biome-ignore format: a line a field keeps the table readable
export const MANY = {
  runs: { read: read.text, argument: '<file>', path: true, excludes: [[['sweep'], 'each makes its own list of problems']], help: 'solve one problem for each row of a table; flags fill in the rest' },
  skipInvalid: { read: read.toggle, needs: ['runs'], help: 'keep a bad row of --runs, with its error and no result' },
  best: { read: read.toggle, needs: ['runs'], excludes: [[['sweep'], 'a sweep has no best point']], help: 'give the best row of --runs alone, and pay for the choice' },
  sweep: { read: read.text, argument: '<input=values>', help: 'vary any number among the inputs: n=100..1e6 or bits=8,64' },
} satisfies FieldTable;

// biome-ignore format: a line a field
export const VERDICTS = {
  reported: { read: read.text, argument: '<value>', group: 'reported', help: 'check one claim, whose inputs are the other flags' },
  reportedAccuracy: { read: read.text, argument: '<share>', group: 'reported', help: 'the same for a claimed lower bound on 1 − risk' },
  reportedScore: { read: read.text, argument: '<score>', group: 'reported', needs: ['scoreRange'], help: 'the same for a claimed lower bound on a mean score' },
  max: { read: read.nonNegative, argument: '<limit>', help: 'the largest acceptable bound, for claims that state none' },
  strict: { read: read.toggle, help: 'fail a claim that holds only within rounding' },
  tolerance: { read: read.belowOne, argument: '<share>', help: 'relative shortfall that counts as rounding (default: 1e-5)' },
  roundedInputs: { read: read.toggle, help: 'allow for the rounding of the stated risk and KL' },
} satisfies FieldTable;
