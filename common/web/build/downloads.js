// The large files that a reader's browser fetches before it first compiles.

import {createHash} from 'node:crypto';
import {
    existsSync,
    mkdirSync,
    readFileSync,
    readdirSync,
    renameSync,
    rmSync,
    writeFileSync,
} from 'node:fs';
import {join} from 'node:path';
import {promisify} from 'node:util';
import {gzip} from 'node:zlib';

/** @param {(Uint8Array | string)[]} parts */
export const hashOf = (...parts) =>
    parts
        .reduce((hash, part) => hash.update(part), createHash('sha256'))
        .digest('hex')
        .slice(0, 16);

/**
 * Gzips `bytes`, unless `cache` has that already. The name does not end in .gz, which some hosts
 * would have the browser unzip.
 * @type {(cache: string, stem: string, bytes: Uint8Array) => Promise<[string, Uint8Array]>}
 */
export async function pack(cache, stem, bytes) {
    const name = `${stem}-${hashOf(bytes)}.bin`;
    if (!existsSync(join(cache, name))) {
        mkdirSync(cache, {recursive: true});
        for (const old of readdirSync(cache).filter((each) => each.startsWith(stem)))
            rmSync(join(cache, old));
        writeFileSync(join(cache, stem), await promisify(gzip)(bytes));
        renameSync(join(cache, stem), join(cache, name));
    }
    return [name, readFileSync(join(cache, name))];
}
