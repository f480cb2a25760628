/**
 * The parts that a one-off from flags does not need. The build makes a file of each module that is required here, so
 * that it costs nothing until it is used.
 */
export const late = {
  arithmetic: (): typeof import('../input/arithmetic.js') => require('../input/arithmetic.js'),
  files: (): typeof import('../input/load.js') => require('../input/load.js'),
  probit: (): typeof import('./probit-data.js') => require('./probit-data.js'),
  plots: (): typeof import('./plots.js') => require('./plots.js'),
  runs: (): typeof import('./runs.js') => require('./runs.js'),
  sweep: (): typeof import('./sweep.js') => require('./sweep.js'),
  otherCommands: (): typeof import('./other-commands.js') => require('./other-commands.js'),
};
