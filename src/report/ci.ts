/** Prints cases and guesses as JUnit's XML, and as GitHub's workflow commands. */
import type { Guess } from '../problem/result.js';
import { counted, grouped } from '../problem/words.js';
import { escapeXml, inert } from './escape.js';
import { guessText } from './remarks.js';
import { type Cases, LOG_DIGITS, type View } from './view.js';

function tally({ list }: Cases) {
  const counts = { all: 0, error: 0, warning: 0, skipped: 0 };
  for (const { level } of list) {
    counts.all++;
    if (level) counts[level]++;
  }
  return counts;
}

/** CI shows only one of two tests with the same name, so a name that repeats is numbered. */
function numbering(): (name: string) => string {
  const seen = new Map<string, number>();
  return (name) => {
    let unique = name;
    let count = seen.get(name) ?? 1;
    while (seen.has(unique)) {
      count++;
      unique = `${name} (${count})`;
    }
    seen.set(unique, 1);
    seen.set(name, count);
    return unique;
  };
}

/** JUnit has no warnings, so a guess is a test that passes and has something on its stderr. */
export function* junitLines(cases: Cases, guesses: Guess[] = []): Generator<string> {
  const { all, error, skipped } = tally(cases);
  const totals = `name="pacbound" tests="${all + guesses.length}" failures="${error}" errors="0"${skipped ? ` skipped="${skipped}"` : ''}`;
  const unique = numbering();
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites ${totals}>\n  <testsuite ${totals}>\n`;
  for (const { name, file, verdict, level, message: text } of cases.list) {
    const message = escapeXml(text);
    let body = `<system-out>${verdict}: ${message}</system-out>`;
    if (level === 'error') body = `<failure type="${verdict}" message="${message}">${message}</failure>`;
    if (level === 'skipped') body = `<skipped message="${message}"/>`;
    const where = file === undefined ? '' : ` file="${escapeXml(file)}"`;
    yield `    <testcase name="${unique(escapeXml(name))}" classname="${escapeXml(file ?? 'pacbound')}"${where}>\n      ${body}\n    </testcase>\n`;
  }
  for (const guess of guesses) {
    const body = `<system-err>warning: ${escapeXml(guessText(guess))}</system-err>`;
    yield `    <testcase name="${unique(`warning: a guess (${guess.id})`)}" classname="pacbound">\n      ${body}\n    </testcase>\n`;
  }
  yield '  </testsuite>\n</testsuites>\n';
}

/** `%` is escaped everywhere, and `:` and `,` in properties too. */
export function* githubLines(cases: Cases, { guesses = [], gate }: View): Generator<string> {
  const data = (text: string) => inert(text).replaceAll('%', '%25');
  const property = (text: string) => data(text).replaceAll(':', '%3A').replaceAll(',', '%2C');
  for (const { name, file, line, verdict, title, level, message } of cases.list) {
    if (!level) continue;
    const where = file === undefined ? '' : `file=${property(file)},${line ? `line=${line},` : ''}`;
    const heading = property(title ?? `${name} is ${verdict}`);
    yield `::${level === 'error' ? level : 'warning'} ${where}title=${heading}::${data(`${name}: ${message}`)}\n`;
  }
  for (const guess of guesses) yield `::warning title=pacbound made a guess (${guess.id})::${data(guessText(guess))}\n`;
  const { all, error, skipped } = tally(cases);
  const summary = gate?.words(LOG_DIGITS) ?? `${grouped(error)} of ${counted(all - skipped, cases.noun)} failed.`;
  yield `pacbound: ${inert(summary)}\n`;
}
