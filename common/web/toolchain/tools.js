// The programs that simcc and the grader run, other than our own: `cc`, `ld`, `nm` and `objcopy`.
// Each takes only the options that those two give it.
import {Writer, Reader} from './bytes.js';
import {readElf, writeElf} from './elf.js';
import {link} from './linker.js';
import {readArchive, readObject} from './objects.js';
import {Library, LinkError} from './symbols.js';

/** @typedef {import('../system/machine.js').Machine} Machine */
/** @typedef {import('../system/wasi.js').Process} Process */
/** @typedef {import('./objects.js').ObjectFile} ObjectFile */

export const TARGET_FLAGS = ['--target=wasm32-wasip1', '--sysroot=/usr', '-resource-dir=/usr'];
export const LIBRARY_FOLDER = '/usr/lib/wasm32-wasip1';
export const SYSTEM_LIBRARIES = [
    ...[
        'libc++.a',
        'libc++abi.a',
        'libc-printscan-long-double.a',
        'libc.a',
        'libwasi-emulated-process-clocks.a',
        'libwasi-emulated-signal.a',
    ].map((name) => `${LIBRARY_FOLDER}/${name}`),
    '/usr/lib/wasm32-unknown-wasip1/libclang_rt.builtins.a',
];

/** With atomics, variables stay thread-local, by which simcc knows the shared ones. */
const USERS_FLAGS =
    '-matomics -fno-exceptions -fdebug-compilation-dir=. -D_WASI_EMULATED_PROCESS_CLOCKS -D_WASI_EMULATED_SIGNAL -Wno-unsupported-visibility -Wno-unused-command-line-argument'.split(
        ' ',
    );
/** The driver knows of no ThreadSanitizer for this target. frames.js announces each entry. */
const HOOK_FLAGS = '-Xclang -fsanitize=thread -mllvm -tsan-instrument-func-entry-exit=0'.split(' ');
/** As in platform/linux/program.c. */
const ALIASES = [['simcc_dynamic_shared', 'sim_dynamic_room+8192']];

/** `ld -r` leaves its objects as they are, in a file that starts with this. */
const BUNDLE = 0x42;

/** A tool's view of the files, and its output. */
class Shell {
    /**
     * @param {Machine} machine
     * @param {Process} process
     */
    constructor(machine, process) {
        this.machine = machine;
        this.process = process;
        this.words = process.command.slice(1);
    }

    /** @param {string} path */
    file(path) {
        const [start, rest] = this.machine.at(this.process, path);
        return start.file(rest);
    }

    /** @type {(path: string, bytes: Uint8Array) => void} */
    put(path, bytes) {
        const [start, rest] = this.machine.at(this.process, path);
        start.put(rest, bytes);
    }

    /** @type {(descriptor: number, text: string) => void} */
    print(descriptor, text) {
        const opening = this.process.openings[descriptor];
        const bytes = new TextEncoder().encode(text);
        if (opening?.listener) return opening.listener(bytes);
        if (!opening || !('write' in opening.node)) return;
        opening.node.write(bytes, opening.position);
        opening.position += bytes.length;
    }

    /** Takes `-o FILE` out of the words. */
    output() {
        return this.words.splice(this.words.indexOf('-o'), 2)[1];
    }

    /** @param {string} path */
    objects(path) {
        const {bytes} = this.file(path);
        const reader = new Reader(bytes, 1);
        return bytes[0] === BUNDLE ? reader.list(() => readElf(reader.block())) : [readElf(bytes)];
    }

    /** @type {(path: string, files: Uint8Array[]) => void} */
    bundle(path, files) {
        const out = new Writer().byte(BUNDLE);
        this.put(path, out.list(files, (file) => out.block(file)).bytes);
    }
}

/** @type {WeakMap<Uint8Array, Library>} */
const libraries = new WeakMap();

/** @param {import('../system/files.js').File} file */
function libraryIn({room, bytes}) {
    const library = libraries.get(room) ?? new Library(readArchive(bytes).map(readObject));
    libraries.set(room, library);
    return library;
}

