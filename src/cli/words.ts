/** The words of a command line that are no flags. */
import { existsSync } from 'node:fs';
import type { Command } from '../commands/command.js';
import { flag, InputError, usage, words } from '../problem/errors.js';
import { FIELDS, type FieldName } from '../problem/fields.js';
import { quote } from '../problem/words.js';

type Typed = Record<string, unknown>;

const takesLosses = (command: Command) => !command.words && command.fields.includes('losses');

export const wordsOf = (command: Command) => (takesLosses(command) ? '[files...]' : command.words);

/** Files after the command's name are its losses. */
export function withLosses(command: Command, typed: Typed, files: string[]): Typed {
  if (!takesLosses(command) || files.length === 0) return typed;
  const stray = files.find((file) => file !== '-' && !existsSync(file));
  if (stray !== undefined)
    throw new InputError('file', `${quote(stray)} belongs to no flag, and there is no such file of losses.`, {
      remedy: 'Check the path.',
    });
  if (typed.losses)
    usage(
      words`${quote(files[0])} is a file of losses, and ${flag('losses')} names others.`,
      'Give them all in one place.',
    );
  return { ...typed, losses: files };
}

/** A flag of many values takes every word after it. Only once a command has failed is a file among them a mistake. */
export function blameSwallowed(error: unknown, typed: Typed, files: string[]): unknown {
  if (!(error instanceof InputError)) return error;
  for (const [name, values] of Object.entries(typed) as [FieldName, string[]][]) {
    if (!FIELDS[name].argument?.includes('...') || FIELDS[name].path) continue;
    const file = values.slice(1).find((value) => value === '-' || existsSync(value));
    if (file === undefined) continue;
    const fault = words`${flag(name)} takes many values, and took the file ${quote(file)} as one.`;
    const remedy = "Put files first, right after the command's name.";
    return error.code === 'usage' && files.length === 0
      ? new InputError('usage', fault, { remedy })
      : error.advising([fault, ' ', remedy]);
  }
  return error;
}
