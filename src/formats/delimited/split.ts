/** A record as cells. */

function splitQuoted(record: string, separator: string): string[] | undefined {
  const ends = (letter: string) => letter === separator || (letter === '\t' && separator === ' ');
  const pads = (letter: string) => letter === ' ' || (letter === '\t' && separator !== '\t');
  const cells: string[] = [];
  for (let at = 0; at <= record.length; at++) {
    while (pads(record[at])) at++;
    const start = at;
    if (record[at] === '"') {
      at = record.indexOf('"', at + 1);
      while (at >= 0 && record[at + 1] === '"') at = record.indexOf('"', at + 2);
      if (at < 0) return undefined;
      const inner = record.slice(start + 1, at++);
      cells.push(inner.replaceAll('""', '"').trim());
      while (separator !== ' ' && pads(record[at])) at++;
      if (at < record.length && !ends(record[at])) return undefined;
    } else {
      while (at < record.length && !ends(record[at])) at++;
      cells.push(record.slice(start, at).trim());
    }
  }
  return cells;
}

/** The trimmed cells; undefined if text follows a closing quote. A space as separator stands for any run of blanks. */
export function splitRecord(record: string, separator: string): string[] | undefined {
  const text = separator === ' ' ? record.trim() : record;
  if (text.includes('"')) return splitQuoted(text, separator);
  if (separator === ' ') return text.split(/[ \t]+/);
  const cells = text.split(separator);
  return /\s/.test(text) ? cells.map((cell) => cell.trim()) : cells;
}
