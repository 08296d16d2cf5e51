// The files that the site's build has put beside the scripts.

/**
 * @typedef {object} Program  One that the book lists.
 * @property {string} file  The one that the reader edits.
 * @property {string} text
 * @property {number} line  Where the editor opens.
 * @property {string[]} inputs  For simcc.
 * @property {boolean} isSample  It takes its seed as an option.
 * @property {string[]} settings  Each is NAME=value.
 * @property {Choices} choices
 *
 * @typedef {{seed: string, card: string, options: string, arguments: string}} Choices
 *
 * @typedef {{name: string, number: number, title: string, kind: string, starter: string, hints: string[]}} Exercise
 *
 * @typedef {{name: string, bytes: number}} Download  A gzipped file, named after its contents.
 *
 * @typedef {object} Catalogue
 * @property {Download} compiler
 * @property {Download[]} archives
 * @property {Record<string, Program>} programs
 * @property {Exercise[]} exercises
 * @property {string[]} cards
 * @property {string} emptyStepper  The stepper's page, with no launch.
 */

/** The query is the build's version, so that a browser never mixes two. @param {string} name */
export const addressOf = (name) => new URL(name + new URL(import.meta.url).search, import.meta.url);

/** One host may serve several sites, and each has its own storage. */
export const SITE_NAME = `warpwise ${new URL('..', import.meta.url).pathname}`;

/** @param {string} name */
export async function fetchFile(name, /** @type {RequestInit} */ options = {}) {
    const response = await fetch(addressOf(name), options);
    if (!response.ok) throw new Error(`the site has answered ${response.status} for ${name}`);
    return response;
}

/** @type {Promise<Catalogue> | undefined} */
let catalogue;
export const readCatalogue = () =>
    (catalogue ??= fetchFile('catalogue.json').then((file) => file.json()));
