// Reads and writes the numbers and strings of WebAssembly's binary format.

export class Reader {
    /** @param {Uint8Array} bytes */
    constructor(bytes, at = 0) {
        this.bytes = bytes;
        this.at = at;
    }

    get isDone() {
        return this.at >= this.bytes.length;
    }

    byte() {
        return this.bytes[this.at++];
    }

    /** A LEB128 number of up to 53 bits. */
    number(isSigned = false) {
        let [value, weight, byte] = [0, 1, 0];
        do {
            byte = this.byte();
            value += (byte & 0x7f) * weight;
            weight *= 0x80;
        } while (byte & 0x80);
        return isSigned && byte & 0x40 ? value - weight : value;
    }

    /** @param {number} length */
    take(length) {
        return this.bytes.subarray(this.at, (this.at += length));
    }

    /** Bytes that follow their own count. */
    block() {
        return this.take(this.number());
    }

    string() {
        return DECODER.decode(this.block());
    }

    /**
     * @template T
     * @param {() => T} read
     * @returns {T[]}
     */
    list(read) {
        return Array.from({length: this.number()}, read);
    }
}

const DECODER = new TextDecoder();

export class Writer {
    room = new Uint8Array(256);
    length = 0;

    get bytes() {
        return this.room.subarray(0, this.length);
    }

    /** @param {number} count */
    reserve(count) {
        if (this.length + count <= this.room.length) return;
        const room = new Uint8Array(2 * (this.length + count));
        room.set(this.room);
        this.room = room;
    }

    /** @param {number} value */
    byte(value) {
        this.reserve(1);
        this.room[this.length++] = value;
        return this;
    }

    /** @param {ArrayLike<number>} bytes */
    put(bytes) {
        this.reserve(bytes.length);
        this.room.set(bytes, this.length);
        this.length += bytes.length;
        return this;
    }

    /** @param {number} value */
    number(value) {
        for (; value > 0x7f; value >>>= 7) this.byte((value & 0x7f) | 0x80);
        return this.byte(value);
    }

    /** @param {number} value */
    signed(value) {
        for (; value < -0x40 || value >= 0x40; value >>= 7) this.byte((value & 0x7f) | 0x80);
        return this.byte(value & 0x7f);
    }

    /**
     * A little-endian number.
     * @param {number} value
     * @param {number} count
     */
    fixed(value, count) {
        for (let i = 0; i < count; i++, value = Math.floor(value / 256)) this.byte(value & 0xff);
        return this;
    }

    /** @param {ArrayLike<number>} bytes */
    block(bytes) {
        return this.number(bytes.length).put(bytes);
    }

    /** @param {string} text */
    string(text) {
        return this.block(new TextEncoder().encode(text));
    }

    /**
     * @template T
     * @param {T[]} items
     * @param {(item: T, index: number) => unknown} write
     */
    list(items, write) {
        this.number(items.length);
        items.forEach(write);
        return this;
    }
}

/**
 * Object files leave five bytes for each LEB128 number that the linker fills in.
 * @param {Uint8Array} bytes
 * @param {number} at
 * @param {number} value
 */
export function setPadded(bytes, at, value, isSigned = false) {
    for (let i = 0; i < 4; i++) bytes[at + i] = ((value >>> (7 * i)) & 0x7f) | 0x80;
    bytes[at + 4] = (isSigned ? value >> 28 : value >>> 28) & 0x7f;
}
