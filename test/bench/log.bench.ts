import { appendFileSync } from 'node:fs';
import path from 'node:path';
import { CLI } from '../helpers/cli.ts';
import { check, FDA, prompting, published, record, START, TCCD } from '../log/lines.ts';
import { ms, peakMemory, seeded, timeCommands, times, type Bench, type Result } from './harness.ts';

const SERVICES = [FDA, 'kTCCServiceListenEvent', 'kTCCServiceAddressBook', 'kTCCServiceScreenCapture'];
const UUID = '00000000-1111-2222-3333-444444444444';

/** The fields that macOS 26 adds to each record, which make a line about 1,300 bytes wide. */
const WIDE = {
  timezoneName: '',
  messageType: 'Default',
  source: null,
  launchPersonaName: '',
  formatString: 'AUTHREQ_PROMPTING: msgID=%{public}@, service=%{public}@, subject=%{public}@, ',
  userID: 501,
  category: 'access',
  personaType: -1,
  launchPersonaType: -1,
  senderImageUUID: UUID,
  launchPersonaID: 4294967295,
  backtrace: { frames: [{ imageOffset: 84872, imageUUID: UUID }] },
  bootUUID: UUID,
  senderImagePath: TCCD,
  personaID: 4294967295,
  personaName: '',
  processImageUUID: UUID,
  traceID: 3478232053776388,
  senderProgramCounter: 84872,
  parentActivityIdentifier: 23644202,
};

/** It opens with a dialog that is never answered, which is the worst case for keeping the order. */
function writeLog(file: string, megabytes: number, random: () => number) {
  const below = (limit: number) => Math.floor(random() * limit);
  let text = `${record(prompting('1.1'), START, WIDE)}\n`;
  for (let written = 0, index = 0; written < megabytes * 1e6; index++) {
    const name = `tool-${below(300)}`;
    const actor = { identifier: name, path: `/opt/homebrew/bin/${name}`, pid: below(99_999) };
    const messages = check(`412.${index}`, { service: SERVICES[below(4)], actor, authValue: below(3) });
    if (below(500) === 0) messages.push(published(`com.example.${name}`));
    const fields = { ...WIDE, threadID: 21_943_000 + below(900), activityIdentifier: 23_644_204 + index };
    for (const message of messages) text += `${record(message, START + index * 40, fields)}\n`;
    if (text.length < 1e6) continue;
    appendFileSync(file, text);
    written += text.length;
    text = '';
  }
}

const bench: Bench = async ({ seed, folder }) =>
  [20, 200].flatMap((megabytes): Result[] => {
    const file = path.join(folder, `${megabytes}.ndjson`);
    writeLog(file, megabytes, seeded(seed));
    const args = ['log', file, '--format', 'json'];
    const [ours, jq] = timeCommands(
      [
        [process.execPath, CLI, ...args],
        ['jq', '-r', '.eventMessage', file],
      ],
      3,
    );
    const memory = peakMemory(CLI, args);
    const hasTarget = megabytes === 200;
    return [
      {
        work: `\`log --format json\`, ${megabytes} MB of ndjson`,
        ours: ms(ours),
        baseline: `\`jq -r .eventMessage\`: ${ms(jq)}`,
        ratio: `${times(jq / ours)} as fast`,
        target: hasTarget ? '2.5× as fast' : '',
        met: hasTarget ? jq / ours >= 2.5 : null,
      },
      {
        work: 'the same, peak memory',
        ours: `${Math.round(memory)} MB`,
        baseline: '',
        ratio: '',
        target: '150 MB',
        met: memory <= 150,
      },
    ];
  });

export default bench;
