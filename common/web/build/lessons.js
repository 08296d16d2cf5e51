// Finds the programs that get an "Edit and run" button: each standalone one, and each "break it".

import {readFileSync} from 'node:fs';
import {basename} from 'node:path';
import {filesIn} from './objects.js';
import {HARNESS_LIBRARY} from './programs.js';

/** @typedef {import('../page/site.js').Program} Program */
/**
 * A program's place in the book: after the `count`th match of `anchor`, from 0, in the page `id`.
 * @typedef {{name: string, program: Program, id: string, anchor: RegExp, count: number}} Placed
 */

/** @param {string} path */
const read = (path) => readFileSync(path, 'utf8');

/** @type {(file: string) => Program} */
const plain = (file) => ({
    file,
    text: read(file),
    line: 1,
    inputs: [file],
    isSample: false,
    settings: [],
    choices: {seed: '1', card: '', options: '', arguments: ''},
});

export const playground = () => ({
    ...plain('samples/standalone/01_cg_reduce.cu'),
    file: 'main.cu',
    inputs: ['main.cu'],
});

/**
 * As docs/tools/run-page applies the change, and as the commands after it would run.
 * @type {(file: string, change: string, commands: string) => Program}
 */
function broken(file, change, commands) {
    const program = plain(file);
    const [removed, added] = change.split('\n');
    const lines = program.text.split('\n');
    const at = lines.findIndex((line) => line.trim() === removed.slice(1).trim());
    if (at < 0) throw new Error(`${file} has no line ${removed}`);
    lines.splice(at, 1, ...(added ? [added.slice(1)] : []));

    const settings = commands.match(/SIMCC_(?!CARD)\w+=\S+/g) ?? [];
    const [, sample, words = ''] = commands.match(/\.\/(samples\/\w+) (.*?)( 2>.*)?$/m) ?? [];
    const seed = / ?--seed (\d+)/;
    return {
        ...program,
        ...(sample && {inputs: [`${sample}.cu`, `/${HARNESS_LIBRARY}`], isSample: true}),
        text: lines.join('\n'),
        line: at + 1,
        settings,
        choices: {
            seed: words.match(seed)?.[1] ?? '1',
            card: commands.match(/SIMCC_CARD=(\S+)/)?.[1] ?? '',
            options: '',
            arguments: words.replace(seed, '').replace('--sim', '').trim(),
        },
    };
}

/** @type {(path: string) => Placed[]} */
function programsOnPage(path) {
    const [page, stem] = [read(path), basename(path, '.md')];
    const id = page.match(/\{#(\w+)\}/)?.[1] ?? stem;
    const whole = [...page.matchAll(/^@include (standalone\/.*)$/gm)].map(([, file], count) => ({
        name: basename(file, '.cu'),
        program: plain(`samples/${file}`),
        anchor: /(?=<pre class="terminal sh".*simcc samples\/standalone\/)/g,
        id,
        count,
    }));
    const changed = [...page.matchAll(/^```diff (.*)\n([^]*?)\n```[^]*?```sh.*\n([^]*?)```/gm)].map(
        ([, file, change, commands], count) => ({
            name: `${stem}-broken${count || ''}`,
            program: broken(file, change, commands),
            anchor: /<pre class="terminal diff"[^]*?<\/pre>/g,
            id,
            count,
        }),
    );
    return [...whole, ...changed];
}

export const findPrograms = () => filesIn('docs/pages').flatMap(programsOnPage);

/** What those programs are built from. The exercises' solutions are not among it. */
export const lessonFiles = () =>
    ['samples', 'common']
        .flatMap(filesIn)
        .filter((path) =>
            /^(samples\/(\w+\.cuh?$|parts|support)|common\/(device|base|harness)\/.*h$|common\/sim\/include\/simcc.h)/.test(
                path,
            ),
        );
