/** The examples that a file, or one hypothesis of a long table, has had so far. */
import { withRoom } from '../../../../numeric/sums.js';
import { type Location, NO_LOCATION } from '../../location.js';

const NO_BITS = new Uint8Array(0);
const NO_WORDS = new Uint32Array(0);

export class SeenExamples {
  count = 0;
  private bits = NO_BITS;
  private locations = NO_WORDS;
  private repeats = NO_WORDS;

  has(example: number): boolean {
    return example >>> 3 < this.bits.length && ((this.bits[example >>> 3] >> (example & 7)) & 1) === 1;
  }

  /** Without a location, an example costs one bit. */
  add(example: number, location: Location = NO_LOCATION): void {
    this.count++;
    if (example >>> 3 >= this.bits.length) this.bits = withRoom(this.bits, (example >>> 3) + 1);
    this.bits[example >>> 3] |= 1 << (example & 7);
    if (location === NO_LOCATION) return;
    if (example >= this.locations.length) this.locations = withRoom(this.locations, example + 1);
    this.locations[example] = location;
  }

  locationOf(example: number): Location | undefined {
    const location = this.locations[example];
    return location === NO_LOCATION ? undefined : location;
  }

  /** Counts one more repeat of the example, and gives the number of its repeats so far. */
  countRepeat(example: number): number {
    this.repeats = withRoom(this.repeats, example + 1);
    return ++this.repeats[example];
  }
}
