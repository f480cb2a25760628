/** What users' scripts and saved files rely on. The files in test/saved are never regenerated: add new ones beside them. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as withFiles from '../../dist/files.js';
import * as library from '../../dist/index.js';
import { fixture, json, ROOT, refusal, run, TREES } from '../support/run.ts';

const saved = (name) => join(ROOT, 'test', 'saved', name);
const added = JSON.parse(readFileSync(saved('interface-added.json'), 'utf8'));
const latest = JSON.parse(readFileSync(saved('interface-0.3.json'), 'utf8'));
const released = JSON.parse(readFileSync(saved('interface.json'), 'utf8'));

test.each([released, added, latest].flatMap(({ flags }) => Object.entries(flags)))(
  '%s keeps its flags',
  (command, flags) => {
    const help = run([command, '--help']).stdout;
    expect(flags.split(' ').filter((flag) => !new RegExp(`^ {2}(-\\w, )?${flag} `, 'm').test(help))).toEqual([]);
  },
);

test('the library exports these names and no others', () => {
  expect(Object.keys(library).sort()).toEqual([...released.exports, ...added.exports, ...latest.exports].sort());
  expect(Object.keys(withFiles).sort()).toEqual([...added.filesExports, ...latest.filesExports].sort());
});

test('saved results of version 1 still check', () => {
  const files = ['compare', 'network', 'plan', 'runs'].map((name) => saved(`${name}-1.json`));
  const { claims, passed } = json(['check', ...files, '--strict']);
  expect([claims.length, passed]).toEqual([6, true]);
});

test.each([
  ['histogram', 'histogram'],
  ['grid', 'histogram'],
  ['diff', 'difference'],
  ['slices', 'slices'],
  ['draw-risks', 'drawHistogram'],
  ['fresh-draws', 'freshDraws'],
  ['subsample', 'subsample'],
  ['out-of-bag', 'tandem'],
  ['missing', 'lowerEnd'],
  ['power', 'power'],
  ['betting', 'lossShares'],
  ['vote-brier', 'halfBrier'],
  ['vote-holdout', 'voteErrors'],
  ['one-draw', 'logRatio'],
])('a saved result of the kind %s still gives its certificate', (kind, input) => {
  const file = saved(`${kind}-1.json`);
  const { inputs, certificate } = JSON.parse(readFileSync(file, 'utf8'));
  expect(inputs).toHaveProperty(input);
  expect(json(['check', file, '--strict']).claims).toMatchObject([
    { verdict: 'holds', recomputed: expect.closeTo(certificate.value ?? certificate.n, 9) },
  ]);
});

test('a saved posterior of version 1 still opens', () => {
  expect(json(['pac-bayes', ...TREES, '--posterior', saved('posterior-1.json')]).certificate.value).toBeCloseTo(
    0.22002957067,
    9,
  );
});

test('saved weights of version 1 still open, and leave out the rows of their prior', () => {
  const { inputs, certificate } = json([
    'probit',
    '--data',
    fixture('pumps.csv'),
    '--weights',
    saved('weights-1.json'),
  ]);
  expect(inputs.n).toBe(released.weights.n);
  expect(certificate.value).toBeCloseTo(released.weights.value, 9);
});

test('a file from a later release is refused, not misread', () => {
  const files = { 'q.json': { schemaVersion: 2, masses: { a: 1 } }, 'l.csv': 'a\n0\n' };
  expect(refusal('pac-bayes --losses l.csv --posterior q.json', { files })).toContain('schemaVersion 2');
  expect(refusal('check q.json', { files })).toContain('schemaVersion 2');
});
