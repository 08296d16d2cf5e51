// The editor: CodeMirror, with the findings on their lines.

import {defaultKeymap, history, historyKeymap, indentWithTab} from '@codemirror/commands';
import {cpp} from '@codemirror/lang-cpp';
import {bracketMatching, indentOnInput, indentUnit, syntaxHighlighting} from '@codemirror/language';
import {lintGutter, lintKeymap, setDiagnostics} from '@codemirror/lint';
import {searchKeymap} from '@codemirror/search';
import {Annotation, Transaction} from '@codemirror/state';
import {EditorView, highlightActiveLine, keymap, lineNumbers} from '@codemirror/view';
import {classHighlighter} from '@lezer/highlight';

/** @typedef {{line: number, severity: 'error' | 'warning' | 'info', message: string}} Remark */

/** Marks a change that the reader did not type. */
const fromStorage = Annotation.define();

export class Editor {
    /** Hears of each change that the reader makes. */
    onEdit = () => {};

    /**
     * @param {string} file
     * @param {string} text
     * @param {() => void} run  What Ctrl+Enter does.
     */
    constructor(file, text, run) {
        const runKey = {key: 'Mod-Enter', run: () => (run(), true)};
        this.view = new EditorView({
            doc: text,
            extensions: [
                [lineNumbers(), lintGutter(), highlightActiveLine(), history()],
                [
                    cpp(),
                    syntaxHighlighting(classHighlighter),
                    bracketMatching(),
                    indentOnInput(),
                    indentUnit.of('    '),
                ],
                keymap.of([
                    runKey,
                    indentWithTab,
                    ...defaultKeymap,
                    ...historyKeymap,
                    ...searchKeymap,
                    ...lintKeymap,
                ]),
                EditorView.contentAttributes.of({
                    'aria-label': `The code of ${file}. To leave it, press Escape and then Tab.`,
                }),
                EditorView.updateListener.of(({transactions}) => {
                    if (
                        transactions.some(
                            (each) => each.docChanged && !each.annotation(fromStorage),
                        )
                    )
                        this.onEdit();
                }),
            ],
        });
    }

    get text() {
        return this.view.state.doc.toString();
    }

    /** Takes the text that was stored, which is no edit to save or to undo. */
    set text(text) {
        if (text === this.text) return;
        const {doc, selection} = this.view.state;
        const insert = this.view.state.toText(text);
        this.view.dispatch({
            changes: {from: 0, to: doc.length, insert},
            selection: {anchor: Math.min(selection.main.head, insert.length)},
            annotations: [fromStorage.of(true), Transaction.addToHistory.of(false)],
        });
        this.mark([]);
    }

    /** @param {number} number */
    #line(number) {
        const {doc} = this.view.state;
        const {from, to, text} = doc.line(Math.max(1, Math.min(number, doc.lines)));
        return {from: from + Math.max(0, text.search(/\S/)), to};
    }

    /** @param {Remark[]} remarks */
    mark(remarks) {
        const diagnostics = remarks.map(({line, ...remark}) => ({...this.#line(line), ...remark}));
        this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
    }

    /** @param {number} line */
    goTo(line) {
        const anchor = this.#line(line).from;
        this.view.dispatch({
            selection: {anchor},
            effects: EditorView.scrollIntoView(anchor, {y: 'nearest', yMargin: 120}),
        });
    }
}