/** @param {Shell} shell */
function linkProgram(shell) {
    const output = shell.output();
    const options = shell.words.flatMap((word) => word.replace(/^-Wl,/, '').split(','));
    /** @param {string} name */
    const values = (name) =>
        options.filter((word) => word.startsWith(name)).map((word) => word.slice(name.length));
    const objects = shell.words.filter((word) => word.endsWith('.o'));
    /** What simcc has made is no longer in clang's format. @param {string} path */
    const isUsers = (path) => shell.file(path).bytes[0] !== 0;
    const definitions = [
        ...ALIASES,
        ...values('--defsym=').map((definition) => definition.split('=')),
    ];
    try {
        const program = link({
            users: objects.filter(isUsers).flatMap((path) => shell.objects(path)),
            others: objects
                .filter((path) => !isUsers(path))
                .map((path) => readObject(shell.file(path).bytes)),
            libraries: [
                ...shell.words.filter((word) => word.endsWith('.a')),
                ...SYSTEM_LIBRARIES,
            ].map((path) => libraryIn(shell.file(path))),
            wrapped: values('--wrap='),
            aliases: new Map(definitions.map(([name, meaning]) => [name, meaning])),
        });
        shell.put(output, program);
        return 0;
    } catch (error) {
        if (!(error instanceof LinkError)) throw error;
        shell.print(2, `ld: error: ${error.message}\n`);
        return 1;
    }
}

/** @param {Shell} shell */
function compile(shell) {
    const {machine, process, words} = shell;
    if (!words.some((word) => /^-(c|E|M+)$/.test(word))) return linkProgram(shell);
    if (words.some((word) => word.startsWith('-fopenmp'))) {
        shell.print(2, 'simcc: error: OpenMP cannot run in a browser\n');
        return 1;
    }
    const flags = words
        .filter((word) => !/^-fpi[ce]$/i.test(word))
        .flatMap((word) => (word === '-fsanitize=thread' ? HOOK_FLAGS : [word]));
    const command = ['llvm', 'clang', ...TARGET_FLAGS, ...USERS_FLAGS, ...flags];
    const status = machine.runModule(machine.llvm, {...process, command});
    const output = words.includes('-o') ? shell.output() : '';
    if (status === 0 && output.endsWith('.o'))
        shell.put(output, writeElf(readObject(shell.file(output).bytes)));
    return status;
}

/** As `nm -P` prints them. @param {ObjectFile[]} objects */
function listNames(objects) {
    const named = objects.flatMap(({symbols}) => symbols).filter(({name}) => name);
    const defined = new Set(
        named
            .filter(({section, binding}) => section >= 0 && binding !== 'local')
            .map(({name}) => name),
    );
    const lines = named
        .filter(({name, section}) => section >= 0 || !defined.has(name))
        .map(({name, section, binding, kind}) => {
            const letter =
                section < 0
                    ? binding === 'weak'
                        ? 'w'
                        : 'U'
                    : binding === 'weak'
                      ? 'W'
                      : kind === 'function'
                        ? 'T'
                        : 'D';
            return `${name} ${binding === 'local' || name.endsWith('.simcc') ? letter.toLowerCase() : letter}\n`;
        });
    return [...new Set(lines)].sort().join('');
}

/** A program has one file of the user's, so a name is hidden well enough by changing it.
 * @param {Shell} shell */
function copyObject(shell) {
    const [from, to = from] = shell.words.filter((word) => !word.startsWith('-'));
    const list = shell.words.find((word) => word.startsWith('--localize-symbols='))?.split('=')[1];
    if (!list) return shell.put(to, shell.file(from).bytes);
    const hidden = shell.file(list).text.split('\n').filter(Boolean);
    const objects = shell.objects(from);
    for (const symbol of objects.flatMap(({symbols}) => symbols))
        if (hidden.includes(symbol.name)) symbol.name += '.hidden';
    shell.bundle(to, objects.map(writeElf));
}

/** @type {(run: (shell: Shell) => number | void) => (machine: Machine, process: Process) => number} */
const tool = (run) => (machine, process) => run(new Shell(machine, process)) ?? 0;

/** @type {Record<string, (machine: Machine, process: Process) => number>} */
export const TOOLS = {
    cc: tool(compile),
    ld: tool((shell) =>
        shell.bundle(
            shell.output(),
            shell.words.slice(1).map((path) => shell.file(path).bytes),
        ),
    ),
    nm: tool((shell) => shell.print(1, listNames(shell.objects(shell.words.at(-1) ?? '')))),
    objcopy: tool(copyObject),
};
