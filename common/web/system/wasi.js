// The system calls of WASI's first version, on the files of files.js.
import {File, Folder, SystemError} from './files.js';

/**
 * An open file or folder, which a child shares with its parent. With `listener`, it is a stream.
 * @typedef {object} Opening
 * @property {File | Folder} node
 * @property {number} position
 * @property {boolean} [appends]
 * @property {(bytes: Uint8Array) => void} [listener]
 *
 * @typedef {object} Process
 * @property {string[]} command
 * @property {string[]} environment  Each is NAME=value.
 * @property {Folder} folder  The current one.
 * @property {(Opening | undefined)[]} openings  By descriptor. The first four are inherited.
 */

/** Ends a process. A status below 0 is a signal's number. */
export class Exit extends Error {
    /** @param {number} status */
    constructor(status) {
        super(`exit status ${status}`);
        this.status = status;
    }
}

/** The C library looks for folders from descriptor 3, which the grader uses for its record. */
const ROOT_DESCRIPTOR = 4;
/** These are in the real root. Any other path starts at the process's current folder, since the C
 *  library makes each relative path an absolute one before it gets here. */
const ROOT_NAMES = /^(usr|tmp|warpwise)(\/|$)/;

/** Files take memory. So a process may add only so many bytes, and each name counts as some. */
const [MOST_WRITTEN, BYTES_PER_NAME] = [256 << 20, 1 << 10];

const [CREATES, WANTS_FOLDER, MUST_BE_NEW, TRUNCATES] = [1, 2, 4, 8];
const [STREAM, FOLDER, FILE] = [2, 3, 4];

/** @param {File | Folder} node */
const kindOf = (node) => (node instanceof Folder ? FOLDER : FILE);

/** @param {(bytes: Uint8Array) => void} listener */
export const openStream = (listener) => ({node: new File(), position: 0, listener});

/** The memory of a running module, which moves whenever it grows. */
export class Memory {
    /** @type {WebAssembly.Memory} */
    memory = new WebAssembly.Memory({initial: 0});

    get view() {
        return new DataView(this.memory.buffer);
    }

    /** @type {(at: number, length: number) => Uint8Array} */
    bytes = (at, length) => new Uint8Array(this.memory.buffer, at >>> 0, length);

    /** @type {(at: number, length: number) => string} */
    text = (at, length) => new TextDecoder().decode(this.bytes(at, length));

    /** @type {(at: number) => number} */
    word = (at) => this.view.getUint32(at >>> 0, true);

    /** @type {(at: number, value: number) => void} */
    setWord = (at, value) => this.view.setUint32(at >>> 0, value, true);

    /** @type {(at: number, value: number) => void} */
    setLong = (at, value) => this.view.setBigUint64(at >>> 0, BigInt(Math.round(value)), true);

    /** @param {number} at */
    string(at) {
        return this.text(at, new Uint8Array(this.memory.buffer, at >>> 0).indexOf(0));
    }

    /**
     * A list that ends with a null pointer.
     * @param {number} at
     */
    strings(at) {
        const strings = [];
        for (; this.word(at); at += 4) strings.push(this.string(this.word(at)));
        return strings;
    }
}

/**
 * @param {Folder} root
 * @param {Folder} current
 * @param {string} path
 * @returns {[Folder, string]} Where the path starts, and the path from there.
 */
export function startOf(root, current, path) {
    const relative = path.replace(/^\/+/, '');
    return [ROOT_NAMES.test(relative) ? root : current, relative];
}

/**
 * @param {Folder} root
 * @param {Process} process
 * @param {Memory} memory
 */
