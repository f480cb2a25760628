/** Formats that are recognised but not read, each with the line that exports it. */
import type { Content } from './content.js';
import { formatFault } from './limits.js';

/** Each `signature` matches the first bytes of a file in hexadecimal. They are tried in this order. */
const FOREIGN = {
  torch: {
    signature: /^80028a0a6cfc9c46f920/,
    what: 'in the format of PyTorch before 1.6',
    exportLine: (file: string) => `torch.save(torch.load(${file}), "out.pt") for tensors or a state_dict()`,
  },
  pickle: {
    signature: /^(?:800[2-5]|286[c4]70300a)/,
    what: 'a Python pickle, which can run code when it is loaded',
    exportLine: (file: string) => `pandas.DataFrame(pandas.read_pickle(${file})).to_csv("out.csv")`,
  },
  excel: {
    signature: /^d0cf11e0/,
    what: 'a workbook in another format than .xlsx, or one with a password',
    exportLine: (file: string) => `pandas.read_excel(${file}).to_csv("out.csv", index=False)`,
  },
  feather: {
    signature: /^4645413100/,
    what: 'a Feather file of version 1',
    exportLine: (file: string) => `pandas.read_feather(${file}).to_parquet("out.parquet")`,
  },
  hdf5: {
    signature: /^89484446/,
    what: 'an HDF5 file',
    exportLine: (file: string) => `numpy.save("out.npy", h5py.File(${file})["NAME"][:])`,
  },
  archive: {
    signature: /^(?:425a683931415926|fd377a585a|28b52ffd)/,
    what: 'compressed in another way than gzip',
    exportLine: (file: string) => `pandas.read_csv(${file}).to_csv("out.csv", index=False)`,
  },
};

function foreignFormatOf({ head, entries }: Content) {
  if (!entries) return Object.values(FOREIGN).find(({ signature }) => signature.test(head.toString('hex', 0, 16)));
  const isWorkbook = entries.some(({ name }) => /^xl\/|^content\.xml$/i.test(name));
  return isWorkbook ? FOREIGN.excel : FOREIGN.archive;
}

export function refuseForeign(content: Content): void {
  const { name } = content;
  const found = foreignFormatOf(content);
  if (!found) return;
  const remedy = `Export it in Python: ${found.exportLine(JSON.stringify(name))}`;
  throw formatFault(`${name} is ${found.what}. pacbound does not read it.`, remedy);
}
