/** The files inside a workbook, and the links between them. */
import { posix } from 'node:path';
import type { ZipEntry } from '../zip.js';
import { readXml } from './xml.js';

export interface Link {
  id: string | undefined;
  /** Such as `worksheet` or `styles`. */
  kind: string;
  /** Undefined where the link leads nowhere. */
  part: ZipEntry | undefined;
}

/** The standard compares the names of parts in any case, and some writers use backslashes or escapes in them. */
function comparable(path: string): string {
  const unescaped = path.replace(/%([0-7][\da-f])/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
  return unescaped.replaceAll('\\', '/').toLowerCase();
}

const pathOf = (part: ZipEntry) => posix.resolve('/', comparable(part.name));

export class Parts {
  private readonly byPath: Map<string, ZipEntry>;

  constructor(entries: ZipEntry[]) {
    this.byPath = new Map(entries.map((entry) => [pathOf(entry), entry]));
  }

  async linksFrom(part: ZipEntry): Promise<Link[]> {
    const { dir, base } = posix.parse(pathOf(part));
    const links: Link[] = [];
    await readXml(this.byPath.get(posix.join(dir, '_rels', `${base}.rels`)), {
      open: (_, attribute) => {
        const target = this.byPath.get(posix.resolve(dir, comparable(attribute('Target') ?? '')));
        links.push({ id: attribute('Id'), kind: posix.basename(attribute('Type') ?? ''), part: target });
      },
    });
    return links;
  }
}
