/** Tells JSON, Markdown and YAML from delimited text. In each test, `start` has a letter for each of the first bytes. */
import { type Content, HEAD_BYTES, START_BYTES } from './content.js';

export function looksLikeJson(start: string): boolean {
  return /^\s*(?:\{|\[\s*(?:$|[[\]{"\d-]|true|false|null|NaN|Infinity))/.test(start);
}

/** The line of dashes under the header of a Markdown table. Its indent is captured. */
const MARKDOWN_RULE = /^( {0,3})(?:\| *:?-+:? *|:?-+:? *(?=\|))(?:\| *:?-+:? *)*\|? *$/m;

const hasOpenQuote = (text: string) => text.split('"').length % 2 === 0;

export function looksLikeMarkdown(start: string, { name, head }: Content): boolean {
  const text = head.toString('latin1');
  const rule = MARKDOWN_RULE.exec(text);
  if (/\.(?:md|markdown)(?:\.gz)?$/i.test(name)) {
    const mayHaveLaterTable = head.length === HEAD_BYTES && /^#+ /m.test(start);
    return rule !== null || mayHaveLaterTable;
  }
  if (!rule) return false;
  // The text in a cell of a CSV file, or in a block of YAML, may hold a Markdown table.
  const above = text.slice(0, rule.index);
  const isInQuotedCell = hasOpenQuote(above) || hasOpenQuote(above.replace(/\\./g, ''));
  const isInYamlBlock = rule[1] !== '' && /: *[|>][+-]?$/m.test(above);
  return above.includes('|') && !looksLikeJson(start) && !isInQuotedCell && !isInYamlBlock;
}

/** Blank lines, comments, and the marks around a document. */
const YAML_FILLER = /^(?:\s*(?:#|$)|%YAML|(?:---|\.\.\.)\s*(?:#|$))/;
/** An item `- …` or a key `name: …`. */
const YAML_ENTRY = /^\s*(?:-|(?:"[^"]*"|'[^']*'|[^\s"'[{,;][^,;\t:]*(?::[^\s,;:]+)*):)(?:\s|$)/;

/** An entry with a value, as opposed to a row of a table that happens to hold a colon. */
function hasYamlValue(line: string): boolean {
  const opensCollection = /(?:^-|:) +[[{]/.test(line);
  return opensCollection || (/[-:] +\S/.test(line) && !/[,;\t|]/.test(line));
}

export function looksLikeYaml(start: string, { name }: Content): boolean {
  const isCut = start.length === START_BYTES && start.includes('\n');
  const wholeLines = isCut ? start.slice(0, start.lastIndexOf('\n')) : start;
  const lines = wholeLines.split(/[\r\n]+/).filter((line) => !YAML_FILLER.test(line));
  const isEntry = (line: string) => YAML_ENTRY.test(line);
  if (/\.ya?ml(?:\.gz)?$/i.test(name))
    return lines.length === 0 || isEntry(lines[0]) || /^\s*(?:[[{&!]|--- )/.test(lines[0]);
  const continuesEntry = (line: string) => /^[\s\]}]/.test(line);
  return (
    lines.slice(0, 2).every(isEntry) &&
    lines.every((line) => continuesEntry(line) || isEntry(line)) &&
    lines.some(hasYamlValue)
  );
}
