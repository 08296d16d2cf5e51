// Makes a page's elements. A string among the children is always text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
}

/** @type {(label: string, act: () => unknown) => HTMLButtonElement} */
export function button(label, act) {
    const element = make('button', {type: 'button'}, label);
    element.onclick = act;
    return element;
}

/** @type {(...children: (Node | string)[]) => HTMLElement} */
export const row = (...children) => make('div', {class: 'controls'}, ...children);

/** A line that a screen reader reads out whenever it changes. */
export const statusLine = () => make('p', {role: 'status'});

/** Unlike a disabled button, it keeps the keyboard's focus. @type {(element: Element, isIdle: boolean) => void} */
export const setIdle = (element, isIdle) => element.setAttribute('aria-disabled', String(isIdle));
