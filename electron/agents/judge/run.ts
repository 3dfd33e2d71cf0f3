import type { Account } from '../../../shared/model/account.ts';
import type { Mac } from '../../mac/mac.ts';
import { ConfigError } from '../config/error.ts';
import { ConfigReader, type ReaderOptions } from '../config/reader.ts';
import type { AgentDefinition, Judgement, Launch, Mistake } from '../definition.ts';
import { commonMistakes } from './mistakes.ts';
import { sameForAll } from './verdicts.ts';

export const NO_LAUNCH: Launch = { argv: [], cwd: null };

export interface Outcome extends Judgement {
  /** Set if the agent could not be judged at all. */
  failure?: ConfigError;
}

function unusableConfig({ message }: ConfigError): Mistake {
  return { rule: 'config-unusable', severity: 'medium', message: `${message}.` };
}

/** Never rejects: whatever goes wrong makes this one agent `unknown`. */
export async function runJudge(
  mac: Mac,
  agent: AgentDefinition,
  account: Account,
  { argv, cwd, ...options }: Launch & ReaderOptions,
): Promise<Outcome> {
  const files = new ConfigReader(mac, account, options);
  try {
    const judgement = await agent.judge({ account, files, argv, cwd });
    const { mistakes = [] } = judgement;
    return {
      ...judgement,
      mistakes: [...mistakes, ...commonMistakes(judgement), ...files.skipped.map(unusableConfig)],
    };
  } catch (error) {
    // Any other error's message may quote a config.
    const failure =
      error instanceof ConfigError
        ? error
        : new ConfigError(`The configuration of ${agent.name} could not be judged`, { file: null, key: null });
    return {
      sandbox: 'unknown',
      ...sameForAll('unknown', { text: `${failure.message}.`, at: failure.at }, failure.line),
      mistakes: [unusableConfig(failure)],
      failure,
    };
  }
}
