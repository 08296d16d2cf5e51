// Answers sim_decode() of platform/machine_code.h, so that estimates can be made here too.
//
// WebAssembly has no registers, so each local and each place on the operand stack counts as a slot
// in the function's frame. A call takes more primitives than one instruction may have, so each of
// its first bytes stands for a part of it: two load its arguments, one calls, and one keeps the result.
import {Reader} from './bytes.js';
import {CALL_BYTES, findBase} from './frames.js';
import {OP, applyEffect, readCode} from './instructions.js';
import {DESCRIPTION} from './module.js';

/** @typedef {import('./instructions.js').Instruction} Instruction */
/** @typedef {{code: number, to?: number, a?: number, b?: number, constant?: number, type?: number, bytes?: number}} Primitive */
/** @typedef {{way: number, next: number, target: number, primitives: Primitive[]}} Decoded */

// These follow the enumerations of that header, and sim_convention in platform/web/machine_code.c.
const [
    MOVE,
    LOAD,
    STORE,
    ADD,
    SUBTRACT,
    MULTIPLY,
    ,
    DIVIDE,
    REMAINDER,
    LEFT,
    RIGHT,
    AND,
    OR,
    XOR,
    COMPARE,
    SELECT,
    COUNT,
    ROOT,
    CONVERT,
    RESIZE,
    JOIN,
] = Array(21).keys();
const [GOES_ON, JUMPS, BRANCHES, CALLS, RETURNS, UNKNOWN_WAY] = Array(6).keys();
const [UNSIGNED, SIGNED, FLOAT, DOUBLE] = Array(4).keys();
const [LEFT_OPERAND, RIGHT_OPERAND, FRAME, STACK, FIRST_REAL, FLAGS, LITERAL] = [
    28, 29, 30, 31, 32, 64, 67,
];
const [SLOT_BYTES, MOST_PRIMITIVES, DEEPEST_OPERAND, ROOM_FOR_VARIABLES] = [8, 8, 64, 1 << 16];

const INTEGER_CODES = [
    COUNT,
    COUNT,
    COUNT,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    DIVIDE,
    REMAINDER,
    REMAINDER,
    AND,
    OR,
    XOR,
    LEFT,
    RIGHT,
    RIGHT,
    LEFT,
    RIGHT,
];
const REAL_CODES = [
    JOIN,
    JOIN,
    CONVERT,
    CONVERT,
    CONVERT,
    CONVERT,
    ROOT,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    SELECT,
    SELECT,
    JOIN,
];
const ACCESS_BYTES = [4, 8, 4, 8, 1, 1, 2, 2, 1, 1, 2, 2, 4, 4, 4, 8, 4, 8, 1, 2, 1, 2, 4];

/**
 * What a numeric instruction does, with MOVE for one that only changes how a value is seen.
 * @param {Instruction} instruction
 * @returns {Primitive}
 */
function meaningOf({op, effect}) {
    const [from, to] = [effect[0], effect.at(-1) ?? ''];
    const real = [from, to].find((type) => type === 'f' || type === 'F');
    const bytes = from === from.toUpperCase() ? 8 : 4;
    const type = real === 'f' ? FLOAT : real ? DOUBLE : SIGNED;
    if (op <= 0x66) return {code: COMPARE, type, bytes};
    if (op <= 0x8a) {
        const place = (op - 0x67) % INTEGER_CODES.length;
        return {
            code: INTEGER_CODES[place],
            type: [7, 9, 15].includes(place) ? UNSIGNED : SIGNED,
            bytes,
        };
    }
    if (op <= 0xa6) return {code: REAL_CODES[(op - 0x8b) % REAL_CODES.length], type, bytes};
    if (!real || (op >= 0xbc && op <= 0xbf)) return {code: MOVE};
    return {code: 'fF'.includes(from) && 'fF'.includes(to) ? RESIZE : CONVERT, type, bytes};
}

/** The registers of arguments or parameters of these types. @param {string} types */
function registersFor(types) {
    const used = {integers: 0, reals: 0};
    return [...types].map((type) =>
        'fF'.includes(type)
            ? FIRST_REAL + Math.min(used.reals++, 15)
            : Math.min(used.integers++, 15),
    );
}

class FunctionDecoder {
    /** By address. @type {Map<number, Decoded>} */
    decoded = new Map();
    /** What is known of the value in each slot. @type {Map<number, 'truth' | 'one' | 'narrow'>} */
    known = new Map();

    /**
     * @param {import('./instructions.js').Code} code
     * @param {number} start
     * @param {(callee: number) => number} addressOf
     */
    constructor(code, start, addressOf) {
        this.code = code;
        this.start = start;
        this.addressOf = addressOf;
        this.base = findBase(code);
        const {locals, parameterCount, whole} = code;
        const room = SLOT_BYTES * (locals.length + DEEPEST_OPERAND);
        const parameters = registersFor(locals.slice(0, parameterCount).join(''));
        const entry = [
            // The function's own variables lie above its frame, and the slots below.
            {code: ADD, to: FRAME, a: STACK, b: LITERAL, constant: -ROOM_FOR_VARIABLES},
            {code: ADD, to: STACK, a: FRAME, b: LITERAL, constant: -room},
            ...parameters.map((register, local) => this.keep(local, register)),
        ];
        // The bytes that list the locals are enough to hold the entry.
        const parts = Math.min(whole.at, Math.ceil(entry.length / MOST_PRIMITIVES));
        for (let part = 0; part < parts; part++)
            this.add(
                part,
                part + 1 < parts ? part + 1 : whole.at,
                entry.splice(0, MOST_PRIMITIVES),
            );
        this.decodeBlock(whole, []);
    }

