/** Prints a view: the result where it was asked for and, where its format has no room for them, its remarks on stderr. */
import type { Settings } from '../problem/fields.js';
import { inert } from '../report/escape.js';
import { guessText } from '../report/remarks.js';
import { FORMATS, type Page, showsWarnings } from '../report/render.js';
import { LOG_DIGITS, type View } from '../report/view.js';
import { OUTPUTS, streamAt, writeWhole } from './destinations.js';
import { clearProgress } from './progress.js';
import { isTerminal, stdoutIsFiled, streamsAreJoined, writeStderr } from './streams.js';

export const DEFAULT_DIGITS = 4;
const WIDTH = 80;

export function say(message: string): void {
  clearProgress();
  writeStderr(`${inert(message)}\n`);
}

export function write(path: string | undefined, pieces: Iterable<string>): Promise<void> {
  clearProgress();
  return writeWhole(path ?? '-', pieces);
}

function wantsColour(watched: boolean): boolean {
  const { FORCE_COLOR, NO_COLOR, TERM } = process.env;
  return FORCE_COLOR ? !['0', 'false'].includes(FORCE_COLOR) : watched && !NO_COLOR && TERM !== 'dumb';
}

/** A plot or a saved file that is sent to stdout takes the place of the table. */
function isDisplaced(settings: Settings): boolean {
  if (settings.format ?? settings.output) return false;
  return OUTPUTS.some((name) => settings[name] && streamAt(settings[name]) === 'stdout');
}

function pageOf(settings: Settings, toStdout: boolean): Page {
  const { digits = DEFAULT_DIGITS, title, quiet } = settings;
  const watched = toStdout && isTerminal('stdout');
  const width = watched ? Math.max(40, Math.min(process.stdout.columns || WIDTH, 120)) : WIDTH;
  return { width, digits, isTerminal: watched, colour: toStdout && wantsColour(watched), title, quiet };
}

/**
 * A guess and a gate that did not pass must reach the user, so `--quiet` does not hide them. `onStdout` says that they
 * were printed there in words.
 */
function sayWarnings({ guesses = [], gate }: View, onStdout: boolean, quiet = false): void {
  if (guesses.length === 0 && !gate) return;
  if (onStdout && streamsAreJoined()) return;
  const seen = onStdout && !stdoutIsFiled();
  if (!seen) for (const guess of guesses) say(`guess: ${guessText(guess)}`);
  if (gate && (!gate.passed || !(seen || quiet))) say(`pacbound: ${gate.words(LOG_DIGITS)}`);
}

export async function printView(view: View, settings: Settings): Promise<void> {
  const { format = 'table', output = '-', quiet } = settings;
  const printed = !isDisplaced(settings);
  const toStdout = printed && streamAt(output) === 'stdout';
  if (printed) await write(output, await FORMATS[format](view, pageOf(settings, toStdout)));
  const hasRemarks = printed && (format === 'table' || format === 'json');
  if (!quiet && !hasRemarks) {
    for (const { text } of view.assumptions ?? []) say(`assumes: ${text}`);
    for (const { text } of view.notes ?? []) say(`note: ${text}`);
  }
  // JSON has the verdict of a gate that passed, and its stderr stays empty.
  const gate = printed && format === 'json' && view.gate?.passed ? undefined : view.gate;
  sayWarnings({ ...view, gate }, toStdout && showsWarnings(format, view), quiet);
}
