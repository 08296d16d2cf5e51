// A process's pages: those that it uses, and those of its copy, which stands in for fork.
// platform/web/host.h has the pages' states.

/** @typedef {import('./wasi.js').Memory} Memory */

const [PAGE, STEP] = [1 << 12, 1 << 16];
const [IDLE, SHARED] = [1, 2];

/** @type {(words: Int32Array, page: number) => boolean} */
function isBlank(words, page) {
    for (let at = (page * PAGE) / 4, end = at + PAGE / 4; at < end; at += 4)
        if (words[at] | words[at + 1] | words[at + 2] | words[at + 3]) return false;
    return true;
}

/** Of the stacks that a program maps, most is never touched, and costs nothing.
 * @param {Memory} memory */
export function countWrittenBytes({memory: {buffer}}) {
    const words = new Int32Array(buffer);
    let bytes = 0;
    for (let page = 0; page < buffer.byteLength / PAGE; page++)
        if (!isBlank(words, page)) bytes += PAGE;
    return bytes;
}

/** @type {(from: Memory, to: Memory, start: number, length: number) => void} */
const move = (from, to, start, length) => to.bytes(start, length).set(from.bytes(start, length));

/**
 * Most pages are those of stacks, and blank. Only the variables do not start so in the copy.
 * @param {Memory} original
 * @param {Memory} copy
 * @param {{states: number, variables: number, end: number}} addresses
 */
export function copyMemory(original, copy, {states, variables, end}) {
    const {buffer} = original.memory;
    copy.memory.grow((buffer.byteLength - copy.memory.buffer.byteLength) / STEP);
    move(original, copy, variables, end - variables);
    const words = new Int32Array(buffer);
    original.bytes(states, buffer.byteLength / PAGE).forEach((state, page) => {
        if (state !== IDLE && !isBlank(words, page)) move(original, copy, page * PAGE, PAGE);
    });
}

/** @type {(original: Memory, copy: Memory, states: number) => void} */
export function returnSharedPages(original, copy, states) {
    original.bytes(states, original.memory.buffer.byteLength / PAGE).forEach((state, page) => {
        if (state === SHARED) move(copy, original, page * PAGE, PAGE);
    });
}
