import { runsOtherCode } from './knowledge/kinds.ts';
import { PRODUCTS, type KnownProduct } from './knowledge/products.ts';
import type { Kind } from './model/grant.ts';
import { lastSegment } from './text.ts';

export interface Identity {
  kind: Kind;
  product: string;
}

const APPLE_PATH = /^\/(System\/(?!Volumes\/)|bin\/|sbin\/|usr\/(?!local\/)|Library\/Apple\/)/;
const VERSION_NAME = /^v?\d+(\.\d+)+/;
const GENERIC_NAME = /^(app|mac|macos|osx|desktop|client|helper|agent|daemon|bin|versions|current|\d+)$/i;

const ID_PREFIXES = PRODUCTS.flatMap((product) =>
  (product.ids ?? []).map((id) => ({ product, prefix: id.toLowerCase().replace(/\*?$/, (star) => (star ? '' : '.')) })),
);

export const isPath = (client: string): boolean => client.startsWith('/');

export function knownProduct(client: string): KnownProduct | null {
  if (isPath(client)) return PRODUCTS.find((product) => product.path?.test(client)) ?? null;
  const id = `${client.toLowerCase()}.`;
  return ID_PREFIXES.find(({ prefix }) => id.startsWith(prefix))?.product ?? null;
}

/** The team that a requirement pins, from the leaf certificate. */
export function teamIdOf(requirement: string | null): string | null {
  return requirement?.match(/cert(?:ificate)? leaf\s*\[subject\.OU\]\s*=\s*"?(\w+)/)?.[1] ?? null;
}

/** Who signed a client that borrows a known name: null unless its requirement contradicts the maker we know. */
export function foreignSigner(client: string, requirement: string | null): string | null {
  const isApple = client.startsWith('com.apple.') || APPLE_PATH.test(client);
  const expected = knownProduct(client)?.signer ?? (isApple ? 'apple' : null);
  if (expected === null || requirement === null) return null;
  // Apple's own apps from the App Store carry a team as well; only Apple can publish com.apple.… there.
  if (expected === 'apple' && /anchor apple(?! generic)|100\.6\.1\.9\]/.test(requirement)) return null;
  const team = teamIdOf(requirement);
  if (team !== null) return team === expected ? null : `team ${team}`;
  return /anchor apple/.test(requirement) ? null : 'an ad hoc or self-made signature';
}

/** The best name for a client that we do not know, leaving out versions so that they fold into one product. */
function guessName(client: string): string {
  const bundle = /([^/]+)\.app(\/|$)/.exec(client)?.[1];
  if (isPath(client) && bundle) return bundle;
  const parts = client.split(isPath(client) ? '/' : '.');
  const name = parts.findLast((part) => part !== '' && !VERSION_NAME.test(part) && !GENERIC_NAME.test(part));
  return name ?? (lastSegment(client) || client);
}

/** Who a client is. A known name under another signer keeps its risks and earns none of its trust. */
export function identify(client: string, requirement: string | null = null): Identity {
  const known = knownProduct(client);
  const keepsRisk = known !== null && runsOtherCode(known.kind);
  const product = known?.name ?? guessName(client);
  if (!keepsRisk && foreignSigner(client, requirement) !== null) return { kind: 'other', product };
  if (known) return { kind: known.kind, product };
  return { kind: client.startsWith('com.apple.') || APPLE_PATH.test(client) ? 'apple' : 'other', product };
}
