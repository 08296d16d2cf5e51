// Turns a copy of the book into the site: it adds the buttons, and the script that serves them.

import {readFileSync, readdirSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';

/** As in a handout: they name every planted bug. */
const INSTRUCTORS_PAGES = ['instructors', 'plans'];

/** Without it, a browser asks for an icon outside the site's folder. */
const NO_ICON = '<link href="data:," rel="icon"/>\n';

/** @type {(path: string, change: (text: string) => string) => void} */
function edit(path, change) {
    const before = readFileSync(path, 'utf8');
    const after = change(before);
    if (after === before) throw new Error(`${path} is not laid out as expected`);
    writeFileSync(path, after);
}

/** @type {(site: string, version: string) => void} */
export function addScripts(site, version) {
    const tags = `<link href="run/page.css?${version}" rel="stylesheet"/>\n<script src="run/start.js?${version}" defer></script>\n`;
    for (const name of readdirSync(site).filter((each) => each.endsWith('.html'))) {
        const path = join(site, name);
        const page = readFileSync(path, 'utf8');
        writeFileSync(
            path,
            page.replace('</head>', `${NO_ICON}${page.includes('class="runnable"') ? tags : ''}$&`),
        );
    }
}

/** @type {(site: string, placed: import('./lessons.js').Placed) => void} */
export function addButton(site, {name, id, anchor, count}) {
    const button = `<div class="runnable" data-program="${name}"><button>Edit and run</button></div>`;
    let seen = 0;
    edit(join(site, `${id}.html`), (page) =>
        page.replace(anchor, (match) => (seen++ === count ? match + button : match)),
    );
}

/** @param {string} site */
export function leaveOutInstructorsPages(site) {
    const note =
        "<p>The instructor's guide and the solutions are in the full copy of Warpwise, and not on this site.</p>";
    for (const id of INSTRUCTORS_PAGES) {
        edit(join(site, `${id}.html`), (page) =>
            page.replace(/(?<=<div class="contents">)[^]*(?=<\/main>)/, `${note}</div></div>`),
        );
        edit(join(site, 'text.js'), (text) =>
            text.replace(new RegExp(`^\\["${id}.html",$[^]*?^\\],\\n`, 'm'), ''),
        );
        edit(join(site, 'outline.js'), (text) =>
            text.replace(new RegExp(`^.*"${id}.html#.*\\n`, 'gm'), ''),
        );
    }
}
