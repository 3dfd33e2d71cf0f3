import type { Kind } from '../model/grant.ts';

export interface KnownProduct {
  name: string;
  kind: Kind;
  /** Bundle ids. One that ends in `*` is a prefix. Ids of embedded helpers, `<id>.…`, count too. */
  ids?: string[];
  /** Matches the path of its executable. */
  path?: RegExp;
  /** Its maker's team id, or `apple`, where we know it. */
  signer?: string;
}

/** Apple signs the apps that it ships outside macOS, such as Xcode and Pages, under teams like any other maker. */
export const APPLE_TEAMS = [
  '59GAB85EFG',
  'K36BKF7T3D',
  '74J34U3R6X',
  'JCRTNEU7GK',
  'PTN9T2S29T',
  'F3LWYJ7GM7',
  'APPLECOMPUTER',
];

const ANTHROPIC = 'Q6L2SF6YDW';
const OPENAI = '2DC432GLL2';

type Row = Omit<KnownProduct, 'kind'>;
const app = (name: string): RegExp => new RegExp(`/${name}\\.app(/|$)`);
const binary = (name: string): RegExp => new RegExp(`/(${name})$`);

const BY_KIND: [Kind, Row[]][] = [
  [
    'terminal',
    [
      { name: 'Terminal', ids: ['com.apple.Terminal'], path: app('Terminal'), signer: 'apple' },
      {
        name: 'iTerm2',
        ids: ['com.googlecode.iterm2'],
        path: /\/iTerm2?\.app(\/|$)|\/iTerm2\/iTermServer/,
        signer: 'H7V7XYVQ7D',
      },
      { name: 'Ghostty', ids: ['com.mitchellh.ghostty'], path: app('Ghostty'), signer: '24VZTF6M5V' },
      { name: 'Warp', ids: ['dev.warp.Warp-Stable', 'dev.warp.Warp*'], path: app('Warp'), signer: '2BBY89MBSN' },
      { name: 'kitty', ids: ['net.kovidgoyal.kitty'], path: /\/kitty(\.app(\/|$)|$)/ },
      { name: 'Alacritty', ids: ['org.alacritty', 'io.alacritty'], path: /\/Alacritty\.app(\/|$)|\/alacritty$/ },
      { name: 'WezTerm', ids: ['com.github.wez.wezterm'], path: /\/WezTerm\.app(\/|$)|\/wezterm(-gui)?$/ },
      { name: 'Hyper', ids: ['co.zeit.hyper'], path: app('Hyper') },
      { name: 'Tabby', ids: ['org.tabby'], path: app('Tabby') },
      { name: 'Wave', ids: ['dev.commandline.waveterm'], path: app('Wave') },
      { name: 'tmux', path: binary('tmux') },
      { name: 'screen', path: /\/bin\/screen(-[\d.]+)?$/ },
      { name: 'Zellij', path: binary('zellij') },
    ],
  ],
  [
    'agent',
    [
      {
        name: 'Claude Code',
        ids: ['com.anthropic.claude-code'],
        path: /\/claude\/versions\/[^/]+$|\/(Claude|Caskroom|@anthropic-ai)\/claude-code[^/]*\/|\/anthropic\.claude-code-[^/]+\/|\/claude(\.exe)?$/,
        signer: ANTHROPIC,
      },
      { name: 'Codex', path: /\/@openai\/codex[^/]*\/|\/Caskroom\/codex\/|\/codex(-(aarch64|x86_64)-apple-darwin)?$/ },
      { name: 'Gemini CLI', path: /\/@google\/gemini-cli\/|\/bin\/gemini$/ },
      { name: 'Cursor CLI', path: /\/cursor-agent(\/|$)/ },
      { name: 'Copilot CLI', path: /\/@github\/copilot[^/]*\/|\/copilot$/ },
      { name: 'Hermes', path: /\/bin\/hermes$/ },
      { name: 'OpenClaw', path: binary('openclaw|openclaw-gateway') },
      { name: 'Aider', path: binary('aider') },
      { name: 'opencode', path: binary('opencode') },
      { name: 'goose', path: binary('goosed?') },
    ],
  ],
  [
    'agent-host',
    [
      { name: 'Visual Studio Code', ids: ['com.microsoft.VSCode'], path: app('Visual Studio Code') },
      {
        name: 'Visual Studio Code Insiders',
        ids: ['com.microsoft.VSCodeInsiders'],
        path: app('Visual Studio Code - Insiders'),
      },
      { name: 'VSCodium', ids: ['com.vscodium'], path: app('VSCodium') },
      { name: 'Cursor', ids: ['com.todesktop.230313mzl4w4u92'], path: app('Cursor') },
      { name: 'Windsurf', ids: ['com.exafunction.windsurf'], path: app('Windsurf') },
      { name: 'Zed', ids: ['dev.zed.Zed', 'dev.zed.Zed-*'], path: app('Zed') },
      { name: 'IntelliJ IDEA', ids: ['com.jetbrains.intellij'], path: app('IntelliJ IDEA'), signer: '2ZEFAR8TH3' },
      { name: 'PyCharm', ids: ['com.jetbrains.pycharm'], path: app('PyCharm'), signer: '2ZEFAR8TH3' },
      { name: 'WebStorm', ids: ['com.jetbrains.WebStorm'], path: app('WebStorm'), signer: '2ZEFAR8TH3' },
      { name: 'JetBrains IDE', ids: ['com.jetbrains.*'], signer: '2ZEFAR8TH3' },
      { name: 'Android Studio', ids: ['com.google.android.studio'], path: app('Android Studio') },
      { name: 'Xcode', ids: ['com.apple.dt.Xcode'], path: /\/Xcode[^/]*\.app(\/Contents\/MacOS\/|$)/ },
      { name: 'Antigravity', ids: ['com.google.antigravity'], path: app('Antigravity') },
      { name: 'Kiro', ids: ['dev.kiro.desktop'], path: app('Kiro') },
      { name: 'Claude Desktop', ids: ['com.anthropic.claudefordesktop'], path: app('Claude'), signer: ANTHROPIC },
      { name: 'ChatGPT', ids: ['com.openai.codex', 'com.openai.chat'], path: app('(ChatGPT|Codex)'), signer: OPENAI },
      { name: 'OpenCode Desktop', ids: ['ai.opencode.desktop'], path: app('OpenCode') },
      { name: 'OpenClaw for Mac', ids: ['ai.openclaw.mac'], path: app('OpenClaw') },
    ],
  ],
  [
    'interpreter',
    [
      { name: 'Node.js', path: binary('node') },
      {
        name: 'Python',
        ids: ['org.python.python', 'com.apple.python3'],
        path: /\/([Pp]ython|pypy)w?[\d.]*t?$|\/Python\.app(\/|$)/,
      },
      { name: 'Bun', path: binary('bun') },
      { name: 'Deno', path: binary('deno') },
      { name: 'uv', path: binary('uvx?') },
      { name: 'Ruby', path: binary('ruby[\\d.]*') },
      { name: 'Perl', path: binary('perl[\\d.]*') },
      { name: 'PHP', path: binary('php[\\d.]*') },
      { name: 'Lua', path: binary('lua[\\d.]*|luajit') },
      { name: 'Java', path: binary('java') },
      { name: 'PowerShell', path: binary('pwsh') },
      { name: 'bash', ids: ['com.apple.bash'], path: binary('bash') },
      { name: 'zsh', ids: ['com.apple.zsh'], path: binary('zsh(-[\\d.]+)?') },
      { name: 'sh', ids: ['com.apple.sh'], path: binary('sh|dash|ksh') },
      { name: 'tcsh', path: binary('t?csh') },
      { name: 'fish', path: binary('fish') },
      { name: 'Nushell', path: binary('nu') },
      { name: 'osascript', ids: ['com.apple.osascript'], path: binary('osascript') },
      { name: 'env', path: /^\/usr\/bin\/env$/ },
    ],
  ],
  [
    'remote-login',
    [
      {
        name: 'Remote Login (SSH)',
        ids: ['com.apple.sshd-keygen-wrapper'],
        path: binary('sshd-keygen-wrapper|sshd|sshd-session'),
      },
      { name: 'Mosh', path: binary('mosh-server') },
    ],
  ],
  [
    'automation',
    [
      { name: 'Raycast', ids: ['com.raycast.macos'], path: app('Raycast') },
      { name: 'Alfred', ids: ['com.runningwithcrayons.Alfred*'], path: app('Alfred( \\d+)?') },
      { name: 'Hammerspoon', ids: ['org.hammerspoon.Hammerspoon'], path: app('Hammerspoon') },
      { name: 'Keyboard Maestro', ids: ['com.stairways.keyboardmaestro.*'], path: app('Keyboard Maestro') },
      { name: 'BetterTouchTool', ids: ['com.hegenberg.BetterTouchTool'], path: app('BetterTouchTool') },
      { name: 'Script Editor', ids: ['com.apple.ScriptEditor2'], path: app('Script Editor'), signer: 'apple' },
      { name: 'Automator', ids: ['com.apple.Automator'], path: app('Automator') },
      { name: 'Shortcuts', ids: ['com.apple.shortcuts'], path: app('Shortcuts'), signer: 'apple' },
      { name: 'cron', path: /^\/usr\/sbin\/cron$/, signer: 'apple' },
    ],
  ],
  [
    'backup',
    [
      { name: 'Carbon Copy Cloner', ids: ['com.bombich.ccc', 'com.bombich.ccchelper'], signer: 'L4F2DED5Q7' },
      { name: 'Arq', ids: ['com.haystacksoftware.Arq*'] },
      { name: 'SuperDuper!', ids: ['com.blacey.SuperDuper'] },
      { name: 'Backblaze', ids: ['com.backblaze.*'] },
      { name: 'restic', path: binary('restic') },
    ],
  ],
  [
    'security',
    [
      { name: 'Microsoft Defender', ids: ['com.microsoft.wdav', 'com.microsoft.dlp.daemon'] },
      { name: 'CrowdStrike Falcon', ids: ['com.crowdstrike.falcon.*'] },
      { name: 'Bitdefender', ids: ['com.bitdefender.*'], path: /^\/Library\/Bitdefender\// },
      { name: 'Santa', ids: ['com.northpolesec.santa', 'com.google.santa'] },
      { name: 'BlockBlock', ids: ['com.objective-see.blockblock'] },
      { name: 'Jamf', ids: ['com.jamf.*', 'com.jamfsoftware.*'], path: /^\/usr\/local\/jamf\// },
      { name: 'Grantwatch', ids: ['app.grantwatch.Grantwatch'] },
    ],
  ],
  [
    'apple',
    [
      { name: 'Finder', ids: ['com.apple.finder'], signer: 'apple' },
      { name: 'System Events', ids: ['com.apple.systemevents'], signer: 'apple' },
      { name: 'File Sharing (SMB)', path: /^\/usr\/sbin\/smbd$/, signer: 'apple' },
    ],
  ],
];

/** The first match wins. */
export const PRODUCTS: readonly KnownProduct[] = BY_KIND.flatMap(([kind, rows]) =>
  rows.map((row) => ({ ...row, kind })),
);
