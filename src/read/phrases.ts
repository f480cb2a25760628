/**
 * A list of phrases to look for among the words of a name. It uses sets, because compiling regular expressions with
 * this many alternatives would add milliseconds to every run that reads a file.
 */

const MOST_WORDS = 3;

export class Phrases {
  private readonly phrases: Set<string>;
  private readonly firstWords: Set<string>;

  /** Each list has commas between its phrases. A phrase has up to three words, and a `#` at its end stands for any number. */
  constructor(...lists: string[]) {
    const phrases = lists.flatMap((list) => list.split(',')).map((phrase) => phrase.trim());
    this.phrases = new Set(phrases);
    this.firstWords = new Set(phrases.map((phrase) => phrase.split(' ')[0]));
  }

  /** Whether the words from `start` up to `end` are one of the phrases. */
  matches(words: string[], start = 0, end = words.length): boolean {
    if (end <= start || end - start > MOST_WORDS || !holds(this.firstWords, words[start])) return false;
    return holds(this.phrases, words.slice(start, end).join(' '));
  }

  /** Whether one of the phrases starts at the word with this index. */
  startsAt(words: string[], start: number): boolean {
    if (start >= words.length || !holds(this.firstWords, words[start])) return false;
    const lastEnd = Math.min(words.length, start + MOST_WORDS);
    for (let end = start + 1; end <= lastEnd; end++) if (this.matches(words, start, end)) return true;
    return false;
  }

  ends(words: string[]): boolean {
    for (let start = Math.max(0, words.length - MOST_WORDS); start < words.length; start++)
      if (this.matches(words, start)) return true;
    return false;
  }

  occursIn(words: string[]): boolean {
    return words.some((_, start) => this.startsAt(words, start));
  }
}

function holds(set: Set<string>, text: string): boolean {
  if (set.has(text)) return true;
  const last = text[text.length - 1];
  return last >= '0' && last <= '9' && set.has(text.replace(/\d+$/, '#'));
}
