import { checkRequest } from '../commands/request.js';
import { scenarioNamed, simulate } from '../engine/simulation/simulate.js';
import { givenIn } from '../problem/vocabulary.js';
import { scenariosView, simulationView } from '../report/simulation-view.js';
import type { Runner } from './call.js';
import { printView } from './output.js';

export const run: Runner = async ({ command, fields, settings, words: [name] }) => {
  if (name === undefined && givenIn(fields).length === 0 && !settings.plot) {
    await printView(scenariosView, settings);
    return true;
  }
  checkRequest(command, fields);
  const scenario = scenarioNamed(name);
  const simulated = simulate(scenario, fields);
  if (settings.plot) await (await import('./plots.js')).draw(settings.plot, { kind: 'trials', ...simulated }, settings);
  await printView(simulationView(simulated.result, scenario), settings);
  return true;
};
