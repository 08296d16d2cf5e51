// What the page calls launches, threads and their deeds. It draws nothing.
'use strict';

const WARP_SIZE = 32;
const WORD_BYTES = 4;
const SECTOR_BYTES = 32;

const countOf = (count, thing) => `${count} ${thing}${count === 1 ? '' : 's'}`;
const lineName = ([file, line]) => `${file.split('/').pop()}:${line}`;
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

// ---- Threads ----

const blockOf = (launch, thread) => Math.floor(thread / launch.blockSize);
const rankOf = (launch, thread) => thread % launch.blockSize;
const dimensionsOf = ({shape}) => (shape[2] > 1 ? 3 : shape[1] > 1 ? 2 : 1);

/** `37`, or `(5,2)` in a block of more dimensions. */
function indexName(launch, thread) {
    const [width, height] = launch.shape;
    const rank = rankOf(launch, thread);
    const index = [
        rank % width,
        Math.floor(rank / width) % height,
        Math.floor(rank / width / height),
    ];
    return dimensionsOf(launch) > 1 ? `(${index.slice(0, dimensionsOf(launch))})` : `${rank}`;
}

/** `thread (5,2)`, and its block if the page has two. */
function threadName(launch, thread) {
    const block = launch.blocks.length > 1 ? ` of ${launch.blocks[blockOf(launch, thread)]}` : '';
    return `thread ${indexName(launch, thread)}${block}`;
}

/** `t0 to 3, 7` or `(5,2)`, and their block if it is not that of the thread that `reads` them. */
function threadNames(launch, threads, reads) {
    const byBlock = new Map();
    threads.forEach((thread) => addTo(byBlock, blockOf(launch, thread), thread));
    const names = [...byBlock].map(([block, some]) => {
        const list =
            dimensionsOf(launch) > 1 && some.length <= 4
                ? some.map((thread) => indexName(launch, thread)).join(', ')
                : `t${runsOf(some.map((thread) => rankOf(launch, thread)))}`;
        return block === blockOf(launch, reads) ? list : `${list} of ${launch.blocks[block]}`;
    });
    return names.join(' and ');
}

/** The rank that `37`, `5,2` or `(5, 2)` stands for, or undefined if the block has none such. */
function parseRank(launch, text) {
    if (!/^\s*\(?\s*\d+(\s*[, ]\s*\d+){0,2}\s*\)?\s*$/.test(text)) return undefined;
    const numbers = text.match(/\d+/g).map(Number);
    const limits = numbers.length > 1 ? launch.shape : [launch.blockSize];
    if (numbers.some((number, axis) => number >= limits[axis])) return undefined;
    const [x, y = 0, z = 0] = numbers;
    return x + launch.shape[0] * (y + launch.shape[1] * z);
}

function launchName(launch) {
    const {kernel, shape, blockSize, blocks, grid, findings} = launch;
    const threads =
        dimensionsOf(launch) > 1
            ? `${shape.slice(0, dimensionsOf(launch)).join(' × ')} threads`
            : countOf(blockSize, 'thread');
    const which = grid > 1 ? `, ${blocks.join(' and ')} of ${grid}` : '';
    return `${kernel}: ${threads}${which}${findings.length ? ' ⚠' : ''}`;
}

// ---- Banks and sectors ----

/** Each way to colour memory: the space that it applies to, and the size of a piece there. */
const COLOURINGS = {
    bank: {space: 'shared', bytes: WORD_BYTES, numberOf: (word) => word & (WARP_SIZE - 1)},
    sector: {space: 'global', bytes: SECTOR_BYTES, numberOf: (sector) => sector},
};

/** The words or sectors of an access. There are none if the colouring is for another space. */
function piecesOf({array, offset, bytes}, colouring) {
    const way = COLOURINGS[colouring];
    return way && array?.space === way.space ? unitsOf(array.start + offset, bytes, way.bytes) : [];
}

