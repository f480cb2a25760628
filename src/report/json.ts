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
  // The same string to a reader of JSON, and no command to a CI runner.
  return text.includes('##') ? text.replace(/(##(?:vso)?)\[/gi, '$1\\u005b') : text;
}

function* entries(items: unknown[]): Generator<string> {
  for (const item of items) yield compactJson(item);
}

export function* jsonLines(result: object): Generator<string> {
  let before = '{\n';
  for (const [key, value] of Object.entries(result)) {
    if (value === undefined) continue;
    yield `${before}  ${JSON.stringify(key)}: `;
    before = ',\n';
    const list = value instanceof JsonLines ? value.lines : Array.isArray(value) && value.length > 0 && entries(value);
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
