import { join } from 'node:path';
import { checkSteps } from '../../src/commands/steps.ts';
import { InputError } from '../../src/problem/errors.ts';
import { flagOf, readFields } from '../../src/problem/vocabulary.ts';
import { demandsOf } from '../../src/read/gather.ts';
import { readLosses } from '../../src/read/losses/read-losses.ts';
import { Tally } from '../../src/statistics/tally.ts';
import { folderWith } from '../support/run.ts';
import { zipOf } from '../support/writers.ts';

const rounded = (value) => Number(value.toPrecision(12));

/**
 * Reads the files as --losses does. `beside` are further files. `difference` reads them as `diff` does, and `needs` is
 * what a statistic would declare. The other options are flags.
 */
async function readInto(sink, files, { difference, needs, beside, ...options }) {
  const named = typeof files === 'string' || ArrayBuffer.isView(files) ? { 'l.csv': files } : files;
  const folder = folderWith({ ...named, ...beside });
  const paths = Object.keys(named).map((name) => join(folder, name));
  const fields = readFields(options);
  checkSteps(fields);
  const demands = demandsOf(fields, { difference, folder }, { aligned: difference, ...needs });
  return readLosses(paths, fields, demands, sink);
}

/** `{name: [n, risk]}`, with the risks to 12 digits. */
export async function read(files, options = {}) {
  const tally = new Tally({ low: 0, high: options.maxLoss ?? 1 }, []);
  const { names, n, risk } = tally.finish(await readInto(tally, files, options));
  return Object.fromEntries(names.map((name, h) => [name, [n[h], rounded(risk[h])]]));
}

/**
 * All that was read. `losses` has each hypothesis's, by example: `[least, most]` where one is unknown, and null where
 * it is absent. `remarks` has the text of each note and assumption by its id, and `guessed` each guess with its remedy.
 */
export async function readAll(files, options = {}) {
  const [columns, slices] = [[], []];
  let twice = false;
  const add = ({ rows, hypotheses, values, least = values, absent, examples, slices: own }) => {
    for (let at = 0; at < rows * hypotheses.length; at++) {
      const [row, hypothesis] = [Math.floor(at / hypotheses.length), hypotheses[at % hypotheses.length]];
      const example = typeof examples === 'number' ? examples + row : examples[row];
      const ends = [least[at], values[at]].map(rounded);
      columns[hypothesis] ??= [];
      twice ||= example in columns[hypothesis];
      columns[hypothesis][example] = absent?.[at] ? null : ends[0] === ends[1] ? ends[0] : ends;
      if (own) slices[example] = own[row];
    }
  };
  const found = await readInto({ add, addMean() {} }, files, options);
  if (twice) throw new Error('An example came twice.');
  return {
    ...found,
    losses: Object.fromEntries(columns.map((column, h) => [found.names[h], column])),
    sliceOf: slices.map((slice) => found.slices[slice]),
    remarks: Object.fromEntries([...found.notes, ...found.assumptions].map(({ id, text }) => [id, text])),
    guessed: Object.fromEntries(found.guesses.map(({ id, text, remedy }) => [id, `${text} ${remedy}`])),
  };
}

/** The classes that the blocks carry, by example: `truth`, and each hypothesis's predictions, with null for a missing one. */
export async function classesOf(files, options = {}) {
  const [truths, columns] = [[], []];
  const add = ({ rows, hypotheses, examples, labels }) => {
    for (let at = 0; at < rows * hypotheses.length; at++) {
      const [row, hypothesis] = [Math.floor(at / hypotheses.length), hypotheses[at % hypotheses.length]];
      const example = typeof examples === 'number' ? examples + row : examples[row];
      truths[example] = labels.truth[row];
      columns[hypothesis] ??= [];
      columns[hypothesis][example] = labels.missing?.[at] ? null : labels.predicted[at];
    }
  };
  const { names, classes } = await readInto({ add }, files, { needs: { aligned: true, labels: true }, ...options });
  const named = (numbers) => numbers.map((number) => classes[number] ?? null);
  return { truth: named(truths), ...Object.fromEntries(columns.map((column, h) => [names[h], named(column)])) };
}

export const lossesOf = async (files, options) => (await readAll(files, options)).losses;

/** The message with which the command would refuse the files. */
export async function refused(files, options = {}) {
  const outcome = await readAll(files, options).catch((error) => error);
  if (outcome instanceof InputError) return outcome.worded(flagOf);
  throw outcome instanceof Error ? outcome : new Error(`It was read as ${JSON.stringify(outcome.losses)}.`);
}

/** A table as CSV, from rows written `a,b; 0,1`. */
export const csv = (text) => `${text.split(/; ?/).join('\n')}\n`;

const withHeader = (header, bytes) =>
  Buffer.concat([Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header.padEnd(117)}\n`, 'latin1'), Buffer.from(bytes)]);

/** A .npy file of these values in the order in which they are stored. */
export function npy(values, shape = [values.length], type = 'f8', fortran = false) {
  const Values = { f8: Float64Array, f4: Float32Array, i8: BigInt64Array, b1: Uint8Array }[type];
  const header = `{'descr': '<${type}', 'fortran_order': ${fortran ? 'True' : 'False'}, 'shape': (${shape},), }`;
  const bytes = Values.from(values, type === 'i8' ? BigInt : Number).buffer;
  return withHeader(header, bytes);
}

/** The same of texts that are one letter long. */
export function letters(text) {
  const codes = Uint32Array.from(text, (letter) => letter.codePointAt(0));
  const header = `{'descr': '<U1', 'fortran_order': False, 'shape': (${codes.length},), }`;
  return withHeader(header, codes.buffer);
}

export const npz = (arrays) =>
  zipOf(
    Object.fromEntries(
      Object.entries(arrays).map(([name, one]) => [`${name}.npy`, Array.isArray(one) ? npy(one) : one]),
    ),
  );
