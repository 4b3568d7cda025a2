import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../setup';

export type Settings = Record<string, unknown>;

/** No welcome page, no chat and no calls home. */
const QUIET: Settings = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'telemetry.telemetryLevel': 'off',
  'remote.autoForwardPorts': false,
  'update.mode': 'none',
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'git.openRepositoryInParentFolders': 'never',
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'typescript.disableAutomaticTypeAcquisition': true,
};

/** An editor's settings and extensions, in a throwaway folder, apart from the user's own. */
export class Profile {
  readonly folder = scratchFolder('ed');
  readonly flags = [
    `--user-data-dir=${join(this.folder, 'data')}`,
    `--extensions-dir=${join(this.folder, 'extensions')}`,
  ];

  constructor() {
    this.writeSettings({});
  }

  /** Replaces whatever was set before. */
  writeSettings(settings: Settings): void {
    const user = join(this.folder, 'data', 'User');
    mkdirSync(user, { recursive: true });
    writeFileSync(join(user, 'settings.json'), JSON.stringify({ ...QUIET, ...settings }, null, 2));
  }
}
