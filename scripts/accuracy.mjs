// `npm run accuracy -- [TABLE…]`: measures the tables of docs/accuracy.md and writes them there. It takes minutes.
import { readFileSync, writeFileSync } from 'node:fs';
import { differenceCoverage, riskCoverage } from './coverage.mjs';
import { margins } from './margins.mjs';
import { metricCoverage } from './metric-coverage.mjs';

const PAGE = new URL('../docs/accuracy.md', import.meta.url);
const TABLES = { margins, risks: riskCoverage, differences: differenceCoverage, metrics: metricCoverage };

function markdown([head, ...rows]) {
  const line = (cells) => `| ${cells.join(' | ')} |\n`;
  return `${line(head)}${'|---'.repeat(head.length)}|\n${rows.map(line).join('')}`;
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TABLES)) {
  if (!Object.hasOwn(TABLES, name)) throw new Error(`Choose among ${Object.keys(TABLES).join(', ')}, not ${name}.`);
  const table = markdown(await TABLES[name]());
  console.log(table);
  const page = readFileSync(PAGE, 'utf8');
  const place = new RegExp(`(?<=<!--${name}-->\\n\\n)(\\|.*\\n)+`);
  if (!place.test(page)) throw new Error(`The page has no table under <!--${name}-->.`);
  writeFileSync(PAGE, page.replace(place, table));
}
