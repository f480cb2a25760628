/** The scanner against the general reader, which is what JSON.parse is held equal to elsewhere. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cellText, plainValue } from '../../../src/formats/cells.ts';
import { documentTable, openJson, wholeValue } from '../../../src/formats/json/document.ts';
import { parseItem } from '../../../src/formats/json/json.ts';
import { follow, parsePath } from '../../../src/formats/json/path.ts';
import { skimmerOf } from '../../../src/formats/json/skim.ts';
import { WantedParts } from '../../../src/formats/json/wanted-parts.ts';
import { blobOf, streamOf } from '../../../src/formats/source.ts';

const blank = fc.constantFrom('', '', ' ', '\n', '\r\n\t');
const key = fc.constantFrom('"a"', '"b"', '"a.b"', '"\\u0061"', '"é"', '"0"', '"c"', '"d\\""');
const scalar = fc.oneof(
  fc.constantFrom(
    '0',
    '1',
    '007',
    '-0.5e-3',
    '1E2',
    '9007199254740993',
    'NaN',
    '-Infinity',
    'true',
    'false',
    'null',
    '"x"',
  ),
  fc.string({ unit: 'grapheme' }).map((text) => JSON.stringify(`${text}\\"\n`.slice(0, 9))),
  fc.double({ noNaN: true }).map(String),
);
/** Text, not values, so that keys can repeat and be spelt in several ways. */
const { container } = fc.letrec((tie) => {
  const spaced = (part) => fc.tuple(blank, part, blank).map((parts) => parts.join(''));
  const entry = fc.tuple(spaced(key), spaced(tie('value'))).map((parts) => parts.join(':'));
  return {
    value: fc.oneof({ maxDepth: 3 }, scalar, tie('container'), tie('container')),
    container: fc.oneof(
      { weight: 3, arbitrary: fc.array(entry, { maxLength: 4 }).map((entries) => `{${entries}}`) },
      fc.array(spaced(tie('value')), { maxLength: 3 }).map((items) => `[${items}]`),
    ),
  };
});
const step = fc.constantFrom('.a', '.a', '.b', '.é', '.0', '[0]', '[-1]', '[a=1]', '[b.a=x]');
const paths = fc.array(
  fc.array(step, { minLength: 1, maxLength: 3 }).map((steps) => steps.join('').replace(/^\./, '')),
  { minLength: 1, maxLength: 3 },
);

const outcome = (action) => {
  try {
    return plainValue(action());
  } catch (error) {
    return `error ${error.code}`;
  }
};
const skimmed = (text, wanted) => skimmerOf(Buffer.from(`${text}\0`))(0, wanted);

test('what the scanner builds leads to the same values, and it declines only where a name repeats', () => {
  let found = 0;
  const property = fc.property(
    fc.array(container, { minLength: 1, maxLength: 3 }),
    paths,
    fc.boolean(),
    (texts, names, reusesObjects) => {
      const wanted = new WantedParts(names.map(parsePath), { reusesObjects });
      for (const text of texts) {
        const [quick, general] = [skimmed(text, wanted), parseItem(text, 't', 1)];
        expect(quick ?? general.repeatedName).toBeDefined();
        if (!quick) continue;
        expect([quick.end, quick.lines]).toEqual([Buffer.byteLength(text), text.split('\n').length - 1]);
        for (const path of names.map(parsePath)) {
          const expected = outcome(() => follow(general.value, path));
          expect(outcome(() => follow(quick.value, path))).toEqual(expected);
          if (expected !== undefined) found++;
        }
      }
    },
  );
  fc.assert(property, { seed: 3, numRuns: 1500 });
  expect(found).toBeGreaterThan(200);
});

test('the scanner accepts no damage that the general parser refuses, and no record that is cut off', () => {
  const stray = fc.constantFrom('', ...'{}[]",:\\x-.e \0');
  const property = fc.property(container, paths, fc.nat(), stray, fc.nat(1), (text, names, at, letter, removed) => {
    const wanted = new WantedParts(names.map(parsePath));
    const cut = text.slice(0, at % text.length);
    expect([skimmed(cut, wanted), skimmed(cut)]).toEqual([undefined, undefined]);
    const damaged = cut + letter + text.slice(cut.length + removed);
    for (const quick of [skimmed(damaged, wanted), skimmed(damaged)])
      if (quick) parseItem(Buffer.from(damaged).toString('utf8', 0, quick.end), 't', 1);
  });
  fc.assert(property, { seed: 4, numRuns: 3000 });
});

const content = (text) => ({
  name: 't',
  head: Buffer.from(text).subarray(0, 2 ** 16),
  stream: streamOf(blobOf(Buffer.from(text))),
});

test('a document streams to the records that JSON.parse finds in it, wherever the window ends', async () => {
  const other = fc.jsonValue({ maxDepth: 3 });
  const record = fc.record({ id: fc.stringMatching(/^[a-zé]+$/), m: fc.record({ v: fc.nat(9), other }), other });
  const property = fc.asyncProperty(
    fc.array(record, { minLength: 1 }),
    other,
    fc.nat(2),
    fc.nat(1500),
    async (some, beside, indent, cut) => {
      const items = [...Array(200).fill({ id: 'x', m: { v: 0 } }), ...some];
      const text = JSON.stringify({ pad: '@', run: { items, beside: [beside, { beside }] }, beside }, null, indent);
      const padded = text.replace('"@"', `["${'p'.repeat(2 ** 18 - Buffer.byteLength(text) + (cut % text.length))}"]`);
      const table = await documentTable('t', await openJson(content(padded), false, 'run.items'));
      const rows = [];
      for await (const batch of table.batches({ numbers: [table.column('m.v', 'column')], keys: [0], rows: 7 }))
        for (let row = 0; row < batch.rows; row++) rows.push([batch.keys[0].text(row), batch.values[row]]);
      expect(rows).toEqual(items.map(({ id, m }) => [id, m.v]));
      const cutOff = openJson(content(padded.slice(0, -1 - (cut % 200))), false, 'run.items');
      await expect(cutOff.then((document) => wholeValue('t', document)).then(cellText)).rejects.toThrow(
        /cut off|expected/,
      );
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 60 });
});

test('each byte in a string is told, wherever it falls in a word', () => {
  for (let byte = 0; byte < 256; byte++)
    for (let before = 0; before < 8; before++) {
      const bytes = Buffer.from(`["${'!'.repeat(before)}${String.fromCharCode(byte)}# ]!#"]\0`, 'latin1');
      expect(skimmerOf(bytes)(0)?.end).toBe(byte < 32 || byte === 34 || byte === 92 ? undefined : bytes.length - 1);
    }
});
