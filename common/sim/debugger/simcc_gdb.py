"""Teaches gdb about the simulator's blocks and threads. simcc-gdb loads it.

It only reads memory, by the names in core/grid.h, and so never disturbs the program.
"""
import itertools
import os
from typing import Iterator, Optional, Set, Tuple

import gdb

Line = Tuple[str, int]

LIBRARIES = ("/sim/include/", "common/sim/", "/usr/include/", "/usr/lib/", "/cccl/")
WAITS = {
    "SIM_AT_SYNCTHREADS": "waits at __syncthreads()",
    "SIM_AT_GROUP_SYNC": "waits at the block's sync()",
    "SIM_AT_GRID_SYNC": "waits at the grid's sync()",
    "SIM_AT_WIDE_TILE": "waits for its tile",
    "SIM_AT_NAMED_BARRIER": "waits at a named barrier",
    "SIM_AT_WARP_OPERATION": "waits for its warp",
    "SIM_AT_ACTIVE_MASK": "waits at __activemask()",
}


# ---- Reading the simulator ----


def running_thread() -> Optional[gdb.Value]:
    """The GPU thread in which gdb has stopped, or None in host code."""
    symbol = gdb.lookup_global_symbol("sim_current") or gdb.lookup_static_symbol("sim_current")
    try:
        thread = symbol.value() if symbol else None
        return thread if thread and int(thread) else None
    except gdb.error:  # The program has not started, or has ended.
        return None


def grid() -> gdb.Value:
    return gdb.parse_and_eval("sim_grid")


def index_text(index: gdb.Value, shape: gdb.Value) -> str:
    axes = "xyz" if shape["z"] > 1 else "xy" if shape["y"] > 1 else "x"
    numbers = ",".join(str(int(index[axis])) for axis in axes)
    return f"({numbers})" if len(axes) > 1 else numbers


def thread_text(thread: gdb.Value) -> str:
    return index_text(thread["index"], grid()["launch"]["block"])


def block_text(thread: gdb.Value) -> str:
    launch = grid()["launch"]
    index = index_text(thread["block"]["index"], launch["grid"])
    return f"kernel {launch['name'].string()}, block {index}"


def is_users(symtab: Optional[gdb.Symtab]) -> bool:
    return symtab is not None and not any(part in symtab.filename for part in LIBRARIES)


def users_line_at(pc: int) -> Optional[Line]:
    """The user's line at `pc`, which for our inlined code is the line that calls it."""
    place = gdb.find_pc_line(pc)
    if is_users(place.symtab):
        return place.symtab.filename, place.line
    block = gdb.block_for_pc(pc)
    while block and block.superblock and not block.superblock.is_static:
        if block.function and is_users(block.function.symtab):
            return block.function.symtab.filename, block.function.line
        block = block.superblock
    return None


def return_addresses(thread: gdb.Value) -> Iterator[int]:
    """Of the calls that a thread is in while it does not run, from the innermost."""
    yield int(thread["call"]["pc"])
    frame = thread["call"]["frame"].cast(gdb.lookup_type("struct sim_frame").pointer())
    while int(frame) and frame["return_address"] != grid()["kernel_return"]:
        yield int(frame["return_address"])
        if int(frame["caller"]) <= int(frame):
            return
        frame = frame["caller"]


def line_text(line: Optional[Line]) -> str:
    return f", at {os.path.basename(line[0])}:{line[1]}" if line else ""


def users_frame() -> Optional[gdb.Frame]:
    frame = gdb.newest_frame()
    while frame and not is_users(frame.find_sal().symtab):
        frame = frame.older()
    return frame


def ready_ranks(block: gdb.Value) -> Set[int]:
    """The threads whose wait is over. Each still tells what it waited for, until it runs."""
    ranks = set()
    thread = block["ready"]["head"]
    while int(thread):
        ranks.add(int(thread["rank"]))
        thread = thread["next"]
    return ranks


def state_of(thread: gdb.Value, running: gdb.Value, ready: Set[int]) -> str:
    wait = "" if int(thread["rank"]) in ready else str(thread["wait"])
    if thread.address == running:
        frame = users_frame()
        place = frame.find_sal() if frame else None
        return "is running" + line_text((place.symtab.filename, place.line) if place else None)
    if wait == "SIM_EXITED":
        return "has exited"
    if not int(thread["stack"]):
        return "has not started"
    lines = (users_line_at(address - 1) for address in return_addresses(thread) if address)
    return WAITS.get(wait, "is ready to go on") + line_text(next(filter(None, lines), None))


# ---- Commands ----


class InfoCuda(gdb.Command):
    """Tell about the simulated GPU."""

    def __init__(self) -> None:
        super().__init__("info cuda", gdb.COMMAND_STATUS, prefix=True)


class InfoCudaThreads(gdb.Command):
    """List the threads of the current block, and where each one waits."""

    def __init__(self) -> None:
        super().__init__("info cuda threads", gdb.COMMAND_STATUS)

    def invoke(self, argument: str, from_tty: bool) -> None:
        running = running_thread()
        if running is None:
            raise gdb.GdbError("The program has not stopped in a kernel.")
        threads = [running["block"]["threads"][rank] for rank in range(int(grid()["threads"]))]
        print(f"In {block_text(running)}:")
        ready = ready_ranks(running["block"])
        for state, alike in itertools.groupby(threads, lambda one: state_of(one, running, ready)):
            names = [thread_text(thread) for thread in alike]
            if len(names) == 1:
                print(f"  thread {names[0]} {state}")
            else:
                print(f"  each of threads {names[0]} to {names[-1]} {state}")


class CatchFaults(gdb.Command):
    """Stop whenever the simulator finds a new error in a kernel, on the line that causes it."""

    def __init__(self) -> None:
        super().__init__("catch-faults", gdb.COMMAND_BREAKPOINTS)

    def invoke(self, argument: str, from_tty: bool) -> None:
        gdb.Breakpoint("sim_fault_found", internal=True).silent = True


def on_stop(event: gdb.StopEvent) -> None:
    thread = running_thread()
    if thread is None:
        return
    frame = users_frame()
    if frame and gdb.newest_frame().name() == "sim_fault_found":
        print("\nThe simulator has just found a fault here.")
        frame.select()
        gdb.execute("frame")
    rank = int(thread["rank"])
    print(
        f"[{block_text(thread)}, thread {thread_text(thread)}: "
        f"warp {rank // 32}, lane {rank % 32}]"
    )
    if grid()["detours"] & gdb.parse_and_eval("(int)SIM_REHEARSING | (int)SIM_ON_TRIAL"):
        print("[The simulator is only trying what other values would do, and will take this back.]")


InfoCuda()
InfoCudaThreads()
CatchFaults()
gdb.events.stop.connect(on_stop)
