#include "tools/estimate/engines.h"
#include "core/fatal.h"

/** Shares are whole numbers of parts, so that they add up exactly. */
enum { PARTS = 1 << 16 };

/** From this time until the next booking's. The last one is idle. */
struct sim_booking {
    sim_time from;
    int parts;
};

/** Nothing can start before the host has asked for it. */
static void forget_the_past(struct sim_engine *engine)
{
    const sim_time now = sim_host_time();
    while (engine->first + 1 < engine->count && engine->bookings[engine->first + 1].from <= now)
        engine->first++;
    if (engine->first > engine->count / 2) {
        engine->count -= engine->first;
        memmove(engine->bookings, engine->bookings + engine->first,
                engine->count * sizeof *engine->bookings);
        engine->first = 0;
    }
}

/** Returns the booking that starts at @p time, which it makes if need be. */
static size_t split_at(struct sim_engine *engine, sim_time time)
{
    size_t next = engine->count;
    while (next > engine->first && engine->bookings[next - 1].from > time)
        next--;
    const bool has_earlier = next > engine->first;
    if (has_earlier && engine->bookings[next - 1].from == time)
        return next - 1;
    engine->bookings =
        ww_grow(engine->bookings, engine->count, &engine->capacity, sizeof *engine->bookings);
    struct sim_booking *place = engine->bookings + next;
    memmove(place + 1, place, (engine->count++ - next) * sizeof *place);
    *place = (struct sim_booking){time, has_earlier ? place[-1].parts : 0};
    return next;
}

static void merge_equals(struct sim_engine *engine, size_t from)
{
    size_t kept = from > engine->first ? from : from + 1;
    for (size_t i = kept; i < engine->count; i++)
        if (engine->bookings[i].parts != engine->bookings[kept - 1].parts)
            engine->bookings[kept++] = engine->bookings[i];
    engine->count = kept;
}

struct sim_interval sim_book(struct sim_engine *engine, sim_time ready, sim_time length,
                             double share)
{
    forget_the_past(engine);
    const int wanted = share * PARTS < 1 ? 1 : (int)(share * PARTS);
    const size_t first = split_at(engine, ready);
    struct sim_interval booked = {-1, -1};
    double left = (double)length; // At full speed.
    for (size_t i = first; booked.end < 0; i++) {
        const struct sim_booking booking = engine->bookings[i];
        const int parts = wanted < PARTS - booking.parts ? wanted : PARTS - booking.parts;
        if (!parts)
            continue;
        if (booked.start < 0)
            booked.start = booking.from;
        const double speed = (double)parts / wanted;
        const sim_time end = booking.from + sim_later(1, (sim_time)(left / speed));
        if (i + 1 == engine->count || end <= engine->bookings[i + 1].from)
            split_at(engine, booked.end = end);
        left -= speed * (double)(engine->bookings[i + 1].from - booking.from);
        engine->bookings[i].parts += parts;
    }
    merge_equals(engine, first);
    return booked;
}
