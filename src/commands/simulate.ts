/** The command that shows, by experiment, how often a bound fails. */
import { type Command, DOCUMENT_FORMATS } from './command.js';

export const SIMULATION_FIELDS = ['n', 'risk', 'hypotheses', 'delta', 'confidence', 'trials', 'seed'] as const;

export const simulate: Command = {
  name: 'simulate',
  summary: 'Watch an honest bound hold where a common mistake fails',
  question: 'Why is any of this true?',
  examples: ['', 'selection --hypotheses 20', 'normal --n 1000 --risk 0.002 --trials 10000'],
  words: '[scenario]',
  fields: [...SIMULATION_FIELDS],
  flagHelp: {
    n: 'examples in each trial (default: 200)',
    risk: 'the true risk (default: 0.3, or 0.01 for normal)',
    hypotheses: 'models to choose from, in selection and prior (default: 10,000)',
    seed: 'seed of the samples (default: 0)',
  },
  settings: ['plot'],
  report: 'simulate',
  formats: DOCUMENT_FORMATS,
};
