import { flag } from '../../config/flags.ts';
import { ownFolder, type OwnFolder } from '../../config/own-folder.ts';
import { Setting } from '../../config/setting.ts';
import { mistypedIn, type Mistyped } from '../../config/value-types.ts';
import type { JudgeContext } from '../../definition.ts';
import { TYPED_KEYS } from './schema.ts';

export const MANAGED_FOLDER = '/Library/Application Support/GitHubCopilot';
export const MDM_DOMAIN = 'com.github.copilot';
export const PATH_LISTS = ['sandbox', 'userPolicy', 'filesystem'];

export interface Layers {
  folder: string;
  own: OwnFolder;
  managed: Setting[];
  /** The user's file as it is written, and as Copilot CLI takes it. */
  written: Setting;
  user: Setting;
  mistyped: Mistyped[];
  /** A project cannot change the sandbox. */
  project: Setting[];
}

export async function loadLayers(context: JudgeContext): Promise<Layers> {
  const { files, cwd, argv } = context;
  const own = ownFolder(context, 'COPILOT_HOME', '~/.copilot');
  const folder = flag(argv, '--config-dir').text ?? own.path;
  const managedFile = `${MANAGED_FOLDER}/managed-settings.json`;
  const isLink = files.realPath(managedFile) !== `${files.realPath(MANAGED_FOLDER)}/managed-settings.json`;
  const managed = [
    ...(await files.managedPreferences(MDM_DOMAIN)),
    ...(isLink ? [] : [await files.load(managedFile, 'jsonc', { mustBeRoots: true })]),
  ];
  const written = await files.load(`${folder}/settings.json`, 'jsonc');
  const mistyped = mistypedIn(written, TYPED_KEYS);
  const projectFiles = cwd === null ? [] : ['settings.local.json', 'settings.json'];
  return {
    folder,
    own,
    managed: managed.filter(({ isSet }) => isSet),
    written,
    mistyped,
    user: mistyped.length > 0 ? new Setting(undefined, written.file) : written,
    project: await Promise.all(projectFiles.map((name) => files.loadOrSkip(`${cwd}/.github/copilot/${name}`, 'jsonc'))),
  };
}

/** A managed switch that is on its safe side cannot be moved. Otherwise the user's has the word. */
export function switchOf({ managed, user }: Layers, safe: boolean, ...path: string[]): Setting {
  const floor = managed.map((layer) => layer.get('sandbox', ...path)).find(({ value }) => value === safe);
  return floor ?? user.get('sandbox', ...path);
}
