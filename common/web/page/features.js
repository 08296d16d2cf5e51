// What a browser needs to run code here.

/**
 * Whether WebAssembly accepts a function with these instructions, in a module with a memory.
 * @param {number[]} code
 */
function accepts(code) {
    const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
    const [types, functions, memories] = [
        [1, 4, 1, 0x60, 0, 0],
        [3, 2, 1, 0],
        [5, 3, 1, 0, 1],
    ];
    const body = [10, code.length + 4, 1, code.length + 2, 0, ...code, 0x0b];
    return WebAssembly.validate(
        new Uint8Array([...header, ...types, ...functions, ...memories, ...body]),
    );
}

const ZERO = [0x41, 0];
const INSTRUCTIONS = {
    "WebAssembly's bulk memory": [...ZERO, ...ZERO, ...ZERO, 0xfc, 0x0b, 0],
    "WebAssembly's atomics": [...ZERO, 0xfe, 0x10, 2, 0, 0x1a],
};
const CLASSES = ['WebAssembly', 'Worker', 'DecompressionStream', 'BroadcastChannel', 'indexedDB'];

export function missingFeatures() {
    const missing = CLASSES.filter((name) => !Reflect.get(globalThis, name));
    if (missing.includes('WebAssembly')) return missing;
    const refused = Object.entries(INSTRUCTIONS).filter(([, code]) => !accepts(code));
    return [...missing, ...refused.map(([name]) => name)];
}
