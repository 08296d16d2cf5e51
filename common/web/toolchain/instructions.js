// A function's code as a tree of instructions, each with what it does to the operand stack. It knows
// what clang makes without vectors, exceptions or tail calls.
import {Reader, Writer} from './bytes.js';
import {TYPE_CODES, typeOf} from './objects.js';

/**
 * @typedef {object} Instruction
 * @property {number} op
 * @property {number} at  Where it starts in the function's bytes, or -1 if it has been added.
 * @property {number} end
 * @property {string} effect  What it pops and pushes, as a signature. `?` is whatever is there.
 * @property {number} operand  A local, a global, a function, a signature, a constant or an offset.
 * @property {Instruction[]} [body]  Of a block, a loop or an `if`.
 * @property {Instruction[]} [targets]  The blocks and loops that it may branch to.
 *
 * @typedef {object} Code
 * @property {Uint8Array} bytes
 * @property {string[]} locals  Their types, from the parameters on.
 * @property {number} parameterCount
 * @property {Instruction} whole  A block, whose end is the function's.
 */

export const OP = {
    UNREACHABLE: 0x00,
    BLOCK: 0x02,
    LOOP: 0x03,
    IF: 0x04,
    END: 0x0b,
    BR: 0x0c,
    BR_IF: 0x0d,
    BR_TABLE: 0x0e,
    RETURN: 0x0f,
    CALL: 0x10,
    CALL_INDIRECT: 0x11,
    DROP: 0x1a,
    SELECT: 0x1b,
    GET: 0x20,
    SET: 0x21,
    TEE: 0x22,
    GET_GLOBAL: 0x23,
    SET_GLOBAL: 0x24,
    LOAD: 0x28,
    STORE: 0x36,
    LAST_STORE: 0x3e,
    CONSTANT: 0x41,
    IS_ZERO: 0x45,
    BELOW: 0x49,
    ADD: 0x6a,
    SUBTRACT: 0x6b,
    MORE: 0xfc,
    ATOMIC: 0xfe,
};
const NO_RESULT = 0x40;

/** The effects of the instructions from 0x28 on, each as often as its number says. */
const EFFECTS = `i:i i:I i:f i:F i:i*4 i:I*6 ii: iI: if: iF: ii:*2 iI:*3 :i i:i :i :I :f :F
    i:i ii:i*10 I:i II:i*10 ff:i*6 FF:i*6 i:i*3 ii:i*15 I:I*3 II:I*15 f:f*7 ff:f*7 F:F*7 FF:F*7
    I:i f:i*2 F:i*2 i:I*2 f:I*2 F:I*2 i:f*2 I:f*2 F:f i:F*2 I:F*2 f:F f:i F:I i:f I:F i:i*2 I:I*3`
    .split(/\s+/)
    .flatMap((run) => Array(Number(run.split('*')[1] ?? 1)).fill(run.split('*')[0]));
/** Likewise those after 0xfc: conversions that saturate, and copying and filling. */
const MORE_EFFECTS = [
    'f:i',
    'f:i',
    'F:i',
    'F:i',
    'f:I',
    'f:I',
    'F:I',
    'F:I',
    '',
    '',
    'iii:',
    'iii:',
];

/** @param {number} op */
function atomicEffect(op) {
    const width = 'iIiiIII'[(op - 0x10) % 7];
    if (op === 3) return ':';
    return op < 0x17
        ? `i:${width}`
        : op < 0x1e
          ? `i${width}:`
          : `i${width}${op < 0x48 ? '' : width}:${width}`;
}

/** An instruction to add. @type {(op: number, effect: string, operand?: number) => Instruction} */
export const instruction = (op, effect, operand = 0) => ({op, at: -1, end: -1, effect, operand});

/** Whether nothing runs after it. @param {Instruction} instruction */
const endsFlow = ({op}) => [OP.UNREACHABLE, OP.BR, OP.BR_TABLE, OP.RETURN].includes(op);

/**
 * @typedef {object} Signatures
 * @property {(type: number) => string} ofType
 * @property {(callee: number) => string} ofCallee
 */

