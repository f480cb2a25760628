/** The modules of src/formats import each other in one direction, and the libraries that we reach into are pinned. */
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/run.ts';

const FORMATS = join(ROOT, 'src', 'formats');

/** The modules that a text imports by a relative path: at once, late, or for their types alone. */
function importsOf(file, text) {
  const paths = [...text.matchAll(/(?:from |import\()'(\.[^']+)\.js'/g)].map(([, path]) => path);
  return paths.map((path) => join(dirname(file), `${path}.ts`));
}

/** Each circle of imports, as the modules along it. `texts` has each module's source by its path. */
function circlesIn(texts) {
  const circles = [];
  const finished = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(' → '));
    if (trail.includes(file) || finished.has(file) || !texts.has(file)) return;
    for (const imported of importsOf(file, texts.get(file))) visit(imported, [...trail, file]);
    finished.add(file);
  };
  for (const file of texts.keys()) visit(file, []);
  return circles;
}

test('no imports go in a circle, not even those of types', () => {
  const files = readdirSync(FORMATS, { recursive: true }).filter((name) => name.endsWith('.ts'));
  expect(files.length).toBeGreaterThan(50);
  expect(circlesIn(new Map(files.map((file) => [file, readFileSync(join(FORMATS, file), 'utf8')])))).toEqual([]);
});

test('a circle through a type and a late import is found', () => {
  const texts = new Map([
    ['a.ts', "import type { B } from './b.js';"],
    ['b.ts', "await import('./a.js');"],
  ]);
  expect(circlesIn(texts)).toEqual(['a.ts → b.ts → a.ts']);
});

/**
 * What we do to each of these has a test that fails without it. In columnar.test.ts: the check that the build adds to
 * hyparquet ("a run of two billion values"), the bounds that flatbuffers is made to check ("a damaged length of a
 * list"), and apache-arrow's own decoder of fields ("rarer types"). In torch.test.ts: pickleparser's long integers.
 */
test.each(['apache-arrow', 'flatbuffers', 'hyparquet', 'pickleparser'])(
  '%s is pinned to the version in use',
  (name) => {
    const manifestOf = (...folder) => JSON.parse(readFileSync(join(ROOT, ...folder, 'package.json'), 'utf8'));
    expect(manifestOf().devDependencies[name]).toBe(manifestOf('node_modules', name).version);
  },
);