export function systemCalls(root, process, memory) {
    const {openings} = process;
    openings[ROOT_DESCRIPTOR] = {node: process.folder, position: 0};
    const started = performance.now();
    let allowance = MOST_WRITTEN;

    /** @param {number} bytes */
    function spend(bytes) {
        if (bytes > allowance) throw new SystemError('ENOSPC');
        allowance -= Math.max(bytes, 0);
    }

    /** @param {number} descriptor */
    function opening(descriptor) {
        const found = openings[descriptor];
        if (!found) throw new SystemError('EBADF');
        return found;
    }

    /** @param {number} descriptor */
    function fileOf(descriptor) {
        const {node} = opening(descriptor);
        if (node instanceof Folder) throw new SystemError('EISDIR');
        return node;
    }

    /** @type {(descriptor: number, at: number, length: number) => [Folder, string]} */
    function locate(descriptor, at, length) {
        const {node} = opening(descriptor);
        if (node instanceof File) throw new SystemError('ENOTDIR');
        const text = memory.text(at, length);
        const [start, path] =
            descriptor === ROOT_DESCRIPTOR ? startOf(root, node, text) : [node, text];
        return start.locate(path);
    }

    /** @type {(list: number, count: number, done: number, move: (bytes: Uint8Array, sofar: number) => number) => number} */
    function transfer(list, count, done, move) {
        let total = 0;
        for (let at = list; at < list + 8 * count; at += 8)
            total += move(memory.bytes(memory.word(at), memory.word(at + 4)), total);
        memory.setWord(done, total);
        return total;
    }

    /** @type {(descriptor: number, list: number, count: number, start: number, done: number) => number} */
    const read = (descriptor, list, count, start, done) =>
        transfer(list, count, done, (room, sofar) => {
            const part = fileOf(descriptor).bytes.subarray(
                start + sofar,
                start + sofar + room.length,
            );
            room.set(part);
            return part.length;
        });

    /** @type {(descriptor: number, list: number, count: number, start: number, done: number) => number} */
    const write = (descriptor, list, count, start, done) =>
        transfer(list, count, done, (bytes, sofar) => {
            const {listener} = opening(descriptor);
            if (listener) {
                listener(bytes.slice());
            } else {
                spend(start + sofar + bytes.length - fileOf(descriptor).size);
                fileOf(descriptor).write(bytes, start + sofar);
            }
            return bytes.length;
        });

    /** @type {(node: File | Folder, at: number) => void} */
    function describe(node, at) {
        memory.bytes(at, 64).fill(0);
        memory.setLong(at + 8, node.number);
        memory.setWord(at + 16, kindOf(node));
        memory.setLong(at + 24, 1);
        memory.setLong(at + 32, node instanceof File ? node.size : 0);
    }

    /**
     * The two calls that hand over a list of strings.
     * @param {string[]} strings
     */
    function listCalls(strings) {
        const encoded = strings.map((text) => new TextEncoder().encode(`${text}\0`));
        return {
            /** @type {(count: number, bytes: number) => void} */
            sizes(count, bytes) {
                memory.setWord(count, encoded.length);
                memory.setWord(
                    bytes,
                    encoded.reduce((sum, each) => sum + each.length, 0),
                );
            },
            /** @type {(pointers: number, at: number) => void} */
            get(pointers, at) {
                encoded.forEach((bytes, i) => {
                    memory.setWord(pointers + 4 * i, at);
                    memory.bytes(at, bytes.length).set(bytes);
                    at += bytes.length;
                });
            },
        };
    }

    const [words, settings] = [process.command, process.environment].map(listCalls);
    const nothing = () => {};

    /** Each gets its arguments as numbers. @type {Record<string, (...values: number[]) => void>} */
    const calls = {
        args_sizes_get: words.sizes,
        args_get: words.get,
        environ_sizes_get: settings.sizes,
        environ_get: settings.get,
        clock_res_get: (_, at) => memory.setLong(at, 1e5),
        clock_time_get(clock, _, at) {
            memory.setLong(
                at,
                1e6 * (clock ? performance.now() - (clock > 1 ? started : 0) : Date.now()),
            );
        },
        // For the names of temporary files and for std::random_device, where nothing is secret.
        random_get: (at, length) =>
            memory.bytes(at, length).forEach((_, i, bytes) => (bytes[i] = Math.random() * 256)),
        sched_yield: nothing,
        poll_oneoff(wait, event, _, done) {
            const end = performance.now() + Number(memory.view.getBigUint64(wait + 24, true)) / 1e6;
            while (performance.now() < end); // A worker has no other way to sleep.
            memory.bytes(event, 32).fill(0);
            memory.setWord(done, 1);
        },
        proc_exit(status) {
            throw new Exit(status & 0xff);
        },

        fd_prestat_get(descriptor, at) {
            if (descriptor > ROOT_DESCRIPTOR) throw new SystemError('EBADF');
            memory.setWord(at, descriptor === ROOT_DESCRIPTOR ? 0 : 1);
            memory.setWord(at + 4, 1);
        },
        fd_prestat_dir_name: (_, at) => memory.bytes(at, 1).set([0x2f]),
        fd_close(descriptor) {
            opening(descriptor);
            openings[descriptor] = undefined;
        },
        fd_fdstat_get(descriptor, at) {
            const {node, listener, appends} = opening(descriptor);
            memory.bytes(at, 24).fill(0xff);
            // With no right to seek it is a terminal, to which the C library sends each line at once.
            if (listener) memory.setLong(at + 8, 0);
            memory.setLong(at, (listener ? STREAM : kindOf(node)) + (appends ? 1 << 16 : 0));
        },
        fd_fdstat_set_flags(descriptor, flags) {
            opening(descriptor).appends = Boolean(flags & 1);
        },
        fd_filestat_get: (descriptor, at) => describe(opening(descriptor).node, at),
        fd_filestat_set_size(descriptor, size) {
            spend(size - fileOf(descriptor).size);
            fileOf(descriptor).resize(size);
        },
        fd_filestat_set_times: nothing,
        fd_sync: nothing,
        fd_pread: read,
        fd_pwrite: write,
        fd_read(descriptor, list, count, done) {
            const open = opening(descriptor);
            open.position += read(descriptor, list, count, open.position, done);
        },
        fd_write(descriptor, list, count, done) {
            const open = opening(descriptor);
            if (open.appends) open.position = fileOf(descriptor).size;
            open.position += write(descriptor, list, count, open.position, done);
        },
        fd_seek(descriptor, distance, from, at) {
            const open = opening(descriptor);
            const position = distance + [0, open.position, fileOf(descriptor).size][from];
            if (!(position >= 0)) throw new SystemError('EINVAL');
            memory.setLong(at, (open.position = position));
        },
        fd_tell: (descriptor, at) => memory.setLong(at, opening(descriptor).position),
        fd_readdir(descriptor, at, length, first, done) {
            const {node} = opening(descriptor);
            if (node instanceof File) throw new SystemError('ENOTDIR');
            const listing = new File();
            [...node.entries].slice(first).forEach(([name, entry], i) => {
                const text = new TextEncoder().encode(name);
                const head = new Uint32Array([
                    first + i + 1,
                    0,
                    entry.number,
                    0,
                    text.length,
                    kindOf(entry),
                ]);
                for (const part of [new Uint8Array(head.buffer), text])
                    listing.write(part, listing.size);
            });
            memory.bytes(at, length).set(listing.bytes.subarray(0, length));
            memory.setWord(done, Math.min(length, listing.size));
        },

        path_open(from, _, at, length, how, __, ___, flags, result) {
            const [folder, name] = locate(from, at, length);
            if (folder.entry(name) && how & MUST_BE_NEW) throw new SystemError('EEXIST');
            if (how & CREATES) spend(BYTES_PER_NAME);
            if (!folder.entry(name) && how & CREATES) folder.entries.set(name, new File());
            const node = how & TRUNCATES ? folder.file(name) : folder.find(name);
            if (node instanceof File && how & WANTS_FOLDER) throw new SystemError('ENOTDIR');
            if (node instanceof File && how & TRUNCATES) node.resize(0);
            let descriptor = ROOT_DESCRIPTOR;
            while (openings[descriptor]) descriptor++;
            openings[descriptor] = {node, position: 0, appends: Boolean(flags & 1)};
            memory.setWord(result, descriptor);
        },
        path_filestat_get(from, _, at, length, result) {
            const [folder, name] = locate(from, at, length);
            describe(folder.find(name), result);
        },
        path_readlink(from, at, length) {
            const [folder, name] = locate(from, at, length);
            folder.find(name);
            throw new SystemError('EINVAL');
        },
        path_create_directory(from, at, length) {
            const [folder, name] = locate(from, at, length);
            if (folder.entry(name)) throw new SystemError('EEXIST');
            spend(BYTES_PER_NAME);
            folder.makeFolder(name);
        },
        path_remove_directory(from, at, length) {
            const [folder, name] = locate(from, at, length);
            const node = folder.find(name);
            if (node instanceof File) throw new SystemError('ENOTDIR');
            if (node.entries.size) throw new SystemError('ENOTEMPTY');
            folder.remove(name);
        },
        path_unlink_file(from, at, length) {
            const [folder, name] = locate(from, at, length);
            folder.file(name);
            folder.remove(name);
        },
        path_rename(from, at, length, to, toAt, toLength) {
            const [folder, name] = locate(from, at, length);
            const [target, newName] = locate(to, toAt, toLength);
            const node = folder.find(name);
            folder.remove(name);
            target.entries.set(newName, node);
            if (node instanceof Folder) node.parent = target;
        },
    };

    /** @type {(name: string) => (...values: (number | bigint)[]) => number} */
    return (name) =>
        (...values) => {
            try {
                if (!Object.hasOwn(calls, name)) throw new SystemError('ENOSYS');
                calls[name](...values.map(Number));
                return 0;
            } catch (error) {
                if (error instanceof SystemError) return error.number;
                throw error;
            }
        };
}
