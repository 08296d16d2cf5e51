// A computer in miniature: files, and processes that run one inside another.
import {decoderFor} from '../toolchain/decoder.js';
import {TOOLS} from '../toolchain/tools.js';
import {Folder} from './files.js';
import {copyMemory, countWrittenBytes, returnSharedPages} from './pages.js';
import {Exit, Memory, startOf, systemCalls} from './wasi.js';

/** @typedef {import('./wasi.js').Process} Process */

export const [SIGABRT, SIGFPE, SIGSEGV] = [6, 8, 11];
const NOT_FOUND = 127;
/** No limit on memory is lower than this. */
const WORTH_COUNTING = 512 << 20;

/** Browsers word a trap each in their own way. @param {Error} error */
const dividesByZero = (error) => /zero|unrepresentable|overflow/i.test(error.message);

/** A trap, or the end of the browser's own stack, for which Firefox has an error of its own.
 * @param {unknown} error
 * @returns {error is Error} */
const isCrash = (error) =>
    error instanceof WebAssembly.RuntimeError ||
    (error instanceof Error && /call stack|recursion/.test(error.message));

export class Machine {
    root = new Folder();
    /** The memory that the latest process has used, in bytes. */
    latestMemory = 0;
    /** @type {WeakMap<Uint8Array, WebAssembly.Module>} */
    #modules = new WeakMap();

    /** @param {WebAssembly.Module} llvm */
    constructor(llvm) {
        this.llvm = llvm;
        this.root.makeFolder('tmp');
    }

    /**
     * Where a path of a process leads.
     * @param {Process} process
     * @param {string} path
     */
    at(process, path) {
        return startOf(this.root, process.folder, path);
    }

    /**
     * Runs a tool, or the program in a file. Returns its exit status, or a signal's number negated.
     * @param {Process} process
     * @returns {number}
     */
    run(process) {
        const [name] = process.command;
        if (Object.hasOwn(TOOLS, name)) return TOOLS[name](this, process);
        const [start, path] = this.at(process, name);
        if (!start.has(path)) return NOT_FOUND;
        const {room, bytes} = start.file(path);
        const module =
            this.#modules.get(room) ?? new WebAssembly.Module(/** @type {BufferSource} */ (bytes));
        if (start.file(path).isBorrowed) this.#modules.set(room, module);
        return this.runModule(module, process);
    }

    /**
     * @param {WebAssembly.Module} module
     * @param {Process} process
     */
    runModule(module, process) {
        const {exports, memory} = this.#instantiate(module, process);
        const status = finish(exports._start, exports.sim_hear_of_crash);
        this.latestMemory = memory.memory.buffer.byteLength;
        if (this.latestMemory > WORTH_COUNTING && exports.sim_heap_bytes)
            this.latestMemory = Math.max(exports.sim_heap_bytes() >>> 0, countWrittenBytes(memory));
        return status;
    }

    /**
     * @param {WebAssembly.Module} module
     * @param {Process} process
     */
    #instantiate(module, process) {
        const own = {...process, openings: [...process.openings]};
        const memory = new Memory();
        const call = systemCalls(this.root, own, memory);
        const names = WebAssembly.Module.imports(module).map(({name}) => name);
        const {exports} = new WebAssembly.Instance(module, {
            wasi_snapshot_preview1: Object.fromEntries(names.map((name) => [name, call(name)])),
            // platform/web/host.h declares these.
            warpwise: {
                run: this.#runChild.bind(this, own, memory),
                run_copy: this.#runCopy.bind(this, module, own, memory),
                latest_memory: () => this.latestMemory >>> 20,
                decode: decoderFor(module, memory),
                abort: () => {
                    throw new Exit(-SIGABRT);
                },
            },
        });
        memory.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
        return {exports: /** @type {Record<string, Function>} */ (exports), memory};
    }

    /** @type {(module: WebAssembly.Module, parent: Process, memory: Memory, ...addresses: number[]) => void} */
    #runCopy(module, parent, memory, states, variables, end) {
        const copy = this.#instantiate(module, {...parent, openings: []});
        copyMemory(memory, copy.memory, {states, variables, end});
        finish(copy.exports.sim_begin_copy, copy.exports.sim_hear_of_crash);
        returnSharedPages(memory, copy.memory, states);
    }

    /** @type {(parent: Process, memory: Memory, ...addresses: number[]) => number} */
    #runChild(parent, memory, command, environment, folder, descriptors) {
        const [start, path] = this.at(parent, memory.string(folder));
        return this.run({
            command: memory.strings(command),
            environment: memory.strings(environment),
            folder: start.makeFolder(path),
            openings: [0, 1, 2, 3].map((i) => parent.openings[memory.word(descriptors + 4 * i)]),
        });
    }
}

/**
 * Runs a module to its end. A program of the simulator's hears of each crash, and may go on.
 * @param {Function} start
 * @param {Function | undefined} hearOfCrash
 */
function finish(start, hearOfCrash) {
    let signal = 0;
    for (let entry = start; ;) {
        try {
            entry();
            return -signal;
        } catch (error) {
            if (error instanceof Exit) return error.status;
            if (!isCrash(error)) throw error;
            const divides = error instanceof WebAssembly.RuntimeError && dividesByZero(error);
            signal = divides ? SIGFPE : SIGSEGV;
            if (!hearOfCrash) return -signal;
            entry = () => hearOfCrash(divides);
        }
    }
}
