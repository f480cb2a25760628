/** What --help says, and the flags of a command in the order that it lists them. */
import type { Command } from '../commands/command.js';
import { COMMANDS } from '../commands/list.js';
import type { FieldSpec } from '../problem/fields/field.js';
import { type FieldName, SECTIONS } from '../problem/fields.js';
import { flagOf } from '../problem/vocabulary.js';
import { either } from '../problem/words.js';
import { GATES } from './gate.js';
import { settingsOf } from './settings.js';

export interface Flag extends FieldSpec {
  name: FieldName;
  section: string;
}

/** Common are these, and the flags of the command's own examples. */
const COMMON: string[] = ['n', 'risk', 'errors', 'losses', 'delta', 'confidence', 'format', ...GATES, 'plot'];

export function flagsOf(command: Command): Flag[] {
  const { fields, formats, examples } = command;
  const taken = new Set<string>([...fields, ...settingsOf(command)]);
  const shown = examples.join(' ').split(' ');
  const flags = Object.entries(SECTIONS).flatMap(([section, table]) =>
    Object.keys(table)
      .filter((name) => taken.has(name))
      .map((name) => ({
        ...table[name],
        name: name as FieldName,
        section: COMMON.includes(name) || shown.includes(flagOf(name)) ? 'Common' : section,
        ...(name === 'format' && { help: `${formats[0]} (default), ${either(formats.slice(1))}` }),
      })),
  );
  return flags.sort((one, other) => Number(other.section === 'Common') - Number(one.section === 'Common'));
}

/** Breaks before a flag, as a shell allows, so that an example fits 80 columns and can still be pasted. */
function exampleLines(example: string): string {
  const lines: string[] = [];
  for (const part of example.split(/ (?=--)/)) {
    if (lines.length > 0 && `${lines.at(-1)} ${part}`.length <= 78) lines[lines.length - 1] += ` ${part}`;
    else lines.push(`${lines.length > 0 ? '    ' : '  '}${part}`);
  }
  return lines.join(' \\\n');
}

export function examplesText({ name, examples }: Command): string {
  return `\nExamples:\n${examples.map((example) => exampleLines(`pacbound ${name} ${example}`.trimEnd())).join('\n')}`;
}

export function opening(): string {
  const questions = COMMANDS.flatMap(({ question, name }) =>
    question ? [`  ${question.padEnd(40)}pacbound ${name}`] : [],
  );
  return `Generalization bounds that are never too small, and say what they assume.\n\n${questions.join('\n')}\n`;
}

export const CLOSING =
  '\nExit status: 0 done, 1 a gate or a check failed, 2 bad usage or input, 3 a fault\nof pacbound. Each command has its own --help, with examples.';
