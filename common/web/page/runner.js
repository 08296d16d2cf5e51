// Runs one task at a time in the page's worker.

import {addressOf} from './site.js';
import {loadToolchain} from './toolchain.js';

/** @typedef {import('../worker/tasks.js').Result} Result */
/**
 * @typedef {object} Watcher
 * @property {(done: number, total: number) => void} download
 * @property {(text: string) => void} stage
 * @property {(text: string) => void} output
 */

/** @type {Worker | undefined} */
let worker;
/** @type {((summary: string) => void) | undefined} */
let abandon;

/** Ends the running task, whatever it is doing. */
export const stop = () => abandon?.('Stopped.');

/** @type {(task: import('../worker/tasks.js').Task, watcher: Watcher) => Promise<Result>} */
export function run(task, watcher) {
    stop();
    return new Promise((resolve) => {
        /** @param {string} summary */
        const giveUp = (summary) => {
            if (abandon !== giveUp) return;
            worker?.terminate();
            worker = abandon = undefined;
            resolve({summary, passed: false});
        };
        abandon = giveUp;

        /** @param {MessageEvent<import('../worker/worker.js').Report>} message */
        function hear({data: {stage, output, result, failure}}) {
            if (abandon !== giveUp) return;
            if (stage) watcher.stage(stage);
            if (output) watcher.output(output);
            if (failure) giveUp(failure);
            if (result) {
                abandon = undefined;
                resolve(result);
            }
        }

        watcher.stage('Loading the compiler');
        loadToolchain((done, total) => abandon === giveUp && watcher.download(done, total))
            .then((toolchain) => {
                if (abandon !== giveUp) return;
                worker ??= new Worker(addressOf('worker.js'));
                worker.onmessage = hear;
                worker.onerror = ({message}) =>
                    giveUp(
                        `The worker has failed. ${message ?? 'Its script could not be loaded.'}`,
                    );
                worker.postMessage({toolchain, task});
            })
            .catch((error) => giveUp(error.message));
    });
}
