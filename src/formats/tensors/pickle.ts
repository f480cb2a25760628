/** The pickle inside a PyTorch file. Nothing that it names is run: a name that is not listed here gives an inert `UnlistedObject`. */
import { BufferReader, Parser } from 'pickleparser';

/** The result of a call that is not on the list. It takes items as a dict or a list would. */
export class UnlistedObject extends Map<unknown, unknown> {
  readonly name: string;

  constructor(name: string) {
    super();
    this.name = name;
  }

  push(): void {}
}

/** A tensor as torch stores it. All but `type` is as the file gives it, unchecked. */
export class TensorView {
  readonly type: string;
  readonly layout: [storage: unknown, offset: unknown, shape: unknown, strides: unknown];

  constructor(type: string, layout: TensorView['layout']) {
    this.type = type;
    this.layout = layout;
  }
}

// biome-ignore format: a line for each kind
const ELEMENT_TYPE_CODES = new Map(Object.entries({
  Double: 'f8', Float: 'f4', Half: 'f2', BFloat16: 'bf2',
  Long: 'i8', Int: 'i4', Short: 'i2', Char: 'i1', Byte: 'u1', Bool: 'b1',
  uint16: 'u2', uint32: 'u4', uint64: 'u8',
}));

/** It captures `Float` of `torch.FloatStorage`, or `uint16` of `torch.uint16`. */
const TYPE_NAME = /^torch\.(?:storage\.|cuda\.)?(?:(\w+)Storage|((?:b?float|u?int|complex)\d\w*|bool))$/;

type Storage = { type: string; key: unknown };
/** What a name in the pickle was resolved to. Names such as `torch.FloatStorage` carry a type of element. */
type Resolved = { type?: string };

/** A tensor whose metadata is set is stored negated or conjugated. */
function tensorView(type: string, [storage, offset, shape, strides]: unknown[], metadata: unknown) {
  if (metadata instanceof Map && metadata.size > 0) return new UnlistedObject('negated view of a tensor');
  return new TensorView(type, [(storage as Storage).key, offset, shape, strides]);
}

const firstArgument = (value: unknown) => value;

/** The allow-list: what each name that a pickle may call stands for. */
const BUILDERS = new Map<string, (...args: never[]) => unknown>(
  Object.entries({
    'collections.OrderedDict': (pairs?: [unknown, unknown][]) => new Map(pairs),
    'collections.defaultdict': () => new Map(),
    'torch.Size': firstArgument,
    'torch._utils._rebuild_parameter': firstArgument,
    'torch._utils._rebuild_parameter_with_state': firstArgument,
    'torch._utils._rebuild_tensor_v2': (...args: unknown[]) => tensorView((args[0] as Storage).type, args, args[6]),
    'torch._utils._rebuild_tensor_v3': (...args: unknown[]) =>
      tensorView(`${(args[6] as Resolved).type}`, args, args[7]),
    // A tensor with attributes of its own. `build` can only be a function from `resolve`.
    'torch._tensor._rebuild_from_type_v2': (build: (...args: unknown[]) => unknown, _: unknown, args: unknown[]) =>
      build(...args),
  }),
);

/** Names that are only ever passed to the builders, and never called. */
const MENTIONED =
  /^(?:torch\.Tensor|torch\.nn\.parameter\.(?:Parameter|Buffer)|(?:__builtin__|builtins)\.(?:list|dict|int|float))$/;

/** Stands for an integer that pickleparser would misread or fail on. Checkpoints hold them as seeds. */
export const LONG_INTEGER = 2 ** 53 - 1;

/** The opcode of an integer whose length is given in the next byte. */
const LONG1 = 0x8a;

/** A reader that hands pickleparser `LONG_INTEGER` in place of a negative or very long integer. */
function readerOf(bytes: Uint8Array): BufferReader {
  const reader = new BufferReader(bytes);
  const take = reader.bytes.bind(reader);
  reader.bytes = (length) => {
    const isInteger = bytes[reader.position - 2] === LONG1 && bytes[reader.position - 1] === length;
    const taken = take(length);
    const unsafe = isInteger && (length > 6 || taken[length - 1] > 127);
    return unsafe ? new Uint8Array(BigUint64Array.of(BigInt(LONG_INTEGER)).buffer) : taken;
  };
  return reader;
}

/** The value, and every name in the pickle that is not on the list. */
export function unpickle(bytes: Uint8Array): { value: unknown; unlisted: string[] } {
  const unlisted: string[] = [];
  const resolve = (module: string, member: string) => {
    const name = `${module}.${member}`;
    const [, storage, element = storage] = TYPE_NAME.exec(name) ?? [];
    const build = BUILDERS.get(name);
    if (!build && !element && !MENTIONED.test(name)) unlisted.push(name);
    // This is a new function each time, and no arrow, since a pickle may construct it or set properties on it.
    function named(...args: never[]) {
      return build ? build(...args) : new UnlistedObject(name);
    }
    Object.defineProperty(named, 'name', { value: name });
    return Object.assign(named, { type: element && (ELEMENT_TYPE_CODES.get(element) ?? element) });
  };
  const storage = ([, kind, key]: [string, Resolved, unknown]): Storage => ({ type: `${kind.type}`, key });
  const parser = new Parser({
    nameResolver: { resolve },
    persistentResolver: { resolve: storage as never },
    unpicklingTypeOfDictionary: 'Map',
  });
  return { value: parser.read(readerOf(bytes)), unlisted };
}
