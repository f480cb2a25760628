/** Commander's program, made from the table of fields. It has no defaults, so that "given" never looks like "defaulted". */
import { CommanderError, Option, Command as Program } from 'commander';
import { arithmetic } from '../commands/arithmetic.js';
import type { Command } from '../commands/command.js';
import { COMMANDS } from '../commands/list.js';
import { checkSettings } from '../commands/request.js';
import { flag, usage, words } from '../problem/errors.js';
import { flagOf, only, readFields } from '../problem/vocabulary.js';
import type { Runner } from './call.js';
import { guardOutputs } from './destinations.js';
import { CLOSING, examplesText, type Flag, flagsOf, opening } from './help.js';
import { say, write } from './output.js';
import { readSettings } from './settings.js';
import { writeStderr } from './streams.js';
import { blameSwallowed, withLosses, wordsOf } from './words.js';

const RUNNERS: Record<Command['report'], () => Promise<{ run: Runner }>> = {
  bound: () => import('./bound.js'),
  rank: () => import('./rank.js'),
  check: () => import('./check.js'),
  surrogates: () => import('./surrogates.js'),
  decode: () => import('./decode.js'),
  simulate: () => import('./simulate.js'),
  explain: () => import('./explain.js'),
  completion: () => import('./completion.js'),
};

function optionOf({ name, argument, help, repeated, section }: Flag): Option {
  const spelling = `${name === 'output' ? '-o, ' : ''}${flagOf(name)} ${argument ?? ''}`.trimEnd();
  const option = new Option(spelling, help).helpGroup(`${section}:`);
  // To commander, a flag that starts with --no- would turn another one off.
  option.negate = false;
  if (repeated) return option.argParser((value, earlier: string[] = []) => [...earlier, value]);
  if (!argument || option.variadic) return option;
  return option.argParser((value, earlier: string | undefined) => {
    if (earlier === undefined || earlier === value) return value;
    return usage(words`${flag(name)} is given twice, as ${earlier} and as ${value}.`, 'Give it once.');
  });
}

/** The flags that were typed. Help, and the nearest name to an unknown flag, need them all. */
function needed(flags: Flag[], args: string[]): Flag[] {
  const typed = flags.filter(({ name }) => args.includes(flagOf(name)));
  return args[0] !== 'help' && typed.length === args.filter((arg) => arg.startsWith('-')).length ? typed : flags;
}

async function runCommand(command: Command, flags: Record<string, unknown>, rest: string[]): Promise<boolean> {
  try {
    const typed = withLosses(command, flags, rest);
    const fields = readFields(only(typed, command.fields), arithmetic);
    const settings = readSettings(command, typed);
    checkSettings(command, settings, fields);
    guardOutputs(settings, fields);
    const { run } = await RUNNERS[command.report]();
    return await run({ command, fields, settings, words: rest, typed });
  } catch (error) {
    throw blameSwallowed(error, flags, rest);
  }
}

const oneLine = (text: string) => text.trim().replaceAll('\n', ' ');

/** Runs the command that the arguments name, and returns whether its gates and checks passed. */
export async function runProgram(version: string, args: string[]): Promise<boolean> {
  let passed = true;
  const help: string[] = [];
  const program = new Program('pacbound')
    .version(version)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => help.push(text),
      writeErr: writeStderr,
      outputError: (text) => say(`pacbound: ${oneLine(text.replace(/^error: /, ''))}`),
    })
    .showHelpAfterError('Run it with --help to see the flags and examples.')
    .addHelpText('before', opening)
    .addHelpText('after', CLOSING);
  // Only the command that is run needs to be set up, and only one that is named needs its flags.
  const named = COMMANDS.filter(({ name }) => name === args[0]);
  for (const command of named.length > 0 ? named : COMMANDS) {
    const sub = program.command(command.name).description(command.summary);
    const rest = wordsOf(command);
    if (rest) sub.argument(rest);
    if (args.includes(command.name)) for (const entry of needed(flagsOf(command), args)) sub.addOption(optionOf(entry));
    sub.addHelpOption(new Option('-h, --help', 'show this help').helpGroup('Common:'));
    sub.addHelpText('after', () => examplesText(command));
    sub.action(async () => {
      passed = await runCommand(command, sub.opts(), sub.args);
    });
  }
  await program.parseAsync(args, { from: 'user' }).catch((error) => {
    if (!(error instanceof CommanderError && error.exitCode === 0)) throw error;
    return write('-', help);
  });
  return passed;
}
