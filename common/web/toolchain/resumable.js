// Makes a function able to stop at a call and go on later, so that there can be fibers.
//
// WebAssembly's own stack can be neither switched nor copied. So to switch, every function on it
// returns, and on its way out pushes its locals onto the fiber's stack in memory. To resume, they
// are called again, pop their locals, and branch straight to the call that they were in.
// platform/web/fibers.c directs this, through a mode and a cursor.
import {CodeWriter, OP, applyEffect} from './instructions.js';

/** @typedef {import('./instructions.js').Instruction} Instruction */
/** @typedef {import('./instructions.js').Code} Code */

/**
 * @typedef {object} Switching
 * @property {number} mode  The address of a word that is 0 unless a fiber is being left or resumed.
 * @property {number} cursor  The address of the pointer to the latest locals that were pushed.
 * @property {(call: Instruction) => boolean} maySwitch
 * @property {Set<number>} [scratch]  Given only for unoptimised code: locals that are never kept.
 */

/** @type {(type: string) => number} */
const sizeOf = (type) => (type === 'i' || type === 'f' ? 4 : 8);

/**
 * Numbers the calls that may switch, from 1, and finds the locals that each must keep. Unoptimised
 * code has hundreds, most of them set once and used soon after. The others are always kept.
 * @param {Code} code
 * @param {Switching} switching
 */
function survey(code, {maySwitch, scratch}) {
    /** The calls in each instruction that has any. @type {Map<Instruction, [number, number]>} */
    const calls = new Map();
    const places = [0];
    const lives = code.locals.map((_, local) => ({
        sets: Number(local < code.parameterCount),
        from: 0,
        to: -1,
    }));
    /** @type {{start: number, users: typeof lives}[]} */
    const loops = [];
    let place = 0;

    /** @param {Instruction} each */
    function visit(each) {
        const first = places.length;
        place++;
        if (each.op === OP.LOOP) loops.push({start: place, users: []});
        each.body?.forEach(visit);
        if (each.op === OP.LOOP) loops.pop()?.users.forEach((life) => (life.to = place + 1));
        if (each.op === OP.SET || each.op === OP.TEE) {
            lives[each.operand].sets++;
            lives[each.operand].from = place;
        } else if (each.op === OP.GET) {
            const life = lives[each.operand];
            life.sets ||= 2;
            life.to = Math.max(life.to, place);
            loops.find(({start}) => start > life.from)?.users.push(life);
        } else if ((each.op === OP.CALL || each.op === OP.CALL_INDIRECT) && maySwitch(each)) {
            places.push(place);
        }
        if (places.length > first) calls.set(each, [first, places.length - 1]);
    }
    visit(code.whole);

    /** @type {number[][]} */
    const kept = places.map(() => []);
    lives.forEach(({sets, from, to}, local) => {
        if (to < 0 || scratch?.has(local)) return;
        if (sets > 1 || !scratch) return kept[0].push(local);
        let [low, high] = [1, places.length];
        while (low < high) {
            const middle = (low + high) >> 1;
            [low, high] = places[middle] > from ? [low, middle] : [middle + 1, high];
        }
        for (; places[low] < to; low++) kept[low].push(local);
    });
    return {calls, kept};
}

class ResumableWriter extends CodeWriter {
    /** @type {Map<string, number>} */
    spares = new Map();
    leaving = {};

    /**
     * @param {Code} code
     * @param {Switching} switching
     */
    constructor(code, switching) {
        super(code);
        this.switching = switching;
        const {calls, kept} = survey(code, switching);
        this.calls = calls;
        this.kept = kept;
        /** The number of the call to go back to, or 0. */
        this.resume = code.locals.push('i') - 1;
        this.cursor = code.locals.push('i') - 1;
    }

    /** @param {number} address */
    loadWord(address) {
        return this.with(OP.CONSTANT, 0).access(OP.LOAD, 'i', address);
    }

