/** Builds the three kinds of stored code requirement that the sample and the tests need. */

function words(...values: number[]): Buffer {
  const bytes = Buffer.alloc(values.length * 4);
  values.forEach((value, index) => bytes.writeUInt32BE(value, index * 4));
  return bytes;
}

function data(value: string | Buffer): Buffer {
  const bytes = Buffer.from(value);
  return Buffer.concat([words(bytes.length), bytes, Buffer.alloc(-bytes.length & 3)]);
}

function blob(...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  return Buffer.concat([words(0xfade0c00, body.length + 12, 1), body]);
}

const [IDENTIFIER, ANCHOR_APPLE, AND, CDHASH, CERTIFICATE_FIELD, ANCHOR_APPLE_GENERIC] = [2, 3, 6, 8, 11, 15];
const [LEAF, EQUALS] = [0, 1];

/** `signer` is a team id, `apple`, or `ad-hoc`. */
export function requirementBlob(identifier: string, signer: string): Buffer {
  if (signer === 'ad-hoc') return blob(words(CDHASH), data(Buffer.alloc(20, identifier.slice(-20))));
  const named = Buffer.concat([words(AND, IDENTIFIER), data(identifier)]);
  if (signer === 'apple') return blob(named, words(ANCHOR_APPLE));
  return blob(
    named,
    words(AND, ANCHOR_APPLE_GENERIC, CERTIFICATE_FIELD, LEAF),
    data('subject.OU'),
    words(EQUALS),
    data(signer),
  );
}
