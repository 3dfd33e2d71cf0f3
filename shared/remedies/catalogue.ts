import type { SettingsPane } from '../knowledge/services.ts';
import type { Remedy, RemedyId, RemedyStatus } from '../model/remedy.ts';

export interface RemedyFacts extends Pick<Remedy, 'title' | 'why' | 'cost' | 'steps'> {
  /** Where an administrator does it. */
  pane?: SettingsPane;
  /** What a standard user asks of IT. */
  request?: string;
}

const OPEN_LIST = 'Open System Settings > Privacy & Security > Full Disk Access.';
const REMOVE_ROWS = 'Select each entry and click the minus button, or switch it off.';

export const REMEDIES: Record<RemedyId, RemedyFacts> = {
  hosts: {
    title: 'Take Full Disk Access from terminals and editors',
    why: 'Everything started in them gets their access: agents, MCP servers, install scripts.',
    cost: 'Commands that read protected folders fail there, and macOS asks again for Desktop, Documents and Downloads.',
    steps: [
      OPEN_LIST,
      REMOVE_ROWS,
      'Quit and reopen each app, and end any tmux or screen server.',
      'If you need it for admin work, keep it in one terminal that you never start agents in, and accept that one.',
    ],
    pane: 'full-disk-access',
    request: 'Please remove Full Disk Access from these terminals and editors. AI agents that run in them inherit it.',
  },
  'own-entries': {
    title: "Remove agents' own entries",
    why: 'An agent with its own entry can read your Messages and Mail whenever it runs in the background.',
    cost: 'Background work in Desktop, Documents or Downloads fails until you allow that one folder.',
    steps: [OPEN_LIST, REMOVE_ROWS, 'When the agent next asks for a folder, allow only that folder.'],
    pane: 'full-disk-access',
    request: 'Please remove Full Disk Access from these AI agents.',
  },
  interpreters: {
    title: 'Take Full Disk Access from interpreters',
    why: 'The grant goes to every script that the interpreter runs in the background, not just the one you meant.',
    cost: 'A script that needs the access must be packaged as a program of its own.',
    steps: [OPEN_LIST, REMOVE_ROWS, 'Restart the background jobs that ran under them.'],
    pane: 'full-disk-access',
    request: 'Please remove Full Disk Access from these interpreters. Any script that they run inherits it.',
  },
  'remote-login': {
    title: 'Turn off Full Disk Access for remote users',
    why: 'Every SSH session on this Mac gets it, and so does any agent started in one.',
    cost: 'Shells over SSH can no longer read protected folders.',
    steps: [
      'Open System Settings > General > Sharing, and click the info button beside Remote Login.',
      'Switch off "Allow full disk access for remote users".',
      'Close the SSH sessions that are open.',
    ],
    pane: 'remote-login',
    request: 'Please switch off "Allow full disk access for remote users" under Remote Login.',
  },
  'separate-user': {
    title: 'Run an agent that needs Messages as its own user',
    why: 'Signed in to an Apple Account of its own, it sees its own conversations and not yours.',
    cost: 'A second login and keychain. Grants still apply to every account on the Mac.',
    steps: [
      'Add a standard user in System Settings > Users & Groups.',
      'Log in as that user, sign in to Messages with a separate Apple Account, and install the agent there.',
      'Stop the agent in your own account.',
    ],
    pane: 'users',
    request: 'Please add a standard user account, so that these AI agents can run apart from my data.',
  },
  sandbox: {
    title: "Turn on each agent's sandbox and deny the reads",
    why: 'A sandbox keeps the access of the terminal around it. It helps only where it names the folder.',
    cost: 'Tools that need other folders or hosts fail until you allow them.',
    steps: ['Click Harden, read the change and apply it.', 'Restart the agent.'],
  },
  approvals: {
    title: 'Keep approvals on outside containers',
    why: 'With approvals off, text that an agent reads can make it send your data out, or speak in your name.',
    cost: 'More clicks.',
    steps: [
      'Remove each setting, alias or flag below, and keep bypass modes for containers and virtual machines.',
      'Approve each message or mail that an agent sends for you.',
    ],
  },
  mdm: {
    title: 'Audit what MDM profiles grant',
    why: 'System Settings often leaves these grants out, and you cannot switch them off.',
    cost: 'A backup or security tool may depend on one.',
    steps: [
      'Open System Settings > General > Device Management to see the profiles.',
      'Ask whoever manages this Mac to withdraw each grant that is not needed.',
    ],
    pane: 'profiles',
    request: 'Please check whether these programs need the access that an MDM profile gives them.',
  },
  review: {
    title: 'Review the rest of the list',
    why: 'Each of these can read your Messages and Mail, itself or through another app.',
    cost: 'None.',
    steps: [OPEN_LIST, 'Remove what you do not know or no longer use.', 'Accept what needs the access.'],
    pane: 'full-disk-access',
    request: 'Please check whether these programs need their access, and remove it from those that do not.',
  },
};

/** Most pressing first. */
export const STATUS_LABELS: Record<RemedyStatus, string> = {
  'to-do': 'To do',
  restart: 'Restart to finish',
  unseen: 'Cannot be seen',
  accepted: 'Accepted',
  done: 'Done',
  'not-applicable': 'Does not apply',
};

/** Whether it still asks something of the person. What cannot be seen is not settled either. */
export function isOpen(status: RemedyStatus): boolean {
  return status === 'to-do' || status === 'restart' || status === 'unseen';
}
