/** Finds the ids which suggest that examples are not independent: those that repeat, and empty ones. */

/** `column` is as messages name it. `id` is one that repeats, or else empty. */
export interface DoubtfulId {
  column: string;
  id: string;
}

/** A set holds at most 2²⁴ items, so a long column goes on in further sets. */
const IDS_PER_SET = 2 ** 23;

interface WatchedColumn {
  seen: Set<string>[];
  hasEmpty: boolean;
  repeated?: string;
}

/** The examples are all held in memory, so their ids may be too. */
export class IdWatch {
  private readonly columns = new Map<string, WatchedColumn>();

  see(column: string, id: string): void {
    const watched = this.columns.get(column) ?? { seen: [new Set<string>()], hasEmpty: false };
    this.columns.set(column, watched);
    if (watched.repeated !== undefined) return;
    if (id === '') watched.hasEmpty = true;
    else if (watched.seen.some((ids) => ids.has(id))) watched.repeated = id;
    else {
      if (watched.seen[0].size === IDS_PER_SET) watched.seen.unshift(new Set());
      watched.seen[0].add(id);
    }
  }

  get doubts(): DoubtfulId[] {
    const doubted = [...this.columns].filter(([, { repeated, hasEmpty }]) => repeated !== undefined || hasEmpty);
    return doubted.map(([column, { repeated = '' }]) => ({ column, id: repeated }));
  }
}
