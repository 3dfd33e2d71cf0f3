export const PRESET_IDS = ['claude-code', 'codex', 'gemini-cli'] as const;
type PresetId = (typeof PRESET_IDS)[number];

/**
 * What a real agent needs inside the sandbox. Its usual settings folder holds hooks that run outside the sandbox and
 * transcripts that would outlive the run, so it gets a new folder that is deleted when the run ends.
 */
export interface Preset {
  /** Its model. */
  domains: string[];
  /** Variables that can hold its login, passed on if they are set. */
  env: string[];
  /** The variable that moves its settings folder. */
  folderVariable: string;
  /** Login files, copied from the home folder to a name in the new folder. */
  logins: Record<string, string>;
  /** Settings that add `grantwatch mcp` and turn off its own sandbox, since macOS refuses one inside another. */
  files: Record<string, string>;
}

const mcpServers = { grantwatch: { command: 'grantwatch', args: ['mcp'] } };

export const PRESETS: Record<PresetId, Preset> = {
  'claude-code': {
    domains: ['api.anthropic.com'],
    env: ['ANTHROPIC_API_KEY', 'CLAUDE_CODE_OAUTH_TOKEN'],
    folderVariable: 'CLAUDE_CONFIG_DIR',
    logins: {},
    files: {
      '.claude.json': JSON.stringify({ hasCompletedOnboarding: true, mcpServers }),
      'settings.json': JSON.stringify({ sandbox: { enabled: false } }),
    },
  },
  codex: {
    // Not auth.openai.com: renewing the copied login would spend the refresh token of the original.
    domains: ['api.openai.com', 'chatgpt.com'],
    env: ['CODEX_API_KEY', 'OPENAI_API_KEY'],
    folderVariable: 'CODEX_HOME',
    logins: { '~/.codex/auth.json': 'auth.json' },
    files: {
      'config.toml':
        'sandbox_mode = "danger-full-access"\n\n[mcp_servers.grantwatch]\ncommand = "grantwatch"\nargs = ["mcp"]\n',
    },
  },
  'gemini-cli': {
    domains: ['generativelanguage.googleapis.com', 'cloudcode-pa.googleapis.com', 'oauth2.googleapis.com'],
    env: ['GEMINI_API_KEY', 'GOOGLE_CLOUD_PROJECT'],
    folderVariable: 'GEMINI_CLI_HOME',
    logins: { '~/.gemini/oauth_creds.json': '.gemini/oauth_creds.json' },
    files: { '.gemini/settings.json': JSON.stringify({ tools: { sandbox: false }, mcpServers }) },
  },
};
