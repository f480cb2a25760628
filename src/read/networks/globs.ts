/** The globs that pick tensors by name. */
import { InputError } from '../../problem/errors.js';
import type { FieldName } from '../../problem/fields.js';
import { quote, someOf } from '../../problem/words.js';
import { unwrapped } from './naming.js';

interface Glob {
  glob: string;
  pattern: RegExp;
}

function compile(typed: string): Glob {
  const glob = typed.trim();
  // `module.*` means all that is in the wrapper, and nothing outside it.
  const sought = /^[*?]/.test(unwrapped(glob)) ? glob : unwrapped(glob);
  const escaped = sought.replace(/[.+^${}()|[\]\\]/g, '\\$&');
  return { glob, pattern: new RegExp(`^${escaped.replace(/\*+/g, '.*').replaceAll('?', '.')}$`, 's') };
}

export class Globs {
  private readonly field: FieldName;
  private readonly globs: Glob[];

  /** Commas separate globs too. */
  constructor(field: FieldName, lists: string[] = []) {
    this.field = field;
    this.globs = lists.flatMap((list) => list.split(',')).map(compile);
  }

  matches(name: string, globs = this.globs): boolean {
    return globs.some(({ pattern }) => pattern.test(name) || pattern.test(unwrapped(name)));
  }

  /** Whether a glob is this very name, with no wildcard. */
  spellsOut(name: string): boolean {
    return this.globs.some(({ glob }) => unwrapped(glob) === unwrapped(name));
  }

  /** The items that have a matching name. A glob that matches none is an error, since it is probably misspelt. */
  pick<T>(items: T[], namesOf: (item: T) => string[], kind: string): Set<T> {
    const found = this.globs.flatMap((glob) => {
      const hits = items.filter((item) => namesOf(item).some((name) => this.matches(name, [glob])));
      if (hits.length > 0) return hits;
      const names = items.map((item) => namesOf(item)[0]);
      const remedy = names.length > 0 ? `Those are ${someOf(names)}.` : 'There is none: leave the flag out.';
      throw new InputError('usage', `${quote(glob.glob)} matches no ${kind}.`, { field: this.field, remedy });
    });
    return new Set(found);
  }
}
