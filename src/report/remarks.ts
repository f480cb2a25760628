/** Below a table: what is particular to this run in full, and what is true of every run in one sentence. */
import type { Remark } from '../problem/result.js';
import { counted, either } from '../problem/words.js';
import { aside, type Block, type View } from './view.js';

/**
 * The standing assumptions in their order, each in a few words. One with null brings its own, which are empty where the
 * answer has said it. Any without words is printed whole.
 */
const STANDING: Record<string, string | null> = {
  iid: 'independent examples',
  'test-set': 'no training or selection on them',
  'prior-before-data': 'a prior fixed before them',
  'fixed-class': null,
  'bounded-loss': null,
  'zero-one-loss': '0-1 loss',
  'exact-risk': 'an exact risk',
  conditional: null,
  'no-other-tries': 'no uncounted tries',
};

/** The note on columns of ids is idle if the line of what was read names them too. */
function repeats({ id, text }: Remark, reading = ''): boolean {
  if (id !== 'id-columns') return false;
  const named = [...text.matchAll(/"(.+?)"/g)].map(([, name]) => name);
  const spaced = (words: string) => ` ${words.replace(/[,;:]/g, '')} `;
  return named.length > 0 && named.every((name) => spaced(reading).includes(spaced(name)));
}

/** What is noted of several files in the same words is said once. */
function together(notes: Remark[]): string[] {
  const files = new Map<string, string[]>();
  for (const { text } of notes) {
    const [, file, rest = text] = /^(\S+\.\w+): (.*)/s.exec(text) ?? [];
    if (!files.has(rest)) files.set(rest, []);
    if (file) files.get(rest)?.push(file);
  }
  const listed = (names: string[]) =>
    names.length > 3 ? `${names[0]} and ${counted(names.length - 1, 'more file')}` : either(names, 'and');
  return [...files].map(([rest, names]) => (names.length > 0 ? `${listed(names)}: ${rest}` : rest));
}

export function remarkBlocks({ assumptions = [], notes = [], reading }: View): Block[] {
  const phrases = new Map<string, string>();
  const particular: Block[] = [];
  for (const { id, text, brief = STANDING[id] } of assumptions)
    if (typeof brief === 'string') phrases.set(id, brief);
    else particular.push({ label: 'Assumes:', text, close: true });
  // A note with the id of a standing assumption only says why that is made.
  const news = notes.filter((note) => !phrases.has(note.id) && !repeats(note, reading));
  if (phrases.has('zero-one-loss')) phrases.delete('bounded-loss');
  const standing = either(
    Object.keys(STANDING).flatMap((id) => phrases.get(id) || []),
    'and',
  );
  return [
    ...particular,
    ...together(news).map((text) => ({ label: 'Note:', text, close: true })),
    ...(standing ? [aside(`It rests on ${standing}: see pacbound\u00a0explain\u00a0assumptions.`)] : []),
  ];
}
