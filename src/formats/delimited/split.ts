/** A record of a delimited file as cells. */

/** The index of the quote that closes a cell, past any doubled ones. Undefined if there is none. */
function closingQuote(record: string, opening: number): number | undefined {
  let at = record.indexOf('"', opening + 1);
  while (at !== -1 && record[at + 1] === '"') at = record.indexOf('"', at + 2);
  return at === -1 ? undefined : at;
}

function splitQuoted(record: string, separator: string): string[] | undefined {
  const endsCell = (letter: string) => letter === separator || (letter === '\t' && separator === ' ');
  const isPadding = (letter: string) => letter === ' ' || (letter === '\t' && separator !== '\t');
  const cells: string[] = [];
  for (let at = 0; at <= record.length; at++) {
    while (isPadding(record[at])) at++;
    const start = at;
    if (record[at] === '"') {
      const closing = closingQuote(record, start);
      if (closing === undefined) return undefined;
      const inner = record.slice(start + 1, closing);
      cells.push(inner.replaceAll('""', '"').trim());
      at = closing + 1;
      while (separator !== ' ' && isPadding(record[at])) at++;
      if (at < record.length && !endsCell(record[at])) return undefined;
    } else {
      while (at < record.length && !endsCell(record[at])) at++;
      cells.push(record.slice(start, at).trim());
    }
  }
  return cells;
}

/** The trimmed cells, or undefined if text follows a closing quote. A space as separator stands for any run of blanks. */
export function splitRecord(record: string, separator: string): string[] | undefined {
  const text = separator === ' ' ? record.trim() : record;
  if (text.includes('"')) return splitQuoted(text, separator);
  if (separator === ' ') return text.split(/[ \t]+/);
  const cells = text.split(separator);
  return /\s/.test(text) ? cells.map((cell) => cell.trim()) : cells;
}
