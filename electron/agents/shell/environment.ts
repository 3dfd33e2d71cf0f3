import { Setting } from '../config/setting.ts';
import type { JudgeContext } from '../definition.ts';
import type { Cause } from '../judge/verdicts.ts';
import { expandVariables, readStartups, type Startup } from './startup.ts';

/** The variables that an agent inherits from the person's shell, as far as its start-up files tell. */
export class ShellEnvironment {
  /** One for each variable asked for whose value is not certain. A verdict that rests on one is not `blocked`. */
  readonly doubts: Cause[] = [];
  readonly #home: string;
  readonly #shells: Startup[];

  constructor({ files, account }: Pick<JudgeContext, 'files' | 'account'>) {
    const configured = readStartups(files, account.home).filter(({ commands }) => commands.length > 0);
    // Installers write to bash's files on a Mac where nobody uses bash.
    const chosen = configured.filter(({ shell }) => shell !== 'bash');
    this.#shells = chosen.length > 0 ? chosen : configured;
    this.#home = account.home;
  }

  get(name: string): Setting {
    const variables = this.#shells.map((shell) => shell.variables.get(name));
    const chosen = variables.find((variable) => variable?.isExported);
    if (!chosen) return new Setting(undefined, null, [name]);

    const setting = new Setting(chosen.value ?? undefined, chosen.file, [name]);
    const isCertain = variables.every((one) => one?.isExported && !one.isConditional && one.value === chosen.value);
    if (!isCertain || chosen.value === null) {
      this.doubts.push({ text: 'This variable is computed, or exported only in some shells or cases.', at: setting });
    }
    return setting;
  }

  /** Replaces the variables in a path of a config, taking those that no shell exports from `dotenv`. */
  expand(text: string, dotenv?: Setting): string {
    return expandVariables(text, (name) =>
      name === 'HOME' ? this.#home : (this.get(name).text ?? dotenv?.get(name).text),
    );
  }
}
