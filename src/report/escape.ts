/** Users' text stays text in every format. */

/** Control characters and direction marks, which could move the cursor or reorder a line, written out as escapes. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu, (letter) =>
    letter === '\n' ? '\\n' : `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

const NUMBER = /^[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?%?$|^[+-]inf(?:inity)?$/i;

export function escapeCsv(text: string): string {
  const visible = text.replace(/[^\n\r\t]+/g, printable);
  const safe = /^\s*[=+\-@]/.test(visible) && !NUMBER.test(visible) ? `'${visible}` : visible;
  return /[",;\t\n\r]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

export function escapeMarkdown(text: string): string {
  return printable(text).replace(/[\\`*[\]<>|~&$]|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu, '\\$&');
}

const LATEX: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  // At the start of a row, these would be read as an argument of the line break before it.
  '[': '{[}',
  '*': '{*}',
  '-': '-{}',
  λ: '$\\lambda$',
  δ: '$\\delta$',
};

export function escapeLatex(text: string): string {
  return printable(text).replace(/[\\~^<>|[*λδ&%$#_{}]|-(?=-)/g, (letter) => LATEX[letter] ?? `\\${letter}`);
}

const XML: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&apos;' };

export function escapeXml(text: string): string {
  return printable(text).replace(/[&<>"']/g, (letter) => XML[letter]);
}

/** Cuts the middle out, since long names often differ only at their ends. */
export function shorten(text: string, length: number): string {
  const letters = [...text];
  if (letters.length <= length) return text;
  const head = Math.ceil((length - 1) / 2);
  return `${letters.slice(0, head).join('')}…${letters.slice(letters.length - (length - 1 - head)).join('')}`;
}
