/** `simulate` for programs. It is apart from the command's description, which every run loads. */
import { scenarioNamed, simulate } from '../engine/simulation/simulate.js';
import type { OptionsOf } from '../problem/fields.js';
import type { Arithmetic } from '../problem/readers.js';
import type { Simulation } from '../problem/simulation-result.js';
import { readFields } from '../problem/vocabulary.js';
import { checkNames } from './options.js';
import { checkRequest } from './request.js';
import { simulate as command, SIMULATION_FIELDS } from './simulate.js';

export interface SimulationOptions extends OptionsOf<(typeof SIMULATION_FIELDS)[number]> {
  /** `selection`, `prior`, `peeking`, `normal` or `repeats`. */
  scenario: string;
}

export function simulateOptions(options: SimulationOptions, arithmetic?: Arithmetic): Simulation {
  checkNames(options, ['scenario', ...SIMULATION_FIELDS]);
  const fields = readFields(options, arithmetic);
  checkRequest(command, fields);
  return simulate(scenarioNamed(options.scenario), fields).result;
}
