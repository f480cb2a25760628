/**
 * Guesses, assumptions and notes as a table shows them. Guesses stand under the answer. Below the table comes what is
 * particular to this run in full, and then what is true of every run in one sentence.
 */
import type { Guess, Remark } from '../problem/result.js';
import { counted, either } from '../problem/words.js';
import { aside, type Block, type View } from './view.js';

/**
 * The standing assumptions in their order, each in a few words. An entry of null takes them from the assumption's own
 * `brief`, which is empty where the answer has already said it. An assumption with no such words is printed whole.
 */
const STANDING: Record<string, string | null> = {
  iid: 'independent examples',
  'test-set': 'no training or selection on them',
  'prior-before-data': 'a prior fixed before them',
  'fixed-class': null,
  'bounded-loss': null,
  'zero-one-loss': '0-1 loss',
  'exact-risk': 'an exact risk',
  conditional: null,
  'no-other-tries': 'no uncounted tries',
};

/** Released notes that a guess of another id now says too. A note is also said by a guess of its own id. */
const SAID_BY_GUESS: Record<string, Guess['id']> = {
  'repeated-values': 'separate-examples',
  'empty-ids': 'separate-examples',
  'other-order': 'same-examples',
  'true-is-error': 'direction',
};

/** The notes that say something more than the guesses do. */
function notesBeyondGuesses({ notes = [], guesses = [] }: View): Remark[] {
  const guessed = new Set<string>(guesses.map(({ id }) => id));
  return notes.filter(({ id }) => !guessed.has(SAID_BY_GUESS[id] ?? id));
}

export function guessText({ text, remedy }: Guess): string {
  return `${text} ${remedy}`;
}

export function guessBlocks({ guesses = [] }: View): Block[] {
  return guesses.map((guess) => ({ label: 'Guess:', text: guessText(guess), close: true }));
}

function fileList(names: string[]): string {
  return names.length > 3 ? `${names[0]} and ${counted(names.length - 1, 'more file')}` : either(names, 'and');
}

/** What is noted of several files in the same words is said once. */
function mergedOverFiles(notes: Remark[]): string[] {
  const filesByText = new Map<string, string[]>();
  for (const { text, about } of notes) {
    const key = about?.text ?? text;
    const files = filesByText.get(key) ?? [];
    if (about) files.push(about.file);
    filesByText.set(key, files);
  }
  return [...filesByText].map(([text, files]) => (files.length > 0 ? `${fileList(files)}: ${text}` : text));
}

export function remarkBlocks(view: View): Block[] {
  const { assumptions = [], reading } = view;
  const phrases = new Map<string, string>();
  const particular: Block[] = [];
  for (const { id, text, brief = STANDING[id] } of assumptions)
    if (typeof brief === 'string') phrases.set(id, brief);
    else particular.push({ label: 'Assumes:', text, close: true });
  // A note with the id of a standing assumption only says why that is made.
  const news = notesBeyondGuesses(view).filter(
    ({ id, restatesReading }) => !phrases.has(id) && !(restatesReading && reading),
  );
  if (phrases.has('zero-one-loss')) phrases.delete('bounded-loss');
  const ids = new Set([...Object.keys(STANDING), ...phrases.keys()]);
  const standing = either(
    [...ids].flatMap((id) => phrases.get(id) || []),
    'and',
  );
  return [
    ...particular,
    ...mergedOverFiles(news).map((text) => ({ label: 'Note:', text, close: true })),
    ...(standing ? [aside(`It rests on ${standing}: see pacbound\u00a0explain\u00a0assumptions.`)] : []),
  ];
}
