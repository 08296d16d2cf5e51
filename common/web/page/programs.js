// The playground, and the programs of the lessons.

import {button, make, row, statusLine} from './elements.js';
import {readLink, writeLink} from './links.js';
import {Workbench} from './workbench.js';

/** @typedef {import('./site.js').Catalogue} Catalogue */
/** @typedef {import('./site.js').Choices} Choices */

/** Quotes keep spaces within a word. @param {string} text */
const wordsIn = (text) =>
    (text.match(/("[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) =>
        word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'),
    );

/** @type {(first: Choices, cards: string[]) => {element: HTMLElement, read: () => Choices}} */
function choicesForm(first, cards) {
    const typed = {autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false'};
    const fields = {
        seed: make('input', {...typed, inputmode: 'numeric', size: '5'}),
        card: make(
            'select',
            {},
            new Option('default', ''),
            ...cards.map((card) => new Option(card)),
        ),
        options: make('input', typed),
        arguments: make('input', typed),
    };
    const labels = {seed: 'Seed', card: 'GPU', options: "simcc's options", arguments: 'Arguments'};
    const names = /** @type {(keyof Choices)[]} */ (Object.keys(fields));
    for (const name of names) Object.assign(fields[name], {name, value: first[name]});
    return {
        element: row(...names.map((name) => make('label', {}, labels[name], fields[name]))),
        read: () =>
            /** @type {Choices} */ (
                Object.fromEntries(names.map((name) => [name, fields[name].value.trim()]))
            ),
    };
}

/** @param {() => import('./links.js').Shared} current */
function sharing(current) {
    const field = make('input', {readonly: '', name: 'link', 'aria-label': 'The link'});
    const status = statusLine();
    const element = Object.assign(row(status, field), {hidden: true});
    async function share() {
        element.hidden = field.hidden = false;
        try {
            field.value = writeLink(current());
        } catch (error) {
            field.hidden = true;
            status.textContent = /** @type {Error} */ (error).message;
            return;
        }
        field.select();
        const isCopied = await navigator.clipboard?.writeText(field.value).then(
            () => true,
            () => false,
        );
        status.textContent = isCopied ? 'This link is copied:' : 'Copy this link:';
    }
    return {element, button: button('Share', share)};
}

/**
 * @param {Catalogue} catalogue
 * @param {import('./links.js').Shared} start
 * @param {string} key
 * @param {AbortSignal} [closed]
 */
async function openProgram({programs, cards, emptyStepper}, start, key, closed) {
    const {file, inputs, isSample, settings} = programs[start.program];
    const form = choicesForm(start, cards);
    const share = sharing(() => ({
        program: start.program,
        text: workbench.editor.text,
        ...form.read(),
    }));
    /** @type {Workbench} */
    const workbench = new Workbench({
        key,
        file,
        text: start.text,
        runLabel: 'Run',
        emptyStepper,
        buttons: [share.button],
        rows: [form.element, share.element],
        taskFor(action, text) {
            const chosen = form.read();
            const seed = chosen.seed || '1';
            return {
                action,
                file,
                text,
                options: [...inputs, ...wordsIn(chosen.options)],
                arguments: [...(isSample ? ['--seed', seed] : []), ...wordsIn(chosen.arguments)],
                settings: [...settings, `SIMCC_SEED=${seed}`, `SIMCC_CARD=${chosen.card}`],
            };
        },
    });
    await workbench.keeper.start(closed);
    closed?.addEventListener('abort', () => workbench.stop());
    return workbench;
}

/** @type {(catalogue: Catalogue, name: string) => import('./links.js').Shared} */
const asListed = ({programs}, name) => ({
    program: name,
    text: programs[name].text,
    ...programs[name].choices,
});

/** @type {(place: HTMLElement, catalogue: Catalogue, name: string) => Promise<void>} */
export async function fillLesson(place, catalogue, name) {
    const workbench = await openProgram(catalogue, asListed(catalogue, name), `program ${name}`);
    place.replaceChildren(workbench.element);
    workbench.editor.goTo(catalogue.programs[name].line);
}

/** @type {(catalogue: Catalogue) => {shared?: import('./links.js').Shared, notes: HTMLElement[]}} */
function readAddress({programs}) {
    try {
        const shared = readLink(location.hash);
        if (shared && !Object.hasOwn(programs, shared.program)) shared.program = 'playground';
        const note = make(
            'p',
            {},
            'This code came in a link, and runs only when you ask. ',
            make('a', {href: 'playground.html'}, 'Your own playground'),
            ' is as you left it.',
        );
        return {shared, notes: shared ? [note] : []};
    } catch (error) {
        return {
            notes: [
                make('p', {class: 'refusal', role: 'alert'}, /** @type {Error} */ (error).message),
            ],
        };
    }
}

/** @type {(place: HTMLElement, catalogue: Catalogue) => Promise<void>} */
export async function fillPlayground(place, catalogue) {
    let shown = new AbortController();
    let shownKey = '';
    async function show() {
        const {shared, notes} = readAddress(catalogue);
        // A link's last characters are a checksum.
        const key = shared ? `link ${location.hash.slice(-16)}` : 'program playground';
        if (key === shownKey && !notes.length) return;
        shownKey = key;
        shown.abort();
        const {signal} = (shown = new AbortController());
        const {element} = await openProgram(
            catalogue,
            shared ?? asListed(catalogue, 'playground'),
            key,
            signal,
        );
        if (!signal.aborted) place.replaceChildren(...notes, element);
    }
    addEventListener('hashchange', show);
    await show();
}
