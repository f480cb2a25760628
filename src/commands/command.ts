/** What a command is made of. Help, runs, sweeps, claims and the library all work from this. */
import type { Curve } from '../engine/curves.js';
import type { FieldName, Fields } from '../problem/fields.js';
import type { Plan } from '../problem/plan-result.js';
import type { Data } from '../problem/problem.js';
import type { Result } from '../problem/result.js';
import type { Statistic } from '../statistics/statistic.js';

export interface Command {
  name: string;
  summary: string;
  /** The user's question that it answers, for the start of --help. */
  question?: string;
  /** Commander's notation for the words that are no flags. */
  words?: string;
  /** The fields of its problem, and those that say what to do with it. */
  fields: FieldName[];
  settings: FieldName[];
  /** The help of any flag that means something else here than the table of fields says. */
  flagHelp?: Partial<Record<FieldName, string>>;
  /** One field of each list must be given. */
  required?(fields: Fields): FieldName[][];
  /** The kind of report that shows it, and that report's formats. The first is the default. */
  report: 'bound' | 'rank' | 'check' | 'surrogates' | 'decode' | 'simulate' | 'explain' | 'completion';
  formats: string[];
  /** Arguments after the command's name. A test runs each. */
  examples: string[];
}

/** Who is told how long work is going. */
export interface Progress {
  reading?(name: string, done: number, total?: number): void;
  working?(text: string): void;
}

/** Gives what `load` gave before, if `key` is the same as then. */
export type Remember = <T>(key: string, load: () => Promise<T>) => Promise<T>;

/** What `--plot` draws of one result, with any numbers that the result lacks. */
export type Picture =
  | { kind: 'bars' | 'posterior'; result: Result }
  | { kind: 'hypotheses'; result: Result; uniform?: Result }
  | { kind: 'lambdas'; result: Result; curves: Curve[] }
  | { kind: 'sizes'; result: Plan; curves: Curve[] };

/** A command that makes one result of its fields and files. Its methods take fields that `checkRequest` has passed. */
export interface SolvingCommand<Outcome> extends Command {
  /** Whether its certificate bounds a risk or a difference of two, or counts examples. Its gates follow from this. */
  measures?: 'risk' | 'difference' | 'examples';
  /** What is to be kept of the losses. */
  statistics?(fields: Fields): Statistic[];
  /** Its files hold examples that a predictor is fitted on. A sweep over n fits it anew on that many. */
  fits?: true;
  solve(fields: Fields, data: Data): Outcome;
}

/** A command whose answer is a certificate. */
export interface BoundCommand<Outcome extends Result | Plan = Result | Plan> extends SolvingCommand<Outcome> {
  measures: NonNullable<SolvingCommand<Outcome>['measures']>;
  /** What its table holds in place of every bound: its hypotheses, or the leaders of each family. */
  table?: 'hypotheses' | 'leaders';
  /** The certificate's number alone, which is quicker. */
  headline(fields: Fields, data: Data): number;
  picture(result: Outcome, fields: Fields, data: Data): Picture;
}

export const DOCUMENT_FORMATS = ['table', 'json', 'csv', 'markdown', 'latex'];

/** What all commands with a certificate share. */
export function bounding(...settings: FieldName[]): Pick<Command, 'report' | 'formats' | 'settings'> {
  return {
    report: 'bound',
    formats: ['table', 'json', 'value', 'csv', 'markdown', 'latex', 'junit', 'github'],
    settings: ['show', 'plot', 'sweep', ...settings],
  };
}
