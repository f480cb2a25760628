/** The lines of a Markdown table, as GitHub reads them. */

/** Without the marks of bold, italics or code around it, as on the best number of a column. */
export function plainText(cell: string): string {
  const unemphasised = cell.replace(/^(\*{1,3}|_{1,3})(\S.*)\1$/, '$2');
  if (/^`.*`$/.test(unemphasised)) return unemphasised.slice(1, -1).replaceAll('\\|', '|');
  // A backslash protects any punctuation.
  return unemphasised.replace(/\\([!-/:-@[-`{-~])/g, '$1');
}

/** A bar with no backslash before it, or with a backslash that is itself protected. */
const SEPARATOR = /(?<!\\)\||(?<=[^\\]\\\\)\|/;

export function cellsOf(line: string): string[] {
  const cells = line.trim().split(SEPARATOR);
  if (cells[0] === '') cells.shift();
  if (cells.at(-1) === '') cells.pop();
  return cells.map((cell) => plainText(cell.trim()));
}

/** The line of dashes under a header. */
export function isRule(line = ''): boolean {
  return /^[\s|:-]+$/.test(line) && line.includes('|') && cellsOf(line).every((cell) => /^:?-+:?$/.test(cell));
}
