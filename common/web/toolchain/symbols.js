// The first half of linking: what each name means, and which sections a program needs.
import {REFERENCE} from './objects.js';

/** @typedef {import('./objects.js').ObjectFile} ObjectFile */
/** @typedef {import('./objects.js').Section} Section */
/** @typedef {import('./objects.js').Name} Name */

/**
 * Where a name leads: into a section, to a function of the host's, or to something that the linker
 * makes. With none of those it is null.
 * @typedef {{object?: ObjectFile, section?: Section, offset: number, imported?: string, made?: string}} Target
 */

export class LinkError extends Error {}

/** The objects of a library, of which a program gets only those that it needs. */
export class Library {
    /** @type {Map<string, ObjectFile>} */
    owners = new Map();

    /** @param {ObjectFile[]} members */
    constructor(members) {
        for (const object of members)
            for (const {name, binding, section} of object.symbols)
                if (section >= 0 && binding !== 'local' && !this.owners.has(name))
                    this.owners.set(name, object);
    }
}

/**
 * A program's variable named `read` must not take the place of the C library's function.
 * @param {ObjectFile[]} users
 * @param {Library[]} libraries
 */
export function hideVariables(users, libraries) {
    /** @param {string} name */
    const isFunction = (name) =>
        libraries.some(({owners}) =>
            owners
                .get(name)
                ?.symbols.some((each) => each.name === name && each.kind === 'function'),
        );
    const symbols = users.flatMap((object) => object.symbols);
    const variables = symbols.filter(({kind, section}) => kind !== 'function' && section >= 0);
    const hidden = new Set(variables.map(({name}) => name).filter(isFunction));
    for (const symbol of symbols) if (hidden.has(symbol.name)) symbol.name += '.hidden';
}

export class Symbols {
    /** In the order of linking. @type {Set<ObjectFile>} */
    objects = new Set();
    /** @type {Map<string, {object: ObjectFile, symbol: Name}>} */
    #definitions = new Map();
    /** Each section that is needed, with its object. @type {Map<Section, ObjectFile>} */
    needed = new Map();

    /**
     * @param {Library[]} libraries
     * @param {{wrapped: string[], aliases: Map<string, string>, isMade: (name: string) => boolean}} rules
     */
    constructor(libraries, rules) {
        this.libraries = libraries;
        this.rules = rules;
    }

    /** @param {ObjectFile} object */
    add(object) {
        this.objects.add(object);
        for (const symbol of object.symbols) {
            if (symbol.section < 0 || symbol.binding === 'local') continue;
            const earlier = this.#definitions.get(symbol.name)?.symbol;
            if (earlier?.binding === 'global' && symbol.binding === 'global')
                throw new LinkError(`multiple definition of \`${symbol.name}'`);
            if (!earlier || (earlier.binding === 'weak' && symbol.binding === 'global'))
                this.#definitions.set(symbol.name, {object, symbol});
        }
    }

    /**
     * The name that an undefined symbol stands for, after --wrap and --defsym.
     * @param {string} name
     */
    #meaningOf(name) {
        const {wrapped, aliases} = this.rules;
        const real = name.replace(/^__real_/, '');
        const meant = wrapped.includes(name)
            ? `__wrap_${name}`
            : wrapped.includes(real)
              ? real
              : name;
        const [alias, offset = '0'] = (aliases.get(meant) ?? meant).split('+');
        return {name: alias, offset: Number(offset)};
    }

    /**
     * Brings in the members of libraries that define these names, and whatever those need in turn.
     * @param {string[]} names
     */
    complete(names) {
        /** @param {string} name */
        const fetch = (name) => {
            if (this.#definitions.has(name)) return;
            const owner = this.libraries.map(({owners}) => owners.get(name)).find(Boolean);
            if (owner && !this.objects.has(owner)) this.add(owner);
        };
        names.forEach(fetch);
        for (const {symbols} of this.objects)
            for (const {name, binding, section} of symbols)
                if (section < 0 && binding === 'global') fetch(this.#meaningOf(name).name);
    }

    /**
     * @param {string} name
     * @returns {Target | undefined}
     */
    find(name, offset = 0) {
        const {object, symbol} = this.#definitions.get(name) ?? {};
        if (object && symbol)
            return {
                object,
                section: object.sections[symbol.section],
                offset: symbol.offset + offset,
            };
        return this.rules.isMade(name) ? {made: name, offset} : undefined;
    }

    /**
     * @param {ObjectFile} object
     * @param {number} number  Of one of its symbols.
     * @returns {Target}
     */
    resolve(object, number) {
        const symbol = object.symbols[number];
        if (symbol.binding === 'local')
            return {object, section: object.sections[symbol.section], offset: symbol.offset};
        const {name, offset} =
            symbol.section < 0 ? this.#meaningOf(symbol.name) : {name: symbol.name, offset: 0};
        const target = this.find(name, offset);
        if (!target && !symbol.imported && symbol.binding !== 'weak')
            throw new LinkError(`undefined reference to \`${name}'`);
        return target ?? {imported: symbol.imported, offset: 0};
    }

    /**
     * Fills in `needed`, from these names and from the sections that `isRoot` accepts.
     * @param {string[]} names
     * @param {(section: Section) => boolean} isRoot
     */
    findNeeded(names, isRoot) {
        /** @param {Target | undefined} target */
        const need = (target) =>
            target?.object && target.section && this.needed.set(target.section, target.object);
        names.forEach((name) => need(this.find(name)));
        for (const object of this.objects)
            for (const section of object.sections.filter(isRoot)) this.needed.set(section, object);
        for (const [{references}, object] of this.needed)
            for (const {kind, symbol} of references)
                if (kind !== REFERENCE.SIGNATURE) need(this.resolve(object, symbol));
    }
}
