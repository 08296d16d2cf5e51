// Draws the page's text: the step, its source and findings, the followed thread, and the inputs.
'use strict';

// ---- The parts of a step ----

function drawTitle(step) {
    const {launch, number} = shown,
        last = launch.steps.length - 1;
    const titles = new Set(step.rows.filter((row) => row.kind !== 'pass').map((row) => row.title));
    const what = step.rows.length
        ? `${[...titles].join(', ')} (${countOf(step.byThread.size, 'thread')}).`
        : step.cut
          ? 'a fault, some time after the last step that was recorded.'
          : 'a fault.';
    const ending = number === last ? ` ${launch.ending}` : '';
    part('step').replaceChildren(bold(`Step ${number + 1} of ${last + 1}: `), what, ending);
    part('slider').value = number;
    part('back').ariaDisabled = number === 0;
    part('next').ariaDisabled = number === last;
}

function drawSource(step) {
    const pane = part('source'),
        [file, line] = step.calls[0] ?? [];
    const place = step.calls.map(lineName).join(', called from ');
    part('place').textContent = part('place').title = place;
    if (file !== shown.file) {
        const text = shown.launch.files.find(([name]) => name === file)?.[1];
        const lines = text ? text.replace(/^\uFEFF/, '').split(/\r\n?|\n/) : [];
        pane.replaceChildren(...lines.map((code) => element('div', {}, code)));
        shown.file = file;
    }
    if (!pane.children.length)
        pane.textContent = 'The source could not be read when the program ran.';
    pane.querySelector('[aria-current]')?.removeAttribute('aria-current');
    pane.children[line - 1]?.setAttribute('aria-current', 'step');
}

function describeParty({name, elsewhere, thread, step}, finding) {
    if (elsewhere) return paragraph(`${name} is in ${elsewhere}, which is not shown.`);
    step ??= finding.step;
    return button(`${threadName(shown.launch, thread)}, step ${step.number + 1}`, () =>
        follow(thread, step.number),
    );
}

function describeFinding(finding) {
    const heading = paragraph(bold(`${finding.severity}: ${finding.kind}: `), finding.text);
    const order = orderSentence(shown.launch, finding);
    const parties = finding.parties.map((party) => describeParty(party, finding));
    return element(
        'article',
        {},
        heading,
        ...(order ? [element('p', {className: 'order'}, order)] : []),
        ...parties,
        ...finding.notes.map((note) => paragraph(note)),
    );
}

function drawFindings({findings}) {
    const links = shown.launch.findings
        .filter((finding) => !findings.includes(finding))
        .map((f) => button(`⚠ ${f.kind} at step ${f.step.number + 1}`, () => showFinding(f)));
    part('findings').replaceChildren(...findings.map(describeFinding), ...links);
    part('findings').hidden = !shown.launch.findings.length;
}

/** Why a thread takes no part in a step. */
function idleness(thread, {number}) {
    const {launch} = shown;
    const next = launch.stepOfThread(number, thread, true);
    if (next > number) return ` does nothing here. Its next step is ${next + 1}.`;
    return launch.cut.includes(thread)
        ? ' went on, but its record has ended.'
        : ' has no more steps.';
}

function drawDoing(step) {
    const {launch, followed, colouring} = shown;
    const events = step.byThread.get(followed) ?? [];
    const rank = dimensionsOf(launch) > 1 ? `, rank ${rankOf(launch, followed)},` : '';
    const fault = step.findings.find(({parties}) => parties.some((p) => p.thread === followed));
    const lines = events.map((event) =>
        `${deedOf(launch, event, colouring)}. ${warpSentence(launch, event, colouring)}`.trim(),
    );
    part('doing').replaceChildren(
        paragraph(
            bold(capitalised(threadName(launch, followed)) + rank),
            events.length ? '' : fault ? ' has a part in this fault.' : idleness(followed, step),
        ),
        element('ul', {}, ...lines.map((line) => element('li', {}, line))),
    );
}

// ---- Where a value came from ----

/** `values[0 to 33]`, `bias` */
function inputNames(inputs) {
    const arrays = new Map();
    for (const name of inputs.keys()) {
        const [, array, index] = name.match(/^(.*)\[(\d+)\]$/) ?? [name, name];
        arrays.set(array, arrays.get(array) ?? []);
        if (index) arrays.get(array).push(Number(index));
    }
    return [...arrays]
        .map(([array, at]) => (at.length ? `${array}[${runsOf(at)}]` : array))
        .sort()
        .join('; ');
}

function originsOf({inputs, makers, unsure}) {
    const sentences = [];
    if (inputs.size)
        sentences.push(`It came from ${countOf(inputs.size, 'input')}: ${inputNames(inputs)}.`);
    if (makers.size) {
        const ranks = new Set([...makers].map((thread) => rankOf(shown.launch, thread)));
        sentences.push(
            `It ${inputs.size ? 'also ' : ''}came from what thread${makers.size > 1 ? 's' : ''} ` +
                `${runsOf(ranks)} made from indices, constants or parameters.`,
        );
    }
    if (unsure)
        sentences.push('Not every read could be tested in full, so this list may not be exact.');
    return sentences.join(' ');
}

function drawTrail() {
    const {chosen, trail} = shown;
    if (!chosen) {
        part('trail').textContent =
            'Click a value to see every input that it came from. ' +
            'The keys ← and → step, Home and End go to the ends, and ↑ and ↓ change thread.';
        return;
    }
    const order = new Intl.Collator('en', {numeric: true});
    const inputs = [...trail.inputs].sort(([a], [b]) => order.compare(a, b));
    const name = capitalised(threadName(shown.launch, chosen.thread));
    const subject =
        `${name}, step ${chosen.step.number + 1}: ` +
        `${chosen.element ? `${chosen.element} = ` : ''}${chosen.value}. `;
    const clear = button('Clear', () => choose(null));
    part('trail').replaceChildren(paragraph(bold(subject), originsOf(trail)), clear);
    for (const [name, read] of inputs) {
        const text = read.row.kind === 'atomic' ? `${name} at first` : `${name} = ${read.value}`;
        part('trail').append(button(text, () => follow(read.thread, read.step.number), 'input'));
    }
}
