// Answers as files: a zip of the folder that `make exercises` lays out, and `make gradebook` takes.

import {strToU8, unzipSync, zipSync} from 'fflate';
import {changeDraft, readDraft, replaceText} from './drafts.js';

/** @typedef {import('./site.js').Exercise} Exercise */
/** @typedef {{path: string, bytes?: Uint8Array}} Entry  It has no bytes if it is too large. */

const [LARGEST_ANSWER, LARGEST_ZIP] = [1 << 20, 50 << 20];

/** @param {Exercise} exercise */
export const keyOf = ({name}) => `exercise ${name}`;

/** Empty files record the progress: one for each hint, as the grader's do, and one for a pass.
 * @param {Exercise[]} exercises */
export async function packAnswers(exercises) {
    /** @type {Record<string, Uint8Array>} */
    const files = {};
    for (const exercise of exercises) {
        const {text = exercise.starter, hints, passed} = await readDraft(keyOf(exercise));
        files[`answers/${exercise.name}.cu`] = strToU8(text);
        for (let number = 1; number <= hints; number++)
            files[`answers/.hints/${exercise.name}.${number}`] = new Uint8Array();
        if (passed === text) files[`answers/.passed/${exercise.name}`] = new Uint8Array();
    }
    return new Blob([/** @type {BlobPart} */ (zipSync(files))], {type: 'application/zip'});
}

/** @param {string} path */
const nameOf = (path) => (path.split(/[/\\]/).pop() ?? '').toLowerCase();

/** A download adds words before a name, a copy a number after it, and Notepad ".txt".
 * @type {(path: string, exercises: Exercise[]) => Exercise | undefined} */
function exerciseOf(path, exercises) {
    const stem = nameOf(path).match(/^([^.].*)\.cu(\.txt)?$/)?.[1] ?? '';
    const stems = [stem, stem.replace(/( ?\(\d+\)|-\d+| - copy| copy)$/, '')];
    /** @param {Exercise} exercise */
    const fits = ({name}) => stems.some((each) => `_${each}`.endsWith(`_${name.toLowerCase()}`));
    return exercises.filter(fits).sort((a, b) => b.name.length - a.name.length)[0];
}

/** @type {(file: File, exercises: Exercise[]) => Promise<Entry[]>} */
async function entriesOf(file, exercises) {
    const isZip = /\.zip$/i.test(file.name);
    if (!isZip)
        return [
            {
                path: file.name,
                bytes:
                    file.size > LARGEST_ANSWER
                        ? undefined
                        : new Uint8Array(await file.arrayBuffer()),
            },
        ];
    if (file.size > LARGEST_ZIP)
        throw new Error(`${file.name} is larger than ${LARGEST_ZIP >> 20} MiB.`);
    /** @type {string[]} */
    const paths = [];
    let total = 0;
    /** @param {import('fflate').UnzipFileInfo} entry */
    function filter({name, originalSize}) {
        paths.push(name);
        return (
            Boolean(exerciseOf(name, exercises)) &&
            originalSize <= LARGEST_ANSWER &&
            (total += originalSize) <= LARGEST_ZIP
        );
    }
    try {
        const files = unzipSync(new Uint8Array(await file.arrayBuffer()), {filter});
        return paths.map((path) => ({path, bytes: files[path]}));
    } catch {
        throw new Error(`${file.name} is damaged, or is not a zip file.`);
    }
}

/** Windows saves UTF-16 with a mark at the start, and its own code page with none. @param {Uint8Array} bytes */
function decode(bytes) {
    const encoding =
        {0xfffe: 'utf-16le', 0xfeff: 'utf-16be'}[(bytes[0] << 8) | bytes[1]] ?? 'utf-8';
    try {
        return new TextDecoder(encoding, {fatal: true}).decode(bytes);
    } catch {
        return new TextDecoder('windows-1252').decode(bytes);
    }
}

/**
 * Loads nothing if it throws.
 * @param {File[]} files  Answers, and zips of them.
 * @param {Exercise[]} exercises
 * @returns {Promise<string>} What was done.
 */
export async function loadAnswers(files, exercises) {
    const entries = (await Promise.all(files.map((file) => entriesOf(file, exercises)))).flat();
    /** @type {Map<Exercise, {path: string, text: string}>} */
    const answers = new Map();
    for (const {path, bytes} of entries) {
        const exercise = exerciseOf(path, exercises);
        if (!exercise) continue;
        if (!bytes) throw new Error(`${path} is larger than ${LARGEST_ANSWER >> 20} MiB.`);
        const text = decode(bytes).replace(/\r\n?/g, '\n');
        if (text.includes('\0')) throw new Error(`${path} is not plain text.`);
        const other = answers.get(exercise);
        if (other && other.text !== text)
            throw new Error(`${other.path} and ${path} are two answers to one exercise.`);
        answers.set(exercise, {path, text});
    }
    if (!answers.size)
        throw new Error(`No file is named after an exercise, as ${exercises[0].name}.cu is.`);

    /** @param {string} end */
    const has = (end) => entries.some(({path}) => path.replaceAll('\\', '/').endsWith(end));
    let replaced = 0;
    for (const [exercise, {text}] of answers) {
        await changeDraft(keyOf(exercise), (draft) => {
            while (has(`.hints/${exercise.name}.${draft.hints + 1}`)) draft.hints++;
            if (has(`.passed/${exercise.name}`)) draft.passed = text;
            if (text === exercise.starter) return; // It is no answer, and must not hide one.
            if (![undefined, exercise.starter, text].includes(draft.text)) replaced++;
            replaceText(draft, text);
        });
    }
    const loaded = [...answers].filter(([{starter}, {text}]) => text !== starter).length;
    const strays = entries.filter(
        ({path}) => /^[^.].*\.cu$/.test(nameOf(path)) && !exerciseOf(path, exercises),
    );
    return [
        `Answers loaded: ${loaded}.`,
        replaced
            ? `Answers replaced: ${replaced}. "Bring back an earlier version" has each of those.`
            : '',
        strays.length
            ? `Not named after any exercise here: ${strays
                  .slice(0, 10)
                  .map(({path}) => path)
                  .join(', ')}.`
            : '',
    ]
        .join(' ')
        .trim();
}
