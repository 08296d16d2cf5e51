// Compiles C files for WebAssembly on every core, and keeps the object files between builds.
import {existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync} from 'node:fs';
import {availableParallelism} from 'node:os';
import {dirname, join} from 'node:path';
import {Worker, isMainThread, parentPort, workerData} from 'node:worker_threads';

import {TARGET_FLAGS} from '../toolchain/tools.js';
import {runLlvm, startMachine} from './compiler.js';

/** @typedef {{source: string, object: string, flags: string[]}} Job */

/**
 * The files in a folder and below it, in order.
 * @param {string} folder
 */
export function filesIn(folder) {
    const names = /** @type {string[]} */ (readdirSync(folder, {recursive: true}));
    return names
        .map((name) => join(folder, name))
        .filter((path) => statSync(path).isFile())
        .sort();
}

/** Beside each object lies a list: its flags, and then each file that it was made from. */
const listOf = (/** @type {Job} */ {object}) => `${object}.json`;

/** @param {Job} job */
function isFresh(job) {
    if (!existsSync(listOf(job))) return false;
    const [flags, ...inputs] = JSON.parse(readFileSync(listOf(job), 'utf8'));
    const made = statSync(listOf(job)).mtimeMs;
    /** @param {string} input */
    const isOlder = (input) =>
        (statSync(input, {throwIfNoEntry: false})?.mtimeMs ?? Infinity) < made;
    return String(flags) === String(job.flags) && inputs.every(isOlder);
}

/**
 * @param {Job[]} jobs
 * @param {string[]} files  All that they may read.
 */
export async function compileAll(jobs, files) {
    const waiting = jobs.filter((job) => !isFresh(job));
    /** @type {() => Promise<number>} */
    const work = () =>
        new Promise((resolve, reject) => {
            const worker = new Worker(new URL(import.meta.url), {workerData: files}).on(
                'error',
                reject,
            );
            worker.on('message', () =>
                waiting.length ? worker.postMessage(waiting.shift()) : resolve(worker.terminate()),
            );
        });
    await Promise.all(Array.from({length: Math.min(availableParallelism(), waiting.length)}, work));
}

function serve() {
    const machine = startMachine();
    const folder = machine.root.makeFolder('work');
    for (const path of workerData) folder.put(path, readFileSync(path));
    parentPort?.on('message', (/** @type {Job} */ job) => {
        console.log(`  wasm   ${job.object}`);
        runLlvm(machine, folder, [
            'clang',
            ...TARGET_FLAGS,
            ...job.flags,
            '-MMD',
            '-c',
            job.source,
            '-o',
            'out.o',
        ]);
        const inputs = folder
            .file('out.d')
            .text.split(/[\s\\]+/)
            .slice(1)
            .filter(Boolean);
        mkdirSync(dirname(job.object), {recursive: true});
        writeFileSync(job.object, folder.file('out.o').bytes);
        writeFileSync(listOf(job), JSON.stringify([job.flags, ...inputs]));
        parentPort?.postMessage('ready');
    });
    parentPort?.postMessage('ready');
}

if (!isMainThread) serve();
