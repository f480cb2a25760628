/** What --help says, and the flags of a command in the order that it lists them. */
import type { Command } from '../commands/command.js';
import { COMMANDS } from '../commands/list.js';
import type { FieldSpec } from '../problem/fields/field.js';
import { type FieldName, SECTIONS } from '../problem/fields.js';
import { flagOf } from '../problem/vocabulary.js';
import { either } from '../problem/words.js';
import { settingsOf } from './settings.js';

export interface Flag extends FieldSpec {
  name: FieldName;
  /** The heading that --help lists it under. */
  section: string;
}

const COMMON = 'Common';
/** Help lists these first wherever a command has them, together with the flags of the command's first examples. */
const ALWAYS_COMMON: FieldName[] = ['higherIsBetter', 'lowerIsBetter', 'delta', 'format', 'minAccuracy', 'margin'];
const MOST_FLAGS_FROM_EXAMPLES = 4;
/** A command with no more flags than this needs no sections. */
const FEW_FLAGS = 14;
const LINE_WIDTH = 78;

function commonFlags({ examples }: Command): string[] {
  const inExamples = new Set(examples.join(' ').match(/--[a-z-]+/g));
  // Files are typed after the command's name, so the flag for them is seldom needed.
  inExamples.delete(flagOf('losses'));
  return [...[...inExamples].slice(0, MOST_FLAGS_FROM_EXAMPLES), ...ALWAYS_COMMON.map(flagOf)];
}

function helpFor(name: FieldName, { help }: FieldSpec, { formats, flagHelp }: Command): string {
  if (name === 'format') return `${formats[0]} (default), ${either(formats.slice(1))}`;
  return flagHelp?.[name] ?? help;
}

export function flagsOf(command: Command): Flag[] {
  const taken = new Set<string>([...command.fields, ...settingsOf(command)]);
  const common = commonFlags(command);
  const [first, rest]: Flag[][] = [[], []];
  for (const [section, table] of Object.entries(SECTIONS))
    for (const [name, spec] of Object.entries(table) as [FieldName, FieldSpec][]) {
      if (!taken.has(name)) continue;
      const flag = { ...spec, name, section, help: helpFor(name, spec, command) };
      if (taken.size <= FEW_FLAGS || common.includes(flagOf(name))) first.push({ ...flag, section: COMMON });
      else rest.push(flag);
    }
  return [...first, ...rest];
}

/** Breaks before a flag, as a shell allows, so that an example fits 80 columns and can still be pasted. */
function exampleLines(example: string): string {
  const [start, ...flags] = example.split(/ (?=--)/);
  const lines = [`  ${start}`];
  for (const flag of flags) {
    const extended = `${lines.at(-1)} ${flag}`;
    if (extended.length <= LINE_WIDTH) lines[lines.length - 1] = extended;
    else lines.push(`    ${flag}`);
  }
  return lines.join(' \\\n');
}

export function examplesText({ name, examples }: Command): string {
  const lines = examples.map((example) => exampleLines(`pacbound ${name} ${example}`.trimEnd()));
  return `\nExamples:\n${lines.join('\n')}`;
}

/** The start of the program's own help, which leads from a question to the command that answers it. */
export function opening(): string {
  const asked = COMMANDS.flatMap(({ question, name }) => (question ? [{ question, name }] : []));
  const width = Math.max(...asked.map(({ question }) => question.length));
  const lines = asked.map(({ question, name }) => `  ${question.padEnd(width)}   pacbound ${name}`);
  return `Generalization bounds that are never too small, and say what they assume.\n\n${lines.join('\n')}\n`;
}

export const CLOSING = `
Each command has its own --help, with examples. The exit status is 0 when done,
1 if a gate or a check failed, 2 for bad usage or input, and 3 for a fault of
pacbound.`;