/** @type {(reader: Reader, code: Code, open: Instruction[], signatures: Signatures) => Instruction} */
function readInstruction(reader, code, open, signatures) {
    const at = reader.at;
    const op = reader.byte();
    /** @type {Instruction} */
    const read = {op, at, end: at, effect: EFFECTS[op - OP.LOAD] ?? ':', operand: 0};
    const target = () => open[open.length - 1 - reader.number()];
    if (op === OP.BLOCK || op === OP.LOOP || op === OP.IF) {
        read.effect = `${op === OP.IF ? 'i' : ''}:${typeOf(reader.byte()) ?? ''}`;
        read.body = [];
    } else if (op >= OP.BR && op <= OP.RETURN) {
        read.targets =
            op === OP.BR_TABLE
                ? [...reader.list(target), target()]
                : [op === OP.RETURN ? code.whole : target()];
        read.effect = op === OP.BR_IF || op === OP.BR_TABLE ? 'i:' : ':';
    } else if (op === OP.CALL) {
        read.effect = signatures.ofCallee((read.operand = reader.number()));
    } else if (op === OP.CALL_INDIRECT) {
        read.effect = signatures.ofType((read.operand = reader.number())).replace(':', 'i:');
        reader.number();
    } else if (op === OP.DROP || op === OP.SELECT) {
        read.effect = op === OP.DROP ? '?:' : '??i:?';
    } else if (op >= OP.GET && op <= OP.SET_GLOBAL) {
        read.operand = reader.number();
        const type = op <= OP.TEE ? code.locals[read.operand] : 'i';
        read.effect = op === OP.TEE ? `${type}:${type}` : op % 3 === 2 ? `:${type}` : `${type}:`;
    } else if (op >= OP.LOAD && op <= OP.LAST_STORE) {
        reader.number();
        read.operand = reader.number();
    } else if (op > OP.LAST_STORE && op <= OP.CONSTANT + 1) {
        read.operand = reader.number(true);
    } else if (op === OP.CONSTANT + 2 || op === OP.CONSTANT + 3) {
        reader.take(op === OP.CONSTANT + 2 ? 4 : 8);
    } else if (op === OP.MORE) {
        read.effect = MORE_EFFECTS[(read.operand = reader.number())];
        reader.take(read.operand === 10 ? 2 : read.operand === 11 ? 1 : 0);
    } else if (op === OP.ATOMIC) {
        read.effect = atomicEffect((read.operand = reader.number()));
        for (let left = read.operand === 3 ? 1 : 2; left > 0; left--) reader.number();
    } else if (op > 1 && op !== OP.END && !EFFECTS[op - OP.LOAD]) {
        throw new Error(`the instruction 0x${op.toString(16)} cannot run here`);
    }
    read.end = reader.at;
    return read;
}

/**
 * Leaves out what can never run. A block's `end` is where the next instruction starts.
 * @param {Uint8Array} bytes
 * @param {string} signature
 * @param {Signatures} signatures
 * @returns {Code}
 */
export function readCode(bytes, signature, signatures) {
    const reader = new Reader(bytes);
    const [parameters, result] = signature.split(':');
    const locals = [
        ...parameters,
        ...reader.list(() => Array(reader.number()).fill(typeOf(reader.byte()))).flat(),
    ];
    /** @type {Instruction} */
    const whole = {...instruction(OP.BLOCK, `:${result}`), at: reader.at, body: []};
    const code = {bytes, locals, parameterCount: parameters.length, whole};
    for (const open = [whole]; open.length;) {
        const read = readInstruction(reader, code, open, signatures);
        const inner = open[open.length - 1];
        const body = inner.body ?? [];
        if (read.op === OP.END) {
            inner.end = read.end;
            open.pop();
        } else if (!body.length || !endsFlow(body[body.length - 1])) {
            body.push(read);
        }
        if (read.body) open.push(read);
    }
    return code;
}

/**
 * Applies an instruction to the types on the operand stack.
 * @param {string[]} stack
 * @param {Instruction} instruction
 */
export function applyEffect(stack, {effect}) {
    const colon = effect.indexOf(':');
    const [first] = colon ? stack.splice(-colon) : [];
    if (colon + 1 < effect.length)
        stack.push(effect[colon + 1] === '?' ? first : effect[colon + 1]);
}

/** Writes instructions, and works out how far each branch goes. */
export class CodeWriter extends Writer {
    /** @type {object[]} */
    open = [];

    /** @param {Code} code */
    constructor(code) {
        super();
        this.code = code;
    }

    /** @type {(op: number, operand: number) => this} */
    with(op, operand) {
        return op === OP.CONSTANT ? this.byte(op).signed(operand) : this.byte(op).number(operand);
    }

    /** @type {(op: number, type: string, offset: number) => this} */
    access(op, type, offset) {
        return this.byte(op + 'iIfF'.indexOf(type))
            .byte(2)
            .number(offset);
    }

    /** @type {(label: object, op?: number, result?: string) => this} */
    begin(label, op = OP.BLOCK, result = '') {
        this.open.push(label);
        return this.byte(op).byte(TYPE_CODES[/** @type {'i'} */ (result)] ?? NO_RESULT);
    }

    end() {
        this.open.pop();
        return this.byte(OP.END);
    }

    /** @param {object} label */
    depthOf(label) {
        return this.open.length - 1 - this.open.lastIndexOf(label);
    }

    /** @type {(op: number, label: object) => this} */
    branch(op, label) {
        return this.with(op, this.depthOf(label));
    }

    /** @param {Instruction} instruction */
    write(instruction) {
        const {op, at, end, effect, operand, body, targets} = instruction;
        if (body) {
            this.begin(instruction, op, effect.split(':')[1]);
            body.forEach((inner) => this.write(inner));
            this.end();
        } else if (targets) {
            this.byte(op === OP.RETURN ? OP.BR : op);
            if (op === OP.BR_TABLE) this.number(targets.length - 1);
            targets.forEach((target) => this.number(this.depthOf(target)));
        } else if (at >= 0) {
            for (let i = at; i < end; i++) this.byte(this.code.bytes[i]);
        } else if (op === OP.LOAD || op === OP.STORE) {
            this.access(op, 'i', operand);
        } else if (op === OP.CALL || op === OP.CONSTANT || (op >= OP.GET && op <= OP.SET_GLOBAL)) {
            this.with(op, operand);
        } else {
            this.byte(op);
        }
    }

    /** The whole function, now that its locals are known. */
    finish() {
        const {locals, parameterCount} = this.code;
        const whole = new Writer();
        whole.list(locals.slice(parameterCount), (type) =>
            whole.byte(1).byte(TYPE_CODES[/** @type {'i'} */ (type)]),
        );
        return whole.put(this.bytes).byte(OP.END).bytes;
    }
}
