/** `npm run bench -- [NAME…]`. Needs Python with NumPy, SciPy and polars for the peers. Exits 1 if a target is missed. */
import { cpus } from 'node:os';
import Table from 'cli-table3';

/** Each name's module, and the function in it that returns rows. */
const BENCHMARKS = {
  'one-off': 'oneOff',
  'kl-inverse': 'klInverseRate',
  gaffke: 'gaffke',
  matrix: 'matrix',
  formats: 'formats',
  logs: 'logs',
  summary: 'summary',
  files: 'files',
  runs: 'runs',
  output: 'output',
  checkpoint: 'checkpoint',
  probit: 'probit',
  chains: 'chains',
  rank: 'rank',
};

const known = Object.keys(BENCHMARKS);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = chosen.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose among ${known.join(', ')}.`);
  process.exit(2);
}

const figure = (value, unit) =>
  value === undefined
    ? ''
    : `${Number(value.toPrecision(3)).toLocaleString('en-US', { maximumFractionDigits: 6 })} ${unit}`;

const table = new Table({
  head: ['benchmark', 'pacbound', 'against', 'ratio', 'target', ''],
  colAligns: ['left', 'right', 'right', 'right', 'left', 'left'],
  style: { head: [], border: [], compact: true },
});

for (const benchmark of chosen) {
  console.error(`Running ${benchmark}`);
  try {
    const module = await import(`./${benchmark}.mjs`);
    for (const { name, ours, peer, unit, ratio, target, met } of await module[BENCHMARKS[benchmark]]()) {
      table.push([name, figure(ours, unit), figure(peer, unit), figure(ratio, '×'), target, met ? 'met' : 'MISSED']);
      if (!met) process.exitCode = 1;
    }
  } catch (error) {
    // The other benchmarks still run: one that cannot should not cost minutes of figures.
    console.error(error.message);
    table.push([benchmark, '', '', '', '', 'FAILED']);
    process.exitCode = 1;
  }
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
console.log(table.toString());
