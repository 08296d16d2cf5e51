// Links a program of the simulator's. It has a linker of its own, since the user's functions need
// frames and addresses, and all that can reach a switch of fibers must be made resumable.
//
// The memory of a program, from address 0:
//
//   nothing, so that a null pointer can be told
//   an address for each function that a pointer can hold, which is also its place in the table
//   an address for each byte of the user's code, to which source lines belong
//   constants, the main stack, variables, thread-local variables, and then the heap
import {Reader, Writer, setPadded} from './bytes.js';
import {writeElf} from './elf.js';
import {addFrame} from './frames.js';
import {OP, readCode} from './instructions.js';
import {writeModule} from './module.js';
import {REFERENCE} from './objects.js';
import {makeResumable} from './resumable.js';
import {Symbols, hideVariables} from './symbols.js';

/** @typedef {import('./objects.js').ObjectFile} ObjectFile */
/** @typedef {import('./objects.js').Section} Section */
/** @typedef {import('./symbols.js').Target} Target */

/**
 * @typedef {object} Routine  A function of the program.
 * @property {string} signature
 * @property {string} [imported]
 * @property {Uint8Array} [bytes]
 * @property {number} number
 * @property {Routine[]} callers
 * @property {boolean} [maySwitch]
 * @property {number} [start]  Its code's address, if it is the user's.
 * @property {boolean} [isChecked]  It calls the simulator's hooks.
 */

const [PAGE, FIRST_FUNCTION, STACK_BYTES] = [1 << 16, 1 << 16, 8 << 20];
/** What the linker calls, or the host, in platform/web. */
const PLATFORM = [
    '_start',
    'sim_hear_of_crash',
    'sim_begin_copy',
    'sim_heap_bytes',
    'sim_switch',
    'sim_fibers',
    'sim_check_indirect_call',
    '__tsan_func_entry',
];
/** These run between fibers, and never stop. */
const DIRECTORS = ['sim_direct_fibers', 'sim_switch'];
const MADE =
    /^(__(start|stop)_\w+|__heap_(base|end)|__dso_handle|__global_base|__data_end|__stack_(low|high)|__wasm_call_ctors|sim_linked_\w+|sim_(set_)?stack_pointer)$/;

/** @type {(value: number, unit: number) => number} */
const roundUp = (value, unit) => Math.ceil(value / unit) * unit;
/** A section with such a name is gathered with its like, between two symbols. @param {Section} section */
const isGathered = ({name, kind}) => kind !== 'debug' && name.startsWith('simcc_');

class Linker {
    /** @type {Map<Section | string, Routine>} */
    routines = new Map();
    /** @type {Map<Section | string, number>} */
    addresses = new Map();
    /** @type {Map<string, number>} */
    signatures = new Map();
    /** @type {[number, Uint8Array][]} */
    contents = [];
    end = 0;

    /**
     * @param {Symbols} symbols
     * @param {ObjectFile[]} users  The objects that hold the user's code.
     */
    constructor(symbols, users) {
        this.symbols = symbols;
        this.users = users;
        /** @type {[Section, ObjectFile][]} */
        this.sections = [...symbols.objects].flatMap((object) =>
            object.sections
                .filter((each) => symbols.needed.has(each))
                .map((each) => /** @type {[Section, ObjectFile]} */ ([each, object])),
        );
    }

    /** @param {string} signature */
    typeOf(signature) {
        if (!this.signatures.has(signature)) this.signatures.set(signature, this.signatures.size);
        return this.signatures.get(signature) ?? 0;
    }

    // ---- Functions ----

    /** @type {(key: Section | string, signature: string, more?: Partial<Routine>) => Routine} */
    routine(key, signature, more) {
        const routine = this.routines.get(key) ?? {
            signature,
            number: this.routines.size,
            callers: [],
            ...more,
        };
        this.routines.set(key, routine);
        return routine;
    }

    /** @param {string} name */
    named(name) {
        return this.routine(this.symbols.find(name)?.section ?? name, ':');
    }

