/** Measures, shortens and wraps text by the cells that it takes on a terminal. */

/** Latin, Greek and our own signs take one cell each. The widths of other scripts are slow to load, so they come late. */
const NARROW = /^[ -\u02ff\u0370-\u03ff\u2010-\u2027\u2070-\u209f\u2200-\u22ff\u2500-\u259f]*$/;

export function cellsWide(text: string): number {
  return NARROW.test(text) ? text.length : require('fast-string-width').default(text);
}

/** The first letters, as many as fit in `width`. */
function fitting(letters: string[], width: number): string[] {
  const kept: string[] = [];
  let used = 0;
  for (const letter of letters) {
    used += cellsWide(letter);
    if (used > width) break;
    kept.push(letter);
  }
  return kept;
}

/** Splits text into letters, each with its combining marks. */
const splitIntoLetters = (text: string) => (NARROW.test(text) ? [...text] : (text.match(/\P{M}\p{M}*/gu) ?? []));

/** Keeps only the start and the end of a very long text, since no more of it could show in `width`. */
export function visibleEnds(text: string, width: number): string {
  return text.length <= 8 * width ? text : text.slice(0, 4 * width) + text.slice(-4 * width);
}

/** Cuts the middle out, since long names often differ only at their ends. */
export function shorten(text: string, width: number): string {
  if (text.length <= 8 * width && cellsWide(text) <= width) return text;
  const head = fitting(splitIntoLetters(text.slice(0, 4 * width)), Math.ceil((width - 1) / 2)).join('');
  const tail = fitting(splitIntoLetters(text.slice(-4 * width)).reverse(), width - 1 - cellsWide(head));
  return `${head}…${tail.reverse().join('')}`;
}

/**
 * Breaks text into lines at its spaces, and East Asian text between its letters too. A no-break space holds its
 * neighbours together. `first` starts the first line, and `rest` starts the others.
 */
export function wrap(text: string, width: number, first = '', rest = ' '.repeat(first.length)): string {
  const lines: string[] = [];
  for (const piece of text.split(/(?= )|(?=[\u3041-\u3096\u30a1-\ud7a3])/)) {
    const line = lines.pop();
    if (line === undefined) lines.push(first + piece);
    else if (cellsWide(line + piece) <= width) lines.push(line + piece);
    else lines.push(line, rest + piece.trimStart());
  }
  return lines.join('\n').replaceAll('\u00a0', ' ');
}
