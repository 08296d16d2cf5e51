// Draws each shared array in its own shape, and the rows of global memory that a step touches.
'use strict';

/** The elements in a row of an array that has one dimension. */
const ROW_LENGTH = 16;
/** A larger shared array is drawn as global memory is. */
const MOST_WHOLE_CELLS = 4608;
const MOST_TOUCHED_ROWS = 40;

const sizeOf = (array) => array.shape.reduce((product, length) => product * length, 1);

function rowLengthOf(array) {
    return array.shape.length > 1 ? array.shape.at(-1) : Math.min(ROW_LENGTH, sizeOf(array)) || 1;
}

/** `[2][5]` */
function indexText({shape}, index) {
    const indices = [];
    for (const length of shape.slice(1).reverse()) {
        indices.unshift(index % length);
        index = Math.floor(index / length);
    }
    return shape.length ? [index, ...indices].map((at) => `[${at}]`).join('') : '';
}

/** For each array that a step touches, the classes of each element that it touches. */
function marksOf(step) {
    const marks = new Map();
    const mark = (array, index, ...classes) => {
        if (!marks.has(array)) marks.set(array, new Map());
        marks.get(array).set(index, new Set([...(marks.get(array).get(index) ?? []), ...classes]));
    };
    for (const event of step.rows.flatMap((row) => row.events).filter(({array}) => array)) {
        const classes = classesOf({
            read: event.row.kind !== 'store',
            written: event.row.kind !== 'load',
            followed: event.thread === shown.followed,
        });
        for (const index of indicesOf(event)) mark(event.array, index, ...classes);
    }
    for (const finding of step.findings) {
        const array = shown.launch.arrays[finding.array];
        if (array) mark(array, Math.floor(finding.offset / array.item), 'faulty');
    }
    return marks;
}

/** The numbers of the rows to draw, and how many touched ones are left out. */
function rowsToDraw(array, marks) {
    const length = rowLengthOf(array);
    if (array.space === 'shared' && sizeOf(array) <= MOST_WHOLE_CELLS)
        return [unitsOf(0, sizeOf(array), length), 0];
    const matters = ([, classes]) => Number(classes.has('followed') || classes.has('faulty'));
    const touched = [...marks].sort((a, b) => matters(b) - matters(a) || a[0] - b[0]);
    const rows = [...new Set(touched.map(([index]) => Math.floor(index / length)))];
    const kept = rows.slice(0, Math.ceil((MOST_TOUCHED_ROWS * ROW_LENGTH) / length));
    return [kept.sort((a, b) => a - b), rows.length - kept.length];
}

function newElement(array, index, classes = new Set()) {
    const {launch, number, colouring} = shown;
    if (index >= sizeOf(array)) return element('td', {className: 'absent'});
    const content = launch.contentAt(number, array, index);
    const numbers = numbersOf({array, offset: index * array.item, bytes: array.item}, colouring);
    const title = [
        `${array.name}${indexText(array, index)}${content ? ` = ${content}` : ''}`,
        ...[...classes].filter((mark) => mark !== 'followed'),
        ...(numbers.length ? [`${colouring} ${runsOf(new Set(numbers))}`] : []),
    ].join(', ');
    const cell = element('td', {className: [...classes].join(' '), title}, content ?? '·');
    if (classes.size) cell.style.background = stripes(numbers.slice(0, 4));
    return cell;
}

function newTable(array, marks) {
    const length = rowLengthOf(array);
    const [rows, leftOut] = rowsToDraw(array, marks);
    const columns = [...Array(length).keys()];
    const header = (text, scope) => element('th', {scope}, text);
    const rowName = (row) =>
        array.shape.length > 1
            ? indexText(array, row * length).replace(/\[\d+\]$/, '')
            : indexText(array, row * length);
    const newRow = (row) =>
        element(
            'tr',
            {},
            header(rowName(row), 'row'),
            ...columns.map((x) => newElement(array, row * length + x, marks.get(row * length + x))),
        );
    const {blocks} = shown.launch;
    const caption = [
        `: ${array.space} memory`,
        array.space === 'shared' && blocks.length > 1 ? ` of ${blocks[array.block]}` : '',
        leftOut ? `, without ${countOf(leftOut, 'more row')} of this step` : '',
    ];
    const sign = array.shape.length > 1 ? '' : '+';
    const name = array.name + array.shape.map((count) => `[${count}]`).join('');
    return element(
        'table',
        {},
        element('caption', {}, bold(name), ...caption),
        ...(length > 1
            ? [element('tr', {}, header('', 'col'), ...columns.map((x) => header(sign + x, 'col')))]
            : []),
        ...rows.map(newRow),
    );
}

function drawMemory(step) {
    const marks = marksOf(step);
    const {arrays} = shown.launch;
    const drawn = [
        ...arrays.filter((array) => array.space === 'shared'),
        ...arrays.filter((array) => array.space !== 'shared' && marks.has(array)),
    ];
    const key = (className, text) => element('span', {className}, text);
    const legend = drawn.length
        ? paragraph('After this step: ', key('read', 'read'), ' ', key('written', 'written'))
        : paragraph('This step touches no memory.');
    const tables = drawn.map((array) => newTable(array, marks.get(array) ?? new Map()));
    part('memory').replaceChildren(legend, ...tables);
}

/** Brings into view the cell that matters most. */
function revealMemory() {
    const pane = part('memory');
    const cell = ['td.faulty', 'td.followed.written', 'td.followed', 'td.written', 'td.read']
        .map((selector) => pane.querySelector(selector))
        .find(Boolean);
    if (cell) reveal(cell, pane);
}
