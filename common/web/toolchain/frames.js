// Gives the user's functions what a processor and its system would. WebAssembly hides its return
// addresses, so each function keeps a frame in memory, as platform/web/inline.h describes it. And
// every address is valid there, so null pointers and stores into constants are made to trap.
import {OP, instruction} from './instructions.js';

/** @typedef {import('./instructions.js').Instruction} Instruction */

/**
 * @typedef {object} Framing
 * @property {number} start  The address of the function's first byte.
 * @property {number} current  The address of the pointer to the innermost frame.
 * @property {number} onEntry  The function to tell of the entry, or -1.
 * @property {number} onIndirectCall  The one to tell of the target of such a call.
 * @property {number} readable  The lowest address that may be read.
 * @property {number} writable  Likewise.
 */

const [CALLER, RETURN_ADDRESS, SITE, FRAME_BYTES] = [0, 4, 8, 16];

/** A call counts as returning to this many bytes after its start. decoder.js has the reason. */
export const CALL_BYTES = 3;

/** @param {Instruction} instruction */
const divides = ({op}) => (op >= 0x6d && op <= 0x70) || (op >= 0x7f && op <= 0x82);

/** @type {(value: number) => Instruction} */
const constant = (value) => instruction(OP.CONSTANT, ':i', value);
/** @type {(offset: number) => Instruction} */
const load = (offset) => instruction(OP.LOAD, 'i:i', offset);
/** @type {(offset: number) => Instruction} */
const store = (offset) => instruction(OP.STORE, 'ii:', offset);
const stackPointer = instruction(OP.GET_GLOBAL, ':i');
const setStackPointer = instruction(OP.SET_GLOBAL, 'i:');

/**
 * The local that holds the address of the function's own variables, or -1.
 * @param {import('./instructions.js').Code} code
 */
export function findBase({whole: {body = []}}) {
    const move = body.findIndex(({op}) => op === OP.SET_GLOBAL);
    return move > 0 && body[move - 1].op >= OP.GET && body[move - 1].op <= OP.TEE
        ? body[move - 1].operand
        : -1;
}

/**
 * @param {import('./instructions.js').Code} code
 * @param {Framing} framing
 */
export function addFrame(code, framing) {
    /** @param {string} type */
    function newLocal(type) {
        const number = code.locals.push(type) - 1;
        const [get, set] = [
            instruction(OP.GET, `:${type}`, number),
            instruction(OP.SET, `${type}:`, number),
        ];
        return {get, set, tee: instruction(OP.TEE, `${type}:${type}`, number)};
    }
    const frame = newLocal('i');
    const base = findBase(code);
    // None of these is ever in use across a call that may switch threads, but for `target`.
    const [address, target] = [newLocal('i'), newLocal('i')];
    const values = Object.fromEntries([...'iIfF'].map((type) => [type, newLocal(type)]));

    /** @param {Instruction} instruction */
    const noteSite = ({at}) => [frame.get, constant(framing.start + at + CALL_BYTES), store(SITE)];

    /** @param {Instruction} access */
    function guard(access) {
        const value = access.op >= OP.STORE ? values[access.effect[1]] : undefined;
        const trap = {
            ...instruction(OP.IF, 'i:'),
            body: [...noteSite(access), instruction(OP.UNREACHABLE, ':')],
        };
        const lowest = value ? framing.writable : framing.readable;
        const test = [
            address.tee,
            constant(Math.max(0, lowest - access.operand)),
            instruction(OP.BELOW, 'ii:i'),
            trap,
            address.get,
        ];
        return value ? [value.set, ...test, value.get] : test;
    }

    /** @type {(body: Instruction[]) => Instruction[]} */
    function instrument(body) {
        /** For each operand, whether it is the function's own base. @type {boolean[]} */
        const isBase = [];
        return body.flatMap((each, at) => {
            const colon = each.effect.indexOf(':');
            const [usesBase] = colon ? isBase.splice(-colon) : [];
            if (colon + 1 < each.effect.length)
                isBase.push(each.op === OP.GET && each.operand === base);
            if (each.body) each.body = instrument(each.body);
            // clang calls an alias through its address, which is no call through a pointer.
            const callsAlias = each.op === OP.CALL_INDIRECT && body[at - 1]?.op === OP.CONSTANT;
            if (each.op === OP.CALL || callsAlias || divides(each))
                return [...noteSite(each), each];
            if (each.op === OP.CALL_INDIRECT) {
                const check = instruction(OP.CALL, 'i:', framing.onIndirectCall);
                return [...noteSite(each), target.tee, check, target.get, each];
            }
            return each.op >= OP.LOAD && each.op <= OP.LAST_STORE && !usesBase
                ? [...guard(each), each]
                : [each];
        });
    }

    const inner = code.whole;
    inner.body = instrument(inner.body ?? []);
    const outer = [constant(0), load(framing.current)];
    const entry = [frame.get, load(RETURN_ADDRESS), instruction(OP.CALL, 'i:', framing.onEntry)];
    const body = [
        ...[
            stackPointer,
            constant(FRAME_BYTES),
            instruction(OP.SUBTRACT, 'ii:i'),
            frame.tee,
            setStackPointer,
        ],
        ...[frame.get, ...outer, store(CALLER)],
        ...[frame.get, ...outer, load(SITE), store(RETURN_ADDRESS)],
        ...noteSite({...inner, at: inner.at - CALL_BYTES + 1}),
        ...[constant(0), frame.get, store(framing.current)],
        ...(framing.onEntry < 0 ? [] : entry),
        inner,
        ...[constant(0), frame.get, load(CALLER), store(framing.current)],
        ...[frame.get, constant(FRAME_BYTES), instruction(OP.ADD, 'ii:i'), setStackPointer],
    ];
    code.whole = {...instruction(OP.BLOCK, inner.effect), body};
    return new Set([address, ...Object.values(values)].map(({get}) => get.operand));
}
