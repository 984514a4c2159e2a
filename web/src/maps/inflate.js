// Expands raw DEFLATE data (RFC 1951). Safari has no DecompressionStream before 16.4.

const END_OF_BLOCK = 256;
const LONGEST_CODE = 15;
/** The order in which a block lists the lengths of the code that its other lengths are in. */
const LISTED = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/**
 * A canonical Huffman code, as the symbols of each length in rising order.
 * @param {number[]} lengths Of each symbol's code, or 0 if it has none.
 */
function codeOf(lengths) {
  /** @type {number[][]} */
  const symbols = Array.from({ length: LONGEST_CODE + 1 }, () => []);
  for (const [symbol, length] of lengths.entries()) symbols[length].push(symbol);
  return symbols;
}

const FIXED = [
  codeOf(Array.from({ length: 288 }, (_, n) => (n < 144 || n > 279 ? 8 : n < 256 ? 9 : 7))),
  codeOf(Array(30).fill(5)),
];

/**
 * @param {ArrayBuffer} buffer
 * @param {number} size How many bytes it expands to.
 */
export function inflate(buffer, size) {
  const [packed, plain] = [new Uint8Array(buffer), new Uint8Array(size)];
  let [bit, written] = [0, 0];

  /** @param {number} count */
  function bits(count) {
    if (bit + count > 8 * packed.length) throw new Error("A map's cells are cut short");
    let value = 0;
    for (let i = 0; i < count; i++, bit++) value |= ((packed[bit >> 3] >> (bit & 7)) & 1) << i;
    return value;
  }

  /** @param {number[][]} code */
  function symbol(code) {
    for (let length = 1, place = 0; length <= LONGEST_CODE; length++) {
      place = 2 * place + bits(1);
      if (place < code[length].length) return code[length][place];
      place -= code[length].length;
    }
    throw new Error("A map's cells are damaged");
  }

  /**
   * Lengths and distances come in groups of symbols, and each group has one more extra bit.
   * @param {number} number
   * @param {number} group
   */
  function amount(number, group) {
    const extra = Math.floor(number / group) - 1;
    return extra < 1 ? number : ((group + (number % group)) << extra) + bits(extra);
  }

  function ownCodes() {
    const [literals, distances, listed] = [bits(5) + 257, bits(5) + 1, bits(4) + 4];
    const ofLengths = Array(LISTED.length).fill(0);
    for (const place of LISTED.slice(0, listed)) ofLengths[place] = bits(3);
    const code = codeOf(ofLengths);
    /** @type {number[]} */
    const lengths = [];
    while (lengths.length < literals + distances) {
      const next = symbol(code);
      if (next < 16) lengths.push(next);
      else if (next === 16) lengths.push(...Array(3 + bits(2)).fill(lengths[lengths.length - 1]));
      else lengths.push(...Array(next === 17 ? 3 + bits(3) : 11 + bits(7)).fill(0));
    }
    return [codeOf(lengths.slice(0, literals)), codeOf(lengths.slice(literals))];
  }

  for (let last = 0; !last; ) {
    last = bits(1);
    const type = bits(2);
    if (type === 0) {
      bits(-bit & 7);
      const length = bits(16);
      bits(16);
      for (let i = 0; i < length; i++) plain[written++] = bits(8);
      continue;
    }
    const [literals, distances] = type === 1 ? FIXED : ownCodes();
    for (let next = symbol(literals); next !== END_OF_BLOCK; next = symbol(literals)) {
      if (next < END_OF_BLOCK) {
        plain[written++] = next;
        continue;
      }
      const end = written + (next === 285 ? 258 : 3 + amount(next - 257, 4));
      const distance = 1 + amount(symbol(distances), 2);
      for (; written < end; written++) plain[written] = plain[written - distance];
    }
  }
  return plain;
}
