import { ConfigError } from '../../config/error.ts';
import { isTable, type Setting } from '../../config/setting.ts';

type Shape = Record<string, string>;

/** The keys of each table that bears on a verdict, with the older ones that the gateway migrates as it starts. */
const ROOT_KEYS: Shape = {
  '': `$schema meta env wizard diagnostics logging update telemetry browser ui secrets auth accessGroups acp models
    nodeHost agents worktreeRoot worktreeAcceleration tools security bindings broadcast attachments messages tts commands
    approvals session cron transcripts hooks channels discovery talk gateway cloudWorkers desktop memory mcp skills plugins
    surfaces proxy`,
  agents: 'ownership defaults entries list',
  tools: `profile allow alsoAllow deny byProvider toolsBySender web github media links sessions loopDetection toolSearch
    codeMode swarm message agentToAgent elevated exec fs subagents sandbox sessions_spawn updatePlan`,
  'tools.elevated': 'enabled allowFrom',
  'tools.fs': 'workspaceOnly',
  'tools.sandbox': 'tools',
};
const AGENT_KEYS: Shape = {
  sandbox:
    'mode backend workspaceAccess sessionToolsVisibility scope workspaceRoot docker ssh browser prune perSession',
  'sandbox.docker': `image containerPrefix workdir readOnlyRoot tmpfs network user capDrop env setupCommand pidsLimit
    memory memorySwap cpus gpus ulimits seccompProfile apparmorProfile dns extraHosts binds
    dangerouslyAllowReservedContainerTargets dangerouslyAllowExternalBindSources dangerouslyAllowContainerNamespaceJoin`,
};
const VALUES: Record<string, unknown[]> = {
  'sandbox.mode': ['off', 'non-main', 'all'],
  'sandbox.workspaceAccess': ['none', 'ro', 'rw'],
  'sandbox.scope': ['agent', 'session', 'shared'],
  'tools.exec.host': ['auto', 'sandbox', 'gateway', 'node'],
  'tools.elevated.enabled': [true, false],
  'tools.fs.workspaceOnly': [true, false],
};

const at = (table: Setting, key: string): Setting => table.get(...key.split('.').filter(Boolean));
const refusal = (setting: Setting, problem: string): ConfigError =>
  ConfigError.about(setting, `${problem}, so OpenClaw does not start`);

function check(parent: Setting, shape: Shape): void {
  for (const [key, names] of Object.entries(shape)) {
    const table = at(parent, key);
    if (table.isSet && !isTable(table.value)) throw refusal(table, 'is not a table');
    const known = new Set(['$include', ...names.split(/\s+/)]);
    const unknown = table.members.find(({ name }) => !known.has(name));
    if (unknown) throw refusal(unknown, 'is not a known key');
  }
  for (const [key, values] of Object.entries(VALUES)) {
    const setting = at(parent, key);
    if (setting.isSet && !values.includes(setting.value)) throw refusal(setting, `is none of ${values.join(', ')}`);
  }
}

/** The agents that one layer lists, in the present form and in the one that the gateway migrates. */
export function entriesIn(layer: Setting): Setting[] {
  const keyed = layer.get('agents', 'entries').members.filter(({ name }) => name !== '$include');
  return [...keyed, ...layer.get('agents', 'list').items];
}

/** Throws for what the gateway refuses to start with. */
export function validate(layer: Setting): void {
  check(layer, ROOT_KEYS);
  for (const agent of [layer.get('agents', 'defaults'), ...entriesIn(layer)]) {
    check(agent, AGENT_KEYS);
    const binds = at(agent, 'sandbox.docker.binds');
    if (binds.isSet && (!Array.isArray(binds.value) || binds.items.some(({ text }) => text === null))) {
      throw refusal(binds, 'is not a list of strings');
    }
  }
}
