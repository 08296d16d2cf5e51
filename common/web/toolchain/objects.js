// Object files, as the linker sees them: each function and each variable is a section. This reads
// clang's, by "WebAssembly Object File Linking" in the WebAssembly tool conventions.
import {Reader, setPadded} from './bytes.js';

/**
 * The types of a function's parameters, a colon, and that of its result: `iF:f`. The letters i and
 * f stand for 32 bits, and I and F for 64.
 * @typedef {string} Signature
 *
 * @typedef {object} Reference
 * @property {number} offset
 * @property {number} kind  One of REFERENCE.
 * @property {number} symbol
 * @property {number} addend
 *
 * @typedef {object} Section
 * @property {string} name
 * @property {'code' | 'data' | 'constant' | 'thread' | 'debug' | 'constructors'} kind
 * @property {Uint8Array} bytes  Any that its size has beyond these are zeros.
 * @property {number} size
 * @property {number} alignment
 * @property {number} type  Of a function: its place among the object's signatures.
 * @property {Reference[]} references
 *
 * @typedef {object} Name  A symbol.
 * @property {string} name
 * @property {'local' | 'global' | 'weak'} binding
 * @property {'other' | 'data' | 'function' | 'section' | 'thread'} kind
 * @property {number} section  Its place in the list, or -1 if it is undefined.
 * @property {number} offset
 * @property {number} size
 * @property {string} [imported]  `module name`, of a function that the host provides.
 *
 * @typedef {object} ObjectFile
 * @property {Section[]} sections
 * @property {Name[]} symbols  The first is no symbol.
 * @property {Signature[]} signatures
 */

/** What a reference fills in. Where it is a call or a signature, the object's own number of the
 *  signature stands there meanwhile. */
export const REFERENCE = {POINTER: 1, CALL: 2, CONSTANT: 3, OFFSET: 4, SIGNATURE: 5, DEBUG: 6};

/** The globals of a linked program. The second is always 0, as there is only one thread. */
const GLOBALS = ['__stack_pointer', '__tls_base'];

export const TYPE_CODES = {i: 0x7f, I: 0x7e, f: 0x7d, F: 0x7c};
/** @param {number} code */
export const typeOf = (code) => 'iIfF'[0x7f - code];

const [WEAK, LOCAL, UNDEFINED, NAMED, THREAD_LOCAL] = [0x1, 0x2, 0x10, 0x40, 0x100];
const [OF_FUNCTION, OF_DATA, OF_GLOBAL, OF_SECTION] = [0, 1, 2, 3];

/** By clang's numbers. The rest are of globals and of the table, which need no linker. */
const KINDS = new Map([
    [0, REFERENCE.CALL],
    [1, REFERENCE.CONSTANT],
    [2, REFERENCE.POINTER],
    [3, REFERENCE.OFFSET],
    [4, REFERENCE.CONSTANT],
    [5, REFERENCE.POINTER],
    [6, REFERENCE.SIGNATURE],
    [8, REFERENCE.DEBUG],
    [9, REFERENCE.DEBUG],
    [21, REFERENCE.CONSTANT],
]);
const HAS_ADDEND = [3, 4, 5, 8, 9, 11, 21];
const [GLOBAL_INDEX, TABLE_NUMBER] = [7, 20];

/** @type {(name: string, kind: Section['kind'], bytes: Uint8Array) => Section} */
export function newSection(name, kind, bytes) {
    return {name, kind, bytes, size: bytes.length, alignment: 1, type: 0, references: []};
}

class ObjectReader {
    /** @type {ObjectFile} */
    object = {
        sections: [],
        symbols: [{name: '', binding: 'local', kind: 'other', section: -1, offset: 0, size: 0}],
        signatures: [],
    };
    /** Imports by their kind. @type {{module: string, name: string, type: number}[][]} */
    imports = [[], [], [], []];
    /** The signature of each function, from the imported ones on. @type {number[]} */
    functionTypes = [];
    /** For each of the file's sections, those of ours that it holds, and where each starts.
     * @type {{section: number, start: number}[][]} */
    pieces = [];
    codePart = 0;
    dataPart = 0;
    /** Of each symbol that is a function. @type {number[]} */
    symbolTypes = [];

