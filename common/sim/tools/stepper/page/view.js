// Answers the buttons and keys, and starts the page.
'use strict';

const LAUNCHES = JSON.parse(part('launches').textContent).map((record) => new Launch(record));

// ---- Moving ----

function showStep(number = shown.number) {
    const {steps} = shown.launch;
    if (!steps.length) return;
    shown.number = Math.max(0, Math.min(number, steps.length - 1));
    for (const draw of [drawTitle, drawSource, drawFindings, drawDoing, drawThreads, drawMemory])
        draw(steps[shown.number]);
    const line = part('source').querySelector('[aria-current]');
    if (line) reveal(line, part('source'), true);
    reveal(shown.cells[shown.followed], part('threads'));
    revealMemory();
}

/** Goes on from the step with this `number`, which need not exist. */
function moveOn(forwards, number = shown.number) {
    const own = shown.launch.stepOfThread(number, shown.followed, forwards);
    showStep(part('its-steps').checked ? own : number + (forwards ? 1 : -1));
}

function follow(thread, number) {
    if (!shown.cells[thread]) return;
    const hadFocus = part('threads').contains(document.activeElement);
    shown.followed = thread;
    if (document.activeElement !== part('find')) {
        part('find').value = indexName(shown.launch, thread);
        part('find').ariaInvalid = false;
    }
    showStep(number);
    if (hadFocus) shown.cells[thread].focus({preventScroll: true});
}

function followTyped({target}) {
    const {launch, followed} = shown;
    const rank = parseRank(launch, target.value);
    target.ariaInvalid = rank === undefined;
    if (rank !== undefined) return follow(followed - rankOf(launch, followed) + rank);
    const last = launch.blockSize - 1;
    const orIndex =
        dimensionsOf(launch) > 1 ? `, or an index up to ${indexName(launch, last)}` : '';
    part('doing').textContent = `Give a thread's rank, from 0 to ${last}${orIndex}.`;
}

function choose(event) {
    shown.chosen = event === shown.chosen ? null : event;
    shown.trail = shown.chosen && shown.launch.trailOf(shown.chosen);
    drawTrail();
    drawThreads(shown.launch.steps[shown.number]);
}

function onClick(thread) {
    choose(shown.launch.valueAt(shown.number, thread));
    follow(thread);
}

function showFinding(finding) {
    const party = finding.parties.find(({elsewhere}) => !elsewhere);
    follow(party?.thread ?? 0, finding.step.number);
}

function showLaunch(launch) {
    Object.assign(shown, {launch, file: null, chosen: null, trail: null});
    layOutThreads(launch, onClick, (thread) => follow(thread));
    part('slider').max = launch.steps.length - 1;
    part('launch').selectedIndex = LAUNCHES.indexOf(launch);
    document.title = `${launch.kernel}, step by step`;
    for (const id of ['step', 'place', 'source', 'findings', 'doing', 'memory'])
        part(id).textContent = id === 'step' ? launch.ending : '';
    drawTrail();
    if (launch.findings.length) showFinding(launch.findings[0]);
    else follow(0, 0);
}

function onKey(event) {
    const {launch, followed} = shown;
    const row = dimensionsOf(launch) > 1 && !event.shiftKey ? launch.shape[0] : 1;
    const actions = {
        ArrowLeft: () => (event.shiftKey ? follow(followed - 1) : moveOn(false)),
        ArrowRight: () => (event.shiftKey ? follow(followed + 1) : moveOn(true)),
        ArrowUp: () => follow(followed - row),
        ArrowDown: () => follow(followed + row),
        Home: () => moveOn(true, -1),
        End: () => moveOn(false, launch.steps.length),
        Escape: () => shown.chosen && choose(null),
    };
    // These keep the keys with which they are typed in, set or scrolled.
    const vertical = event.key === 'ArrowUp' || event.key === 'ArrowDown';
    const keeps = `#find, select, #memory${vertical ? ', #note, aside *' : ''}`;
    if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches(keeps)) return;
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
}

function listen() {
    part('launch').onchange = ({target}) => showLaunch(LAUNCHES[target.selectedIndex]);
    part('back').onclick = () => moveOn(false);
    part('next').onclick = () => moveOn(true);
    part('slider').oninput = ({target}) => showStep(target.valueAsNumber);
    part('find').oninput = followTyped;
    part('find').onfocus = ({target}) => target.select();
    // Enter hands the keys back to the steps.
    part('find').onkeydown = (event) => {
        if (event.key !== 'Enter') return;
        event.preventDefault();
        shown.cells[shown.followed]?.focus({preventScroll: true});
    };
    part('tools').onsubmit = (event) => event.preventDefault();
    part('tools').onchange = () => {
        shown.colouring = part('colour').value;
        part('threads').classList.toggle('busy-only', part('busy-only').checked);
        document.querySelector('main').dataset.view = part('view').value;
        showStep();
    };
    document.onkeydown = onKey;
    // A frame may have no size until after its page has started.
    if (!innerHeight) addEventListener('resize', () => showStep(), {once: true});
}

function start() {
    part('note').textContent = JSON.parse(part('note-text').textContent);
    part('note').hidden = !part('note').textContent;
    part('launch').append(...LAUNCHES.map((launch) => element('option', {}, launchName(launch))));
    part('launch').hidden = !(part('kernel').hidden = LAUNCHES.length > 1);
    part('kernel').textContent = LAUNCHES.length ? launchName(LAUNCHES[0]) : 'No kernel ran.';
    if (!LAUNCHES.length) return;
    part('tools').reset(); // A browser may have kept their state over a reload.
    listen();

    // Many programs start with a kernel that only fills memory.
    const exchanges = (launch) =>
        [...launch.events.values()].some((e) => launch.giversOf(e).length);
    const loads = (launch) => launch.rows.some((row) => row.kind === 'load');
    const hasFindings = (launch) => launch.findings.length;
    const best = LAUNCHES.find(hasFindings) ?? LAUNCHES.find(exchanges) ?? LAUNCHES.find(loads);
    showLaunch(best ?? LAUNCHES[0]);
}

start();
