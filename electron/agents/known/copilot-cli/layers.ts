import { flag } from '../../config/flags.ts';
import { ownFolder, type OwnFolder } from '../../config/own-folder.ts';
import { isTable, Setting } from '../../config/setting.ts';
import type { JudgeContext } from '../../definition.ts';

export const MANAGED_FOLDER = '/Library/Application Support/GitHubCopilot';
export const MDM_DOMAIN = 'com.github.copilot';
export const PATH_LISTS = ['sandbox', 'userPolicy', 'filesystem'];

const keys = (list: string): string[][] => list.split(/\s+/).map((key) => key.split('.'));

/** The keys whose type is checked. One wrong value makes Copilot CLI discard the whole file. */
export const TYPED_KEYS = [
  {
    expected: 'a table',
    accepts: ({ value }: Setting): boolean => isTable(value),
    paths: keys('sandbox sandbox.userPolicy sandbox.userPolicy.filesystem sandbox.userPolicy.network'),
  },
  {
    expected: 'true or false',
    accepts: ({ value }: Setting): boolean => typeof value === 'boolean',
    paths: keys(`sandbox.enabled sandbox.allowBypass sandbox.sandboxMcpServers sandbox.sandboxLspServers
      sandbox.addCurrentWorkingDirectory sandbox.allowDevToolAccess sandbox.auth.git sandbox.auth.gh
      sandbox.userPolicy.network.allowOutbound sandbox.userPolicy.network.allowLocalNetwork askUser autoUpdate bashEnv
      beep compactPaste disableAllHooks experimental includeCoAuthoredBy renderMarkdown respectGitignore screenReader
      stream updateTerminalTitle`),
  },
  {
    expected: 'a list of strings',
    accepts: ({ value, items }: Setting): boolean => Array.isArray(value) && items.every(({ text }) => text !== null),
    paths: keys(`sandbox.userPolicy.filesystem.deniedPaths sandbox.userPolicy.filesystem.readonlyPaths
      sandbox.userPolicy.filesystem.readwritePaths allowedUrls deniedUrls disabledMcpServers`),
  },
];

export function mistypedIn(settings: Setting): { at: Setting; expected: string }[] {
  return TYPED_KEYS.flatMap(({ expected, accepts, paths }) =>
    paths.map((path) => ({ at: settings.get(...path), expected })).filter(({ at }) => at.isSet && !accepts(at)),
  );
}

export interface Layers {
  folder: string;
  own: OwnFolder;
  managed: Setting[];
  /** The user's file as it is written, and as Copilot CLI takes it. */
  written: Setting;
  user: Setting;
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
  const projectFiles = cwd === null ? [] : ['settings.local.json', 'settings.json'];
  return {
    folder,
    own,
    managed: managed.filter(({ isSet }) => isSet),
    written,
    user: mistypedIn(written).length > 0 ? new Setting(undefined, written.file) : written,
    project: await Promise.all(projectFiles.map((name) => files.loadOrSkip(`${cwd}/.github/copilot/${name}`, 'jsonc'))),
  };
}

/** A managed switch that is on its safe side cannot be moved. Otherwise the user's has the word. */
export function switchOf({ managed, user }: Layers, safe: boolean, ...path: string[]): Setting {
  const floor = managed.map((layer) => layer.get('sandbox', ...path)).find(({ value }) => value === safe);
  return floor ?? user.get('sandbox', ...path);
}