    /** @type {(name: string, kind: Section['kind'], bytes: Uint8Array, reader: Reader) => Section} */
    add(name, kind, bytes, reader) {
        const section = newSection(name, kind, bytes);
        const piece = {
            section: this.object.sections.push(section) - 1,
            start: reader.at - bytes.length,
        };
        this.pieces.at(-1)?.push(piece);
        return section;
    }

    /** @param {Reader} reader */
    readImport(reader) {
        const [module, name, kind] = [reader.string(), reader.string(), reader.byte()];
        if (kind === 1 || kind === 3) reader.byte(); // The type of a table's entries, or a global's.
        const type = reader.number();
        const limits = kind === 1 || kind === 2 ? 1 + (type & 1) : 0;
        for (let i = 0; i < limits; i++) reader.number();
        this.imports[kind].push({module, name, type});
        if (kind === 0) this.functionTypes.push(type);
    }

    /** @type {(id: number, reader: Reader) => void} */
    readPart(id, reader) {
        const types = () => reader.list(() => typeOf(reader.byte())).join('');
        this.pieces.push([]);
        if (id === 1) {
            this.object.signatures = reader.list(() => (reader.byte(), `${types()}:${types()}`));
        } else if (id === 2) {
            reader.list(() => this.readImport(reader));
        } else if (id === 3) {
            this.functionTypes.push(...reader.list(() => reader.number()));
        } else if (id === 10) {
            this.codePart = this.pieces.length - 1;
            let number = this.imports[0].length;
            reader.list(() => {
                this.add('.text', 'code', reader.block(), reader).type =
                    this.functionTypes[number++];
            });
        } else if (id === 11) {
            this.dataPart = this.pieces.length - 1;
            reader.list(() => {
                if (reader.number() !== 1)
                    while ((reader.byte(), reader.number(), reader.byte()) !== 0x0b);
                this.add('.data', 'data', reader.block(), reader);
            });
        } else if (id === 0) {
            this.readCustom(
                reader.string(),
                new Reader(reader.take(reader.bytes.length - reader.at)),
            );
        }
    }

    /** @type {(name: string, reader: Reader) => void} */
    readCustom(name, reader) {
        if (name.startsWith('.debug_'))
            this.add(name, 'debug', reader.take(reader.bytes.length), reader);
        if (name.startsWith('reloc.')) this.readReferences(reader);
        if (name !== 'linking') return;
        for (reader.number(); !reader.isDone;) {
            const [id, part] = [reader.byte(), new Reader(reader.block())];
            let segment = 0;
            if (id === 5) part.list(() => this.readSegment(part, segment++));
            if (id === 6) part.list(() => this.addConstructor(part.number(), part.number() + 1));
            if (id === 8) part.list(() => this.readSymbol(part));
        }
    }

    /** @type {(reader: Reader, number: number) => void} */
    readSegment(reader, number) {
        const section = this.object.sections[this.pieces[this.dataPart][number].section];
        section.name = reader.string();
        section.alignment = 1 << reader.number();
        if (reader.number() & 2) section.kind = 'thread';
        else if (section.name.startsWith('.rodata')) section.kind = 'constant';
        if (/^\.t?bss/.test(section.name)) section.bytes = new Uint8Array(0);
    }

    /** @type {(priority: number, symbol: number) => void} */
    addConstructor(priority, symbol) {
        const section = newSection(`.init_array.${priority}`, 'constructors', new Uint8Array(4));
        section.references.push({offset: 0, kind: REFERENCE.POINTER, symbol, addend: 0});
        this.object.sections.push(section);
    }