    /** @type {(key: string, signature: string, write: (code: Writer) => Routine[] | void) => Routine} */
    make(key, signature, write) {
        const routine = this.routine(key, signature);
        if (!routine.bytes) {
            const code = new Writer().byte(0);
            (write(code) ?? []).forEach((callee) => callee.callers.push(routine));
            routine.bytes = code.byte(OP.END).bytes;
        }
        return routine;
    }

    /**
     * A processor lets a call pass other arguments than its function takes, and simcc counts on it.
     * @type {(callee: Routine, signature: string) => Routine}
     */
    adapt(callee, signature) {
        if (callee.signature === signature) return callee;
        const [[given, wanted], [taken, result]] = [signature, callee.signature].map((each) =>
            each.split(':'),
        );
        return this.make(`${callee.number} as ${signature}`, signature, (code) => {
            /** @type {(from: string | undefined, to: string) => void} */
            const convert = (from, to) => {
                if (from + to === 'iI' || from + to === 'Ii')
                    return void code.byte(to === 'I' ? 0xad : 0xa7);
                if (from === to) return;
                if (from) code.byte(OP.DROP);
                const zero = {
                    i: [0x41, 0],
                    I: [0x42, 0],
                    f: [0x43, 0, 0, 0, 0],
                    F: [0x44, ...Array(8).fill(0)],
                };
                code.put(zero[/** @type {'i'} */ (to)] ?? []);
            };
            [...taken].forEach(
                (type, i) => (given[i] && code.byte(OP.GET).number(i), convert(given[i], type)),
            );
            code.byte(OP.CALL).number(callee.number);
            convert(result, wanted);
            return [callee];
        });
    }

    /** @type {(target: Target, signature: string) => Routine} */
    calleeOf({section, imported, made}, signature) {
        if (section || imported)
            return this.adapt(this.routine(section ?? imported ?? '', signature), signature);
        return this.make(made ?? `nothing ${signature}`, signature, (code) => {
            if (made === '__wasm_call_ctors') return this.callConstructors(code);
            if (made === 'sim_stack_pointer') code.put([OP.GET_GLOBAL, 0]);
            else
                code.put(
                    made === 'sim_set_stack_pointer'
                        ? [OP.GET, 0, OP.SET_GLOBAL, 0]
                        : [OP.UNREACHABLE],
                );
        });
    }

    /** @param {Writer} code */
    callConstructors(code) {
        /** @param {[Section, ObjectFile]} entry */
        const priorityOf = ([{name}]) => Number(name.split('.').pop());
        const lists = this.sections.filter(([{kind}]) => kind === 'constructors');
        return lists
            .sort((a, b) => priorityOf(a) - priorityOf(b))
            .flatMap(([{references}, object]) =>
                references.map(({symbol}) =>
                    this.calleeOf(this.symbols.resolve(object, symbol), ':'),
                ),
            )
            .map((callee) => (code.byte(OP.CALL).number(callee.number), callee));
    }

    /** The host's come first, as WebAssembly numbers them. */
    listFunctions() {
        for (const [{references, bytes}, object] of this.sections) {
            for (const {symbol, offset} of references.filter(({kind}) => kind === REFERENCE.CALL)) {
                const {imported} = this.symbols.resolve(object, symbol);
                if (imported)
                    this.routine(imported, object.signatures[new Reader(bytes, offset).number()], {
                        imported,
                    });
            }
        }
        for (const [section, object] of this.sections)
            if (section.kind === 'code') this.routine(section, object.signatures[section.type]);
    }

    // ---- Addresses ----

    /** @type {(key: Section | string, size?: number, alignment?: number) => void} */
    place(key, size = 0, alignment = 16) {
        this.end = roundUp(this.end, alignment);
        this.addresses.set(key, this.end);
        this.end += size;
    }

    /** @param {(section: Section, object: ObjectFile) => boolean} accepts */
    placeAll(accepts) {
        for (const [section, object] of this.sections)
            if (!this.addresses.has(section) && accepts(section, object))
                this.place(section, section.size, section.alignment);
    }

