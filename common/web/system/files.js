// Files and folders in memory, which the compiler and the programs share.

/** An error that a system call hands back, by WASI's number. */
export class SystemError extends Error {
    /** @param {keyof typeof ERROR_NUMBERS} name */
    constructor(name) {
        super(name);
        this.number = ERROR_NUMBERS[name];
    }
}

const ERROR_NUMBERS = {
    EBADF: 8,
    EEXIST: 20,
    EFBIG: 22,
    EINVAL: 28,
    EISDIR: 31,
    ENOENT: 44,
    ENOSPC: 51,
    ENOSYS: 52,
    ENOTDIR: 54,
    ENOTEMPTY: 55,
};

const LARGEST_FILE = 256 << 20;
let nodeCount = 0;

export class File {
    /** @param {Uint8Array} bytes  It is copied before it is first changed. */
    constructor(bytes = new Uint8Array(0)) {
        this.number = ++nodeCount;
        this.room = bytes;
        this.size = bytes.length;
        this.isBorrowed = true;
    }

    get bytes() {
        return this.room.subarray(0, this.size);
    }

    get text() {
        return new TextDecoder().decode(this.bytes);
    }

    /** @param {number} size */
    resize(size) {
        if (size > LARGEST_FILE) throw new SystemError('EFBIG');
        if (size > this.room.length || this.isBorrowed) {
            const room = new Uint8Array(Math.min(2 * size, LARGEST_FILE));
            room.set(this.bytes.subarray(0, size));
            this.room = room;
            this.isBorrowed = false;
        }
        this.room.fill(0, size, this.size);
        this.size = size;
    }

    /**
     * @param {Uint8Array} bytes
     * @param {number} offset
     */
    write(bytes, offset) {
        this.resize(Math.max(this.size, offset + bytes.length));
        this.room.set(bytes, offset);
    }
}

export class Folder {
    /** @param {Folder} [parent] */
    constructor(parent) {
        this.number = ++nodeCount;
        /** @type {Folder} */
        this.parent = parent ?? this;
        /** @type {Map<string, File | Folder>} */
        this.entries = new Map();
    }

    /**
     * The folder that holds `path`, and the last part of that, which need not be there.
     * @param {string} path
     * @param {boolean} [makes]  Whether to make the folders on the way.
     * @returns {[Folder, string]}
     */
    locate(path, makes = false) {
        const parts = path.split('/').filter((part) => part && part !== '.');
        /** @type {Folder} */
        let folder = this;
        for (const part of parts.slice(0, -1)) {
            if (makes && !folder.entry(part)) folder.entries.set(part, new Folder(folder));
            const next = folder.entry(part);
            if (!(next instanceof Folder)) throw new SystemError(next ? 'ENOTDIR' : 'ENOENT');
            folder = next;
        }
        return [folder, parts.at(-1) ?? '.'];
    }

    /** @param {string} name */
    entry(name) {
        return name === '.' ? this : name === '..' ? this.parent : this.entries.get(name);
    }

    /** @param {string} path */
    find(path) {
        const [folder, name] = this.locate(path);
        const node = folder.entry(name);
        if (!node) throw new SystemError('ENOENT');
        return node;
    }

    /** @param {string} path */
    file(path) {
        const node = this.find(path);
        if (node instanceof Folder) throw new SystemError('EISDIR');
        return node;
    }

    /** @param {string} path */
    has(path) {
        try {
            return Boolean(this.find(path));
        } catch {
            return false;
        }
    }

    /**
     * Writes a new file, and makes its folders.
     * @param {string} path
     * @param {Uint8Array | string} content
     */
    put(path, content) {
        const [folder, name] = this.locate(path, true);
        const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
        folder.entries.set(name, new File(bytes));
    }

    /** @param {string} path */
    makeFolder(path) {
        return this.locate(`${path}/name`, true)[0];
    }

    /** @param {string} path */
    remove(path) {
        const [folder, name] = this.locate(path);
        folder.entries.delete(name);
    }

    /**
     * Each file here and below, with its path.
     * @returns {Generator<[string, File]>}
     */
    *walk(prefix = '') {
        for (const [name, node] of this.entries) {
            if (node instanceof File) yield [prefix + name, node];
            else yield* node.walk(`${prefix}${name}/`);
        }
    }
}
