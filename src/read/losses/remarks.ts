/** Collects the notes, assumptions and guesses of one reading. */
import { withMoreLikeIt } from '../../problem/remarks/reading.js';
import type { Guess, Remark } from '../../problem/remarks/remark.js';

/** A thousand files may each earn the same note or guess. Only so many with one id are shown. */
const MOST_ALIKE = 5;

/** Entries by their id, and then by their text. */
type Entries<Entry> = Map<string, Map<string, Entry>>;

function addTo<Entry extends Remark>(entries: Entries<Entry>, entry: Entry): void {
  const alike = entries.get(entry.id) ?? new Map<string, Entry>();
  entries.set(entry.id, alike.set(entry.text, entry));
}

export class RemarkCollector {
  private readonly noted: Entries<Remark> = new Map();
  private readonly guessed: Entries<Guess> = new Map();
  private readonly assumed = new Map<string, Remark>();

  note(note: Remark): void {
    addTo(this.noted, note);
  }

  guess(guess: Guess): void {
    addTo(this.guessed, guess);
  }

  assume(assumption: Remark): void {
    this.assumed.set(assumption.id, assumption);
  }

  get notes(): Remark[] {
    return [...this.noted.values()].flatMap((alike) => {
      const shown = [...alike.values()].slice(0, MOST_ALIKE);
      const hidden = alike.size - shown.length;
      if (hidden > 0) shown[MOST_ALIKE - 1] = withMoreLikeIt(shown[MOST_ALIKE - 1], hidden);
      return shown;
    });
  }

  get guesses(): Guess[] {
    return [...this.guessed.values()].flatMap((alike) => [...alike.values()].slice(0, MOST_ALIKE));
  }

  get assumptions(): Remark[] {
    return [...this.assumed.values()];
  }
}
