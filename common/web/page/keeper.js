// Keeps an editor and its draft the same, through reloads, crashes and other tabs.

import {changeDraft, drafts, readDraft, replaceText} from './drafts.js';
import {button, make} from './elements.js';
import {SITE_NAME} from './site.js';

/**
 * The database takes a moment, in which the page may close. localStorage takes none, but reaches
 * the disk late, so it holds only the edit that is on its way.
 * @param {(storage: Storage) => string | null | void} use
 */
function inJournal(use) {
    try {
        return use(localStorage);
    } catch {
        return null; // The reader is told if the database fails too.
    }
}

/** @param {string} key */
const journalKey = (key) => `${SITE_NAME} ${key}`;

/** Stores an edit that a closing page left behind. @param {string} key */
export async function recover(key) {
    const text = inJournal((storage) => storage.getItem(journalKey(key)));
    if (typeof text === 'string' && (await changeDraft(key, (draft) => replaceText(draft, text))))
        inJournal((storage) => storage.removeItem(journalKey(key)));
}

export class Keeper {
    /** What the draft held when this tab last looked. @type {string | undefined} */
    #known;
    #edits = 0;
    #isSaving = false;
    warning = make('p', {role: 'alert', class: 'refusal', hidden: ''});

    /**
     * @param {import('./editor.js').Editor} editor
     * @param {string} key
     */
    constructor(editor, key) {
        this.editor = editor;
        this.key = key;
        this.original = editor.text;
        this.resetButton = button('Start again', () =>
            changeDraft(key, (draft) => replaceText(draft, this.original)),
        );
        this.backButton = button('Bring back an earlier version', () =>
            changeDraft(key, bringBack),
        );
    }

    /** @param {AbortSignal} [closed]  Tells when the editor has left the page. */
    async start(closed) {
        await recover(this.key);
        await this.#refresh();
        this.editor.onEdit = () => this.#save();
        drafts.addEventListener('change', () => this.#refresh(), {signal: closed});
    }

    async #refresh() {
        const edits = this.#edits;
        const draft = await readDraft(this.key);
        this.backButton.hidden = !draft.earlier.length;
        this.warning.hidden = !drafts.failure;
        this.warning.textContent = `This browser is not saving your work, so copy or download it before you leave. ${drafts.failure}`;
        if (this.#isSaving || edits !== this.#edits) return;
        this.#known = draft.text;
        this.editor.text = draft.text ?? this.original;
    }

    async #save() {
        this.#edits++;
        inJournal((storage) => storage.setItem(journalKey(this.key), this.editor.text));
        if (this.#isSaving) return;
        this.#isSaving = true;
        let isStored = true;
        for (let saved = -1; saved !== this.#edits;) {
            saved = this.#edits;
            const [{text}, known] = [this.editor, this.#known];
            isStored = await changeDraft(this.key, (draft) => {
                // Another tab may have written what this one has not seen.
                if (draft.text === known) draft.text = text;
                else replaceText(draft, text);
            });
            this.#known = text;
        }
        this.#isSaving = false;
        if (isStored) inJournal((storage) => storage.removeItem(journalKey(this.key)));
    }
}

/** The versions go round, so that each can be reached and none is lost.
 * @param {import('./drafts.js').Draft} draft */
function bringBack(draft) {
    if (draft.text === undefined || !draft.earlier.length) return;
    draft.earlier.unshift(draft.text);
    draft.text = draft.earlier.pop();
}