    layOut() {
        this.end = FIRST_FUNCTION + 2 * this.routines.size;
        this.place('sim_linked_code');
        this.placeAll(({kind}, object) => kind === 'code' && this.users.includes(object));
        for (const [section, routine] of this.routines) routine.start = this.addresses.get(section);
        const users = [...this.routines.values()].filter(({start}) => start);
        const table = new Writer();
        for (const routine of users) {
            const bare = routine.signature.endsWith(':')
                ? FIRST_FUNCTION + this.adapt(routine, ':').number
                : 0;
            table
                .fixed(routine.start ?? 0, 4)
                .fixed(FIRST_FUNCTION + routine.number, 4)
                .fixed(bare, 4);
        }
        this.addConstant('sim_linked_functions', table.bytes);
        this.addConstant('sim_linked_debug_file', this.debugFile());
        for (const name of new Set(
            this.sections.filter(([each]) => isGathered(each)).map(([{name}]) => name),
        )) {
            this.place(`__start_${name}`);
            this.placeAll((section) => section.name === name);
            this.place(`__stop_${name}`, 0, 1);
        }
        this.placeAll(({kind}) => kind === 'constant');
        this.place('__stack_low', STACK_BYTES);
        ['__stack_high', '__global_base', '__dso_handle'].forEach((name) => this.place(name));
        this.placeAll(({kind, name}) => kind === 'data' && name !== '.bss.shared');
        this.placeAll(({kind}) => kind === 'data' || kind === 'thread');
        ['__data_end', '__heap_base'].forEach((name) => this.place(name));
        this.place('__heap_end', 0, PAGE);
    }

    /** @type {(name: string, bytes: Uint8Array) => void} */
    addConstant(name, bytes) {
        this.contents.push([roundUp(this.end, 16), bytes]);
        this.place(name, bytes.length);
        this.place(`${name}_end`, 0, 1);
    }

    /** @param {Target} target */
    addressOf({section, made, offset}) {
        if (section?.kind === 'code') return FIRST_FUNCTION + this.routine(section, '').number;
        return section || made ? (this.addresses.get(section ?? made ?? '') ?? 0) + offset : 0;
    }

    /** The user's DWARF, for platform/web/program.c. What was left out has address 1. */
    debugFile() {
        /** @type {Map<string, Writer>} */
        const parts = new Map();
        for (const object of this.users) {
            const own = object.sections.filter(({name}) => name.startsWith('.debug_'));
            const starts = new Map(
                own.map((section) => [section, parts.get(section.name)?.length ?? 0]),
            );
            for (const section of own) {
                const part = parts.get(section.name) ?? new Writer();
                parts.set(section.name, part.put(section.bytes));
                const view = new DataView(part.room.buffer, starts.get(section));
                for (const {offset, symbol, addend} of section.references) {
                    const home = object.sections[object.symbols[symbol].section];
                    const start = starts.get(home) ?? this.addresses.get(home);
                    view.setUint32(offset, start === undefined ? 1 : start + addend, true);
                }
            }
        }
        const sections = [...parts].map(([name, {bytes}]) => ({
            name,
            kind: /** @type {const} */ ('debug'),
            bytes,
            size: bytes.length,
            alignment: 1,
            type: 0,
            references: [],
        }));
        return writeElf({sections, symbols: [], signatures: []});
    }

    // ---- Filling in ----

    /** @type {(section: Section, object: ObjectFile) => void} */
    fillIn(section, object) {
        const routine = this.routines.get(section);
        const bytes = section.references.length ? new Uint8Array(section.bytes) : section.bytes;
        for (const {offset, kind, symbol, addend} of section.references) {
            const isTyped = kind === REFERENCE.CALL || kind === REFERENCE.SIGNATURE;
            const signature = isTyped ? object.signatures[new Reader(bytes, offset).number()] : '';
            if (routine && kind === REFERENCE.SIGNATURE) {
                setPadded(bytes, offset, this.typeOf(signature));
                routine.maySwitch = true;
                continue;
            }
            const target = this.symbols.resolve(object, symbol);
            if (routine && kind === REFERENCE.CALL) {
                const callee = this.calleeOf(target, signature);
                setPadded(bytes, offset, callee.number);
                callee.callers.push(routine);
                routine.isChecked ||= object.symbols[symbol].name === '__sanitizer_cov_trace_pc';
            } else if (kind === REFERENCE.POINTER) {
                new DataView(bytes.buffer).setUint32(offset, this.addressOf(target) + addend, true);
            } else {
                setPadded(
                    bytes,
                    offset,
                    this.addressOf(target) + addend,
                    kind === REFERENCE.CONSTANT,
                );
            }
        }
        if (routine) routine.bytes = bytes;
        else if (bytes.length) this.contents.push([this.addresses.get(section) ?? 0, bytes]);
    }

