/** JSON with a line for each field and each entry of a list, so that results diff well and long lists stream. */

/** Text that is JSON already: the entries of a list too long to hold as objects. */
export class JsonLines {
  constructor(readonly lines: Iterable<string>) {}
}

const spellInfinity = (_: string, item: unknown) =>
  typeof item === 'number' && !Number.isFinite(item) ? String(item) : item;

export function compactJson(value: unknown): string {
  let text = JSON.stringify(value);
  // A replacer is slow, and is needed only where an infinite number has turned into null.
  if (text.includes('null')) text = JSON.stringify(value, spellInfinity);
  // A CI runner obeys ##[ anywhere in a log. With its bracket escaped, a reader of JSON still gets the same string.
  return text.includes('##') ? text.replace(/(##(?:vso)?)\[/gi, '$1\\u005b') : text;
}

function* entries(items: unknown[]): Generator<string> {
  for (const item of items) yield compactJson(item);
}

/** A line for each entry, if the value is a list that has any. */
function linesOfList(value: unknown): Iterable<string> | undefined {
  if (value instanceof JsonLines) return value.lines;
  return Array.isArray(value) && value.length > 0 ? entries(value) : undefined;
}

export function* jsonLines(result: object): Generator<string> {
  let before = '{\n';
  for (const [key, value] of Object.entries(result)) {
    if (value === undefined) continue;
    yield `${before}  ${JSON.stringify(key)}: `;
    before = ',\n';
    const list = linesOfList(value);
    if (!list) {
      yield compactJson(value);
      continue;
    }
    let opening = '[';
    for (const line of list) {
      yield `${opening}\n    ${line}`;
      opening = ',';
    }
    yield '\n  ]';
  }
  yield '\n}\n';
}
