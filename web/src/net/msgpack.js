// Reads the MessagePack that the server writes. Browsers have no decoder of their own.

const utf8 = new TextDecoder();

/**
 * Binary values come back as copies, so that a typed array of any width can view them.
 * @param {ArrayBuffer} buffer
 * @returns {any}
 */
export function unpack(buffer) {
  const view = new DataView(buffer);
  let end = 0;

  /** @param {number} count @returns {number} Where those bytes begin. */
  const take = (count) => {
    end += count;
    return end - count;
  };
  /** @param {number} size */
  const unsigned = (size) => {
    let value = 0;
    for (let i = 0; i < size; i++) value = value * 256 + view.getUint8(take(1));
    return value;
  };
  /** @param {number} length */
  const text = (length) => utf8.decode(new Uint8Array(buffer, take(length), length));
  /** @param {number} length */
  const binary = (length) => buffer.slice(take(length), end);
  /** @param {number} length */
  const array = (length) => Array.from({ length }, value);
  /** @param {number} length */
  const map = (length) => Object.fromEntries(Array.from({ length }, () => [value(), value()]));

  /** @returns {any} */
  function value() {
    const type = unsigned(1);
    if (type < 0x80) return type;
    if (type < 0x90) return map(type - 0x80);
    if (type < 0xa0) return array(type - 0x90);
    if (type < 0xc0) return text(type - 0xa0);
    if (type >= 0xe0) return type - 0x100;
    if (type === 0xc0) return null;
    if (type === 0xc2 || type === 0xc3) return type === 0xc3;
    if (type >= 0xc4 && type <= 0xc6) return binary(unsigned(1 << (type - 0xc4)));
    if (type === 0xca) return view.getFloat32(take(4));
    if (type === 0xcb) return view.getFloat64(take(8));
    if (type >= 0xcc && type <= 0xcf) return unsigned(1 << (type - 0xcc));
    if (type === 0xd0) return view.getInt8(take(1));
    if (type === 0xd1) return view.getInt16(take(2));
    if (type === 0xd2) return view.getInt32(take(4));
    if (type === 0xd3) return Number(view.getBigInt64(take(8)));
    if (type >= 0xd9 && type <= 0xdb) return text(unsigned(1 << (type - 0xd9)));
    if (type === 0xdc || type === 0xdd) return array(unsigned(2 << (type - 0xdc)));
    if (type === 0xde || type === 0xdf) return map(unsigned(2 << (type - 0xde)));
    throw new Error(`Unexpected MessagePack type ${type}`);
  }
  return value();
}
