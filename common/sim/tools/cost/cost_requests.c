#include "tools/cost/cost_requests.h"
#include "report/names.h"
#include "tools/cost/caches.h"
#include "tools/cost/hot_spots.h"
#include <math.h>

enum { BANKS = 32, BANK_BYTES = 4 };

/* ---- As written ---- */

static void count_as_written(struct sim_counted_block *block, const struct sim_request *request)
{
    const unsigned long long weight = block->weights.written;
    const unsigned lanes = (unsigned)__builtin_popcount(request->lanes);
    struct sim_counts *counts = &request->tally->counts, price = {0};
    counts->visits += weight;
    counts->lanes += weight * lanes;
    if (request->repeating_lanes == request->lanes)
        return;
    const unsigned calls = request->first_piece ? lanes : 0;
    sim_price(request, &price);
    counts->requests += weight;
    counts->calls += weight * calls;
    counts->units += weight * price.units;
    counts->least_units += weight * price.least_units;
    block->work += calls;
}

/* ---- As a GPU serves it ---- */

/** A request's different addresses, in rising order. */
struct spread {
    uint64_t addresses[SIM_WARP_SIZE];
    unsigned char lanes[SIM_WARP_SIZE]; /* How many have each. */
    unsigned count;
};

static void find_spread(const struct sim_request *request, struct spread *spread)
{
    unsigned count = 0;
    SIM_EACH_LANE (lane, request->lanes) {
        const uint64_t address = request->addresses[lane];
        unsigned at = count;
        while (at && spread->addresses[at - 1] > address)
            at--;
        if (at && spread->addresses[at - 1] == address) {
            spread->lanes[at - 1]++;
            continue;
        }
        for (unsigned i = count++; i > at; i--) {
            spread->addresses[i] = spread->addresses[i - 1];
            spread->lanes[i] = spread->lanes[i - 1];
        }
        spread->addresses[at] = address;
        spread->lanes[at] = 1;
    }
    spread->count = count;
}

/** Takes the addresses from @p first on that are in one line. Returns the index after them. */
static unsigned measure_line(struct sim_warp_log *warp, const struct sim_request *request,
                             const struct spread *spread, unsigned first, double *missed)
{
    enum { SECTORS = SIM_LINE_BYTES / SIM_SECTOR_BYTES };
    const uint64_t line = spread->addresses[first] / SIM_LINE_BYTES;
    unsigned deepest[SECTORS] = {0}, piled = 0, sectors = 0, end = first;
    for (; end < spread->count && spread->addresses[end] / SIM_LINE_BYTES == line; end++) {
        const unsigned sector = spread->addresses[end] / SIM_SECTOR_BYTES % SECTORS;
        sectors |= 1U << sector;
        if (spread->lanes[end] > deepest[sector])
            deepest[sector] = spread->lanes[end];
    }
    for (unsigned sector = 0; sector < SECTORS; sector++)
        piled += deepest[sector];
    const double weight = (double)warp->block->weights.measured;
    struct sim_traffic *traffic = &request->tally->measures.traffic;
    traffic->lines += weight;
    traffic->sectors += weight * __builtin_popcount(sectors);
    const uint64_t offset = sim_offset_in(line * SIM_LINE_BYTES);
    const double miss = sim_touch_line(warp, request, offset, sectors);
    *missed = miss > *missed ? miss : *missed;
    if (request->tally->operation == SIM_GLOBAL_ATOMIC)
        sim_note_atomics(SIM_HOT_SPAN, warp->block, request->tally, offset / SIM_SPAN_BYTES, piled);
    return end;
}

static void measure_atomics(const struct sim_counted_block *block,
                            const struct sim_request *request, const struct spread *spread)
{
    const bool is_global = request->tally->operation == SIM_GLOBAL_ATOMIC;
    unsigned char on_bank[BANKS] = {0};
    unsigned deepest = 0;
    for (unsigned i = 0; i < spread->count; i++) {
        unsigned depth = spread->lanes[i];
        if (is_global)
            sim_note_atomics(SIM_HOT_ADDRESS, block, request->tally,
                             sim_offset_in(spread->addresses[i]), depth);
        else
            depth = on_bank[spread->addresses[i] / BANK_BYTES % BANKS] += spread->lanes[i];
        deepest = depth > deepest ? depth : deepest;
    }
    struct sim_atomics *atomics = &request->tally->measures.atomics;
    atomics->addresses += (double)(block->weights.measured * spread->count);
    atomics->deepest += (double)(block->weights.measured * deepest);
}

static void measure(struct sim_warp_log *warp, const struct sim_request *request)
{
    const double weight = (double)warp->block->weights.measured;
    const enum sim_operation operation = request->tally->operation;
    struct sim_measures *measures = &request->tally->measures;
    struct spread spread;
    find_spread(request, &spread);
    struct sim_counts banks = {0};
    if (operation == SIM_CONSTANT_LOAD)
        banks.units = banks.least_units = spread.count;
    else
        sim_price_banks(request, &banks);
    measures->lanes += weight * __builtin_popcount(request->lanes);
    measures->least_passes += weight * (double)banks.least_units;
    measures->traffic.requests += weight;
    measures->traffic.bytes += weight * spread.count * request->lane_bytes;
    for (unsigned i = 1; i < spread.count; i++)
        measures->scatter |= sim_offset_in(spread.addresses[i] ^ spread.addresses[0]);
    double missed = 0;
    unsigned lines = 0;
    for (unsigned i = 0; sim_is_global(operation) && i < spread.count; lines++)
        i = measure_line(warp, request, &spread, i, &missed);
    measures->l2_requests += weight * missed;
    // L1 looks up four lines in a pass, and gives each lane four bytes.
    const double least = lines ? fmax(lines, request->lane_bytes) / 4 : 0;
    measures->traffic.passes += weight * fmax((double)banks.units, least);
    if (operation == SIM_GLOBAL_ATOMIC || operation == SIM_SHARED_ATOMIC)
        measure_atomics(warp->block, request, &spread);
}

/** nvcc moves a struct in pieces no wider than its type's alignment, wherever it happens to lie. */
static void measure_pieces(struct sim_warp_log *warp, const struct sim_request *request)
{
    const size_t offset = sim_offset_in(request->addresses[__builtin_ctz(request->lanes)]);
    const struct simcc_parameter *array =
        request->lane_bytes > BANK_BYTES && request->is_plain
            ? sim_parameter_for(request->region, request->region->start + offset)
            : NULL;
    if (!array || array->alignment >= request->lane_bytes ||
        array->alignment == array->element_bytes) {
        measure(warp, request);
        return;
    }
    struct sim_request piece = *request;
    piece.lane_bytes = (unsigned)array->alignment;
    for (unsigned done = 0; done < request->lane_bytes; done += piece.lane_bytes) {
        SIM_EACH_LANE (lane, piece.lanes)
            piece.addresses[lane] = request->addresses[lane] + done;
        measure(warp, &piece);
    }
}

void sim_count_request(struct sim_warp_log *warp, const struct sim_request *request)
{
    struct sim_counted_block *block = warp->block;
    if (block->weights.written && request->tally->operation != SIM_CONSTANT_LOAD)
        count_as_written(block, request);
    if (request->repeating_lanes == request->lanes || request->tally->waits)
        return;
    warp->load++;
    if (block->weights.measured)
        measure_pieces(warp, request);
}
