/** @file
 *  The keys that lesson 16's driver sorts, and its checks of the result.
 *
 *  A key is worked out from its index whenever it is needed, so the host never holds more than a
 *  piece of an array. A key's value is its index. */
#pragma once
#include "array_workload.cuh"

#include <string.h>

/** The choices of `--data`, for option_choice(). */
constexpr const char *KEY_KINDS = "shuffled|sorted|uniform|skewed|constant";
enum KeyKind { KEYS_SHUFFLED, KEYS_SORTED, KEYS_UNIFORM, KEYS_SKEWED, KEYS_CONSTANT };

/** The most keys: a value has 32 bits. */
constexpr size_t MAX_KEYS = MAX_ITEMS < 1ULL << 32 ? MAX_ITEMS : 1ULL << 32;

/** The rule that makes the keys. */
struct KeyRule {
    size_t count;
    int kind;
    unsigned long long seed;
};

/** Whether the sorted keys are those of closed_form_key(). */
inline bool has_closed_form(KeyRule rule)
{
    return rule.kind == KEYS_SHUFFLED || rule.kind == KEYS_SORTED;
}

/** The least of the keys that have a closed form. Half of them are negative, if they can be. */
template <typename Key>
long long least_key(KeyRule rule)
{
    return std::is_unsigned_v<Key> ? 0 : -static_cast<long long>(rule.count / 4);
}

/** The key that belongs at @p place. Each key comes twice, so that stability matters. */
template <typename Key>
Key closed_form_key(KeyRule rule, size_t place)
{
    return static_cast<Key>(least_key<Key>(rule) + static_cast<long long>(place / 2));
}

/** 32 bits that look random, the same for the same @p seed and @p index. */
inline unsigned scrambled(unsigned long long seed, size_t index)
{
    return item_at(Items<unsigned>{nullptr, nullptr, 0, false, seed}, index);
}

/** Key @p index of the input. */
template <typename Key>
Key key_at(KeyRule rule, size_t index)
{
    // A prime above MAX_KEYS shares no factor with the count, so its multiples visit every place.
    constexpr uint64_t PRIME = 7963307291;
    if (has_closed_form(rule))
        return closed_form_key<Key>(
            rule, rule.kind == KEYS_SORTED ? index : PRIME % rule.count * index % rule.count);
    if (rule.kind == KEYS_CONSTANT)
        return 42;
    unsigned bits = scrambled(rule.seed, 3 * index);
    if (rule.kind == KEYS_SKEWED) // Each bit is set one time in eight.
        bits &= scrambled(rule.seed, 3 * index + 1) & scrambled(rule.seed, 3 * index + 2);
    return std::is_integral_v<Key> ? static_cast<Key>(bits)
                                   : static_cast<Key>(static_cast<int>(bits) * 0x1p-31);
}

/** A number whose sum over all the keys does not depend on their order, but on any other change. */
template <typename Key>
unsigned long long fingerprint(Key key)
{
    unsigned long long bits = 0;
    memcpy(&bits, &key, sizeof key);
    return scrambled(1, bits);
}

/** Fills @p keys, and @p values unless it is null. Returns the sum of the keys' fingerprints. */
template <typename Key>
unsigned long long upload_keys(KeyRule rule, Key *keys, unsigned *values)
{
    Key *some_keys = host_array<Key>(piece_size(0, rule.count));
    unsigned *some_values = host_array<unsigned>(piece_size(0, rule.count));
    unsigned long long fingerprints = 0;
    for (size_t first = 0; first < rule.count; first += PIECE) {
        const size_t size = piece_size(first, rule.count);
        for (size_t index = 0; index < size; index++) {
            some_keys[index] = key_at<Key>(rule, first + index);
            some_values[index] = first + index;
            fingerprints += fingerprint(some_keys[index]);
        }
        upload(keys + first, some_keys, size);
        if (values)
            upload(values + first, some_values, size);
    }
    free(some_values);
    free(some_keys);
    return fingerprints;
}

/** What a walk along a sort's result found. */
struct SortFaults {
    unsigned long long fingerprints; ///< The sum over the keys.
    size_t descents;                 ///< Keys that are less than the one before.
    size_t misplaced;                ///< Keys that differ from the closed form.
    size_t parted;                   ///< Values that are not with their own key.
    size_t unstable;                 ///< Equal keys whose values are not in rising order.
};

/** Walks along the sorted @p keys, and their @p values unless that is null. */
template <typename Key>
SortFaults find_faults(KeyRule rule, const Key *keys, const unsigned *values)
{
    Key *some_keys = host_array<Key>(piece_size(0, rule.count));
    unsigned *some_values = host_array<unsigned>(piece_size(0, rule.count));
    SortFaults faults = {};
    Key last_key = 0;
    unsigned last_value = 0;
    for (size_t first = 0; first < rule.count; first += PIECE) {
        const size_t size = piece_size(first, rule.count);
        download(some_keys, keys + first, size);
        if (values)
            download(some_values, values + first, size);
        for (size_t place = first; place < first + size; place++) {
            const Key key = some_keys[place - first];
            faults.fingerprints += fingerprint(key);
            faults.descents += place > 0 && key < last_key;
            faults.misplaced += has_closed_form(rule) && key != closed_form_key<Key>(rule, place);
            if (values) {
                const unsigned value = some_values[place - first];
                faults.parted += value >= rule.count || key != key_at<Key>(rule, value);
                faults.unstable += place > 0 && key == last_key && value <= last_value;
                last_value = value;
            }
            last_key = key;
        }
    }
    free(some_values);
    free(some_keys);
    return faults;
}
