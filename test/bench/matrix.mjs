/** A CSV loss matrix of 500 columns through `occam`, against numpy.loadtxt. */
import {
  atMost,
  inTemporaryFolder,
  pacbound,
  python,
  race,
  requireSame,
  runWithMemory,
  withinMemory,
} from './measure.mjs';
import { seeded, writeTable } from './tables.mjs';

const NAMES = Array.from({ length: 500 }, (_, column) => `model${column}`);
const BLOCK_MEGABYTES = 10;

const KINDS = [
  { name: '0/1', cell: (draw) => (draw < 0.2 ? '1' : '0'), most: 0.5 },
  { name: '6 decimals', cell: (draw) => draw.toFixed(6), most: 0.5, alsoLarge: true },
  { name: '17 digits', cell: (draw) => draw.toPrecision(17), most: 0.7 },
  { name: '%.18e', cell: (draw) => draw.toExponential(18).replace(/e(.)(\d)$/, 'e$10$2'), most: 0.7 },
];

function writeMatrix(path, { cell }, megabytes) {
  const random = seeded(1);
  const line = () => NAMES.map(() => cell(random())).join(',');
  const count = Math.round((BLOCK_MEGABYTES * 1e6) / (line().length + 1));
  return writeTable(path, NAMES.join(','), count, line, megabytes / BLOCK_MEGABYTES);
}

function requireSameRisks(stdout, n, risks) {
  const { inputs, hypotheses } = JSON.parse(stdout);
  const byName = new Map(hypotheses.map(({ name, risk }) => [name, risk]));
  requireSame('The number of examples', inputs.n, n, 0);
  for (const [column, name] of NAMES.entries()) requireSame(`The risk of ${name}`, byName.get(name), risks[column]);
}

function measure(path, kind) {
  const command = pacbound('occam', '--losses', writeMatrix(path, kind, 100), '--format', 'json');
  const [ours, peer] = race([command, python('matrix.py', path)]);
  const { n, risks } = JSON.parse(peer.stdout);
  requireSameRisks(ours.stdout, n, risks);
  const rows = [
    atMost(`100 MB, ${kind.name} / loadtxt`, ours.seconds, peer.seconds, kind.most),
    withinMemory(`100 MB, ${kind.name}: memory`, runWithMemory(command).megabytes, 120),
  ];
  if (!kind.alsoLarge) return rows;
  writeMatrix(path, kind, 1000);
  const large = runWithMemory(command);
  requireSameRisks(large.stdout, 10 * n, risks);
  return [
    ...rows,
    atMost(`1 GB, ${kind.name} / 100 MB`, large.seconds, ours.seconds, 11),
    withinMemory(`1 GB, ${kind.name}: memory`, large.megabytes, 120),
  ];
}

export function matrix() {
  return inTemporaryFolder((path) => KINDS.flatMap((kind) => measure(path('losses.csv'), kind)));
}
