import type { ParseError } from 'jsonc-parser';
import { ConfigError } from './error.ts';
import { isTable } from './setting.ts';

/** `json-comments` allows comments; `jsonc` allows trailing commas too. */
export type Format = 'json' | 'json-comments' | 'jsonc' | 'json5' | 'toml' | 'yaml' | 'env';

const MAX_DEPTH = 64;

interface Parser {
  label: string;
  parse: (text: string) => Promise<unknown>;
}

/** What a parser below throws when it finds the line itself. */
class BadLine extends Error {
  readonly line: number;

  constructor(text: string, offset: number) {
    super();
    this.line = text.slice(0, offset).split('\n').length;
  }
}

async function parseJson(text: string, dialect: { disallowComments?: boolean; allowTrailingComma?: boolean }) {
  try {
    return JSON.parse(text) as unknown;
  } catch {
    // JSON.parse is quick, but knows no dialect and does not always say where it stopped.
    const { parse } = await import('jsonc-parser');
    const errors: ParseError[] = [];
    const value: unknown = parse(text, errors, { ...dialect, allowEmptyContent: true });
    if (errors[0] || dialect.disallowComments) throw new BadLine(text, errors[0]?.offset ?? 0);
    return value;
  }
}

async function parseYaml(text: string): Promise<unknown> {
  // The package is CommonJS, so once it is bundled its exports are found only under `default`.
  const { parseDocument, visit } = (await import('yaml')).default;
  // The agents that use YAML are written in Python, where bare `off` is false and a repeated key is no error.
  const document = parseDocument(text, { version: '1.1', uniqueKeys: false, prettyErrors: false });
  if (document.errors[0]) throw new BadLine(text, document.errors[0].pos[0]);
  // An alias with no anchor, such as an unquoted `*.db`, is no error until it is resolved, and then has no position.
  const anchors = new Set<string | undefined>();
  visit(document, {
    Value: (_, { anchor }) => void anchors.add(anchor),
    Alias: (_, { source, range }) => {
      if (!anchors.has(source)) throw new BadLine(text, range?.[0] ?? 0);
    },
  });
  return document.toJS();
}

const PARSERS: Record<Format, Parser> = {
  json: { label: 'strict JSON', parse: (text) => parseJson(text, { disallowComments: true }) },
  'json-comments': { label: 'JSON', parse: (text) => parseJson(text, {}) },
  jsonc: { label: 'JSON', parse: (text) => parseJson(text, { allowTrailingComma: true }) },
  json5: { label: 'JSON5', parse: async (text) => (await import('json5')).default.parse<unknown>(text) },
  toml: {
    label: 'TOML',
    parse: async (text) => (await import('smol-toml')).parse(text, { integersAsBigInt: 'asNeeded' }),
  },
  yaml: { label: 'YAML', parse: parseYaml },
  env: { label: 'a list of variables', parse: async (text) => (await import('dotenv')).default.parse(text) },
};

function lineOf(error: unknown): number | null {
  if (!(error instanceof Error)) return null;
  if ('line' in error && typeof error.line === 'number') return error.line;
  return 'lineNumber' in error && typeof error.lineNumber === 'number' ? error.lineNumber : null;
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((member) => isDeeperThan(member, depth - 1));
}

/** The table that a config's text stands for; an empty file is an empty table. `file` is for the error. */
export async function parseConfig(text: string, format: Format, file: string): Promise<Record<string, unknown>> {
  const { label, parse } = PARSERS[format];
  const at = { file, key: null };
  let value: unknown;
  try {
    value = text.trim() === '' ? {} : ((await parse(text)) ?? {});
  } catch (error) {
    // The parser's own message may quote the file.
    const line = lineOf(error);
    throw new ConfigError(`${file} is not ${label}${line === null ? '' : ` (line ${line})`}`, at, line);
  }
  if (isDeeperThan(value, MAX_DEPTH)) throw ConfigError.about(at, `is nested deeper than the limit of ${MAX_DEPTH}`);
  if (!isTable(value)) throw ConfigError.about(at, 'does not hold keys and values');
  return value;
}
