// The exercises: the list with the reader's progress, and one exercise's task, editor and hints.

import {keyOf, loadAnswers, packAnswers} from './answer_files.js';
import {changeDraft, drafts, readDraft} from './drafts.js';
import {button, make, row, setIdle, statusLine} from './elements.js';
import {recover} from './keeper.js';
import {Workbench} from './workbench.js';

/** @typedef {import('./site.js').Exercise} Exercise */

/** Text between backticks is code. @param {string} text */
const withCode = (text) =>
    text.split('`').map((part, i) => (i % 2 ? make('code', {}, part) : part));

/** The task is the comment at the top of the starter, after its title. @param {Exercise} exercise */
function taskOf({starter}) {
    const comment = starter.match(/^.*\n((?:\/\/.*\n)*)/)?.[1].replace(/^\/\/ ?/gm, '') ?? '';
    const paragraphs = comment.split(/\n{2,}/).filter((text) => text.trim());
    return paragraphs.map((text) =>
        /^\n*( |- |\d\. )|\n( |- |\d\. )/.test(text)
            ? make('pre', {tabindex: '0'}, text.replace(/^\n+/, ''))
            : make('p', {}, ...withCode(text)),
    );
}

/** @type {(exercise: Exercise, closed: AbortSignal) => Promise<HTMLElement>} */
async function hintsOf(exercise, closed) {
    const {hints} = exercise;
    const list = make('ol', {class: 'hints', 'aria-live': 'polite'});
    const more = button('', () =>
        changeDraft(
            keyOf(exercise),
            (draft) => void (draft.hints = Math.min(draft.hints + 1, hints.length)),
        ),
    );
    async function refresh() {
        const shown = hints.slice(0, (await readDraft(keyOf(exercise))).hints);
        list.append(
            ...shown.slice(list.children.length).map((hint) => make('li', {}, ...withCode(hint))),
        );
        const isLast = shown.length === hints.length;
        more.textContent = isLast
            ? 'No more hints'
            : `Show hint ${shown.length + 1} of ${hints.length}`;
        setIdle(more, isLast);
    }
    drafts.addEventListener('change', refresh, {signal: closed});
    await refresh();
    return make('div', {}, list, row(more));
}

/** @type {(exercise: Exercise, emptyStepper: string, closed: AbortSignal) => Promise<HTMLElement[]>} */
async function openExercise(exercise, emptyStepper, closed) {
    const key = keyOf(exercise);
    const workbench = new Workbench({
        key,
        file: `${exercise.name}.cu`,
        text: exercise.starter,
        runLabel: 'Check',
        emptyStepper,
        taskFor: (action, text) => ({action, text, exercise: exercise.name}),
        onPass: (text) => changeDraft(key, (draft) => void (draft.passed = text)),
    });
    await workbench.keeper.start(closed);
    closed.addEventListener('abort', () => workbench.stop());
    const heading = make('h2', {}, `Exercise ${exercise.number}: ${exercise.title}`);
    return [
        heading,
        make('div', {class: 'task'}, ...taskOf(exercise)),
        workbench.element,
        await hintsOf(exercise, closed),
    ];
}

/** @param {Exercise[]} exercises */
function listOf(exercises) {
    const select = make(
        'select',
        {name: 'exercise'},
        ...exercises.map(({name}) => new Option(name, name)),
    );
    const count = make('p', {class: 'count'});
    async function refresh() {
        const all = await Promise.all(exercises.map((exercise) => readDraft(keyOf(exercise))));
        const states = exercises.map(({starter}, i) => {
            const {text = starter, passed} = all[i];
            return text === passed ? ' (passed)' : text === starter ? '' : ' (started)';
        });
        exercises.forEach(({number, title}, i) => {
            const text = `${number}. ${title}${states[i]}`;
            if (select.options[i].text !== text) select.options[i].text = text;
        });
        count.textContent = `${states.filter((state) => state === ' (passed)').length} of ${exercises.length} passed`;
    }
    drafts.addEventListener('change', refresh);
    return {select, count, refresh};
}

/** @param {Exercise[]} exercises */
function fileControls(exercises) {
    const status = statusLine();
    const picker = make('input', {type: 'file', multiple: '', accept: '.zip,.cu,.txt', hidden: ''});
    picker.onchange = async () => {
        status.textContent = await loadAnswers([...(picker.files ?? [])], exercises).catch(
            (error) => `Nothing was loaded. ${error.message}`,
        );
        picker.value = '';
    };
    async function download() {
        make('a', {
            href: URL.createObjectURL(await packAnswers(exercises)),
            download: 'answers.zip',
        }).click();
    }
    const element = row(
        button('Download my answers', download),
        button('Load answers', () => picker.click()),
        picker,
        status,
    );
    element.classList.add('files');
    return element;
}

/** @type {(place: HTMLElement, catalogue: import('./site.js').Catalogue) => Promise<void>} */
export async function fillPractice(place, {exercises, emptyStepper}) {
    await Promise.all(exercises.map((exercise) => recover(keyOf(exercise))));
    const {select, count, refresh} = listOf(exercises);
    const current = make('section');
    let shown = new AbortController();

    /** The address names the exercise, so that a reload and a link come back to it. */
    async function show() {
        const exercise = exercises.find(
            ({name}) => `#${encodeURIComponent(name)}` === location.hash,
        );
        if (!exercise && current.children.length) return;
        select.value = (exercise ?? exercises[0]).name;
        shown.abort();
        const {signal} = (shown = new AbortController());
        const parts = await openExercise(exercise ?? exercises[0], emptyStepper, signal);
        if (!signal.aborted) current.replaceChildren(...parts);
    }
    select.onchange = () => location.replace(`#${encodeURIComponent(select.value)}`);
    addEventListener('hashchange', show);
    await Promise.all([refresh(), show()]);
    place.replaceChildren(
        row(make('label', {}, 'Exercise', select), count),
        current,
        fileControls(exercises),
    );
}
