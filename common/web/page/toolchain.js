// Fetches the compiler and our programs when they are first needed, and keeps them for next time.

import {openDB} from 'idb';
import {SITE_NAME, fetchFile, readCatalogue} from './site.js';

/** @typedef {import('./site.js').Download} Download */
/** @typedef {import('../worker/worker.js').Toolchain} Toolchain */

/** With no room or no storage, the next visit fetches the files again. */
const ignore = () => undefined;

/** It has a database of its own, so that a large write never holds up the saving of an answer. */
const openCache = () =>
    openDB(`${SITE_NAME} compiler`, 1, {
        upgrade: (database) => database.createObjectStore('files'),
    });

/** @type {(download: Download, hear: (bytes: number) => void) => Promise<Blob>} */
async function download({name, bytes}, hear) {
    const {body} = await fetchFile(name, {cache: 'no-store'});
    const counter = new TransformStream({
        transform(chunk, controller) {
            hear(chunk.length);
            controller.enqueue(chunk);
        },
    });
    const blob = await new Response(body?.pipeThrough(counter)).blob();
    if (blob.size !== bytes)
        throw new Error(`${name} has ${blob.size} bytes, and should have ${bytes}`);
    return blob;
}

/** @param {Blob} blob */
const unzip = (blob) =>
    new Response(blob.stream().pipeThrough(new DecompressionStream('gzip')), {
        headers: {'Content-Type': 'application/wasm'},
    });

/** @type {(hear: (done: number, total: number) => void) => Promise<Toolchain>} */
async function load(hear) {
    const {compiler, archives} = await readCatalogue();
    const files = [compiler, ...archives];
    const cache = await openCache().catch(ignore);
    const kept = await Promise.all(files.map(({name}) => cache?.get('files', name).catch(ignore)));

    const total = files.reduce((sum, {bytes}, i) => sum + (kept[i] ? 0 : bytes), 0);
    let done = 0;
    const blobs = await Promise.all(
        files.map((file, i) => kept[i] ?? download(file, (bytes) => hear((done += bytes), total))),
    );
    try {
        const toolchain = {
            compiler: await WebAssembly.compileStreaming(unzip(blobs[0])),
            archives: await Promise.all(blobs.slice(1).map((blob) => unzip(blob).blob())),
        };
        for (const key of (await cache?.getAllKeys('files').catch(ignore)) ?? [])
            if (!files.some(({name}) => name === key)) cache?.delete('files', key).catch(ignore);
        files.forEach(({name}, i) => kept[i] || cache?.put('files', blobs[i], name).catch(ignore));
        return toolchain;
    } catch (error) {
        await cache?.clear('files').catch(ignore);
        throw error;
    }
}

/** @type {Promise<Toolchain> | undefined} */
let loading;
/** @type {(done: number, total: number) => void} */
let latestListener;

/**
 * After a failure, the next call tries again.
 * @param {(done: number, total: number) => void} hear  Hears how many bytes have come.
 */
export function loadToolchain(hear) {
    latestListener = hear;
    return (loading ??= load((done, total) => latestListener(done, total)).catch((error) => {
        loading = undefined;
        throw new Error(`The compiler could not be loaded: ${error.message}`);
    }));
}
