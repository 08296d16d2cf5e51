// Puts an editor in a place that a page has left for one.

import {fillPractice} from './practice.js';
import {fillLesson, fillPlayground} from './programs.js';
import {readCatalogue} from './site.js';

/** @type {(place: HTMLElement, takesFocus: boolean) => Promise<void>} */
export async function fill(place, takesFocus) {
    const catalogue = await readCatalogue();
    const {program} = place.dataset;
    if (program) await fillLesson(place, catalogue, program);
    else await (place.id === 'exercises-here' ? fillPractice : fillPlayground)(place, catalogue);
    if (takesFocus) /** @type {HTMLElement} */ (place.querySelector('.cm-content')).focus();
}
