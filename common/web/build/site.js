// `make site`. It runs in the checkout, once the book, simcc's headers and a handout are built.
//
//   node site.js --build=FOLDER --site=FOLDER --version=N --exercises=FOLDER [--for-students]

import {cpSync, mkdirSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {basename, join, relative} from 'node:path';
import {parseArgs} from 'node:util';
import {File, Folder} from '../system/files.js';
import {writeTar} from '../system/tar.js';
import {openStream} from '../system/wasi.js';
import {LESSONS, Tasks} from '../worker/tasks.js';
import {addButton, addScripts, leaveOutInstructorsPages} from './book.js';
import {readCompiler, readSystemFiles, startMachine} from './compiler.js';
import {hashOf, pack} from './downloads.js';
import {findPrograms, lessonFiles, playground} from './lessons.js';
import {filesIn} from './objects.js';
import {buildPrograms} from './programs.js';
import {bundleScripts} from './scripts.js';

/** @typedef {import('../system/machine.js').Machine} Machine */

const text = /** @type {const} */ ({type: 'string', default: ''});
const {
    build,
    site,
    version,
    exercises,
    'for-students': isForStudents,
} = parseArgs({
    options: {
        build: text,
        site: text,
        version: text,
        exercises: text,
        'for-students': {type: 'boolean'},
    },
}).values;

/** @type {(from: string, to: string, paths?: string[]) => [string, Uint8Array][]} */
const copies = (from, to, paths = filesIn(from)) =>
    paths.map((path) => [join(to, relative(from, path)), readFileSync(path)]);

/** @param {Uint8Array} bytes */
const complain = (bytes) => void process.stderr.write(bytes);

/** @param {Machine} machine */
function listExercises(machine) {
    const list = {node: new File(), position: 0};
    const openings = [undefined, list, openStream(complain)];
    if (
        machine.run({
            command: ['/warpwise/bin/grader', 'list'],
            environment: [],
            folder: new Folder(),
            openings,
        })
    )
        throw new Error('the grader cannot read the course');
    return JSON.parse(list.node.text);
}

/** @param {Machine} machine */
function emptyStepper(machine) {
    const task = {
        file: 'main.cu',
        text: 'int main() { return cudaFree(0); }',
        options: ['main.cu'],
        arguments: [],
        settings: [],
    };
    const {page} = new Tasks(machine, {stage() {}, output: complain}).perform({
        ...task,
        action: 'step',
    });
    if (!page) throw new Error('even an empty program fails in WebAssembly');
    return page;
}

const home = join(build, 'lib/warpwise');
const checks = filesIn(join(home, 'grader/check')).filter((path) => path.endsWith('h'));
const ours = [
    ...(await buildPrograms(join(build, 'web/made'), version)),
    ...copies(build, 'warpwise', [...filesIn(join(home, 'sim/include')), ...checks]),
    ...copies('.', LESSONS, lessonFiles()),
    ...copies(exercises, 'warpwise/course'),
];
const machine = startMachine();
for (const [path, bytes] of ours) machine.root.put(path, bytes);

const cache = join(build, 'web/made/packed');
const downloads = await Promise.all([
    pack(cache, 'compiler', readCompiler()),
    pack(cache, 'system', writeTar(readSystemFiles())),
    pack(cache, 'warpwise', writeTar(ours)),
]);
const [compiler, ...archives] = downloads.map(([name, {length}]) => ({name, bytes: length}));
const placed = findPrograms();
/** @type {import('../page/site.js').Catalogue} */
const catalogue = {
    compiler,
    archives,
    programs: {
        playground: playground(),
        ...Object.fromEntries(placed.map(({name, program}) => [name, program])),
    },
    exercises: listExercises(machine),
    cards: [
        ...filesIn('common/sim/core/cards').map((path) => basename(path, '.card')),
        'large',
        'small',
    ],
    emptyStepper: emptyStepper(machine),
};
/** @type {[string, Uint8Array | string][]} */
const files = [['catalogue.json', JSON.stringify(catalogue)], ...(await bundleScripts())];

rmSync(site, {recursive: true, force: true});
cpSync(join(build, 'docs/html'), site, {recursive: true});
mkdirSync(join(site, 'run'));
for (const [name, content] of [...files, ...downloads])
    writeFileSync(join(site, 'run', name), content);
// GitHub Pages would otherwise drop the pages whose names start with an underscore.
writeFileSync(join(site, '.nojekyll'), '');
if (isForStudents) leaveOutInstructorsPages(site);
placed.forEach((each) => addButton(site, each));
addScripts(site, hashOf(...files.map(([, content]) => content)));
