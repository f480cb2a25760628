/** Writes small checkpoints. */

const bitsOf = (value) => new Uint32Array(Float32Array.of(value).buffer)[0];
const half = (bits) =>
  bits & 0x7fffffff ? ((bits >>> 16) & 0x8000) | ((((bits >>> 23) & 255) - 112) << 10) | ((bits >>> 13) & 1023) : 0;
export const ENCODERS = {
  F64: (values) => Float64Array.from(values),
  F32: (values) => Float32Array.from(values),
  F16: (values) => Uint16Array.from(values, (value) => half(bitsOf(value))),
  BF16: (values) => Uint16Array.from(values, (value) => bitsOf(value) >>> 16),
};

export function safetensors(tensors, dtype = 'F32', amend = () => {}) {
  const header = {};
  const parts = Object.values(tensors).map((values) => Buffer.from(ENCODERS[dtype](values).buffer));
  let offset = 0;
  Object.entries(tensors).forEach(([name, values], i) => {
    header[name] = { dtype, shape: [values.length], data_offsets: [offset, offset + parts[i].length] };
    offset += parts[i].length;
  });
  amend(header);
  const text = Buffer.from(JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(text.length)).buffer), text, ...parts]);
}
