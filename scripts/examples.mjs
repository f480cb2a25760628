/** The examples in the manual: `$` lines in console blocks. `npm run docs` fills in their output, and a test holds it. */
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

export const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

const BLOCK = /^```(console|js|python run)\n(.*?)^```$/gms;
const COMMAND = /^\$ ((?:.*\\\n)*.*)\n/gm;

const TOOLS = { jq: /\bjq /, python3: /\bpython3 / };

/** The programs beyond Node that a page's examples call. */
export const toolsOf = (page) =>
  Object.keys(TOOLS).filter((tool) =>
    [...page.matchAll(BLOCK)].some(([, language, body]) => language === 'console' && TOOLS[tool].test(body)),
  );

export const isInstalled = (tool) => !spawnSync(tool, ['--version']).error;

function workplace() {
  const cwd = mkdtempSync(join(tmpdir(), 'pacbound-docs-'));
  cpSync(join(ROOT, 'fixtures'), join(cwd, 'fixtures'), { recursive: true });
  const bin = join(cwd, 'node_modules', '.bin');
  mkdirSync(bin, { recursive: true });
  symlinkSync(ROOT, join(cwd, 'node_modules', 'pacbound'));
  symlinkSync(join(ROOT, 'bin', 'pacbound.cjs'), join(bin, 'pacbound'));
  const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;
  return { cwd, env: { ...env, PATH: bin + delimiter + env.PATH }, encoding: 'utf8' };
}

/** A command may fail only if a comment `# exit N` on its line says so. */
function outputOf(command, place) {
  const { status, stdout } = spawnSync('sh', ['-c', `exec 2>&1\n${command}`], place);
  const expected = Number(/# exit (\d)$/.exec(command)?.[1] ?? 0);
  if (status !== expected) throw new Error(`Exit ${status}, not ${expected}, from: ${command}\n${stdout}`);
  return stdout;
}

/**
 * The page with the real output under each command. A script is saved as example.mjs or example.py for a later command.
 * Blocks that call a tool in `without` are left as they are.
 */
export function withRealOutput(page, without = []) {
  const place = workplace();
  try {
    return page.replace(BLOCK, (block, language, body) => {
      if (language !== 'console') {
        writeFileSync(join(place.cwd, language === 'js' ? 'example.mjs' : 'example.py'), body);
        return block;
      }
      if (without.some((tool) => TOOLS[tool].test(body))) return block;
      const commands = [...body.matchAll(COMMAND)].map(([, command]) => `$ ${command}\n${outputOf(command, place)}`);
      return `\`\`\`console\n${commands.join('')}\`\`\``;
    });
  } finally {
    rmSync(place.cwd, { recursive: true });
  }
}

/** The files under docs/ that a command writes whole. */
export const GENERATED = {
  'docs/bounds.md': 'pacbound explain --format markdown',
  'docs/selection.svg': 'pacbound simulate selection --plot - --quiet',
  'docs/penalty.svg': 'pacbound occam fixtures/linear-grid.csv --regularization 0.3 --bound occam --plot - --quiet',
  'docs/gibbs.svg': 'pacbound pac-bayes fixtures/digits-tree-losses.csv --sweep gibbs=1..1000 --plot - --quiet',
  'docs/lambda.svg': 'pacbound catoni --n 1000 --risk 0.1 --kl 5 --plot - --quiet',
  'docs/learning.svg':
    'pacbound probit --data fixtures/pumps.csv --test fixtures/pumps-test.csv --bias --prior-split 0.2 --sweep n=20..400 --plot - --quiet',
  'docs/ranking.svg': 'pacbound rank fixtures/leaderboard.csv --higher-is-better --plot - --quiet',
  'docs/sweep.svg': 'pacbound compare --risk 0.05 --kl 20 --sweep n=30..1e6 --plot - --quiet',
  'docs/prior.svg':
    'pacbound occam --losses fixtures/digits-tree-losses.csv --prior fixtures/digits-tree-prior.json --plot - --quiet',
};

export function generate(name) {
  const place = workplace();
  try {
    return outputOf(GENERATED[name], place);
  } finally {
    rmSync(place.cwd, { recursive: true });
  }
}