/** Its banks or sectors. */
const numbersOf = (access, colouring) =>
    piecesOf(access, colouring).map(COLOURINGS[colouring]?.numberOf ?? Number);

/** What the lanes of a thread's warp ask of banks or sectors, along with its `event`. */
function warpSentence(launch, event, colouring) {
    const warpOf = (thread) => Math.floor(rankOf(launch, thread) / WARP_SIZE);
    const lanes = event.row.events.filter((other) => warpOf(other.thread) === warpOf(event.thread));
    const pieces = new Set(lanes.flatMap((lane) => piecesOf(lane, colouring)));
    const who = `Here ${countOf(lanes.length, 'lane')} of warp ${warpOf(event.thread)}`;
    const verb = lanes.length === 1 ? 'uses' : 'use';
    if (!pieces.size) return '';
    if (colouring === 'sector') {
        const bytes = new Set(lanes.map((lane) => `${lane.at}`)).size * event.bytes;
        return `${who} ${verb} ${bytes} bytes, in ${countOf(pieces.size, 'sector')}.`;
    }
    const wordsIn = new Map();
    pieces.forEach((word) => addTo(wordsIn, COLOURINGS.bank.numberOf(word), word));
    const most = Math.max(...[...wordsIn.values()].map((words) => words.length));
    return (
        `${who} ${verb} ${countOf(pieces.size, 'word')} in ${countOf(wordsIn.size, 'bank')}` +
        (most > 1 ? `, with ${most} in one bank.` : '.')
    );
}

// ---- Deeds ----

/** ` from t4`, or whatever else is to be said of where a value came from. */
function originOf(launch, event) {
    const givers = launch.giversOf(event);
    if (event.changed) return ' from another block';
    if (readsNothing(event)) return ', not written yet';
    return givers.length ? ` from ${threadNames(launch, givers, event.thread)}` : '';
}

/** One thing that a thread did, with the name and the indices of what it touched. */
function deedOf(launch, event, colouring) {
    const {element, value} = event;
    const numbers = numbersOf(event, colouring);
    const where = numbers.length ? `, in ${colouring} ${runsOf(new Set(numbers))}` : '';
    const deeds = {
        load: () => `reads ${element} = ${value}${originOf(launch, event)}`,
        store: () => `writes ${element} = ${value}`,
        atomic: () => `updates ${element} from ${event.old} to ${value}`,
        pass: () => `gives ${value}`,
        receive: () => `gets ${value}${originOf(launch, event)}`,
        vote: () => `gets ${value}`,
        barrier: () => 'waits',
    };
    return deeds[event.row.kind]() + where;
}

/** The same, short enough for a thread's box, which already has the value of the event `boxed`. */
function briefDeedOf(launch, event, boxed) {
    const {element, value} = event;
    const own = event === boxed ? '' : value;
    const deeds = {
        load: () => `← ${element}${own && ` = ${own}`}${originOf(launch, event)}`,
        store: () => `→ ${element}`,
        atomic: () => `↔ ${element}`,
        pass: () => own && `gives ${own}`,
        receive: () => `${own}${originOf(launch, event)}`.trim(),
        vote: () => '',
        barrier: () => 'waits',
    };
    return deeds[event.row.kind]();
}

/** Which of a race's two accesses came first, if both are on the page. */
function orderSentence(launch, finding) {
    const events = finding.parties.map((party) => launch.events.get(party.event));
    if (finding.kind !== 'race' || events.length < 2 || !events.every((event) => event?.element))
        return '';
    const verbs = {load: 'read', store: 'wrote', atomic: 'updated'};
    const [first, second] = events.sort((a, b) => a.order - b.order);
    const did = (event, what) =>
        `${capitalised(threadName(launch, event.thread))} ${verbs[event.row.kind]} ${what}`;
    const element = finding.element ?? first.element;
    return (
        `${did(first, element)} first, at step ${first.step.number + 1}. ` +
        `${did(second, 'it')} after that, at step ${second.step.number + 1}.`
    );
}
