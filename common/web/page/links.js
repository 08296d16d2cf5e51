// A link that holds a program after its #, which a browser never sends to a server.

import {gunzipSync, gzipSync, strFromU8, strToU8} from 'fflate';

/** @typedef {{program: string, text: string} & import('./site.js').Choices} Shared */

const PREFIX = '#code=';
const FIELDS = ['program', 'text', 'seed', 'card', 'options', 'arguments'];
const [LONGEST_LINK, MOST_BYTES] = [100_000, 1 << 20];

/** @param {Shared} shared */
export function writeLink(shared) {
    const bytes = strToU8(JSON.stringify(shared));
    const code = btoa(strFromU8(gzipSync(bytes, {level: 9, mtime: 0}), true));
    if (bytes.length > MOST_BYTES || code.length > LONGEST_LINK)
        throw new Error('This program is too long for a link.');
    const safe = code.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
    return new URL(`playground.html${PREFIX}${safe}`, location.href).href;
}

/**
 * @param {string} fragment
 * @returns {Shared | undefined}
 */
export function readLink(fragment) {
    if (!fragment.startsWith(PREFIX)) return undefined;
    try {
        const code = fragment.slice(PREFIX.length, PREFIX.length + LONGEST_LINK);
        const zipped = strToU8(atob(code.replaceAll('-', '+').replaceAll('_', '/')), true);
        const shared = JSON.parse(strFromU8(gunzipSync(zipped, {out: new Uint8Array(MOST_BYTES)})));
        if (FIELDS.every((name) => typeof shared[name] === 'string')) return shared;
    } catch {
        // Whichever step has failed, the cause is the same.
    }
    throw new Error('The code in this link is damaged. Perhaps the end of the link was cut off.');
}