    /** @type {(at: number, next: number, primitives?: Primitive[], way?: number, target?: number) => void} */
    add(at, next, primitives = [], way = GOES_ON, target = 0) {
        this.decoded.set(this.start + at, {way, next: this.start + next, target, primitives});
    }

    /** @type {(slot: number, to: number) => Primitive} */
    fetch(slot, to) {
        return {code: LOAD, to, a: FRAME, constant: -SLOT_BYTES * (slot + 1)};
    }

    /** @type {(slot: number, from: number) => Primitive} */
    keep(slot, from) {
        return {code: STORE, a: FRAME, b: from, constant: -SLOT_BYTES * (slot + 1)};
    }

    /** @type {(from: number, to: number) => Primitive[]} */
    copy(from, to) {
        const known = this.known.get(from);
        if (known) this.known.set(to, known);
        else this.known.delete(to);
        return [this.fetch(from, LEFT_OPERAND), this.keep(to, LEFT_OPERAND)];
    }

    /** @type {(block: Instruction, stack: string[]) => void} */
    decodeBlock(block, stack) {
        const body = block.body ?? [];
        const isWhole = block === this.code.whole;
        if (!isWhole) this.add(block.at, block.at + 2);
        for (const each of body) {
            const first = this.code.locals.length + stack.length - each.effect.indexOf(':');
            if (each.body) this.decodeBlock(each, []);
            else if (each.targets) this.decodeBranch(each, first);
            else if (each.op === OP.CALL || each.op === OP.CALL_INDIRECT)
                this.decodeCall(each, first);
            else if (each.op === OP.UNREACHABLE) this.add(each.at, each.end, [], UNKNOWN_WAY);
            else this.add(each.at, each.end, this.primitivesOf(each, first));
            applyEffect(stack, each);
        }
        if (isWhole) this.decodeReturn(block.end - 1, this.code.locals.length);
        else this.add(block.end - 1, block.end);
    }

    /** @type {(at: number, slot: number) => void} */
    decodeReturn(at, slot) {
        this.add(at, at + 1, [this.fetch(slot, 0), this.fetch(slot, FIRST_REAL)], RETURNS);
    }

    /** @type {(branch: Instruction, first: number) => void} */
    decodeBranch({op, at, end, targets = []}, first) {
        const [target] = targets;
        const address = this.start + (target.op === OP.LOOP ? target.at : target.end);
        if (op === OP.RETURN) this.decodeReturn(at, first - 1);
        else if (op === OP.BR_TABLE) this.add(at, end, [], UNKNOWN_WAY);
        else
            this.add(
                at,
                end,
                op === OP.BR ? [] : [this.fetch(first, FLAGS)],
                op === OP.BR ? JUMPS : BRANCHES,
                address,
            );
    }

    /** @type {(call: Instruction, first: number) => void} */
    decodeCall({op, at, end, effect, operand}, first) {
        const [types, result] = effect.split(':');
        const loads = registersFor(types).map((register, i) => this.fetch(first + i, register));
        for (let part = 0; part < CALL_BYTES - 1; part++)
            this.add(at + part, at + part + 1, loads.splice(0, MOST_PRIMITIVES));
        this.add(
            at + CALL_BYTES - 1,
            at + CALL_BYTES,
            [],
            CALLS,
            op === OP.CALL ? this.addressOf(operand) : 0,
        );
        this.add(at + CALL_BYTES, end, result ? [this.keep(first, registersFor(result)[0])] : []);
        this.known.delete(first);
    }

    /** @type {(instruction: Instruction, first: number) => Primitive[]} */
    primitivesOf(instruction, first) {
        const {op, operand, effect} = instruction;
        const [left, right] = [
            this.fetch(first, LEFT_OPERAND),
            this.fetch(first + 1, RIGHT_OPERAND),
        ];
        const result = this.keep(first, LEFT_OPERAND);
        if (op === OP.GET && operand !== this.base) return this.copy(operand, first);
        if (op === OP.SET || op === OP.TEE) return this.copy(first, operand);
        if (op > OP.CONSTANT + 3 && op < OP.MORE) return this.compute(instruction, first);
        this.known.delete(first);
        if (op === OP.GET || op === OP.GET_GLOBAL)
            return [
                {code: MOVE, to: LEFT_OPERAND, a: op === OP.GET || !operand ? FRAME : LITERAL},
                result,
            ];
        if (op === OP.SELECT)
            return [
                left,
                right,
                this.fetch(first + 2, FLAGS),
                {code: SELECT, to: LEFT_OPERAND, a: LEFT_OPERAND, b: RIGHT_OPERAND, bytes: 4},
                result,
            ];
        if (op >= OP.LOAD && op <= OP.LAST_STORE) {
            const access = {a: LEFT_OPERAND, constant: operand, bytes: ACCESS_BYTES[op - OP.LOAD]};
            return op < OP.STORE
                ? [left, {code: LOAD, to: LEFT_OPERAND, ...access}, result]
                : [left, right, {code: STORE, b: RIGHT_OPERAND, ...access}];
        }
        if (op >= OP.CONSTANT && op <= OP.CONSTANT + 3) {
            if (op === OP.CONSTANT && operand === 1) this.known.set(first, 'one');
            return [
                {code: MOVE, to: LEFT_OPERAND, a: LITERAL, constant: this.constantOf(instruction)},
                result,
            ];
        }
        return op === OP.MORE && effect[1] === ':' ? this.compute(instruction, first) : [];
    }

