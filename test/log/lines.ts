import { LogParser } from '../../shared/log/parser.ts';
import type { LogEvent } from '../../shared/model/log.ts';

export const FDA = 'kTCCServiceSystemPolicyAllFiles';
export const TCCD = '/System/Library/PrivateFrameworks/TCC.framework/Support/tccd';

export const TERMINAL = {
  identifier: 'com.apple.Terminal',
  path: '/System/Applications/Utilities/Terminal.app/Contents/MacOS/Terminal',
  pid: 901,
};
export const CAT = { identifier: 'com.apple.cat', path: '/bin/cat', pid: 5120 };
export const SANDBOXD = { identifier: 'com.apple.sandboxd', path: '/usr/libexec/sandboxd', pid: 412 };

export const block = ({ identifier, path, pid }: typeof CAT) =>
  `{TCCDProcess: identifier=${identifier}, pid=${pid}, auid=501, euid=501, binary_path=${path}}`;

export const roles = (responsible = TERMINAL, accessing = CAT) =>
  `responsible=${block(responsible)}, accessing=${block(accessing)}, requesting=${block(SANDBOXD)},`;

/** The four messages of one check. */
export function check(msgId: string, { service = FDA, holder = TERMINAL, actor = CAT, authValue = 2 } = {}) {
  return [
    `AUTHREQ_CTX: msgID=${msgId}, function=TCCAccessRequest, service=${service}, preflight=yes, query=1, client_dict=(null), daemon_dict=<private>`,
    `AUTHREQ_ATTRIBUTION: msgID=${msgId}, attribution={${roles(holder, actor)} },`,
    `AUTHREQ_SUBJECT: msgID=${msgId}, subject=${holder.identifier},`,
    `AUTHREQ_RESULT: msgID=${msgId}, authValue=${authValue}, authReason=4, authVersion=1, desired_auth=0, error=(null),`,
  ];
}

export const prompting = (msgId: string) =>
  `AUTHREQ_PROMPTING: msgID=${msgId}, service=kTCCServiceCamera, subject=Sub:{com.apple.Terminal}Resp:${block(TERMINAL)},`;

export const published = (client: string, type = 'Modify', service = FDA) =>
  `Publishing <TCCDEvent: type=${type}, service=${service}, identifier_type=Bundle ID, identifier=${client}> to 0 subscribers: {`;

export const START = Date.parse('2026-03-01T10:00:00Z');
export const stamp = (time: number) => new Date(time).toISOString().replace('T', ' ').replace('Z', '000+0000');

/** One line of the ndjson style. */
export function record(eventMessage: string, time = START, fields = {}) {
  return JSON.stringify({
    eventType: 'logEvent',
    subsystem: 'com.apple.TCC',
    processImagePath: TCCD,
    processID: 420,
    threadID: 7,
    timestamp: stamp(time),
    machTimestamp: time,
    eventMessage,
    ...fields,
  }).replaceAll('/', '\\/');
}

/** One line of the default style. */
export const row = (message: string, time = START, thread = '0x22d5') =>
  `${stamp(time)} ${thread}     Default     0x14618              420    0    tccd: [com.apple.TCC:access] ${message}`;

export const requestsIn = (events: LogEvent[]) => events.flatMap((event) => ('request' in event ? event.request : []));
export const changesIn = (events: LogEvent[]) => events.flatMap((event) => ('change' in event ? event.change : []));

export function parse(lines: string[]) {
  const events: LogEvent[] = [];
  const parser = new LogParser((event) => events.push(event));
  for (const line of lines.flatMap((text) => text.split('\n'))) parser.line(line);
  parser.end();
  return { events, requests: requestsIn(events), changes: changesIn(events), tally: parser.tally };
}
