// Turns one recorded launch into steps, and follows a value back to its inputs. It draws nothing.
// data.h describes the record.
'use strict';

/** An event's id is its thread's number times this, plus its turn in that thread. */
const TURNS = 512;

class Launch {
    constructor(record) {
        Object.assign(this, record);
        this.blockSize = this.shape[0] * this.shape[1] * this.shape[2];
        this.threads = this.blockSize * this.blocks.length;
        this.events = new Map();
        this.eventsOf = Array.from({length: this.threads}, () => []);
        this.steps = [];
        for (const array of this.arrays) array.pasts = new Map();
        for (const row of this.rows) this.addRow(row);
        this.findings.forEach((finding) => this.placeFinding(finding));
        this.steps.forEach((step, number) => (step.number = number));
        this.rows.filter((row) => row.kind === 'receive').forEach((row) => this.addOwnValues(row));
    }

    /** A step is one line's loads and what it then does with them. */
    addRow(row) {
        let step = this.steps.at(-1);
        if (!step || !continues(step, row)) this.steps.push((step = newStep(row.calls)));
        step.rows.push(row);
        row.events = row.events.map(([id, value, sources, uses, more]) => {
            const thread = threadOf(id);
            const order = this.events.size;
            const event = {id, order, thread, row, step, value, sources, uses, ...more};
            this.events.set(id, event);
            this.eventsOf[thread].push(event);
            addTo(step.byThread, thread, event);
            if (event.at) this.addAccess(event);
            return event;
        });
    }

    /** Each element of an array has a past: the events that touched it. */
    addAccess(event) {
        [, event.offset, event.bytes] = event.at;
        event.array = this.arrays[event.at[0]];
        if (!event.array) return;
        for (const index of indicesOf(event)) addTo(event.array.pasts, index, event);
    }

    /** A fault that is no event, such as an access out of bounds, may need a step of its own. */
    placeFinding(finding) {
        const first = finding.parties.find((party) => !party.elsewhere);
        finding.parties.forEach((party) => (party.step = this.events.get(party.event)?.step));
        finding.step = first?.step;
        if (!finding.step) {
            const cut = first?.after !== undefined && !this.events.has(first.after);
            const before = this.steps.indexOf(this.events.get(first?.after)?.step);
            const alike = this.steps.findIndex((step) => sameLine(step.calls[0], finding.calls[0]));
            const at =
                first && !cut ? before + 1 : !first && alike >= 0 ? alike : this.steps.length;
            const next = this.steps[at];
            if (!next || !sameLine(next.calls[0], finding.calls[0]))
                this.steps.splice(at, 0, newStep(finding.calls, cut));
            finding.step = this.steps[at];
        }
        for (const step of new Set([finding.step, ...finding.parties.map((party) => party.step)]))
            step?.findings.push(finding);
    }

    /** The reads of its own thread that `event` was computed from. An atomic may be its own. */
    readsUsedBy(event) {
        const reads = [];
        for (let bits = BigInt(`0x0${event.uses}`), turn = 0; bits; bits >>= 1n, turn++) {
            if (bits & 1n) reads.push(this.events.get(event.thread * TURNS + turn));
        }
        return reads.filter(Boolean);
    }

    /** A value that a thread made from no read, and passed to a shuffle, is an input too, though no
     *  experiment can change it. It counts wherever threads go on to combine what that shuffle gave
     *  them with something more. */
    addOwnValues(shuffle) {
        const madeBy = (thread) =>
            shuffle.events[0].step.byThread
                .get(thread)
                ?.find((event) => event.row.kind === 'pass' && !event.uses);
        if (!shuffle.events.some((got) => madeBy(got.thread))) return;
        for (const row of this.rows.filter(writes)) {
            const users = row.events
                .map((event) => [event, this.readsUsedBy(event)])
                .filter(([, reads]) => reads.some((read) => read.row === shuffle));
            if (users.some(([event, reads]) => reads.every((read) => read.value !== event.value)))
                users.forEach(([event]) => (event.own ??= madeBy(event.thread)));
        }
    }

