import type { Bridge, CallName, CallResult, Push, Reply } from '../../shared/bridge.ts';

/** `refused`: the server is there, but this page has no token or an old one. */
export type Disconnection = 'lost' | 'refused';

const RETRY_MS = 1000;

/** Moves the token out of the address, where it would be bookmarked, and keeps it for a reload of this tab. */
function token(): string {
  if (location.hash.length > 1) {
    sessionStorage.setItem('token', location.hash.slice(1));
    history.replaceState(null, '', location.pathname);
  }
  return sessionStorage.getItem('token') ?? '';
}

const request = (path: string, init: RequestInit): Promise<Response> =>
  fetch(path, { ...init, headers: { authorization: `Bearer ${token()}` } });

async function readPushes(listener: (push: Push) => void, signal: AbortSignal): Promise<Disconnection> {
  const response = await request('/pushes', { signal });
  if (!response.ok || !response.body) return 'refused';
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const [rest = '', ...starts] = chunk.value.split('\n');
    unfinished += rest;
    for (const start of starts) {
      listener(JSON.parse(unfinished) as Push);
      unfinished = start;
    }
  }
  return 'lost';
}

/** The Bridge of `grantwatch ui`. It keeps trying to connect, and each connection starts with the whole state. */
export function httpBridge(onDisconnect: (why: Disconnection) => void): Bridge {
  return {
    call: async <Name extends CallName>(name: Name, input: unknown) => {
      const response = await request('/call', { method: 'POST', body: JSON.stringify({ name, input }) });
      if (!response.ok) return { ok: false, message: await response.text() };
      return (await response.json()) as Reply<CallResult<Name>>;
    },
    subscribe: (listener) => {
      const subscription = new AbortController();
      const follow = async (): Promise<void> => {
        const why = await readPushes(listener, subscription.signal).catch(() => 'lost' as const);
        if (subscription.signal.aborted) return;
        onDisconnect(why);
        setTimeout(() => void follow(), RETRY_MS);
      };
      void follow();
      return () => subscription.abort();
    },
  };
}
