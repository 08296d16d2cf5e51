// The compiler of the package @yowasp/clang, in a machine under Node.js.
import {readFileSync} from 'node:fs';
import {createRequire} from 'node:module';
import {dirname, join} from 'node:path';

import {Machine} from '../system/machine.js';
import {readTar} from '../system/tar.js';
import {openStream} from '../system/wasi.js';

const folder = dirname(createRequire(import.meta.url).resolve('@yowasp/clang'));

export const readCompiler = () => readFileSync(join(folder, 'llvm.core.wasm'));

/** Its headers and libraries, with their paths in a machine.
 * @returns {[string, Uint8Array][]} */
export function readSystemFiles() {
    const files = [...readTar(readFileSync(join(folder, 'llvm-resources.tar')))];
    return files.map(([path, bytes]) => [`usr/${path}`, bytes]);
}

export function startMachine() {
    const machine = new Machine(new WebAssembly.Module(readCompiler()));
    for (const [path, bytes] of readSystemFiles()) machine.root.put(path, bytes);
    return machine;
}

/**
 * Runs one of LLVM's programs, and throws what it has said if it fails.
 * @param {Machine} machine
 * @param {import('../system/files.js').Folder} current
 * @param {string[]} command
 */
export function runLlvm(machine, current, command) {
    const output = openStream((bytes) => process.stderr.write(bytes));
    const process_ = {
        command: ['llvm', ...command],
        environment: [],
        folder: current,
        openings: [output, output, output],
    };
    const status = machine.runModule(machine.llvm, process_);
    if (status) throw new Error(`${command[0]} has failed, with status ${status}`);
}
