// Every page of the site runs this. It loads the editor only where one is needed.

import {missingFeatures} from './features.js';

const ownAddress = new URL(/** @type {HTMLScriptElement} */ (document.currentScript).src);

/** @type {(place: Element, text: string) => void} */
function refuse(place, text) {
    const message = Object.assign(document.createElement('p'), {
        className: 'refusal',
        textContent: text,
    });
    message.setAttribute('role', 'alert');
    place.replaceChildren(message);
}

/** @type {(place: HTMLElement, takesFocus: boolean) => Promise<void>} */
async function open(place, takesFocus) {
    const missing = missingFeatures().join(', ');
    if (location.protocol === 'file:')
        return refuse(
            place,
            'A browser runs no code from pages that are opened as files. Use `make serve`.',
        );
    if (missing)
        return refuse(
            place,
            `Code cannot run here, since this browser lacks: ${missing}. The rest of the book needs none of that.`,
        );
    try {
        /** @type {typeof import('./main.js')} */
        const {fill} = await import(new URL(`main.js${ownAddress.search}`, ownAddress).href);
        await fill(place, takesFocus);
    } catch (error) {
        refuse(place, `The editor could not be loaded. ${error}`);
    }
}

for (const place of /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll('div.runnable')
)) {
    const button = place.querySelector('button');
    if (button) button.addEventListener('click', () => open(place, true), {once: true});
    else open(place, false);
}
