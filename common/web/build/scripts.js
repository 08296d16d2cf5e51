// Bundles the page's scripts with their libraries, and gathers those libraries' licences.

import {readFileSync, readdirSync} from 'node:fs';
import {basename, join} from 'node:path';
import {fileURLToPath} from 'node:url';
import {build} from 'esbuild';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** start.js must be read by a browser that is too old for the rest, so that it can say so. */
const BUNDLES = /** @type {const} */ ([
    {entry: 'page/start.js', format: 'iife', target: 'es2020'},
    {entry: 'page/main.js', format: 'esm', target: 'es2022'},
    {entry: 'worker/worker.js', format: 'iife', target: 'es2022'},
    {entry: 'page/page.css', format: undefined, target: 'es2022'},
]);

const COMPILER_NOTICE = `The compiler is YoWASP's build of LLVM and Clang, with libc++ and wasi-libc. They are under the
Apache License 2.0 with LLVM Exceptions: https://llvm.org/LICENSE.txt and
https://github.com/WebAssembly/wasi-libc/blob/main/LICENSE
`;

/** @param {string} folder */
function licenceOf(folder) {
    const name = readdirSync(join(ROOT, folder)).find((each) => /^licen[cs]e/i.test(each));
    return `---- ${folder.replace('node_modules/', '')} ----\n\n${readFileSync(join(ROOT, folder, name ?? 'package.json'), 'utf8')}`;
}

/** @returns {Promise<[string, Uint8Array | string][]>} */
export async function bundleScripts() {
    const results = await Promise.all(
        BUNDLES.map(({entry, ...how}) =>
            build({
                ...how,
                absWorkingDir: ROOT,
                entryPoints: [entry],
                bundle: true,
                minify: true,
                write: false,
                metafile: true,
            }),
        ),
    );
    const inputs = results.flatMap(({metafile}) => Object.keys(metafile.inputs));
    const packages = new Set(
        inputs.flatMap((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []),
    );
    return [
        ...results.map(
            ({outputFiles}, i) =>
                /** @type {[string, Uint8Array]} */ ([
                    basename(BUNDLES[i].entry),
                    outputFiles[0].contents,
                ]),
        ),
        ['licences.txt', [COMPILER_NOTICE, ...[...packages].sort().map(licenceOf)].join('\n')],
    ];
}
