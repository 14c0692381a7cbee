// SHA-256 (FIPS 180-4). `crypto.subtle` does not exist on a plain-http address, which is where families play.

const isPrime = (/** @type {number} */ number) =>
  Array.from({ length: number - 2 }, (_, index) => index + 2).every((factor) => number % factor);

/** @param {number} word @param {number} bits */
const turned = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {string} text ASCII @returns {string} in lower-case hex */
export function sha256(text) {
  const primes = Array.from({ length: 310 }, (_, index) => index + 2).filter(isPrime);
  const fraction = (/** @type {number} */ root) => ((root % 1) * 2 ** 32) | 0;
  const constants = primes.map((prime) => fraction(Math.cbrt(prime)));
  const padded = new DataView(new ArrayBuffer(Math.ceil((text.length + 9) / 64) * 64));
  for (const [at, char] of [...`${text}\x80`].entries()) padded.setUint8(at, char.charCodeAt(0));
  padded.setUint32(padded.byteLength - 4, text.length * 8);
  let hash = primes.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
  for (let block = 0; block < padded.byteLength; block += 64) {
    const words = Array.from({ length: 16 }, (_, index) => padded.getInt32(block + index * 4));
    for (let at = 16; at < 64; at++) {
      const [far, near] = [words[at - 15], words[at - 2]];
      const mixed =
        (turned(far, 7) ^ turned(far, 18) ^ (far >>> 3)) +
        (turned(near, 17) ^ turned(near, 19) ^ (near >>> 10));
      words.push((words[at - 16] + words[at - 7] + mixed) | 0);
    }
    const after = words.reduce(([a, b, c, d, e, f, g, h], word, at) => {
      const first =
        h + (turned(e, 6) ^ turned(e, 11) ^ turned(e, 25)) + ((e & f) ^ (~e & g)) + constants[at] + word;
      const second = (turned(a, 2) ^ turned(a, 13) ^ turned(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }, hash);
    hash = hash.map((word, index) => (word + after[index]) | 0);
  }
  return hash.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