    /** Every event that led to `start`; and among them the loads of what this block did not write,
     *  and the threads that made a value from no read. */
    trailOf(start) {
        const trail = {events: new Set(), inputs: new Map(), makers: new Set(), unsure: false};
        const waiting = [start];
        const followRead = (read) => {
            waiting.push(...read.sources.map((id) => this.events.get(id)).filter(Boolean));
            if (!read.sources.length && read.element) trail.inputs.set(read.element, read);
        };
        while (waiting.length) {
            const event = waiting.pop();
            if (trail.events.has(event)) continue;
            trail.events.add(event);
            trail.unsure ||= Boolean(event.unsure);
            const reads = this.readsUsedBy(event);
            // An atomic returns the old value, to which its own operand added nothing.
            reads.forEach((read) =>
                read.row.kind === 'atomic' ? followRead(read) : waiting.push(read),
            );
            if (event.own) waiting.push(event.own);
            if (!writes(event.row)) followRead(event);
            else if (reads.every((read) => read === event)) trail.makers.add(event.thread);
        }
        return trail;
    }

    /** The event whose value a thread shows at a step: what it wrote or read there, or last did. */
    valueAt(number, thread) {
        const events = this.eventsOf[thread];
        let last = countUpTo(events, number) - 1;
        while (last >= 0 && !events[last].value) last--;
        if (last < 0) return undefined;
        const together = events[last].step.byThread.get(thread);
        return together.findLast((event) => event.row.kind !== 'receive') ?? together[0];
    }

    /** What an element holds after a step: text, or undefined if no event so far tells. */
    contentAt(number, array, index) {
        const past = array.pasts.get(index) ?? [];
        const event = past[countUpTo(past, number) - 1];
        if (!event || readsNothing(event)) return undefined;
        if (event.bytes === array.item && event.offset === index * array.item) return event.value;
        return event.parts?.[index - event.offset / array.item] ?? '?';
    }

    /** The number of the nearest step before or after this one that `thread` takes part in. */
    stepOfThread(number, thread, forwards) {
        const events = this.eventsOf[thread];
        const at = forwards ? countUpTo(events, number) : countUpTo(events, number - 1) - 1;
        return events[at]?.step.number ?? number;
    }

    /** The other threads whose values `event` reads. */
    giversOf(event) {
        return [...new Set(event.sources.map(threadOf))].filter(
            (thread) => thread !== event.thread,
        );
    }
}

const newStep = (calls, cut) => ({rows: [], calls, byThread: new Map(), findings: [], cut});
const threadOf = (id) => Math.floor(id / TURNS);
const writes = (row) => ['store', 'atomic', 'pass'].includes(row.kind);
/** Whether it loads shared memory that no thread has written. */
const readsNothing = (event) =>
    event.row.kind === 'load' && event.array?.space === 'shared' && !event.sources.length;
const sameLine = (a, b) => String(a) === String(b);

function addTo(lists, key, item) {
    if (lists.has(key)) lists.get(key).push(item);
    else lists.set(key, [item]);
}

/** The whole numbers that `bytes` bytes from `start` touch, in units of `unit` bytes. */
function unitsOf(start, bytes, unit) {
    const units = [];
    for (let at = Math.floor(start / unit); at * unit < start + bytes; at++) units.push(at);
    return units;
}

const indicesOf = ({offset, bytes, array}) => unitsOf(offset, bytes, array.item);

/** How many of `events`, which are in order, come in the steps up to and including this one. */
function countUpTo(events, number) {
    let [low, high] = [0, events.length];
    while (low < high) {
        const middle = (low + high) >> 1;
        if (events[middle].step.number <= number) low = middle + 1;
        else high = middle;
    }
    return low;
}

function continues(step, row) {
    const last = step.rows.at(-1);
    if (!row.events.some(([id]) => step.byThread.has(threadOf(id)))) return false;
    const repeats = step.rows.some((r) => r.instruction === row.instruction && r.kind === row.kind);
    if (repeats || !sameLine(step.calls, row.calls)) return false;
    return last.kind === 'pass'
        ? ['receive', 'vote'].includes(row.kind)
        : last.kind === 'load' && row.kind !== 'barrier';
}

/** `0 to 33, 40` for those numbers. */
function runsOf(numbers) {
    const runs = [];
    for (const number of [...numbers].sort((a, b) => a - b)) {
        if (runs.at(-1)?.[1] === number - 1) runs.at(-1)[1] = number;
        else runs.push([number, number]);
    }
    return runs.map(([from, to]) => (from === to ? from : `${from} to ${to}`)).join(', ');
}
