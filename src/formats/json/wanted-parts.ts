/** The parts of a JSON value that some paths lead to. Skimming builds these and passes over the rest. */
import type { Json } from '../cells.js';
import type { Path } from './path.js';

/** A wanted entry of an object. */
export interface WantedField {
  key: string;
  keyBytes: Buffer;
  parts: WantedParts;
  /** The number of the last object that had this field. It shows a repeated key, and a key that is absent. */
  lastSeenIn: number;
}

export interface WantedOptions {
  /** A key that no path names makes skimming give up, so that the general reader can refuse it. */
  refusesOtherKeys?: boolean;
  /** Each value is used up before the next is read, so its objects can be filled again. */
  reusesObjects?: boolean;
}

/** The inner parts are made only as they are met, because a path can be split into keys in very many ways. */
export class WantedParts {
  /** A path ends here, so all of the value is wanted. */
  readonly isWhole: boolean;
  readonly refusesOtherKeys: boolean;
  readonly reusedObject: Map<string, Json> | undefined;
  /** Whether the keys have the same bytes in every encoding. */
  readonly hasAsciiKeys: boolean;
  /** The number of objects that have been skimmed for these parts. */
  objectsSeen = 0;
  private readonly paths: Path[];
  private madeFields: WantedField[] | undefined = undefined;
  private madeItemParts: WantedParts | undefined = undefined;

  constructor(paths: (Path | undefined)[], { refusesOtherKeys = false, reusesObjects = false }: WantedOptions = {}) {
    this.isWhole = paths.includes(undefined);
    this.refusesOtherKeys = refusesOtherKeys;
    this.reusedObject = reusesObjects ? new Map() : undefined;
    this.paths = [...new Set(paths)].filter((path) => path !== undefined);
    this.hasAsciiKeys = this.paths.every(({ keys }) => keys.every(([key]) => Buffer.byteLength(key) === key.length));
  }

  /** What is wanted where the value is an object. */
  get fields(): WantedField[] {
    this.madeFields ??= this.makeFields();
    return this.madeFields;
  }

  private makeFields(): WantedField[] {
    const pathsByKey = new Map<string, (Path | undefined)[]>();
    for (const { keys } of this.paths)
      for (const [key, rest] of keys) pathsByKey.set(key, [...(pathsByKey.get(key) ?? []), rest]);
    const reusesObjects = this.reusedObject !== undefined;
    return [...pathsByKey].map(([key, paths]) => ({
      key,
      keyBytes: Buffer.from(key),
      parts: new WantedParts(paths, { reusesObjects }),
      lastSeenIn: 0,
    }));
  }

  /** What is wanted of each item where the value is a list. */
  get itemParts(): WantedParts {
    this.madeItemParts ??= new WantedParts(this.paths.flatMap(pathsIntoItem));
    return this.madeItemParts;
  }
}

function pathsIntoItem({ index, selector, rest }: Path): (Path | undefined)[] {
  if (selector) return [selector.path, rest];
  return index === undefined ? [] : [rest];
}
