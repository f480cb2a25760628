import { CommanderError } from 'commander';
import { InputError } from '../problem/errors.js';
import { printable } from '../report/escape.js';
import { BOUNDING_COMMANDS } from './bounding.js';
import { check } from './check.js';
import { decode } from './decode.js';
import { explain } from './explain.js';
import { say } from './output.js';
import { runProgram } from './program.js';
import { surrogates } from './surrogates.js';

/** The build fills it in from package.json. */
declare const VERSION: string;

const EXIT = { done: 0, failed: 1, badInput: 2, ourFault: 3 };

function exitStatus(): number {
  try {
    const passed = runProgram(
      [...BOUNDING_COMMANDS, check, surrogates, decode, explain],
      VERSION,
      process.argv.slice(2),
    );
    return passed ? EXIT.done : EXIT.failed;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
    const isInput = error instanceof InputError;
    say(
      `pacbound: ${printable(isInput ? error.message : `a fault of ours, not of your input. Please report it, with the command: ${error}`)}`,
    );
    return isInput ? EXIT.badInput : EXIT.ourFault;
  }
}

process.exitCode = exitStatus();
