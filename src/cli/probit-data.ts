import type { Fields } from '../problem/fields.js';
import type { Data } from '../problem/problem.js';

export function probitData(_fields: Fields, _progress: (text: string) => void, _rows?: number): { data: Data; saved: object } {
  throw new Error('not wired in yet');
}