    /** @param {Reader} reader */
    readSymbol(reader) {
        const [kind, flags] = [reader.byte(), reader.number()];
        const binding = flags & LOCAL ? 'local' : flags & WEAK ? 'weak' : 'global';
        /** @type {Name} */
        const symbol = {name: '', binding, kind: 'other', section: -1, offset: 0, size: 0};
        if (kind === OF_DATA) {
            symbol.name = reader.string();
            symbol.kind = flags & THREAD_LOCAL ? 'thread' : flags & UNDEFINED ? 'other' : 'data';
            if (!(flags & UNDEFINED)) {
                symbol.section = this.pieces[this.dataPart][reader.number()].section;
                [symbol.offset, symbol.size] = [reader.number(), reader.number()];
            }
        } else if (kind === OF_SECTION) {
            symbol.kind = 'section';
            symbol.section = this.pieces[reader.number()][0]?.section ?? -1;
        } else {
            const number = reader.number();
            const imported =
                this.imports[kind === OF_FUNCTION ? 0 : kind === OF_GLOBAL ? 3 : 1][number];
            symbol.name = flags & UNDEFINED && !(flags & NAMED) ? imported.name : reader.string();
            if (kind === OF_FUNCTION) this.placeFunction(symbol, number, imported);
            else symbol.binding = 'local';
        }
        this.object.symbols.push(symbol);
    }

    /** @type {(symbol: Name, number: number, imported?: {module: string, name: string}) => void} */
    placeFunction(symbol, number, imported) {
        this.symbolTypes[this.object.symbols.length] = this.functionTypes[number];
        if (imported && imported.module !== 'env')
            symbol.imported = `${imported.module} ${imported.name}`;
        if (imported) return;
        symbol.kind = 'function';
        symbol.section = this.pieces[this.codePart][number - this.imports[0].length].section;
        symbol.size = this.object.sections[symbol.section].size;
    }

    /** @param {Reader} reader */
    readReferences(reader) {
        const pieces = this.pieces[reader.number()];
        let place = 0; // They are in order.
        for (let left = pieces.length && reader.number(); left > 0; left--) {
            const [type, where, index] = [reader.byte(), reader.number(), reader.number()];
            const addend = HAS_ADDEND.includes(type) ? reader.number(true) : 0;
            while (place + 1 < pieces.length && pieces[place + 1].start <= where) place++;
            const section = this.object.sections[pieces[place].section];
            const offset = where - pieces[place].start;
            const kind = KINDS.get(type);
            const symbol = kind === REFERENCE.SIGNATURE ? 0 : index + 1;
            if (kind === REFERENCE.CALL) setPadded(section.bytes, offset, this.symbolTypes[symbol]);
            if (kind) section.references.push({offset, kind, symbol, addend});
            else if (type === GLOBAL_INDEX)
                setPadded(
                    section.bytes,
                    offset,
                    Number(this.object.symbols[symbol].name !== GLOBALS[0]),
                );
            else if (type !== TABLE_NUMBER && section.kind !== 'debug')
                throw new Error(`a relocation has the unknown type ${type}`);
        }
    }
}

/**
 * @param {Uint8Array} file
 * @returns {ObjectFile}
 */
export function readObject(file) {
    const objectReader = new ObjectReader();
    for (const reader = new Reader(new Uint8Array(file), 8); !reader.isDone;)
        objectReader.readPart(reader.byte(), new Reader(reader.block()));
    const {object} = objectReader;
    for (const symbol of object.symbols)
        if (symbol.binding === 'local' && symbol.section < 0) symbol.name = '';
    return object;
}

/**
 * The members of an `ar` archive, but for its index and its list of long names.
 * @param {Uint8Array} archive
 */
export function readArchive(archive) {
    const HEADER = 60;
    const members = [];
    for (let at = 8; at + HEADER <= archive.length;) {
        const header = new TextDecoder().decode(archive.subarray(at, at + HEADER));
        const size = parseInt(header.slice(48, 58));
        if (!/^\/[ /]/.test(header))
            members.push(archive.subarray(at + HEADER, at + HEADER + size));
        at += HEADER + size + (size % 2);
    }
    return members;
}
