/*
 * Messages often leaves `text` null and keeps the body in `attributedBody`, an NSAttributedString in NeXT's
 * typedstream format. Its first string is the text: the class name, the type "+", a length, and UTF-8.
 */

const STRING_CLASS = new TextEncoder().encode('NSString');
const STRING_TYPE = Uint8Array.of(0x01, 0x2b);
/** The class names before the text take under 150 bytes. */
const MAX_HEADER_BYTES = 256;
/** A first byte that announces a little-endian length of this many bytes. Any other is the length itself. */
const LENGTH_WIDTHS: Record<number, number> = { 0x81: 2, 0x82: 4 };
const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

function endOfMarker(bytes: Uint8Array, marker: Uint8Array, from: number): number | null {
  for (let start = from; start < Math.min(bytes.length, MAX_HEADER_BYTES); start++) {
    if (bytes[start] === marker[0] && marker.every((byte, index) => bytes[start + index] === byte))
      return start + marker.length;
  }
  return null;
}

/** Null if the bytes hold no whole string. */
export function attributedText(bytes: Uint8Array): string | null {
  const afterClass = endOfMarker(bytes, STRING_CLASS, 0);
  const afterType = afterClass === null ? null : endOfMarker(bytes, STRING_TYPE, afterClass);
  if (afterType === null) return null;
  const first = bytes[afterType] ?? 0;
  const width = LENGTH_WIDTHS[first] ?? 0;
  const start = afterType + 1 + width;
  const length =
    width === 0 ? first : bytes.subarray(afterType + 1, start).reduceRight((sum, byte) => sum * 256 + byte, 0);
  return start + length <= bytes.length ? utf8.decode(bytes.subarray(start, start + length)) : null;
}
