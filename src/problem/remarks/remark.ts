/**
 * Notes, assumptions and guesses. Each one is an entry in a file of this folder, and is worded nowhere else.
 *
 * A note tells the user something. An assumption is something that the user must make true. A guess is a reading that
 * nothing confirms, and that could make the bound too small.
 */
import { InputError, spelt, type Text } from '../errors.js';
import { flagOf } from '../vocabulary.js';

/** A note or an assumption. JSON has its id and its text; the other fields only help a table to lay it out. */
export interface Remark {
  id: string;
  text: string;
  /** An assumption in a few words, for the one sentence that lists what is true of every run. */
  readonly brief?: string;
  /** The file that the text starts with and the rest of the text, so that one line can serve several files. */
  readonly about?: { file: string; text: string };
  /** The weaker assumption that this one includes, so that it can stand for both in a table of runs. */
  readonly includes?: Remark;
  /** It says nothing that the line "Read …" does not. */
  readonly restatesReading?: boolean;
}

export type GuessId =
  | 'direction'
  | 'no-header'
  | 'maybe-transposed'
  | 'empty-rows'
  | 'separate-examples'
  | 'numbered-shards'
  | 'same-examples'
  | 'mean-of-examples'
  | 'filter'
  | 'summary-column'
  | 'zero-formulas'
  | 'unused-cost'
  | 'percent'
  | 'fixed-weights'
  | 'spread-kind';

export interface Guess {
  id: GuessId;
  /** What was guessed. */
  text: string;
  /** How to settle it. */
  remedy: string;
}

interface Wording extends Pick<Remark, 'text' | 'brief' | 'includes' | 'restatesReading'> {
  /** The text is about this file, whose name is put before it. */
  file?: string;
}

interface GuessWording extends Pick<Wording, 'text' | 'file'> {
  remedy: Text;
}

const withFile = ({ file, text }: Wording) => (file === undefined ? text : `${file}: ${text}`);

/** Adds a field that is in no JSON. That is slow enough to show in a long table of runs, so an absent one is left out. */
function addHidden<Name extends keyof Remark>(remark: Remark, name: Name, value: Remark[Name]): void {
  if (value !== undefined) Object.defineProperty(remark, name, { value });
}

function remarkOf(id: string, wording: Wording): Remark {
  const { file, text, brief, includes, restatesReading } = wording;
  const remark = { id, text: withFile(wording) };
  addHidden(remark, 'brief', brief);
  addHidden(remark, 'includes', includes);
  addHidden(remark, 'about', file === undefined ? undefined : { file, text });
  addHidden(remark, 'restatesReading', restatesReading);
  return remark;
}

/** Gives the function that makes the note from its particulars. Several entries may share a released id. */
export function defineNote<Particulars extends unknown[]>(
  id: string,
  word: (...particulars: Particulars) => string | Wording,
): (...particulars: Particulars) => Remark {
  return (...particulars) => {
    const wording = word(...particulars);
    return remarkOf(id, typeof wording === 'string' ? { text: wording } : wording);
  };
}

export const defineAssumption = defineNote;

/** The remedy of each guess with its fields still apart, so that a refusal can spell them as the library's options. */
const remedies = new WeakMap<Guess, Text>();

export function defineGuess<Particulars extends unknown[]>(
  id: GuessId,
  word: (...particulars: Particulars) => GuessWording,
): (...particulars: Particulars) => Guess {
  return (...particulars) => {
    const wording = word(...particulars);
    const guess = { id, text: withFile(wording), remedy: spelt(wording.remedy, flagOf) };
    remedies.set(guess, wording.remedy);
    return guess;
  };
}

/** A guess as an error, for where guesses are not accepted. */
export function guessAsError(guess: Guess): InputError {
  return new InputError('ambiguous', guess.text, { remedy: remedies.get(guess) ?? guess.remedy });
}

/** Under `--no-guess`, throws the first guess with its remedy. */
export function refuseGuesses(guesses: readonly Guess[] | undefined, noGuess: boolean | undefined): void {
  if (noGuess && guesses?.length) throw guessAsError(guesses[0]).within({ field: 'noGuess' });
}

/** Drops the entries whose condition failed, and any second one with the same id and text. */
export function distinct<Entry extends Remark>(...entries: (Entry | false | undefined)[]): Entry[] {
  const present = entries.filter((entry) => entry !== false && entry !== undefined);
  return [...new Map(present.map((entry) => [`${entry.id} ${entry.text}`, entry])).values()];
}
