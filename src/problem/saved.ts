import { faultAt } from './errors.js';
import { SCHEMA_VERSION } from './result.js';

export const SAVE_AGAIN = 'Save the result again.';

/** Refuses a saved file from a later release, whose fields could mean something else. */
export function checkSchemaVersion(version: unknown, file: string): void {
  if (Number(version) !== SCHEMA_VERSION)
    throw faultAt(
      { file },
      'format',
      `it has schemaVersion ${version ?? 'missing'}, and this release reads ${SCHEMA_VERSION}.`,
      'Upgrade pacbound.',
    );
}
