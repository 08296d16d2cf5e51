// Shows what a run has left: its output, with the findings picked out, and the stepper.

import {button, make} from './elements.js';

/** @typedef {import('./editor.js').Remark} Remark */

const REMARK = /^([^\s:]+):(\d+)(?::\d+)?: (?:fatal )?(error|warning|note): (.*)$/gm;
const MOST_REMARKS = 200;

/** @param {string} path */
const nameOf = (path) => path.slice(path.lastIndexOf('/') + 1);

/**
 * Makes a link of each place in `file` that the output names.
 * @param {string} output
 * @param {string} file
 * @param {(line: number) => void} goTo
 */
export function pickOutRemarks(output, file, goTo) {
    /** @type {(Node | string)[]} */
    const pieces = [];
    /** @type {Remark[]} */
    const remarks = [];
    let end = 0;
    for (const match of [...output.matchAll(REMARK)].slice(0, MOST_REMARKS)) {
        const [whole, path, number, word, message] = match;
        const severity = word === 'error' || word === 'warning' ? word : 'info';
        const place = `${path}:${number}`;
        const isHere = nameOf(path) === nameOf(file);
        const link = isHere ? button(place, () => goTo(Number(number))) : place;
        pieces.push(
            output.slice(end, match.index),
            make('span', {class: `remark ${severity}`}, link, whole.slice(place.length)),
        );
        end = match.index + whole.length;
        if (isHere) remarks.push({line: Number(number), severity, message});
    }
    return {pieces: [...pieces, output.slice(end)], remarks};
}

/**
 * A program can write any file at all. So only the data is taken from its page, and put in ours.
 * @param {string} page
 * @param {string} emptyStepper
 * @returns {HTMLElement}
 */
export function stepperFrom(page, emptyStepper) {
    /** @param {string} id */
    const slotOf = (id) =>
        new RegExp(`(?<=<script type="application/json" id="${id}">\\n)[^]*?(?=\\n</script>)`);
    try {
        let html = emptyStepper;
        for (const slot of ['note-text', 'launches'].map(slotOf)) {
            const data = JSON.stringify(JSON.parse(page.match(slot)?.[0] ?? ''));
            html = html.replace(slot, () => data.replaceAll('<', '\\u003c'));
        }
        return make('iframe', {
            srcdoc: html,
            sandbox: 'allow-scripts',
            title: 'The kernel, step by step',
        });
    } catch {
        return make('p', {class: 'refusal'}, "The program has written over the stepper's page.");
    }
}
