import type { Program } from '../../../shared/model/program.ts';
import { runTool } from '../tools.ts';

export type Signature = Pick<Program, 'signature' | 'adHoc'>;
export const UNKNOWN_SIGNATURE: Signature = { signature: 'unknown', adHoc: null };

/** codesign's exit code for code that is properly signed but does not meet the requirement. */
const FAILS_REQUIREMENT = 3;
const MAX_REQUIREMENT_LENGTH = 16_384;

/** The requirement language can name a certificate by its path, which codesign would open with our access. */
function isHarmless(requirement: string): boolean {
  if (requirement.length > MAX_REQUIREMENT_LENGTH) return false;
  return !/[/\p{Cc}]/u.test(requirement.replace(/\/\* exists \*\/|\s/g, ''));
}

/** Holds the code at an absolute path against the requirement that was stored with its grant. */
export async function checkSignature(codesign: string, file: string, requirement: string | null): Promise<Signature> {
  const shown = await runTool(codesign, ['--display', '--verbose=2', file]);
  if (shown.exitCode !== 0) {
    if (!/: code object is not signed at all$/m.test(shown.stderr)) return UNKNOWN_SIGNATURE;
    return { signature: requirement?.includes('anchor') ? 'mismatch' : 'unsigned', adHoc: false };
  }
  const adHoc = /^Signature=adhoc$/m.test(shown.stderr);
  if (requirement === null || !isHarmless(requirement)) return { signature: 'unknown', adHoc };
  // The `=` marks source text, not a file. Hashing every resource of an app like Xcode would take minutes.
  const { exitCode } = await runTool(codesign, ['--verify', '--ignore-resources', `-R=${requirement}`, file]);
  if (exitCode === 0) return { signature: 'matches', adHoc };
  return { signature: exitCode === FAILS_REQUIREMENT ? 'mismatch' : 'unknown', adHoc };
}
