/** Nested logs through the command, against polars reading the same records as JSON Lines. */
import { closeSync, openSync, writeSync } from 'node:fs';
import { seeded, times } from '../../scripts/synthetic.mjs';
import {
  atMost,
  inTemporaryFolder,
  pacbound,
  python,
  race,
  requireSame,
  run,
  runWithMemory,
  withinMemory,
} from './measure.mjs';

const WORDS = 'each of the 12 boxes holds "half" as many apples so how much is left in total'.split(' ');

/** A transcript has about 900 bytes, mostly text. A short record has 170, and is nearly all structure. */
function recordsOf(kind) {
  const { uniform } = seeded(1);
  const texts = times(997, () => times(40, () => WORDS[Math.floor(uniform() * WORDS.length)]).join(' '));
  const text = () => texts[Math.floor(uniform() * texts.length)];
  const fields = {
    transcripts: () => ({
      doc: { question: text(), answer: `${text()}\n#### 4` },
      request: { prompt: text(), options: { until: ['Q:'], sample: false } },
      responses: [[text()]],
    }),
    'short records': () => ({
      meta: { tags: ['x', { y: null }] },
      grades: [
        { name: 'style', value: 1 },
        { name: 'facts', value: uniform() },
      ],
    }),
  }[kind];
  return (i) =>
    JSON.stringify({
      id: `q-${(Math.imul(i, 48271) >>> 0).toString(16)}`,
      ...fields(),
      result: { grade: { pass: uniform() < 0.8 } },
    });
}

function write(path, kind, bytes, inDocument) {
  const [file, record] = [openSync(path, 'w'), recordsOf(kind)];
  const between = inDocument ? ',' : '\n';
  if (inDocument) writeSync(file, '{"version": 1, "run": {"items": [');
  for (let [done, i] = [0, 0]; done < bytes; i += 1000)
    done += writeSync(file, (i > 0 ? between : '') + times(1000, (k) => record(i + k)).join(between));
  writeSync(file, inDocument ? ']}}' : '\n');
  closeSync(file);
  const way = inDocument ? ['--records', 'run.items'] : [];
  return pacbound('holdout', path, '--column', 'score=result.grade.pass', ...way, '--format', 'json');
}

function againstPolars(path, kind) {
  const commands = [write(path('lines'), kind, 1e8, false), write(path('document'), kind, 1e8, true)];
  const [peer, ...ours] = race([python('logs.py', path('lines')), ...commands], 5);
  return ours.map(({ seconds, stdout }, i) => {
    for (const figure of ['n', 'risk'])
      requireSame(figure, JSON.parse(stdout).inputs[figure], JSON.parse(peer.stdout)[figure]);
    return atMost(`100 MB of ${kind}, ${i ? '--records' : 'JSON Lines'} / polars`, seconds, peer.seconds, 1.5);
  });
}

/** The ids are counted in, though the target allows for them. */
function memory(path, inDocument) {
  const { megabytes } = runWithMemory(write(path, 'transcripts', 1e9, inDocument));
  return withinMemory(`1 GB of transcripts, ${inDocument ? '--records' : 'JSON Lines'}: memory`, megabytes, 200);
}

function archiveMemory(path) {
  run(python('archive.py', path));
  const { megabytes, stdout } = runWithMemory(pacbound('holdout', path, '--format', 'json'));
  requireSame('The risk', JSON.parse(stdout).inputs.risk, 0.25);
  return withinMemory('1 GB in an archive of 100,000 samples: memory', megabytes, 200);
}

export function logs() {
  return inTemporaryFolder((path) => [
    ...['transcripts', 'short records'].flatMap((kind) => againstPolars(path, kind)),
    ...[false, true].map((inDocument) => memory(path('lines'), inDocument)),
    archiveMemory(path('lines')),
  ]);
}
