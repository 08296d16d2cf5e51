"""Replays stepper pages, and prints each step that cannot have happened.

Usage: replay.py PAGE...

A page whose name has `broken` in it must have a finding, or say why it passes.
"""
import json
import re
import sys

TURNS = 512
FOLLOWED_BYTES = 256


def read_page(path):
    text = open(path, encoding="utf-8").read()
    data = lambda name: json.loads(re.search(f'id="{name}">\n(.*?)\n</script>', text, re.S)[1])
    return data("launches"), data("note-text")


def events_of(launch):
    for number, row in enumerate(launch["rows"]):
        for identity, value, sources, _, more in row["events"]:
            thread, turn = divmod(identity, TURNS)
            yield dict(more, id=identity, thread=thread, turn=turn, value=value, sources=sources,
                       kind=row["kind"], title=row["title"], row=number)


def check_thread_order(events):
    turns = {}
    for event in events:
        turns.setdefault(event["thread"], []).append(event)
    for thread, own in turns.items():
        for place, event in enumerate(own):
            # gcc announces the store of a struct's copy before its load.
            swapped = {"load": place + 1, "store": place - 1}.get(event["kind"])
            is_copy = event["turn"] == swapped and "," in event["value"] + str(event.get("parts"))
            if event["turn"] != place and not is_copy:
                yield f"thread {thread} makes its operation {event['turn']} in place {place}"
                break


def check_values(events):
    writers, values = {}, {}
    for event in events:
        if "at" not in event:
            continue
        array, offset, size = place = tuple(event["at"])
        cells = [(array, offset + byte) for byte in range(min(size, FOLLOWED_BYTES))]
        if event["kind"] != "store" and not event.get("changed"):
            who = f"row {event['row']}: thread {event['thread']} reads {event['element']}"
            shown = {writers[cell] for cell in cells if cell in writers}
            if shown != set(event["sources"]):
                yield f"{who} from {event['sources']}, but {sorted(shown)} wrote it last"
            last = {values.get(cell) for cell in cells}
            read = event.get("old", event["value"])
            if len(last) == 1 and (known := last.pop()) and known[0] == place and known[1] != read:
                yield f"{who} = {read}, but it holds {known[1]}"
        for cell in cells:
            if event["kind"] != "load":
                writers[cell] = event["id"]
            elif event.get("changed"):
                writers.pop(cell, None)
            values[cell] = place, event["value"]


def check_meetings(launch, events):
    block_size = launch["shape"][0] * launch["shape"][1] * launch["shape"][2]
    seen, passed, most_passed = set(), {}, {}
    for event in events:
        thread, block = event["thread"], event["thread"] // block_size
        if event["kind"] in ("receive", "vote") and not seen.issuperset(event["sources"]):
            yield f"row {event['row']}: thread {thread} gets a value that has yet to be passed"
        if event["title"] == "block barrier":
            passed[thread] = passed.get(thread, 0) + 1
            most_passed[block] = max(most_passed.get(block, 0), passed[thread])
        elif passed.get(thread, 0) < most_passed.get(block, 0):
            yield f"row {event['row']}: thread {thread} works before a barrier that others have left"
        seen.add(event["id"])


def check_findings(launch, events):
    by_id = {event["id"]: event for event in events}
    for finding in launch["findings"]:
        if "element" not in finding:
            continue
        if finding["element"] not in finding["text"]:
            yield f"{finding['element']} is marked for: {finding['text']}"
        for party in finding["parties"]:
            if "elsewhere" in party or party["thread"] in launch["cut"]:
                continue
            array, offset, size = by_id.get(party.get("event"), {}).get("at", (-1, 0, 0))
            if array != finding["array"] or not offset <= finding["offset"] < offset + size:
                yield f"{party['name']} is not shown at {finding['element']}"


def check_page(path):
    launches, note = read_page(path)
    if not launches:
        yield "it has no launch"
    if "broken" in path and not any(launch["findings"] for launch in launches):
        if "It passes here" not in note:
            yield "it is broken, but has no finding and does not say why"
    for launch in launches:
        events = list(events_of(launch))
        yield from check_thread_order(events)
        yield from check_values(events)
        yield from check_meetings(launch, events)
        yield from check_findings(launch, events)


def main():
    failed = False
    for path in sys.argv[1:]:
        for _, problem in zip(range(3), check_page(path)):
            print(f"{path}: {problem}")
            failed = True
    sys.exit(failed or len(sys.argv) < 2)


main()
