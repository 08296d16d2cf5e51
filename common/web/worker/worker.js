// The thread in which everything is compiled and run, so that the page stays free to stop it.

import {Machine} from '../system/machine.js';
import {readTar} from '../system/tar.js';
import {Output} from './output.js';
import {Tasks} from './tasks.js';

/**
 * @typedef {{compiler: WebAssembly.Module, archives: Blob[]}} Toolchain
 * @typedef {{stage?: string, output?: string, result?: import('./tasks.js').Result, failure?: string}} Report
 */

/** @type {(report: Report) => void} */
const report = (message) => postMessage(message);
const newOutput = () => new Output((output) => report({output}));

let output = newOutput();
/** @type {Tasks | undefined} */
let tasks;

/** @param {Toolchain} toolchain */
async function start({compiler, archives}) {
    const machine = new Machine(compiler);
    for (const archive of archives)
        for (const [path, bytes] of readTar(new Uint8Array(await archive.arrayBuffer())))
            machine.root.put(path, bytes);
    return new Tasks(machine, {
        stage: (stage) => report({stage}),
        output: (bytes) => output.add(bytes),
    });
}

/** @param {MessageEvent<{toolchain: Toolchain, task: import('./tasks.js').Task}>} message */
onmessage = async ({data: {toolchain, task}}) => {
    output = newOutput();
    try {
        tasks ??= await start(toolchain);
        const result = tasks.perform(task);
        output.finish();
        report({result});
    } catch (error) {
        output.finish();
        const cause =
            error instanceof RangeError ? 'has run out of memory' : 'cannot run this program';
        report({failure: `The browser ${cause}, so there is no verdict. ${error}`});
    }
};
