#include "tools/repeats/images.h"
#include "core/lookup.h"
#include "platform/mappings.h"

enum {
    GLANCED_WORDS = 16,
    BYTES_PER_MISS = 128, /* Reading one word here and there costs as much as this many in a row. */
    BYTES_PER_LISTING = 2048,
    MOST_IMAGES = 64, /* Of one region. */
    SHARE_OF_HOST = 8 /* Images take at most one part in this many of the host's memory. */
};

struct sim_image {
    struct sim_image *next;
    char bytes[];
};

struct imaged {
    const struct sim_region *region;
    struct sim_image *images;
    const struct sim_image *current; /**< Null if it is none of them. */
    uint64_t known_in;               /**< The era in which `current` was right, or 0. */
    unsigned image_count;
};

static struct {
    struct imaged *regions;
    size_t count, capacity;
    size_t region_bytes, image_bytes;
    uint64_t era; /**< 0 until the regions are listed. */
    bool is_crowded;
} memory;

uint64_t sim_bytes_imaged;

// NOLINTBEGIN(bugprone-macro-parentheses): each is declared.
#define EACH_REGION(each)                                                                          \
    for (struct imaged *each = listed_regions(); each < memory.regions + memory.count; each++)
// NOLINTEND(bugprone-macro-parentheses)

static struct imaged *listed_regions(void)
{
    if (memory.era)
        return memory.regions;
    memory.era = 1;
    memory.regions = ww_grow(NULL, 0, &memory.capacity, sizeof *memory.regions);
    for (const struct sim_region *region = sim_region_after(NULL); region;
         region = sim_region_after(region->start)) {
        if (region->freed || region->space == SIMCC_SHARED)
            continue;
        WW_PUSH(memory.regions, memory.count, memory.capacity, (struct imaged){.region = region});
        memory.region_bytes += region->bytes;
    }
    return memory.regions;
}

void sim_forget_images(void)
{
    for (size_t i = 0; i < memory.count; i++)
        for (struct sim_image *image = memory.regions[i].images, *next; image; image = next) {
            next = image->next;
            free(image);
        }
    free(memory.regions);
    memset(&memory, 0, sizeof memory);
}

bool sim_has_room_for_images(void)
{
    listed_regions();
    return !memory.is_crowded &&
           memory.image_bytes + memory.region_bytes < sim_host_memory_bytes() / SHARE_OF_HOST;
}

uint64_t sim_state_price(void)
{
    listed_regions();
    return 4 * (uint64_t)memory.region_bytes; // The first touch of a new page is slow.
}

uint64_t sim_glance_at_memory(uint64_t *spent)
{
    if (!memory.era)
        *spent += (sim_allocations().count + GLANCED_WORDS) * BYTES_PER_LISTING;
    uint64_t hash = 0;
    EACH_REGION(each)
    {
        const size_t words = each->region->bytes / sizeof(uint32_t);
        for (size_t i = 0; i < words && i < GLANCED_WORDS; i++) {
            const size_t at = words <= GLANCED_WORDS || i == 0 ? i : sim_mix(words, i) % words;
            uint32_t word;
            memcpy(&word, each->region->start + at * sizeof word, sizeof word);
            hash = sim_mix(hash, word);
            *spent += BYTES_PER_MISS;
        }
    }
    return hash;
}

/* ---- States ---- */

static bool is_host_memory(const struct imaged *each)
{
    return each->region->space == SIMCC_MANAGED || each->region->space == SIMCC_PINNED;
}

static bool holds(const struct sim_region *region, const struct sim_image *image)
{
    enum { STRETCH = 64 << 10 };
    for (size_t at = 0; at < region->bytes; at += STRETCH) {
        const size_t bytes = region->bytes - at < STRETCH ? region->bytes - at : STRETCH;
        sim_bytes_imaged += bytes;
        if (memcmp(region->start + at, image->bytes + at, bytes) != 0)
            return false;
    }
    return true;
}

static const struct sim_image *current_image(struct imaged *each, bool uses_host_memory)
{
    if (each->known_in != memory.era || (uses_host_memory && is_host_memory(each))) {
        for (each->current = each->images; each->current && !holds(each->region, each->current);)
            each->current = each->current->next;
        each->known_in = memory.era;
    }
    return each->current;
}

static const struct sim_image *add_image(struct imaged *each)
{
    const size_t bytes = each->region->bytes;
    struct sim_image *image = ww_resize(NULL, 1, sizeof *image + bytes);
    memcpy(image->bytes, each->region->start, bytes);
    image->next = each->images;
    memory.image_bytes += bytes;
    memory.is_crowded |= ++each->image_count >= MOST_IMAGES;
    sim_bytes_imaged += 3 * (uint64_t)bytes;
    return each->current = each->images = image;
}

sim_state sim_take_state(void)
{
    listed_regions();
    sim_state state = ww_new(memory.count + 1, sizeof(struct sim_image *));
    EACH_REGION(each)
    state[each - memory.regions] = current_image(each, true) ? each->current : add_image(each);
    return state;
}

bool sim_is_in_state(sim_state state, bool uses_host_memory)
{
    EACH_REGION(each)
    if (current_image(each, uses_host_memory) != state[each - memory.regions])
        return false;
    return true;
}

void sim_change_state(sim_state from, sim_state to)
{
    EACH_REGION(each)
    {
        const ptrdiff_t i = each - memory.regions;
        if (from[i] == to[i])
            continue;
        memcpy(each->region->start, to[i]->bytes, each->region->bytes);
        each->current = to[i];
        sim_bytes_imaged += each->region->bytes;
    }
}

/* ---- What a launch can reach ---- */

/** The region that holds @p address or ends there, or null. */
static struct imaged *imaged_at(uintptr_t address)
{
    size_t low = 0, high = memory.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if ((uintptr_t)memory.regions[middle].region->start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    const struct sim_region *region = low ? memory.regions[low - 1].region : NULL;
    return region && address - (uintptr_t)region->start <= region->bytes ? &memory.regions[low - 1]
                                                                         : NULL;
}

static bool points_to_host_memory(const char *bytes, size_t count)
{
    sim_bytes_imaged += count;
    for (size_t at = 0; at + sizeof(void *) <= count; at += sizeof(void *)) {
        const void *word;
        memcpy(&word, bytes + at, sizeof word);
        const struct imaged *target = sim_may_be_in_a_region(word) ? imaged_at((uintptr_t)word) : 0;
        if (target && is_host_memory(target))
            return true;
    }
    return false;
}

bool sim_uses_host_memory(const void *arguments, size_t bytes, sim_state from, sim_state to)
{
    bool exists = false;
    EACH_REGION(each)
    {
        const ptrdiff_t i = each - memory.regions;
        // A kernel can name a `__managed__` variable.
        if (is_host_memory(each) && (each->region->variable || from[i] != to[i]))
            return true;
        exists |= is_host_memory(each);
    }
    if (!exists || points_to_host_memory(arguments, bytes))
        return exists;
    EACH_REGION(each)
    if (!is_host_memory(each) &&
        points_to_host_memory(from[each - memory.regions]->bytes, each->region->bytes))
        return true;
    return false;
}

/* ---- Writes ---- */

void sim_note_change(const void *address)
{
    struct imaged *each = memory.image_bytes ? imaged_at((uintptr_t)address) : NULL;
    if (each)
        each->known_in = 0;
}

void sim_note_changes(void)
{
    memory.era += memory.era > 0;
}
