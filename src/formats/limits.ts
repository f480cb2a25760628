/** Limits far above real use, so that a damaged file is refused before it exhausts memory. docs/formats.md lists them. */
import { faultAt, InputError, type Place, placeText } from '../problem/errors.js';
import { grouped } from '../problem/words.js';

export const MEGABYTE = 2 ** 20;

export const LIMITS = {
  line: {
    most: 32 * MEGABYTE,
    what: 'a line is longer than 32 MB',
    remedy: 'Check its quotes and line ends, or save the array as .npy.',
  },
  emptyRows: { most: 2e6, what: 'more than 2,000,000 rows in a row are empty', remedy: 'Remove them.' },
  hypotheses: {
    most: 4e6,
    what: 'there are more than 4,000,000 hypotheses',
    remedy: 'Check --transpose, or keep the best few and give the size of the class with --hypotheses.',
  },
  longExamples: {
    most: 1e7,
    what: 'a long table has more than 10,000,000 examples',
    remedy: 'Reduce it to the summary layout.',
  },
  longPairs: {
    most: 4e9,
    what: 'a long table has more than 4,000,000,000 pairs',
    remedy: 'Reduce it to the summary layout.',
  },
  jsonBytes: {
    most: 128 * MEGABYTE,
    what: 'one JSON value is larger than 128 MB',
    remedy: 'Use JSON Lines, CSV or a NumPy file.',
  },
  jsonValues: {
    most: 3e7,
    what: 'one JSON value holds more than 30,000,000 items',
    remedy: 'Use JSON Lines, CSV or a NumPy file.',
  },
  jsonContainers: {
    most: 4e6 + 2,
    what: 'one JSON value holds more than 4,000,000 arrays and objects',
    remedy: 'Use JSON Lines.',
  },
  jsonDepth: { most: 64, what: 'JSON is nested more than 64 deep', remedy: 'Flatten it.' },
  header: {
    most: 32 * MEGABYTE,
    what: 'its header is larger than 32 MB',
    remedy: 'It is probably damaged: export it again.',
  },
  piece: {
    most: 512 * MEGABYTE,
    what: 'a part that must be read whole is larger than 512 MB',
    remedy: 'Write it in smaller row groups or batches, or as CSV.',
  },
  wholeText: { most: 8 * MEGABYTE, what: 'the YAML or Markdown is larger than 8 MB', remedy: 'Use JSON Lines or CSV.' },
  yamlTokens: {
    most: 1.5e6,
    what: 'the YAML has more than 1,500,000 values and marks',
    remedy: 'Use JSON Lines or CSV.',
  },
  inflated: {
    most: 64 * 1024 * MEGABYTE,
    what: 'it inflates to more than 64 GB',
    remedy: 'Inflate it yourself, and pipe it in.',
  },
  inMemory: {
    most: 1024 * MEGABYTE,
    what: 'more than 1 GB of it would have to be held in memory',
    remedy: 'Pass a plain file, not gzipped or piped, with arrays in C order.',
  },
};

const placeOf = (place: Place | string): Place => (typeof place === 'string' ? { file: place } : place);

export function checkLimit(limit: keyof typeof LIMITS, amount: number, place: Place | string): void {
  const { most, what, remedy } = LIMITS[limit];
  if (amount > most) throw faultAt(placeOf(place), 'limit', `${what}, which is the limit.`, remedy);
}

/** For a fault whose words name the file themselves. */
export const formatFault = (fault: string, remedy?: string) => new InputError('format', fault, { remedy });

/** For an empty file or table. `fault` names the file. */
export const holdsNothing = (fault: string) => formatFault(fault, 'Check the step that wrote it.');

/** `sign` is a clause that says how the damage shows. */
export function damaged(place: Place | string, sign = 'its compressed data does not check out'): InputError {
  return formatFault(`${placeText(placeOf(place))} is cut off or damaged: ${sign}.`, 'Copy or export it again.');
}

/** For a sound file that uses a part of its format which is not read. `feature` is a clause: "it is encrypted". */
export function unsupported(place: Place, feature: string): InputError {
  return faultAt(
    place,
    'format',
    `${feature}, which pacbound does not read.`,
    'Save it again without that, or as CSV.',
  );
}

/** For a file that is shorter than its header says. */
export function cutOff(place: Place | string, needed: number, held: number): InputError {
  return damaged(place, `its header calls for ${grouped(needed)} bytes, and it holds ${grouped(held)}`);
}
