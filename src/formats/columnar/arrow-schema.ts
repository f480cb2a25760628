/**
 * The fields of an Arrow file. apache-arrow refuses a whole schema for one type that it lacks, such as a list view, so
 * it is asked only about the types of plain values.
 */
import type { Field as FieldMessage } from 'apache-arrow/fb/field';
import { FloatingPoint } from 'apache-arrow/fb/floating-point';
import { Precision } from 'apache-arrow/fb/precision';
import type { Schema as SchemaMessage } from 'apache-arrow/fb/schema';
import { Type } from 'apache-arrow/fb/type';
import { checkLimit, unsupported } from '../limits.js';
import type { StoredField } from './stored.js';

export interface ArrowField extends StoredField {
  /** Its name after those of the fields around it, as in `result.text`. */
  path: string;
  message: FieldMessage;
  type: Type;
  /** The fields that the file stores under this one. A leaf such as a union has them too. */
  parts: ArrowField[];
  /** Where a batch holds only indices into a dictionary: the dictionary's id, and the field of its values. */
  dictionary?: { id: bigint; values: ArrowField };
}

const LISTS = [Type.List, Type.LargeList, Type.FixedSizeList, Type.ListView, Type.LargeListView];

export function listed<T>(count: number, itemAt: (index: number) => T | null): T[] {
  return Array.from({ length: count }, (_, index) => itemAt(index) as T);
}

function kindOf(type: Type, parts: ArrowField[]): Pick<StoredField, 'kind' | 'children'> {
  if (type === Type.Struct_ && parts.length > 0) return { kind: 'struct', children: parts };
  if (LISTS.includes(type)) return { kind: 'list', children: [parts[0]] };
  // A map is stored as a list of structs, each with a key and a value.
  if (type === Type.Map) return { kind: 'map', children: [parts[0].parts[1]] };
  return { kind: 'leaf', children: [] };
}

const MOST_FIELDS = 8e6;

export function fieldsOf(schema: SchemaMessage, file: string): ArrowField[] {
  if (schema.endianness() !== 0) throw unsupported({ file }, 'its bytes are in big-endian order');
  let count = 0;
  const fieldOf = (message: FieldMessage, outer: string[]): ArrowField => {
    checkLimit('jsonDepth', outer.length, file);
    if (++count > MOST_FIELDS) throw new Error('its schema has no end');
    const name = message.name() ?? '';
    const path = [...outer, name].join('.');
    const type = message.typeType();
    // The columns after it cannot be found either, since it is not known how many buffers this one has.
    if (!(type in Type)) throw unsupported({ file, column: path }, `its type is number ${type} of Arrow's`);
    const parts = listed(message.childrenLength(), (i) => message.children(i)).map((part) =>
      fieldOf(part, [...outer, name]),
    );
    const isFloat32 =
      type === Type.FloatingPoint
        ? message.type(new FloatingPoint()).precision() === Precision.SINGLE
        : type === Type.RunEndEncoded && parts[1].isFloat32;
    const { kind, children } = kindOf(type, parts);
    if (children.some((child) => !child)) throw new Error('a list has no type of item');
    const field = { name, path, kind, children, isFloat32, message, type, parts };
    const encoding = message.dictionary();
    if (!encoding) return field;
    return { ...field, kind: 'leaf', children: [], parts: [], dictionary: { id: encoding.id(), values: field } };
  };
  return listed(schema.fieldsLength(), (i) => schema.fields(i)).map((message) => fieldOf(message, []));
}
