// An editor with its buttons and its results. The playground, the lessons and the exercises use it.

import {Editor} from './editor.js';
import {button, make, row, setIdle, statusLine} from './elements.js';
import {Keeper} from './keeper.js';
import {pickOutRemarks, stepperFrom} from './results.js';
import {run, stop} from './runner.js';

/** @typedef {import('../worker/tasks.js').Action} Action */
/**
 * @typedef {object} Plan
 * @property {string} key  Of its draft.
 * @property {string} file
 * @property {string} text  What the reader starts from.
 * @property {string} runLabel
 * @property {string} emptyStepper
 * @property {(action: Action, text: string) => import('../worker/tasks.js').Task} taskFor
 * @property {(text: string) => void} [onPass]
 * @property {HTMLElement[]} [buttons]  More, for beside "Start again".
 * @property {HTMLElement[]} [rows]  More, for under the buttons.
 */

/** @param {number} bytes */
const megabytes = (bytes) => (bytes / 1e6).toFixed(0);

export class Workbench {
    #status = statusLine();
    #progress = make('progress', {'aria-label': 'Progress', hidden: ''});
    #output = make('pre', {class: 'printed', tabindex: '0', role: 'group', 'aria-label': 'Output'});
    #stepper = make('div');
    #stopButton = button('Stop', () => this.stop());
    /** The latest run, while it lasts. @type {object | undefined} */
    #running;

    /** @param {Plan} plan */
    constructor(plan) {
        this.plan = plan;
        this.editor = new Editor(plan.file, plan.text, () => this.#run('run'));
        this.keeper = new Keeper(this.editor, plan.key);
        const runButton = button(plan.runLabel, () => this.#run('run'));
        runButton.className = 'main';
        setIdle(this.#stopButton, true);
        this.element = make(
            'div',
            {class: 'workbench'},
            make(
                'p',
                {class: 'keys'},
                make('code', {}, plan.file),
                ' Ctrl+Enter runs it. To leave the editor, press Escape and then Tab.',
            ),
            this.editor.view.dom,
            row(
                runButton,
                button('Costs and time', () => this.#run('cost')),
                button('Step through', () => this.#run('step')),
                this.#stopButton,
                ...(plan.buttons ?? []),
                this.keeper.resetButton,
                this.keeper.backButton,
            ),
            ...(plan.rows ?? []),
            this.keeper.warning,
            row(this.#status, this.#progress),
            this.#output,
            this.#stepper,
        );
    }

    stop() {
        if (this.#running) stop();
    }

    /** @type {(state: 'busy' | 'passed' | 'ended', text: string) => void} */
    #say(state, text) {
        this.element.dataset.state = state;
        this.#status.textContent = text;
        this.#progress.hidden = state !== 'busy';
        this.#progress.removeAttribute('value');
        setIdle(this.#stopButton, state !== 'busy');
    }

    /** @param {Action} action */
    async #run(action) {
        const running = (this.#running = {});
        const {text} = this.editor;
        this.#output.replaceChildren();
        this.#stepper.replaceChildren();
        this.editor.mark([]);
        const result = await run(this.plan.taskFor(action, text), {
            stage: (stage) => this.#say('busy', `${stage}…`),
            download: (value, max) => {
                const message = `Downloading the compiler, once: ${megabytes(max)} MB…`;
                if (this.#status.textContent !== message) this.#say('busy', message);
                Object.assign(this.#progress, {max, value});
            },
            output: (more) => this.#output.append(more),
        });
        if (running !== this.#running) return;
        this.#running = undefined;
        if (result.passed) await this.plan.onPass?.(text);
        this.#show(result, text);
    }

    /** @type {(result: import('../worker/tasks.js').Result, text: string) => void} */
    #show({summary, passed, page}, text) {
        const {pieces, remarks} = pickOutRemarks(
            this.#output.textContent ?? '',
            this.plan.file,
            (line) => {
                this.editor.goTo(line);
                this.editor.view.focus();
            },
        );
        this.#output.replaceChildren(...pieces.filter(Boolean));
        // After an edit, the lines may have moved.
        if (text === this.editor.text) this.editor.mark(remarks);
        if (page) this.#stepper.append(stepperFrom(page, this.plan.emptyStepper));
        this.#say(passed ? 'passed' : 'ended', summary);
    }
}
