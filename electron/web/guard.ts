import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

/** Any web page can send requests to loopback, also under a name of its own that it has pointed here. */
export function isFromOwnPage({ headers }: IncomingMessage, port: number): boolean {
  const { host, origin } = headers;
  return (
    (host === `127.0.0.1:${port}` || host === `localhost:${port}`) &&
    (origin === undefined || origin === `http://${host}`)
  );
}

/** The token travels in a header, not a cookie, because cookies are shared with every other port of this host. */
export function hasToken({ headers }: IncomingMessage, token: string): boolean {
  const [given, wanted] = [Buffer.from(headers.authorization ?? ''), Buffer.from(`Bearer ${token}`)];
  return given.length === wanted.length && timingSafeEqual(given, wanted);
}