    /** Any call through a pointer may switch, and so may any of the user's functions. */
    findSwitchers() {
        const directors = DIRECTORS.map((name) => this.named(name));
        const found = new Set(
            [...this.routines.values()].filter(({maySwitch, start}) => maySwitch || start),
        );
        found.delete(directors[0]);
        for (const routine of found.add(directors[1])) {
            routine.maySwitch = true;
            routine.callers
                .filter((caller) => caller !== directors[0])
                .forEach((caller) => found.add(caller));
        }
        directors[0].maySwitch = false;
        found.delete(directors[1]);
        return found;
    }

    rewrite() {
        const routines = [...this.routines.values()];
        const types = [...this.signatures.keys()];
        /** @type {import('./instructions.js').Signatures} */
        const signatures = {
            ofType: (type) => types[type],
            ofCallee: (callee) => routines[callee].signature,
        };
        const fibers = this.addressOf(this.symbols.find('sim_fibers') ?? {offset: 0});
        for (const routine of this.findSwitchers()) {
            const code = readCode(routine.bytes ?? new Uint8Array(), routine.signature, signatures);
            const scratch = routine.start
                ? addFrame(code, {
                      start: routine.start,
                      current: fibers + 8,
                      onEntry: routine.isChecked ? this.named('__tsan_func_entry').number : -1,
                      onIndirectCall: this.named('sim_check_indirect_call').number,
                      readable: FIRST_FUNCTION,
                      writable: this.addresses.get('__stack_low') ?? 0,
                  })
                : undefined;
            routine.bytes = makeResumable(code, {
                mode: fibers,
                cursor: fibers + 4,
                maySwitch: ({op, operand}) =>
                    op === OP.CALL_INDIRECT || Boolean(routines[operand].maySwitch),
                scratch,
            });
        }
    }

    /** What decoder.js needs: the user's code as clang made it, and what it calls. */
    describeCode() {
        const routines = [...this.routines.values()];
        const description = new Writer().number(FIRST_FUNCTION);
        description.list([...this.signatures.keys()], (signature) => description.string(signature));
        return description.list(routines, ({signature, start = 0, bytes = []}) =>
            description
                .string(signature)
                .number(start)
                .block(start ? bytes : []),
        ).bytes;
    }

    link() {
        this.listFunctions();
        this.layOut();
        const tableLength = this.routines.size;
        for (const [section, object] of this.sections)
            if (section.kind !== 'constructors') this.fillIn(section, object);
        const description = this.describeCode();
        this.rewrite();
        const routines = [...this.routines.values()];
        return writeModule({
            functions: routines.map((routine) => ({
                ...routine,
                type: this.typeOf(routine.signature),
            })),
            signatures: [...this.signatures.keys()],
            table: {start: FIRST_FUNCTION, length: tableLength},
            pages: this.end / PAGE,
            stack: this.addresses.get('__stack_high') ?? 0,
            exports: PLATFORM.slice(0, 4).map((name) => [name, this.named(name).number]),
            contents: this.contents,
            description,
        });
    }
}

/**
 * @param {object} job
 * @param {ObjectFile[]} job.users  The objects that simcc made.
 * @param {ObjectFile[]} job.others
 * @param {import('./symbols.js').Library[]} job.libraries
 * @param {string[]} job.wrapped
 * @param {Map<string, string>} job.aliases
 */
export function link({users, others, libraries, wrapped, aliases}) {
    const symbols = new Symbols(libraries, {wrapped, aliases, isMade: (name) => MADE.test(name)});
    hideVariables(users, libraries);
    [...users, ...others].forEach((object) => symbols.add(object));
    symbols.complete(PLATFORM);
    symbols.findNeeded(
        PLATFORM,
        (section) => isGathered(section) || section.kind === 'constructors',
    );
    return new Linker(symbols, users).link();
}
