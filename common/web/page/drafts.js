// What the reader has written, in the browser's own storage. docs/pages/browser.md has the format.

import {openDB} from 'idb';
import {SITE_NAME} from './site.js';

/**
 * @typedef {object} Draft
 * @property {string} [text]  Absent until the first edit.
 * @property {string[]} earlier  Texts that were replaced as a whole, with the latest last.
 * @property {string} [passed]  The text that last passed.
 * @property {number} hints  How many have been shown.
 */

const MOST_EARLIER = 20;

/** @type {Promise<import('idb').IDBPDatabase> | undefined} */
let opened;
const database = async () =>
    (opened ??= openDB(SITE_NAME, 1, {upgrade: (each) => each.createObjectStore('drafts')}));

/** Serves for as long as the page is open, wherever the browser stores nothing.
 * @type {Map<string, Draft>} */
const unstored = new Map();

/** Tells of each change, in this tab or another. `failure` says why the latest was not stored. */
export const drafts = Object.assign(new EventTarget(), {failure: ''});
const announce = () => drafts.dispatchEvent(new Event('change'));
const channel = new BroadcastChannel(SITE_NAME);
channel.onmessage = announce;
// A tab that was frozen has heard nothing.
document.addEventListener('visibilitychange', announce);

/** @returns {Draft} */
const newDraft = () => ({earlier: [], hints: 0});

/** @type {(key: string) => Promise<Draft>} */
export async function readDraft(key) {
    const stored = await database()
        .then((each) => each.get('drafts', key))
        .catch(() => undefined);
    return unstored.get(key) ?? stored ?? newDraft();
}

/**
 * Changes a draft in one step, which no other tab can come between. Returns whether it was stored.
 * @param {string} key
 * @param {(draft: Draft) => void} change
 */
export async function changeDraft(key, change) {
    /** @type {Draft | undefined} */
    let changed;
    try {
        const transaction = (await database()).transaction('drafts', 'readwrite', {
            durability: 'strict',
        });
        const write = async () => {
            const draft = unstored.get(key) ?? (await transaction.store.get(key)) ?? newDraft();
            change((changed = draft));
            await transaction.store.put(draft, key);
        };
        await Promise.all([write(), transaction.done]);
        unstored.delete(key);
        channel.postMessage(key);
    } catch (error) {
        if (!changed) change((changed = await readDraft(key)));
        unstored.set(key, changed);
        drafts.failure = String(error);
    }
    if (!unstored.size) drafts.failure = '';
    announce();
    return !unstored.has(key);
}

/**
 * Puts another text in a draft, and keeps the one that was there.
 * @type {(draft: Draft, text: string) => void}
 */
export function replaceText(draft, text) {
    const earlier = draft.earlier.filter((each) => each !== text && each !== draft.text);
    if (draft.text !== undefined && draft.text !== text) earlier.push(draft.text);
    Object.assign(draft, {text, earlier: earlier.slice(-MOST_EARLIER)});
}
