// WebAssembly's object files in ELF's clothing. simcc reads and edits ELF, and the simulator reads
// its source lines from it, so both stay the same here. The code inside is still WebAssembly.
import {Writer} from './bytes.js';
import {newSection} from './objects.js';

/** @typedef {import('./objects.js').ObjectFile} ObjectFile */
/** @typedef {import('./objects.js').Section} Section */

const [PROGBITS, SYMTAB, STRTAB, RELA, NOBITS, INIT_ARRAY] = [1, 2, 3, 4, 8, 14];
const [WRITE, ALLOC, EXECINSTR, TLS] = [0x1, 0x2, 0x4, 0x400];
const [HEADER_BYTES, ENTRY_BYTES, MACHINE] = [64, 24, 0x4157];
const SIGNATURES = '.signatures';

/** @type {Record<Section['kind'], number>} */
const FLAGS = {
    code: ALLOC | EXECINSTR,
    data: ALLOC | WRITE,
    constant: ALLOC,
    thread: ALLOC | WRITE | TLS,
    debug: 0,
    constructors: ALLOC | WRITE,
};
const BINDINGS = /** @type {const} */ (['local', 'global', 'weak']);
const SYMBOL_KINDS = /** @type {const} */ ([
    'other',
    'data',
    'function',
    'section',
    'other',
    'other',
    'thread',
]);

/** A table of strings. */
class Strings extends Writer {
    /** @param {string} text */
    add(text) {
        const offset = this.length;
        this.put(new TextEncoder().encode(text)).byte(0);
        return offset;
    }
}

/**
 * Section i of the object is number i + 1 of the file.
 * @param {ObjectFile} object
 */
export function writeElf({sections, symbols, signatures}) {
    const file = new Writer().put(new Uint8Array(HEADER_BYTES));
    const headers = new Writer().put(new Uint8Array(HEADER_BYTES));
    const [sectionNames, names] = [new Strings(), new Strings()];
    [sectionNames, names].forEach((table) => table.add(''));

    /** @type {(name: string, type: number, bytes: Uint8Array, more?: Record<string, number>) => void} */
    function add(
        name,
        type,
        bytes,
        {flags = 0, size = bytes.length, link = 0, info = 0, alignment = 1} = {},
    ) {
        file.put(new Uint8Array(-file.length & 7));
        headers.fixed(sectionNames.add(name), 4).fixed(type, 4).fixed(flags, 8).fixed(0, 8);
        headers.fixed(file.length, 8).fixed(size, 8).fixed(link, 4).fixed(info, 4);
        headers.fixed(alignment, 8).fixed(0, 8);
        file.put(bytes);
    }

    for (const {name, kind, bytes, size, type: info, alignment} of sections) {
        const type = kind === 'constructors' ? INIT_ARRAY : bytes.length < size ? NOBITS : PROGBITS;
        add(name, type, bytes, {flags: FLAGS[kind], size, info, alignment});
    }
    sections.forEach(({references}, section) => {
        const table = new Writer();
        for (const {offset, kind, symbol, addend} of references)
            table.fixed(offset, 8).fixed(kind, 4).fixed(symbol, 4).fixed(addend, 8);
        if (references.length) add('.rela', RELA, table.bytes, {info: section + 1});
    });
    const table = new Writer();
    for (const {name, binding, kind, section, offset, size} of symbols) {
        table.fixed(name ? names.add(name) : 0, 4);
        table.byte((BINDINGS.indexOf(binding) << 4) | SYMBOL_KINDS.indexOf(kind)).byte(0);
        table
            .fixed(section + 1, 2)
            .fixed(offset, 8)
            .fixed(size, 8);
    }
    add(SIGNATURES, PROGBITS, new TextEncoder().encode(signatures.join()));
    add('.symtab', SYMTAB, table.bytes, {link: headers.length / HEADER_BYTES + 1});
    add('.strtab', STRTAB, names.bytes);
    add('', STRTAB, sectionNames.bytes);

    file.put(new Uint8Array(-file.length & 7));
    const count = headers.length / HEADER_BYTES;
    const header = new Writer().put([0x7f, 0x45, 0x4c, 0x46, 2, 1, 1]).fixed(0, 9);
    header.fixed(1, 2).fixed(MACHINE, 2).fixed(1, 4).fixed(0, 16).fixed(file.length, 8).fixed(0, 4);
    header
        .fixed(HEADER_BYTES, 2)
        .fixed(0, 4)
        .fixed(HEADER_BYTES, 2)
        .fixed(count, 2)
        .fixed(count - 1, 2);
    file.put(headers.bytes).room.set(header.bytes);
    return file.bytes;
}

/**
 * @param {Uint8Array} file
 * @returns {ObjectFile}
 */
export function readElf(file) {
    const view = new DataView(file.buffer, file.byteOffset, file.length);
    /** @type {(at: number) => number} */
    const word = (at) => view.getUint32(at, true);
    /** @type {(at: number) => string} */
    const stringAt = (at) => new TextDecoder().decode(file.subarray(at, file.indexOf(0, at)));
    const headers = Array.from({length: view.getUint16(60, true)}, (_, number) => {
        const at = word(40) + number * HEADER_BYTES;
        const [name, type, flags, start, size, link, info, alignment] = [
            0, 4, 8, 24, 32, 40, 44, 48,
        ].map((field) => word(at + field));
        return {name, type, flags, start, size, link, info, alignment};
    });
    /** @type {(header: typeof headers[0]) => number[]} */
    const entriesOf = ({start, size}) =>
        Array.from({length: size / ENTRY_BYTES}, (_, i) => start + i * ENTRY_BYTES);

    const sections = headers.slice(1).map(({name, type, flags, start, size, info, alignment}) => {
        const kinds = /** @type {Section['kind'][]} */ (Object.keys(FLAGS));
        const kind =
            type === INIT_ARRAY
                ? 'constructors'
                : (kinds.find((each) => FLAGS[each] === flags) ?? 'debug');
        const bytes = file.subarray(start, type === NOBITS ? start : start + size);
        const text = stringAt(headers[view.getUint16(62, true)].start + name);
        return {...newSection(text, kind, bytes), size, alignment, type: info};
    });
    for (const header of headers.filter(({type}) => type === RELA)) {
        sections[header.info - 1].references = entriesOf(header).map((at) => ({
            offset: word(at),
            kind: word(at + 8),
            symbol: word(at + 12),
            addend: word(at + 16) | 0,
        }));
    }
    const [table] = headers.filter(({type}) => type === SYMTAB);
    const symbols = entriesOf(table).map((at) => ({
        name: stringAt(headers[table.link].start + word(at)),
        binding: BINDINGS[file[at + 4] >> 4],
        kind: SYMBOL_KINDS[file[at + 4] & 15],
        section: view.getUint16(at + 6, true) - 1,
        offset: word(at + 8),
        size: word(at + 16),
    }));
    const signatures = new TextDecoder().decode(
        sections.find(({name}) => name === SIGNATURES)?.bytes,
    );
    return {sections, symbols, signatures: signatures.split(',')};
}
