import type { Format } from '../../config/formats.ts';
import { ownFolder } from '../../config/own-folder.ts';
import { united, type Setting } from '../../config/setting.ts';
import type { JudgeContext } from '../../definition.ts';
import { openingsIn, type Opening } from '../../judge/confinement.ts';

export const EDITOR_SIGNS = ['/Applications/Cursor.app', '~/Library/Application Support/Cursor'];
export const CLI_SIGN = '~/.local/share/cursor-agent';
export const SANDBOX_FILE = '~/.cursor/sandbox.json';
export const PATH_KEYS = ['additionalReadPaths', 'additionalReadonlyPaths', 'additionalReadwritePaths'];

export interface Layers {
  /** The `sandbox.json` files, highest first. The editor and the CLI share them. */
  policies: Setting[];
  cli: Setting;
  /** The CLI's files that can hold permissions. */
  permissions: Setting[];
  movedBy: Setting | null;
  hasCli: boolean;
  hasEditor: boolean;
}

export async function loadLayers(context: JudgeContext): Promise<Layers> {
  const { files, cwd } = context;
  const inProject = async (name: string, format: Format): Promise<Setting[]> =>
    cwd === null || cwd === context.account.home ? [] : [await files.load(`${cwd}/.cursor/${name}`, format)];
  const { path, movedBy } = ownFolder(context, 'CURSOR_CONFIG_DIR', '~/.cursor');
  const cli = await files.load(`${path}/cli-config.json`, 'json');
  const permissions = [...(await inProject('cli.json', 'json')), cli];
  const hasCli = permissions.some(({ isSet }) => isSet) || files.exists(CLI_SIGN);
  return {
    policies: [...(await inProject('sandbox.json', 'jsonc')), await files.load(SANDBOX_FILE, 'jsonc')],
    cli,
    permissions,
    movedBy,
    hasCli,
    hasEditor: !hasCli || EDITOR_SIGNS.some((sign) => files.exists(sign)),
  };
}

/** The folders that widen the read boundary. */
export function addedFolders(policies: Setting[]): Opening[] {
  return openingsIn(PATH_KEYS.flatMap((key) => united(policies, key)));
}
