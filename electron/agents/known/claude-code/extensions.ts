import { highest, merged, united } from '../../config/setting.ts';
import type { Extension, JudgeContext } from '../../definition.ts';
import { hooksIn, mcpServersIn } from '../../judge/mistakes.ts';
import { inScope, MANAGED_FOLDER, settingsOf, type Layer, type Layers } from './layers.ts';

/** This file also holds each project's history, so it grows far beyond any other config. */
const STATE_MAX_BYTES = 32 * 2 ** 20;
const HELPERS = ['apiKeyHelper', 'awsAuthRefresh', 'awsCredentialExport', 'gcpAuthRefresh', 'otelHeadersHelper'];

function hooksOf(layers: Layer[]): Extension[] {
  const all = settingsOf(layers);
  const managed = settingsOf(inScope(layers, 'managed'));
  // Only managed settings can switch managed hooks off.
  const isManagedOnly =
    highest(managed, 'allowManagedHooksOnly').value === true || highest(all, 'disableAllHooks').value === true;
  const candidates = isManagedOnly ? managed : all;
  const running = highest(managed, 'disableAllHooks').value === true ? [] : candidates;
  return hooksIn([
    ...running.flatMap((settings) => settings.get('hooks').members),
    ...['statusLine', 'fileSuggestion'].map((key) => highest(running, key)),
    ...HELPERS.map((key) => highest(all, key)),
  ]);
}

async function serversOf({ layers, folder }: Layers, { files, cwd }: JudgeContext): Promise<Extension[]> {
  // An organisation's list, where there is one, replaces every other.
  const managed = await files.loadOrSkip(`${MANAGED_FOLDER}/managed-mcp.json`, 'json');
  if (managed.isSet) return mcpServersIn(managed.get('mcpServers').members);

  const state = await files.loadOrSkip(`${folder.movedBy ? folder.path : '~'}/.claude.json`, 'json', {
    maxBytes: STATE_MAX_BYTES,
  });
  if (cwd === null) {
    return mcpServersIn([state, ...state.get('projects').members].flatMap((scope) => scope.get('mcpServers').members));
  }
  const local = state.get('projects', cwd);
  const shared = await files.loadOrSkip(`${cwd}/.mcp.json`, 'json');
  const refused = new Set(united([local, ...settingsOf(layers)], 'disabledMcpjsonServers').map(({ text }) => text));
  const entries = merged([local, shared, state], 'mcpServers');
  return mcpServersIn(entries.filter(({ file, name }) => file !== shared.file || !refused.has(name)));
}

/** Claude Code starts all of these outside its sandbox. */
export async function extensionsOf(loaded: Layers, context: JudgeContext): Promise<Extension[]> {
  return [...(await serversOf(loaded, context)), ...hooksOf(loaded.layers)];
}
