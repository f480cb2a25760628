/** Which bounds a table lists, and a plot draws. */
import { boundNamed } from '../bounds/catalogue.js';
import { invalid } from '../problem/errors.js';
import type { PlanRow } from '../problem/plan-result.js';
import type { Result, Row } from '../problem/result.js';
import { either, quote, suggest } from '../problem/words.js';
import { aside, type Block, type Column, type Look, type Sheet, sheetOf } from './view.js';

const TEXTBOOK = ['occam', 'mcallester', 'catoni-linear'];
/** Variants of kl that a table lists only if asked. */
const MINOR = ['kl-anytime', 'refined-pinsker', 'pinsker'];

/** A bound with its value, or the examples that it needs: less is tighter. */
export type Ranked = { id: string } & ({ value: number } | { n: number });
const sizeOf = (row: Ranked) => ('value' in row ? row.value : row.n);

/** The certificate's bound and, of each family, the tightest and the textbook one. The most telling come first. */
export function leaders(rows: Ranked[], certificate: string): string[] {
  const familyOf = (id: string) => boundNamed(id).family;
  const ids = rows.toSorted((one, other) => sizeOf(one) - sizeOf(other)).map(({ id }) => id);
  const tightest = ids.filter((id) => id === ids.find((other) => familyOf(other) === familyOf(id)));
  const textbook = TEXTBOOK.filter((id) => ids.includes(id));
  const main = tightest.filter((id) => textbook.map(familyOf).includes(familyOf(id)));
  return [...new Set([certificate, ...main, ...textbook, ...tightest])];
}

/** The rows that `--show` names. Without that flag they are those of `usual`, or else all. */
export function shownRows<T extends { id: string }>(rows: T[], { show }: Look, usual?: string[]): T[] {
  const ids = show?.includes('all') ? undefined : (show ?? usual);
  return ids ? rows.filter(({ id }) => ids.includes(id)) : rows;
}

/** The rows of a table on the screen. */
export function tableRows<T extends Ranked>(rows: T[], certificate: string, look: Look): T[] {
  const major = rows.map(({ id }) => id).filter((id) => id === certificate || !MINOR.includes(id));
  return shownRows(rows, look, look.table === 'leaders' ? leaders(rows, certificate) : major);
}

/** Bounds as data. The certificate comes first, since it alone has every cost paid. */
export function certificateSheet<T extends Row | PlanRow>(certificate: T, rows: T[], columns: Column<T>[]): Sheet {
  const names: Column<T>[] = [
    ['bound', (row) => (row === certificate ? 'certificate' : row.id)],
    ['family', ({ family }) => family],
    ['subject', ({ subject }) => subject],
  ];
  return sheetOf([certificate, ...rows], [...names, ...columns]);
}

export function checkShown(rows: { id: string }[], skipped: Result['skipped'], { show = [] }: Look): void {
  const ids = [...rows.map(({ id }) => id), 'all'];
  for (const id of show.filter((id) => !ids.includes(id))) {
    const reason = skipped.find((entry) => entry.id === id)?.reason;
    const fault = reason ? `${id} has no row here: it ${reason}.` : `${quote(id)} is no row here.${suggest(id, ids)}`;
    invalid('show', fault, `Choose among ${either(ids)}.`);
  }
}

/** What a table says of the bounds that it leaves out. Those that have no row are grouped by the reason. */
export function hiddenBlocks(hidden: number, skipped: Result['skipped'], { show }: Look): Block[] {
  if (!show?.includes('all')) return hidden > 0 ? [aside(`${hidden} more with --show all.`)] : [];
  const groups = [...new Set(skipped.map(({ reason }) => reason))].map((reason) => {
    const ids = skipped.filter((entry) => entry.reason === reason).map(({ id }) => id);
    return `${ids.join(', ')} (${reason})`;
  });
  return groups.length > 0 ? [aside(`Skipped: ${groups.join('; ')}.`)] : [];
}
