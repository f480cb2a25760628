/**
 * Libraries that only some runs need. Each package is a bundle of its own, read when a module that imports it is first
 * loaded. For each path that pacbound imports, this lists the names that it takes, so that the rest is left out.
 */
export const HEAVY = {
  '@zip.js/zip.js/lib/zip-core-custom.js': ['Reader', 'ZipReader'],
  'apache-arrow': ['DataType', 'Field', 'TimeUnit', 'Vector'],
  'apache-arrow/fb/compression-type': ['CompressionType'],
  'apache-arrow/fb/dictionary-batch': ['DictionaryBatch'],
  'apache-arrow/fb/fixed-size-list': ['FixedSizeList'],
  'apache-arrow/fb/floating-point': ['FloatingPoint'],
  'apache-arrow/fb/footer': ['Footer'],
  'apache-arrow/fb/int': ['Int'],
  'apache-arrow/fb/message': ['Message'],
  'apache-arrow/fb/message-header': ['MessageHeader'],
  'apache-arrow/fb/metadata-version': ['MetadataVersion'],
  'apache-arrow/fb/precision': ['Precision'],
  'apache-arrow/fb/record-batch': ['RecordBatch'],
  'apache-arrow/fb/schema': ['Schema'],
  'apache-arrow/fb/type': ['Type'],
  'apache-arrow/fb/union': ['Union'],
  'apache-arrow/fb/union-mode': ['UnionMode'],
  'apache-arrow/ipc/metadata/message': ['BufferRegion', 'FieldNode'],
  'apache-arrow/visitor/vectorloader': ['CompressedVectorLoader'],
  atomically: ['writeFile'],
  flatbuffers: ['ByteBuffer'],
  fzstd: ['Decompress'],
  'hyparquet-compressors': ['compressors'],
  'hyparquet/src/assemble.js': ['assembleColumn'],
  'hyparquet/src/column.js': ['parquetHeader', 'readPage'],
  'hyparquet/src/convert.js': ['convert', 'DEFAULT_PARSERS'],
  'hyparquet/src/metadata.js': ['parquetMetadata', 'parquetSchema'],
  'hyparquet/src/schema.js': ['getMaxDefinitionLevel', 'getTreePath', 'isFlatColumn', 'isListLike', 'isMapLike'],
  lz4js: ['decompressBlock'],
  mathjs: 'BigNumberClass Typed Parse Node ConstantNode FunctionNode OperatorNode ParenthesisNode SymbolNode'
    .split(' ')
    .map((name) => `create${name}`),
  pickleparser: ['BufferReader', 'Parser'],
  saxen: ['Parser'],
  yaml: ['CST', 'isAlias', 'isMap', 'isScalar', 'isSeq', 'Lexer', 'LineCounter', 'parseAllDocuments'],
  zstddec: ['ZSTDDecoder'],
};

/** The package that an imported path belongs to, without its scope. */
export const packageOf = (path) => path.split('/')[path.startsWith('@') ? 1 : 0];
