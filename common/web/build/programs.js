// Builds the simulator, simcc and the grader for WebAssembly, laid out as they are installed.
import {mkdirSync, readFileSync, writeFileSync, existsSync} from 'node:fs';
import {basename, join} from 'node:path';

import {LIBRARY_FOLDER, SYSTEM_LIBRARIES} from '../toolchain/tools.js';
import {runLlvm, startMachine} from './compiler.js';
import {compileAll, filesIn} from './objects.js';

/** @type {(folder: string, pattern: RegExp) => string[]} */
const sourcesIn = (folder, pattern) =>
    filesIn(folder).filter((path) => path.endsWith('.c') && pattern.test(path));

const BASE = [...sourcesIn('common/base', /./), 'common/sim/platform/web/missing.c'];
const SIMULATOR = sourcesIn('common/sim', /^(?!common\/sim\/(simcc|platform\/linux)\/|.*missing)/);
const SIMCC = [
    ...sourcesIn('common/sim/simcc', /./),
    ...sourcesIn(
        'common/sim',
        /environment|web\/(commands|processes)|dwarf\/(reader|line_program)/,
    ),
];
const ROLES = ['on_simulator', 'in_judge'].map((role) => `common/grader/check/${role}.c`);
const CHECKS = sourcesIn('common/grader/check', /^(?!.*\/(on|in)_)/);
const GRADER = sourcesIn(
    'common/grader',
    /grader\/(web\/.*|\w+(?<!main|options)|course\/(course|dates|exercise_files|hints|terms)|student\/(focus|step_and_cost)|marking\/\w+(?<!batch|machine_faults|mutants|sandbox|survivors|verify))\.c$/,
);
const HARNESS = sourcesIn(
    'common/harness',
    /\/\w+(?<!\bgpu|picture|png_file|jpeg_file|stb_image)\.c$/,
);
export const HARNESS_LIBRARY = 'warpwise/lib/libharness.a';

const EMBEDDED = ['common/sim/core/cards', 'common/sim/tools/stepper/page'].flatMap(filesIn);

/** Only these run often enough to repay a full optimisation. */
const HOT = /sim\/(hooks|core|checks\/(race|memory)|cuda\/arithmetic|platform\/web|tools\/cost)/;

/** @type {(source: string, version: string) => string[]} */
function flagsFor(source, version) {
    const names = {
        SIMCC_VERSION: version,
        GRADER_VERSION: version,
        WARPWISE_VERSION: version,
        SIMCC_CXX: 'cc',
        SIMCC_LD: 'ld',
        SIMCC_OBJCOPY: 'objcopy',
        SIMCC_LINK_FLAGS: '',
        OWN_PROGRAM: '/warpwise/bin/grader',
    };
    return [
        ...[
            '-std=gnu11',
            HOT.test(source) ? '-O2' : '-O1',
            ...(process.env.WARNINGS ?? '').split(' ').filter(Boolean),
        ],
        ...[
            '-D_GNU_SOURCE',
            '-D_WASI_EMULATED_PROCESS_CLOCKS',
            '-D_WASI_EMULATED_SIGNAL',
            '-DSIMCC_RUNTIME',
        ],
        ...[
            '-Icommon',
            '-Icommon/sim',
            '-Icommon/sim/include',
            '-isystem',
            'common/sim/platform/web/include',
        ],
        ...['-include', 'missing.h', '-ferror-limit=6'],
        ...Object.entries(names).map(([name, text]) => `-D${name}="${text}"`),
    ];
}

/**
 * Writes the C file that defines what SIM_EMBED declares.
 * @param {string} path
 */
function writeEmbedded(path) {
    const text = EMBEDDED.map(
        (file, i) =>
            `const char file${i}[] __asm__("embedded:${file}") = {\n#embed <${file}>\n, 0};\n`,
    ).join('');
    if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeFileSync(path, text);
}

/**
 * @param {string} folder  For the object files.
 * @param {string} version
 * @returns {Promise<[string, Uint8Array][]>} Each file, with its path in a machine.
 */
export async function buildPrograms(folder, version) {
    mkdirSync(folder, {recursive: true});
    const embedded = join(folder, 'embedded.c');
    writeEmbedded(embedded);
    /** @param {string} source */
    const objectOf = (source) =>
        join(folder, 'objects', source.replace(/^common\/|\.c$/g, '') + '.o');
    const sources = new Set([
        ...BASE,
        ...SIMULATOR,
        ...SIMCC,
        ...CHECKS,
        ...ROLES,
        ...GRADER,
        ...HARNESS,
    ]);
    await compileAll(
        [
            ...[...sources].map((source) => ({
                source,
                object: objectOf(source),
                flags: flagsFor(source, version),
            })),
            {source: embedded, object: objectOf(embedded), flags: ['-std=c23', '--embed-dir=.']},
        ],
        [
            ...['common/base', 'common/sim', 'common/grader', 'common/harness'].flatMap(filesIn),
            embedded,
        ],
    );

    const machine = startMachine();
    const work = machine.root.makeFolder('work');
    /** @type {(command: string[], inputs: string[]) => Uint8Array} */
    function make(command, inputs) {
        for (const object of inputs.map(objectOf)) work.put(object, readFileSync(object));
        work.remove('out');
        runLlvm(machine, work, [...command, 'out', ...inputs.map(objectOf)]);
        return work.file('out').bytes;
    }
    /** @param {string[]} inputs */
    const archive = (inputs) => make(['ar', 'qcS'], inputs);
    /** @param {string[]} inputs */
    const program = (inputs) =>
        make(
            [
                'wasm-ld',
                '--strip-all',
                '--stack-first',
                '-z',
                'stack-size=16777216',
                `${LIBRARY_FOLDER}/crt1-command.o`,
                ...SYSTEM_LIBRARIES,
                `${LIBRARY_FOLDER}/libdl.a`,
                '-o',
            ],
            [...inputs, ...BASE],
        );

    const home = 'warpwise/lib/warpwise';
    return [
        ['warpwise/bin/simcc', program(SIMCC)],
        ['warpwise/bin/grader', program(GRADER)],
        [HARNESS_LIBRARY, archive(HARNESS)],
        [`${home}/sim/libsimcc.a`, archive([...SIMULATOR, ...BASE, embedded])],
        [`${home}/grader/check/libcheck.a`, archive(CHECKS)],
        ...ROLES.map(
            (role) =>
                /** @type {[string, Uint8Array]} */ ([
                    `${home}/grader/check/${basename(objectOf(role))}`,
                    readFileSync(objectOf(role)),
                ]),
        ),
    ];
}