    /** A float's is its bits, and a double's its upper half. @param {Instruction} instruction */
    constantOf({op, end, operand}) {
        const {buffer, byteOffset} = this.code.bytes;
        if (op < OP.CONSTANT + 2) return operand;
        return (
            new DataView(buffer).getInt32(byteOffset + end - 4, true) *
            (op === OP.CONSTANT + 2 ? 1 : 2 ** 32)
        );
    }

    /**
     * clang keeps a truth in an integer, and checks a product for overflow by making it wide. A GPU
     * needs no instruction for either.
     * @type {(instruction: Instruction, first: number) => Primitive[]}
     */
    compute(instruction, first) {
        const {op, effect} = instruction;
        const meaning = meaningOf(instruction);
        const isBinary = effect.indexOf(':') === 2;
        const [a, b] = [this.known.get(first), this.known.get(first + 1)];
        if (
            (op === OP.IS_ZERO && a === 'truth') ||
            (b === 'one' &&
                (meaning.code === AND || (meaning.code === XOR && a === 'truth')) &&
                a === 'truth')
        )
            return [];
        if (meaning.code === MULTIPLY && a === 'narrow' && b === 'narrow') meaning.bytes = 4;
        if (meaning.code === COMPARE || effect === 'i:I')
            this.known.set(first, meaning.code === COMPARE ? 'truth' : 'narrow');
        else this.known.delete(first);
        return [
            this.fetch(first, LEFT_OPERAND),
            ...(isBinary ? [this.fetch(first + 1, RIGHT_OPERAND)] : []),
            {
                ...meaning,
                to: LEFT_OPERAND,
                a: LEFT_OPERAND,
                b: isBinary ? RIGHT_OPERAND : meaning.code === COMPARE ? LITERAL : LEFT_OPERAND,
            },
            this.keep(first, LEFT_OPERAND),
        ];
    }
}

/** @param {WebAssembly.Module} module */
function readDescription(module) {
    const reader = new Reader(
        new Uint8Array(WebAssembly.Module.customSections(module, DESCRIPTION)[0]),
    );
    const firstFunction = reader.number();
    const types = reader.list(() => reader.string());
    const functions = reader.list(() => ({
        signature: reader.string(),
        start: reader.number(),
        bytes: reader.block(),
    }));
    /** @type {import('./instructions.js').Signatures} */
    const signatures = {
        ofType: (type) => types[type],
        ofCallee: (callee) => functions[callee].signature,
    };
    /** @type {Map<object, FunctionDecoder>} */
    const decoders = new Map();
    const users = functions.filter(({start}) => start);
    return (/** @type {number} */ pc) => {
        const holder = users.find(({start, bytes}) => pc >= start && pc < start + bytes.length);
        if (holder && !decoders.has(holder)) {
            const code = readCode(holder.bytes, holder.signature, signatures);
            decoders.set(
                holder,
                new FunctionDecoder(
                    code,
                    holder.start,
                    (callee) => functions[callee].start || firstFunction + callee,
                ),
            );
        }
        return holder && decoders.get(holder)?.decoded.get(pc);
    };
}

/**
 * The function that fills in a struct sim_machine_instruction for a program.
 * @param {WebAssembly.Module} module
 * @param {import('../system/wasi.js').Memory} memory
 */
export function decoderFor(module, memory) {
    /** @type {ReturnType<typeof readDescription>} */
    let decode;
    return (/** @type {number} */ pc, /** @type {number} */ result) => {
        decode ??= readDescription(module);
        const {way, next, target, primitives} = decode(pc) ?? {
            way: UNKNOWN_WAY,
            next: pc + 1,
            target: 0,
            primitives: [],
        };
        [way, next, target, primitives.length].forEach((word, i) =>
            memory.setWord(result + 4 * i, word),
        );
        primitives.forEach(
            ({code, type = SIGNED, bytes = SLOT_BYTES, to = 0, a = 0, b = a, constant = 0}, i) => {
                memory.bytes(result + 16 * (i + 1), 6).set([code, type, bytes, to, a, b]);
                memory.view.setBigInt64(
                    result + 16 * (i + 1) + 8,
                    BigInt.asIntN(64, BigInt(constant)),
                    true,
                );
            },
        );
    };
}
