/** The files that a command writes: never over an input or each other, and whole or not at all. */
import { type BigIntStats, createWriteStream, fstatSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { fileError, watch } from '../formats/system.js';
import { flag, InputError, usage, words } from '../problem/errors.js';
import { FIELDS, type Fields, type Settings } from '../problem/fields.js';
import { givenIn } from '../problem/vocabulary.js';
import { DESCRIPTORS, gathered, type StreamName, writeStream } from './streams.js';

export const OUTPUTS = ['output', 'plot', 'savePosterior', 'saveWeights', 'perExample'] as const;
/** Each of these outputs may replace one input: the file that the same thing was read from. */
const RESAVED: Record<string, string> = { savePosterior: 'posterior', saveWeights: 'weights' };

const identity = ({ dev, ino }: BigIntStats) => `${dev}:${ino}`;
const statsOf = (path: string) => statSync(path, { bigint: true, throwIfNoEntry: false });

/** The standard stream that a path leads to. A file that stdout is sent to must not be replaced under it. */
export function streamAt(path: string): StreamName | undefined {
  if (path === '-' || path === '/dev/stdout') return 'stdout';
  const stats = statsOf(path);
  if (!stats || stats.isCharacterDevice()) return undefined;
  return (['stdout', 'stderr'] as const).find(
    (name) => identity(fstatSync(DESCRIPTORS[name], { bigint: true })) === identity(stats),
  );
}

/** A key that is the same for every path to one file, even a new one. A device has none, as outputs may share it. */
function placeOf(path: string): string | undefined {
  try {
    const stats = path === '-' ? fstatSync(DESCRIPTORS.stdout, { bigint: true }) : statsOf(path);
    if (!stats) return join(realpathSync(dirname(path)), basename(path));
    if (stats.isDirectory()) throw { code: 'EISDIR' };
    return stats.isCharacterDevice() ? undefined : identity(stats);
  } catch (error) {
    throw fileError('write', path, error);
  }
}

/** An output that would overwrite an input. It is thrown again at the first write, in case --skip-invalid swallowed it. */
let clash: InputError | undefined;

/** Inputs are compared as they are opened, since claims, runs and checkpoints name further files. */
export function guardOutputs(settings: Settings, fields: Fields): void {
  const taken = new Map<string, (typeof OUTPUTS)[number]>();
  for (const name of OUTPUTS) {
    const path = settings[name];
    const place = path && placeOf(path);
    const other = place && taken.get(place);
    if (other)
      usage(
        words`${flag(other)} and ${flag(name)} would both write ${path === '-' ? 'stdout' : path}.`,
        'Give each a file of its own.',
      );
    if (place) taken.set(place, name);
  }
  if (taken.size === 0) return;
  const inputs = { ...fields, runs: settings.runs };
  const leadsTo = (path: unknown, place: string) => {
    const stats = statsOf(String(path));
    return stats && identity(stats) === place;
  };
  const fieldsAt = (place: string) =>
    givenIn(inputs).filter((name) => FIELDS[name].path && [inputs[name]].flat().some((path) => leadsTo(path, place)));
  watch.opened = (descriptor, input) => {
    const stats = fstatSync(descriptor, { bigint: true });
    const name = stats.isFile() && taken.get(identity(stats));
    if (!name || String(fieldsAt(identity(stats))) === RESAVED[name]) return;
    clash = new InputError('usage', `${settings[name]} would overwrite the input ${input}.`, {
      field: name,
      remedy: 'Name another file.',
    });
    throw clash;
  };
}

export async function writeWhole(path: string, pieces: Iterable<string>): Promise<void> {
  if (clash) throw clash;
  const stream = streamAt(path);
  if (stream) return writeStream(stream, pieces);
  const source = Readable.from(gathered(pieces));
  const broken = new Promise((_, fail) => source.once('error', fail));
  // A device or a pipe cannot be replaced, only written to.
  const written =
    statsOf(path)?.isFile() === false
      ? (await import('node:stream/promises')).pipeline(source, createWriteStream(path))
      : (await import('atomically')).writeFile(path, source, { timeout: 0 });
  await Promise.race([written, broken]).catch((error) => {
    if (error.code !== 'EPIPE') throw error.syscall ? fileError('write', path, error) : error;
  });
}
