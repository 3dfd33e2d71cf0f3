import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { app, protocol, session, type Session } from 'electron';

const SCHEME = 'grantwatch';
const ORIGIN = `${SCHEME}://app`;
export const PAGE_URL = `${ORIGIN}/index.html`;

/** All that the window may load. The page carries its own content security policy. */
const CONTENT_TYPES = new Map([
  [PAGE_URL, 'text/html'],
  [`${ORIGIN}/main.js`, 'text/javascript'],
  [`${ORIGIN}/main.css`, 'text/css'],
]);
const ONLY_PERMISSION = 'clipboard-sanitized-write';

const withoutFragment = (url: string): string => url.replace(/#.*/s, '');

export function isOurPage(url: string): boolean {
  return withoutFragment(url) === PAGE_URL;
}

/** Must be called before the app is ready. */
export function registerPageScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

async function serve(request: Request): Promise<Response> {
  const url = withoutFragment(request.url);
  const type = CONTENT_TYPES.get(url);
  if (type === undefined) return new Response(null, { status: 404 });
  const body = await readFile(path.join(app.getAppPath(), 'dist/renderer', path.basename(url)), 'utf8');
  return new Response(body, { headers: { 'Content-Type': `${type}; charset=utf-8` } });
}

/** A session that reaches nothing but our page. It lives in memory, where no other program can edit its caches. */
export function createPageSession(): Session {
  const page = session.fromPartition('page', { cache: false });
  page.protocol.handle(SCHEME, serve);
  page.webRequest.onBeforeRequest(({ url }, decide) =>
    decide({ cancel: !url.startsWith(`${ORIGIN}/`) && !url.startsWith('devtools:') }),
  );
  page.setPermissionCheckHandler((_contents, permission) => permission === ONLY_PERMISSION);
  page.setPermissionRequestHandler((_contents, permission, decide) => decide(permission === ONLY_PERMISSION));
  page.on('will-download', (event) => event.preventDefault());
  // Off macOS, the spell checker would download its dictionaries.
  page.setSpellCheckerLanguages([]);
  return page;
}
