#include "tools/cost/prices.h"

enum { BANKS = 32, BANK_BYTES = 4 };

/** Lists the pieces of memory of @p size bytes in which @p lanes start. Returns how many. */
static unsigned list_distinct(const struct sim_request *request, unsigned lanes, unsigned size,
                              uint64_t pieces[SIM_WARP_SIZE])
{
    const int shift = __builtin_ctz(size);
    unsigned count = 0;
    uint64_t highest = 0;
    SIM_EACH_LANE (lane, lanes) {
        const uint64_t piece = request->addresses[lane] >> shift;
        unsigned unchecked = piece > highest ? 0 : count;
        while (unchecked && pieces[unchecked - 1] != piece)
            unchecked--;
        if (!unchecked)
            pieces[count++] = piece;
        highest = piece > highest ? piece : highest;
    }
    return count;
}

static unsigned count_distinct(const struct sim_request *request, unsigned size)
{
    uint64_t pieces[SIM_WARP_SIZE];
    return list_distinct(request, request->lanes, size, pieces);
}

/** A bank gives one word in each pass, to as many lanes as want that word. A wide access takes
 *  neighbouring banks, which fare as its first does. */
static unsigned count_passes(const struct sim_request *request, unsigned lanes)
{
    uint64_t words[SIM_WARP_SIZE];
    unsigned char wanted[BANKS] = {0};
    unsigned passes = 0;
    for (unsigned i = list_distinct(request, lanes, BANK_BYTES, words); i-- > 0;)
        if (++wanted[words[i] % BANKS] > passes)
            passes++;
    return passes;
}

/** Whether no lane wants other data than its partner, the lane whose number differs in @p bit. */
static bool partners_agree(const struct sim_request *request, unsigned bit)
{
    SIM_EACH_LANE (lane, request->lanes)
        if (request->lanes >> (lane ^ bit) & 1 &&
            request->addresses[lane] != request->addresses[lane ^ bit])
            return false;
    return true;
}

/** The banks give 128 bytes a pass, so 8-byte accesses go by half warps and 16-byte by quarters.
 *  Twice as many lanes load at once if they want the same data in pairs. */
void sim_price_banks(const struct sim_request *request, struct sim_counts *counts)
{
    const enum sim_operation operation = request->tally->operation;
    unsigned parts = (request->lane_bytes + BANK_BYTES - 1) / BANK_BYTES;
    if (parts > 1 && (operation == SIM_SHARED_LOAD || operation == SIM_GLOBAL_LOAD) &&
        (partners_agree(request, 1) || partners_agree(request, 2)))
        parts /= 2;
    const unsigned part_lanes = SIM_WARP_SIZE / parts;
    for (unsigned first = 0; first < SIM_WARP_SIZE; first += part_lanes) {
        const unsigned lanes = request->lanes & (~0U >> (SIM_WARP_SIZE - part_lanes) << first);
        counts->units += count_passes(request, lanes);
        counts->least_units += lanes != 0;
    }
}

static void price_global(const struct sim_request *request, struct sim_counts *counts)
{
    const unsigned bytes = count_distinct(request, request->lane_bytes) * request->lane_bytes;
    counts->units += count_distinct(request, SIM_SECTOR_BYTES);
    counts->least_units += (bytes + SIM_SECTOR_BYTES - 1) / SIM_SECTOR_BYTES;
}

void sim_price(const struct sim_request *request, struct sim_counts *counts)
{
    switch (request->tally->operation) {
    case SIM_SHARED_LOAD:
    case SIM_SHARED_STORE:
        sim_price_banks(request, counts);
        break;
    case SIM_GLOBAL_LOAD:
    case SIM_GLOBAL_STORE:
        price_global(request, counts);
        break;
    default:
        counts->units += (unsigned)__builtin_popcount(request->lanes);
        counts->least_units += count_distinct(request, 1);
    }
}
