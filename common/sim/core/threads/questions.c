#include "core/threads/questions.h"

enum { OLD_VALUES = 4096 };

static struct old_value {
    const void *address;
    uint64_t first, latest;
    bool swapped;
} old_values[OLD_VALUES];

static struct old_value *old_value_of(const struct sim_access *access)
{
    return &old_values[(uintptr_t)sim_address_of(access) / 4 % OLD_VALUES];
}

static size_t word_bytes(const struct sim_access *access)
{
    return access->bytes < sizeof(uint64_t) ? access->bytes : sizeof(uint64_t);
}

static uint64_t value_of(const struct sim_access *access)
{
    uint64_t value = 0;
    memcpy(&value, sim_address_of(access), word_bytes(access));
    return value;
}

struct sim_word sim_word_of(const struct sim_access *read)
{
    const struct old_value *old = old_value_of(read);
    const uint64_t now = value_of(read);
    const bool known = old->address == sim_address_of(read);
    return (struct sim_word){sim_address_of(read), word_bytes(read), now, known ? old->first : now,
                             known ? old->latest : now};
}

void sim_note_old_value(const struct sim_access *write)
{
    struct old_value *old = old_value_of(write);
    old->latest = value_of(write);
    if (old->address != sim_address_of(write))
        old->first = old->latest;
    old->address = sim_address_of(write);
    old->swapped = sim_is_swap(write);
}

bool sim_was_swapped(const struct sim_access *read)
{
    return old_value_of(read)->swapped && old_value_of(read)->address == sim_address_of(read);
}

struct sim_answer *sim_answer_for(struct sim_lookup *answers, const struct sim_access *read)
{
    return sim_lookup_item(answers, sim_call_path(sim_current, read->call),
                           sizeof(struct sim_answer));
}

bool sim_is_time_to_ask(struct sim_answer *answer)
{
    if (sim_is_on_trial()) // Its values are made up, and its answers would last.
        return false;
    if (answer->yes || answer->times++ < answer->next_asking)
        return false;
    answer->next_asking = 3 * answer->next_asking + 1;
    return true;
}
