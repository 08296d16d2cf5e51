// Draws the threads, in the shape of their block. All text goes in as text, never as markup.
'use strict';

const part = (id) => document.getElementById(id);

/** What the page shows now. */
const shown = {
    launch: null,
    number: 0,
    file: null,
    cells: [],
    dots: [],
    followed: 0,
    colouring: '',
    chosen: null,
    trail: null,
};

function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    for (const child of children) made.append(child);
    return made;
}

const button = (text, onclick, className = '') => element('button', {onclick, className}, text);
const paragraph = (...children) => element('p', {}, ...children);
const bold = (text) => element('b', {}, text);
const classesOf = (marks) => Object.keys(marks).filter((mark) => marks[mark]);

/** Scrolls `pane` alone: scrollIntoView would also scroll a page that embeds this one. */
function reveal(child, pane, always = false) {
    const [inner, outer] = [child, pane].map((box) => box.getBoundingClientRect());
    const [top, left] = [inner.top - outer.top, inner.left - outer.left];
    if (always || top < 0 || top + inner.height > pane.clientHeight)
        pane.scrollTop += top - Math.max(0, pane.clientHeight - inner.height) / 2;
    if (!always && (left < 0 || left + inner.width > pane.clientWidth))
        pane.scrollLeft += left - Math.max(0, pane.clientWidth - inner.width) / 2;
}

/** Neighbouring numbers get hues that are far apart. */
const tintOf = (number) => `hsl(${(number * 137.5) % 360} 75% var(--tint))`;

/** A background with a stripe for each of these banks or sectors. */
function stripes(numbers) {
    const share = 100 / numbers.length;
    const stops = numbers.map((n, i) => `${tintOf(n)} ${i * share}% ${(i + 1) * share}%`);
    return numbers.length ? `linear-gradient(to right, ${stops})` : '';
}

// ---- At each step ----

function drawThread(thread, step, givers) {
    const {launch, number, trail, chosen, colouring} = shown;
    const cell = shown.cells[thread];
    const events = step.byThread.get(thread) ?? [];
    const value = launch.valueAt(number, thread);
    const fault = step.findings.find(({parties}) =>
        parties.some((party) => !party.elsewhere && party.thread === thread),
    );
    const classes = classesOf({
        busy: events.length,
        gave: givers.has(thread),
        'on-trail': events.some((event) => trail?.events.has(event)),
        chosen: value && value === chosen,
        faulty: fault,
        followed: thread === shown.followed,
    }).join(' ');
    const deeds = events.map((event) => deedOf(launch, event, colouring)).join('\n');
    const brief = events
        .map((event) => briefDeedOf(launch, event, value))
        .filter(Boolean)
        .join('\n');
    const index = indexName(launch, thread);
    const name = `${dimensionsOf(launch) > 1 ? '' : 't'}${index}`;
    const texts = [fault ? `${name} ⚠ ${fault.element ?? ''}` : name, value?.value ?? '·', brief];

    // Most threads of a large block look as they did at the last step.
    const look = [classes, deeds, ...texts].join('|');
    if (cell.look === look) return;
    cell.look = look;
    shown.dots[thread].className = classes;
    cell.className = `thread ${classes}`;
    cell.tabIndex = thread === shown.followed ? 0 : -1;
    cell.title = `${threadName(launch, thread)}\n${deeds}`.trim();
    cell.style.background = stripes(events.flatMap((e) => numbersOf(e, colouring).slice(0, 1)));
    texts.forEach((text, line) => (cell.children[line].textContent = text));
}

function drawThreads(step) {
    const givers = new Set(shown.trail?.makers);
    shown.trail?.inputs.forEach((read) => givers.add(read.thread));
    shown.cells.forEach((cell, thread) => drawThread(thread, step, givers));
}

// ---- For each launch ----

function newCell(thread, onClick) {
    const cell = button('', () => onClick(thread));
    cell.replaceChildren(element('small', {}), element('span', {}), element('small', {}));
    return cell;
}

const slices = (items, length) =>
    unitsOf(0, items.length, length).map((at) => items.slice(at * length, (at + 1) * length));

const heading = (text) => element('h3', {}, text);

function layOutRow(cells) {
    return slices(cells, WARP_SIZE).map((lanes, warp) =>
        element('div', {className: 'warp'}, heading(`Warp ${warp}`), ...lanes),
    );
}

function layOutPlanes(cells, [width, height, depth]) {
    const label = (text) => element('i', {ariaHidden: 'true'}, text);
    return slices(cells, width * height).flatMap((plane, z) => {
        const grid = element('div', {className: 'plane'}, label('y \\ x'));
        grid.style.setProperty('--columns', width);
        for (let x = 0; x < width; x++) grid.append(label(x));
        slices(plane, width).forEach((row, y) => grid.append(label(y), ...row));
        return depth > 1 ? [heading(`z = ${z}`), grid] : [grid];
    });
}

/** Sizes a row's cells by their longest texts, so that nothing moves from step to step. */
function sizeCells(launch) {
    let [value, name] = [1, 1];
    for (const event of launch.events.values()) {
        if (!readsNothing(event)) value = Math.max(value, event.value.length);
        name = Math.max(name, Math.min(event.element?.length ?? 0, 24));
    }
    const {style} = document.body;
    style.setProperty('--cell', `${Math.max(84, value * 9.2 + 12, name * 7 + 26)}px`);
    style.setProperty('--warps', launch.threads / WARP_SIZE);
}

function layOutThreads(launch, onClick, onDot) {
    const threads = [...Array(launch.steps.length && launch.threads).keys()];
    const isRow = dimensionsOf(launch) === 1;
    shown.cells = threads.map((thread) => newCell(thread, onClick));
    shown.dots = threads.map((thread) => element('i', {onclick: () => onDot(thread)}));
    const blocks = slices(shown.cells, launch.blockSize).map((cells, block) =>
        element(
            'section',
            {},
            ...(launch.blocks.length > 1 ? [heading(bold(capitalised(launch.blocks[block])))] : []),
            ...(isRow ? layOutRow(cells) : layOutPlanes(cells, launch.shape)),
        ),
    );
    part('threads').replaceChildren(...blocks);
    part('map').replaceChildren(...shown.dots);
    part('map').hidden = !isRow || threads.length <= 2 * WARP_SIZE;
    part('busy-label').hidden = !isRow;
    sizeCells(launch);
}
