import type { LoggedProcess, LogRequest } from '../model/log.ts';

export type Roles = Pick<LogRequest, 'responsible' | 'accessing' | 'requesting'>;

/** In the order that tccd prints them. */
const ROLES = ['responsible', 'accessing', 'requesting'] as const;
const ROLE_OPENER = /\b(?:(responsible=|RESP:|Resp:)|(accessing=|ACC:)|(requesting=|REQ:)) ?\{/g;

// Values are not quoted and hold commas and braces, so one ends only at a known key or at its block's end.
const BLOCK_END = />? ?\}(?=[\s,;}`"')]|Resp:|$)/g;
const VALUE_END = new RegExp(
  String.raw`, ?(?:pid=|PID\[|[ae]uid[=:]|(?:responsible|binary)[_ ]path[=:]|\u2026|\.\.\.)|${BLOCK_END.source}`,
  'g',
);

const IDENTIFIER = /identifier=|\bID: /;
const PID = /\b(?:pid=|PID\[)(\d+)/;
const RESPONSIBLE_PATH = /responsible(?:_path=| path: ?)/;
const BINARY_PATH = /binary(?:_path=| path: ?)/;
const PLACEHOLDER = /^(?:<|\(null\)$|\u2026$|\.\.\.$|$)/;

/** Null for what stands in place of a value, such as `<ID of InvalidCode>` or `<private>`. */
export function known(value: string | undefined): string | null {
  const text = value?.trim() ?? '';
  return PLACEHOLDER.test(text) ? null : text;
}

/** Null if the value is missing or was cut short. */
function valueAfter(text: string, key: RegExp, end: RegExp): string | null {
  const found = key.exec(text);
  if (!found) return null;
  const start = found.index + found[0].length;
  end.lastIndex = start;
  const stop = end.exec(text);
  if (!stop) return null;
  const value = text.slice(start, stop.index);
  return known(value.startsWith("'") && value.endsWith("'") ? value.slice(1, -1) : value);
}

function parseBlock(block: string): LoggedProcess | null {
  const identifier = valueAfter(block, IDENTIFIER, VALUE_END);
  const path = valueAfter(block, RESPONSIBLE_PATH, VALUE_END) ?? valueAfter(block, BINARY_PATH, VALUE_END);
  const pid = PID.exec(block)?.[1];
  if (identifier === null && path === null && pid === undefined) return null;
  return { identifier, path, pid: pid === undefined ? null : Number(pid) };
}

/** The process blocks of a message, in any of their four spellings. */
export function parseRoles(message: string): Roles {
  const openers: { rank: number; start: number }[] = [];
  ROLE_OPENER.lastIndex = 0;
  for (let found = ROLE_OPENER.exec(message); found; found = ROLE_OPENER.exec(message)) {
    const rank = found.indexOf(found[1] ?? found[2] ?? found[3] ?? '', 1) - 1;
    // A role out of its turn is part of a path, which its program chose.
    if (rank > (openers.at(-1)?.rank ?? -1)) openers.push({ rank, start: found.index });
  }
  const roles: Roles = { responsible: null, accessing: null, requesting: null };
  openers.forEach(({ rank, start }, index) => {
    const role = ROLES[rank];
    if (role) roles[role] = parseBlock(message.slice(start, openers[index + 1]?.start));
  });
  return roles;
}

/** The client in `Sub:{…}`. */
export function parseSubject(message: string): string | null {
  return valueAfter(message, /\bSub: ?\{/, BLOCK_END);
}
