// Writes a linked program as a WebAssembly module.
import {Writer} from './bytes.js';
import {OP} from './instructions.js';
import {TYPE_CODES} from './objects.js';

/** The custom section that decoder.js reads. */
export const DESCRIPTION = 'simcc.code';

/** Just under 2 GiB, so that every address is positive. */
const MOST_PAGES = (1 << 15) - 1;

/**
 * @param {object} program
 * @param {{type: number, imported?: string, bytes?: Uint8Array}[]} program.functions
 * @param {string[]} program.signatures
 * @param {{start: number, length: number}} program.table  It holds the first functions, in order.
 * @param {number} program.pages
 * @param {number} program.stack
 * @param {[string, number][]} program.exports
 * @param {[number, Uint8Array][]} program.contents  Each with its address.
 * @param {Uint8Array} program.description
 */
export function writeModule({
    functions,
    signatures,
    table,
    pages,
    stack,
    exports,
    contents,
    description,
}) {
    const file = new Writer().put([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);
    /** @type {<T>(id: number, items: T[], write: (out: Writer, item: T) => unknown) => void} */
    function section(id, items, write) {
        const out = new Writer();
        file.byte(id).block(out.list(items, (item) => write(out, item)).bytes);
    }
    /** @type {(out: Writer, value: number) => Writer} */
    const constant = (out, value) => out.byte(OP.CONSTANT).signed(value).byte(OP.END);
    /** @param {string} types */
    const codes = (types) => [...types].map((type) => TYPE_CODES[/** @type {'i'} */ (type)]);
    const own = functions.filter(({imported}) => !imported);

    section(1, signatures, (out, signature) =>
        signature.split(':').reduce((so, types) => so.block(codes(types)), out.byte(0x60)),
    );
    section(
        2,
        functions.filter(({imported}) => imported),
        (out, {imported = '', type}) =>
            imported
                .split(' ')
                .reduce((so, name) => so.string(name), out)
                .byte(0)
                .number(type),
    );
    section(3, own, (out, {type}) => out.number(type));
    section(4, [table], (out, {start, length}) => out.put([0x70, 0]).number(start + length));
    section(5, [pages], (out) => out.byte(1).number(pages).number(MOST_PAGES));
    section(6, [stack, 0], (out, value) => constant(out.put([TYPE_CODES.i, 1]), value));
    section(
        7,
        [...exports, /** @type {[string, number]} */ (['memory', 0])],
        (out, [name, number]) =>
            out
                .string(name)
                .byte(name === 'memory' ? 2 : 0)
                .number(number),
    );
    section(9, [table], (out, {start, length}) =>
        constant(out.byte(0), start).list([...Array(length).keys()], (number) =>
            out.number(number),
        ),
    );
    section(10, own, (out, {bytes = []}) => out.block(bytes));
    section(11, contents, (out, [address, bytes]) => constant(out.byte(0), address).block(bytes));
    return file.byte(0).block(new Writer().string(DESCRIPTION).put(description).bytes).bytes;
}
