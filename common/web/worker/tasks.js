// What a page can ask for: to build and run a program, or to give an answer to the grader.

import {File, Folder} from '../system/files.js';
import {SIGABRT, SIGFPE} from '../system/machine.js';
import {openStream} from '../system/wasi.js';

/**
 * @typedef {'run' | 'cost' | 'step'} Action  To run an answer is to mark it.
 *
 * @typedef {object} ProgramTask
 * @property {Action} action
 * @property {string} file  Where the text goes, among the lessons' files.
 * @property {string} text
 * @property {string[]} options  For simcc, with its inputs.
 * @property {string[]} arguments
 * @property {string[]} settings  Each is NAME=value.
 *
 * @typedef {{action: Action, exercise: string, text: string}} AnswerTask
 * @typedef {ProgramTask | AnswerTask} Task
 *
 * @typedef {object} Result
 * @property {string} summary  How it ended, in a sentence.
 * @property {boolean} passed
 * @property {string} [page]  The stepper's.
 *
 * @typedef {object} Listener
 * @property {(text: string) => void} stage  Hears what is being done.
 * @property {(bytes: Uint8Array) => void} output
 */

/** @typedef {import('../system/machine.js').Machine} Machine */

export const LESSONS = 'warpwise/lessons';
const INCLUDES = ['samples', 'samples/support', 'common/device', 'common/harness'];
const ACTION_SETTINGS = {run: [], cost: ['SIMCC_COST=1'], step: ['SIMCC_HTML=steps.html']};

/** @type {(folder: Folder, path: string) => string | undefined} */
const textOf = (folder, path) => (folder.has(path) ? folder.file(path).text : undefined);

/** @param {number} status */
function describeEnding(status) {
    if (status >= 0) return `It ran on the CPU simulator, and its exit status is ${status}.`;
    const causes = {[SIGABRT]: 'it called abort', [SIGFPE]: 'it divided by zero'};
    const cause = causes[-status] ?? 'it used a bad pointer, or its stack ran out';
    return `The program crashed on the CPU simulator: ${cause}.`;
}

export class Tasks {
    /** The latest program, and what it was built from. */
    #built = {key: '', program: new Uint8Array(0), warnings: new Uint8Array(0)};

    /**
     * @param {Machine} machine
     * @param {Listener} listener
     */
    constructor(machine, listener) {
        this.machine = machine;
        this.listener = listener;
    }

    /** @type {(task: Task) => Result} */
    perform(task) {
        this.machine.root.remove('tmp');
        this.machine.root.makeFolder('tmp');
        return 'exercise' in task ? this.#useGrader(task) : this.#runProgram(task);
    }

    /** @type {(folder: Folder, command: string[], environment: string[], printed?: File) => number} */
    #run(folder, command, environment, printed) {
        const stream = openStream(this.listener.output);
        const output = printed ? {node: printed, position: 0} : stream;
        return this.machine.run({
            command,
            environment: ['NO_COLOR=1', ...environment],
            folder,
            openings: [{node: new File(), position: 0}, output, stream],
        });
    }

    /** @type {(task: ProgramTask, folder: Folder) => boolean} */
    #build({file, text, options}, folder) {
        const key = JSON.stringify([file, text, options]);
        if (key !== this.#built.key) {
            this.listener.stage('Compiling');
            const messages = {node: new File(), position: 0};
            const status = this.machine.run({
                command: [
                    '/warpwise/bin/simcc',
                    ...INCLUDES.map((path) => `-I${path}`),
                    ...options,
                    '-o',
                    'program',
                ],
                environment: ['SIMCC_OPTIMISE=0'],
                folder,
                openings: [{node: new File(), position: 0}, messages, messages],
            });
            const program =
                status === 0 && folder.has('program') ? folder.file('program').bytes : [];
            this.#built = {
                key,
                program: Uint8Array.from(program),
                warnings: messages.node.bytes.slice(),
            };
        }
        this.listener.output(this.#built.warnings);
        folder.put('program', this.#built.program);
        return this.#built.program.length > 0;
    }

    /** @type {(task: ProgramTask) => Result} */
    #runProgram(task) {
        const folder = new Folder();
        for (const [path, {bytes}] of this.machine.root.makeFolder(LESSONS).walk())
            folder.put(path, bytes);
        folder.put(task.file, task.text);
        if (!this.#build(task, folder)) return {summary: 'No program was built.', passed: false};

        this.listener.stage('Running');
        const settings = [...ACTION_SETTINGS[task.action], ...task.settings];
        const status = this.#run(folder, ['./program', ...task.arguments], settings);
        return {
            summary: describeEnding(status),
            passed: status === 0,
            page: textOf(folder, 'steps.html'),
        };
    }

    /** @type {(task: AnswerTask) => Result} */
    #useGrader({action, exercise, text}) {
        this.listener.stage('Compiling, and running the public cases');
        const folder = new Folder();
        folder.put(`answers/${exercise}.cu`, text);
        const printed = action === 'run' ? new File() : undefined;
        const status = this.#run(
            folder,
            ['/warpwise/bin/grader', action === 'run' ? 'grade' : action, exercise],
            [],
            printed,
        );
        if (status !== 0 && status !== 1)
            return {summary: 'The grader could not go on, so this is no mark.', passed: false};
        if (!printed) {
            const summary = status ? 'There is nothing to show.' : 'It ran on the CPU simulator.';
            return {summary, passed: false, page: textOf(folder, `build/steps/${exercise}.html`)};
        }
        const {passed, verdict, feedback} = JSON.parse(printed.text);
        this.listener.output(new TextEncoder().encode(feedback));
        const summary = passed
            ? 'PASS: every public case is right on the CPU simulator.'
            : `${verdict.replace('failed', 'FAIL')}, on the CPU simulator.`;
        return {summary, passed};
    }
}
