// Archives in tar's ustar format, with plain files only.

const BLOCK = 512;

/**
 * @param {Uint8Array} archive
 * @returns {Generator<[string, Uint8Array]>} Each file's path and bytes.
 */
export function* readTar(archive) {
    for (let at = 0; at + BLOCK <= archive.length && archive[at];) {
        /** @type {(start: number, length: number) => string} */
        const field = (start, length) =>
            new TextDecoder()
                .decode(archive.subarray(at + start, at + start + length))
                .split('\0')[0];
        const size = parseInt(field(124, 12), 8);
        const prefix = field(257, 6) === 'ustar' ? field(345, 155) : '';
        const path = prefix ? `${prefix}/${field(0, 100)}` : field(0, 100);
        if (['', '0'].includes(field(156, 1)))
            yield [path, archive.subarray(at + BLOCK, at + BLOCK + size)];
        at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
    }
}

/**
 * @param {[string, Uint8Array][]} files
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function writeTar(files) {
    const room = (/** @type {Uint8Array} */ bytes) =>
        BLOCK + Math.ceil(bytes.length / BLOCK) * BLOCK;
    const archive = new Uint8Array(files.reduce((sum, [, bytes]) => sum + room(bytes), 2 * BLOCK));
    let at = 0;
    for (const [path, bytes] of files) {
        /** @type {(start: number, text: string) => void} */
        const field = (start, text) => archive.set(new TextEncoder().encode(text), at + start);
        const slash = path.lastIndexOf('/');
        field(0, path.slice(slash + 1));
        field(100, '0000644');
        field(124, bytes.length.toString(8).padStart(11, '0'));
        field(148, '        0');
        field(257, 'ustar\x0000');
        field(345, path.slice(0, Math.max(slash, 0)));
        const sum = archive.subarray(at, at + BLOCK).reduce((a, b) => a + b, 0);
        field(148, `${sum.toString(8).padStart(6, '0')}\0`);
        archive.set(bytes, at + BLOCK);
        at += room(bytes);
    }
    return archive;
}
