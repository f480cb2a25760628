/** What is said about the logs of evaluation harnesses, and about other nested records. */
import { flag, words } from '../errors.js';
import { shellWord } from '../shell-word.js';
import { counted, quote, someOf } from '../words.js';
import { defineGuess, defineNote } from './remark.js';

export const harnessNote = defineNote(
  'harness',
  (file: string, harness: string, metrics: { name: string; readAs: string }[]) => {
    const read = metrics.map(({ name, readAs }) => `${quote(name)} is read as a ${readAs}`);
    return `${file} is a log of ${harness}${read.length > 0 ? `: ${read.join(', ')}` : ''}.`;
  },
);

export const addedTestsOnlyNote = defineNote('added-tests-only', (file: string, solutions: number) => ({
  file,
  text: `by plus_status, ${counted(solutions, 'solution')} that failed the base tests passed. EvalPlus asks for both, as --column plus does.`,
}));

export const severalSplitsNote = defineNote(
  'several-splits',
  (file: string, splits: string[]) =>
    `${file} has the splits ${someOf(splits)}. HELM reports each on its own, as --by split does.`,
);

export const loggedAgainNote = defineNote('logged-again', (file: string, entries: number) => ({
  file,
  text: `${counted(entries, 'earlier entry', 'earlier entries')} of samples that were logged again left out, as Inspect does.`,
}));

export const reducedEpochsNote = defineNote('reduced-epochs', (file: string, reducers: string[]) => ({
  file,
  text: `Inspect reduced each sample's epochs by ${someOf(reducers)}. The result is about that reduced score, not about one try.`,
}));

const nestedIdRepeats = (path: string, id: string) => `${quote(id)} repeats in ${quote(path)}.`;

export const nestedIdNote = defineNote('repeated-values', (file: string, path: string, id: string) => ({
  file,
  text: `${nestedIdRepeats(path, id)} If that is the example's id, pass --id ${shellWord(path)} with --repeats.`,
}));

export const nestedIdGuess = defineGuess('separate-examples', (file: string, path: string, id: string) => ({
  file,
  text: `each record was taken for a separate example, although ${nestedIdRepeats(path, id)}`,
  remedy: words`If that is the example's id, pass ${flag('id')} ${shellWord(path)} ${flag('repeats')} mean. If not, pass ${flag('repeats')} independent.`,
}));

const shardsRemedy = (id: string) =>
  words`If they are runs on the same examples, pass ${flag('id')} ${id} ${flag('repeats')} mean. If not, pass ${flag('id')} file ${flag('id')} ${id}.`;

export const unnamedTasksGuess = defineGuess('numbered-shards', (file: string, earlier: string, id: string) => ({
  text: `${earlier} and ${file} were taken for different tasks, since their examples differ. A rerun of a task that shuffles its choices would look the same, and the files' names do not tell.`,
  remedy: shardsRemedy(id),
}));

export const sharedInputsGuess = defineGuess('separate-examples', (file: string, earlier: string, id: string) => ({
  text: `${earlier} and ${file} were taken to hold different examples, since their tasks have different names, although they have samples with the same id and input.`,
  remedy: shardsRemedy(id),
}));
