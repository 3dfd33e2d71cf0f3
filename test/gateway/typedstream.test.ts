import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { attributedBody } from '../../electron/sample/personal-data.ts';
import { attributedText } from '../../shared/gateway/typedstream.ts';

const anyText = fc.string({ unit: 'binary', maxLength: 400, size: 'max' });

test('reads a mutable string, whose class chain is longer', () => {
  const archive =
    '\x04\x0bstreamtyped\x81\xe8\x03\x84\x01@\x84\x84\x84\x19NSMutableAttributedString\0\x84\x84\x12NSAttributedString\0' +
    '\x84\x84\x08NSObject\0\x85\x92\x84\x84\x84\x0fNSMutableString\x01\x84\x84\x08NSString\x01\x95\x84\x01+\x05caf\xc3\xa9\x86';
  expect(attributedText(Buffer.from(archive, 'latin1'))).toBe('café');
});

test.each([
  ['\x7f', 127],
  ['\x81\x80\x00', 128],
  ['\x81\x02\x01', 258],
  ['\x82\x70\x11\x01\x00', 70_000],
])('reads the length %j as %i', (prefix, length) => {
  const archive = Buffer.from(`NSString\x01\x94\x84\x01+${prefix}${'a'.repeat(length)}\x86more`, 'latin1');
  expect(attributedText(archive)).toBe('a'.repeat(length));
});

test('gives back any text, even one that holds the markers', async () => {
  await fc.assert(
    fc.property(anyText, fc.constantFrom('', '\uFEFF', 'NSString\x01+\x01x'), (text, start) => {
      expect(attributedText(attributedBody(start + text))).toBe(start + text);
    }),
  );
});

test('gives the whole text or nothing when the archive is cut short', async () => {
  await fc.assert(
    fc.property(anyText, fc.nat(), (text, cut) => {
      const archive = attributedBody(`a${text}`);
      expect([null, `a${text}`]).toContain(attributedText(archive.subarray(0, cut % archive.length)));
    }),
  );
});

test('never throws or reads past the end, whatever follows the marker', async () => {
  await fc.assert(
    fc.property(fc.constantFrom('', '\x81', '\x82'), fc.uint8Array(), (tag, bytes) => {
      const text = attributedText(Buffer.concat([Buffer.from(`NSString\x01+${tag}`, 'latin1'), bytes]));
      expect(text?.length ?? 0).toBeLessThanOrEqual(bytes.length);
    }),
  );
});
