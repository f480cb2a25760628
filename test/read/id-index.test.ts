import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Keys } from '../../src/formats/keys.ts';
import { fingerprint, NOT_WHOLE } from '../../src/read/losses/examples/ids/fingerprint.ts';
import { IdIndex } from '../../src/read/losses/examples/ids/id-index.ts';
import { atLine, atRow } from '../../src/read/losses/location.ts';
import { forAll } from '../support/cases.ts';

function keysOf(texts) {
  const keys = new Keys(texts.length);
  for (const [row, text] of texts.entries()) keys.put(row, text);
  return keys;
}

/** Gives the index these batches of ids, and compares it with a Map. */
function expectLikeMap(batches, lineOf = (row) => row + 2) {
  const [index, numbers, locations] = [new IdIndex(true), new Map(), []];
  let before = 0;
  for (const [turn, texts] of batches.entries()) {
    const [keys, size, first] = [keysOf(texts), index.size, before];
    const arrivals = {
      count: texts.length,
      rows: [...texts.keys()],
      location: (i) => atLine(lineOf(first + i)),
      position: (i) => first + i,
    };
    const found = turn % 3 === 2 ? texts.map((_, i) => index.add(arrivals, keys, i)) : index.addAll(arrivals, keys);
    const expected = texts.map((text, i) => {
      if (!numbers.has(text)) numbers.set(text, locations.push([arrivals.location(i), atRow(first + i + 1)]) - 1);
      return numbers.get(text);
    });
    expect(texts.map((_, i) => found?.[i] ?? size + i)).toEqual(expected);
    before += texts.length;
  }
  const wrong = [...numbers].filter(
    ([text, at]) => index.textOf(at) !== text || !locations[at].includes(index.locationOf(at)),
  );
  expect(wrong).toEqual([]);
}

test('ids get the numbers that a Map gives them', () => {
  const counting = fc
    .tuple(fc.nat(60), fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 20 }))
    .map(([start, step, length]) => Array.from({ length }, (_, i) => String(start + step * i)));
  const any = fc.array(fc.oneof(fc.nat(80).map(String), fc.stringMatching(/^[ab]{1,6}$/)), { minLength: 1 });
  forAll(400, fc.array(fc.oneof(counting, any), { maxLength: 8 }), (batches) => expectLikeMap(batches));
});

test('and still do past the room for runs, and as the table grows', () => {
  const uneven = Array.from({ length: 20_000 }, (_, i) => String(3 * i + ((i * i) % 7 < 2 ? 1 : 0)));
  const texts = Array.from({ length: 70_000 }, (_, i) => `q${i}`);
  expectLikeMap([uneven, texts, uneven.toReversed(), texts], (row) => 2 * row + 1 + (row % 3 === 0));
});

test('each word of a fingerprint collides as often as chance has it', () => {
  const texts = Array.from({ length: 400_000 }, (_, i) => `img/${i % 1000}/${Math.floor(i / 1000).toString(16)}.png`);
  const [keys, prints] = [keysOf(texts), new Int32Array(3 * texts.length)];
  for (const row of texts.keys()) fingerprint(keys, row, NOT_WHOLE, 0, prints, 3 * row);
  for (const lane of [0, 1, 2]) {
    const collisions = texts.length - new Set(prints.filter((_, at) => at % 3 === lane)).size;
    // 400,000² / 2³³ = 18.6 are expected.
    expect(collisions).toBeGreaterThan(4);
    expect(collisions).toBeLessThan(40);
  }
});