    /** @type {(locals: number[], pushes: boolean) => void} */
    move(locals, pushes) {
        if (!locals.length) return;
        const types = this.code.locals;
        const bytes = locals.reduce((sum, local) => sum + sizeOf(types[local]), 0);
        this.with(OP.CONSTANT, 0).loadWord(this.switching.cursor);
        if (pushes) this.with(OP.CONSTANT, -bytes).byte(OP.ADD).with(OP.TEE, this.cursor);
        else this.with(OP.TEE, this.cursor).with(OP.CONSTANT, bytes).byte(OP.ADD);
        this.access(OP.STORE, 'i', this.switching.cursor);
        let offset = 0;
        for (const local of locals) {
            this.with(OP.GET, this.cursor);
            if (pushes) this.with(OP.GET, local).access(OP.STORE, types[local], offset);
            else this.access(OP.LOAD, types[local], offset).with(OP.SET, local);
            offset += sizeOf(types[local]);
        }
    }

    /**
     * Empties the operand stack into locals, as no value can be carried over a block's end.
     * @param {string[]} stack
     */
    spill(stack) {
        const locals = stack.map((type, depth) => {
            const local = this.spares.get(type + depth) ?? this.code.locals.push(type) - 1;
            this.spares.set(type + depth, local);
            return local;
        });
        [...locals].reverse().forEach((local) => this.with(OP.SET, local));
        return locals;
    }

    /** @type {(call: Instruction, number: number, operands: number[]) => void} */
    writeCall(call, number, operands) {
        // A function that is resumed takes no notice of its arguments.
        const under = operands.slice(0, operands.length - call.effect.indexOf(':'));
        const kept = [
            ...this.kept[number],
            ...under,
            ...(call.op === OP.CALL ? [] : operands.slice(-1)),
        ];
        if (kept.length) {
            this.with(OP.GET, this.resume).begin({}, OP.IF).move(kept, false);
            this.end();
        }
        this.with(OP.CONSTANT, 0).with(OP.SET, this.resume);
        operands.forEach((local) => this.with(OP.GET, local));
        this.write(call);
        this.loadWord(this.switching.mode).begin({}, OP.IF).move(kept, true);
        this.with(OP.CONSTANT, number).with(OP.SET, this.resume).branch(OP.BR, this.leaving).end();
    }

    /**
     * Puts a block round all that comes before each stop, and starts with a branch to the right end.
     * @param {Instruction} block
     */
    writeWithStops(block) {
        const body = block.body ?? [];
        const stops = body
            .filter((each) => this.calls.has(each))
            .map((each) => ({last: this.calls.get(each)?.[1] ?? 0}));
        this.begin(block, block.op, block.effect.split(':')[1]);
        [...stops].reverse().forEach((stop) => this.begin(stop));
        this.with(OP.GET, this.resume).begin({}, OP.IF);
        /** @type {(some: typeof stops) => void} */
        const search = (some) => {
            if (some.length === 1) return void this.branch(OP.BR, some[0]);
            const half = some.length >> 1;
            this.with(OP.GET, this.resume)
                .with(OP.CONSTANT, some[half - 1].last + 1)
                .byte(OP.BELOW);
            this.begin({}, OP.IF);
            search(some.slice(0, half));
            this.end();
            search(some.slice(half));
        };
        search(stops);
        this.end();

        /** @type {string[]} */
        const stack = [];
        for (const each of body) {
            const [number] = this.calls.get(each) ?? [];
            if (!number) {
                this.write(each);
            } else if (each.body) {
                if (stack.length || each.op === OP.IF)
                    throw new Error('a function cannot be made resumable');
                this.end().writeWithStops(each);
            } else {
                const operands = this.spill(stack);
                this.end().writeCall(each, number, operands);
            }
            applyEffect(stack, each);
        }
        this.end();
    }

    writeFunction() {
        const {whole} = this.code;
        if (!this.calls.has(whole)) return (this.write(whole), this.finish());
        const always = [this.resume, ...this.kept[0]];
        this.loadWord(this.switching.mode).begin({}, OP.IF).move(always, false);
        this.end().begin(this.leaving).writeWithStops(whole);
        this.byte(OP.RETURN).end().move(always, true);
        const result = whole.effect.split(':')[1];
        if (result) this.with(OP.GET, this.code.locals.push(result) - 1);
        return this.finish();
    }
}

/**
 * @param {Code} code
 * @param {Switching} switching
 * @returns {Uint8Array} The function's new bytes.
 */
export const makeResumable = (code, switching) =>
    new ResumableWriter(code, switching).writeFunction();
