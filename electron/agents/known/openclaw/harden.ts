import { highest, type Setting } from '../../config/setting.ts';
import type { Edit, Hardening, HardenPlan, JudgeContext } from '../../definition.ts';
import { DENY_COST, KEYS_COST } from '../../harden/costs.ts';
import { NO_DENY_RULES, refuseIfMoved } from '../../harden/limits.ts';
import { dropsOf } from '../../judge/confinement.ts';
import { ShellEnvironment } from '../../shell/environment.ts';
import { agentsOf, elevatedSenders, hostOverride, isolationOf } from './agents.ts';
import { CONFIG, loadLayers, movedConfig } from './layers.ts';
import { validate } from './schema.ts';

async function plan(context: JudgeContext, { denyOnly }: { denyOnly: boolean }): Promise<HardenPlan> {
  if (denyOnly) return NO_DENY_RULES;
  const shell = new ShellEnvironment(context);
  if (!context.files.exists(CONFIG)) refuseIfMoved(movedConfig(shell)?.by ?? null);
  const layers = await loadLayers(context, shell, CONFIG);
  layers.forEach(validate);
  const agents = agentsOf(layers);
  const rootFile = layers[0]?.file ?? null;
  // A key of the main file wins over an included one, but an item of an included list cannot be reached from there.
  const override = ({ file, path }: Setting, value: string): Edit[] =>
    file === rootFile || path.every((step) => typeof step === 'string') ? [{ op: 'set', path, value }] : [];

  const modes = agents.map(({ settings }) => highest(settings, 'sandbox', 'mode')).filter(({ text }) => text !== 'all');
  const steps: [edits: Edit[], cost: string][] = [
    [
      modes.flatMap((mode) =>
        mode.isSet
          ? override(mode, 'all')
          : [{ op: 'set', path: ['agents', 'defaults', 'sandbox', 'mode'], value: 'all' }],
      ),
      "Docker must be running, with OpenClaw's sandbox image built. Skills that need this Mac's programs or the network fail.",
    ],
    [
      agents.some(elevatedSenders) ? [{ op: 'set', path: ['tools', 'elevated', 'enabled'], value: false }] : [],
      'Elevated mode and the ! command are switched off.',
    ],
    [
      agents.flatMap((agent) => hostOverride(agent) ?? []).flatMap((host) => override(host, 'sandbox')),
      'Commands no longer run on the gateway or a node.',
    ],
    [
      agents.flatMap((agent) => dropsOf(context, isolationOf(agent, shell).mounts, rootFile)),
      'Binds that hold private data are removed. Run "openclaw sandbox recreate" afterwards.',
    ],
  ];
  const taken = steps.filter(([edits]) => edits.length > 0);
  return {
    edits: { [CONFIG]: taken.flatMap(([edits]) => edits) },
    costs: [DENY_COST, KEYS_COST, ...taken.map(([, cost]) => cost)],
  };
}

export const hardening: Hardening = {
  files: [
    { file: CONFIG, format: 'json5', keys: [['agents'], ['tools', 'elevated', 'enabled'], ['tools', 'exec', 'host']] },
  ],
  plan,
};
