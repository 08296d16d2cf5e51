/** @file
 *  Between memory and a warp's fragments. Each lane makes the accesses that it makes on an H100,
 *  so that races and bank conflicts are the real ones. The lanes meet, but order no memory. */
#include "core/faults.h"
#include "core/memory/shared.h"
#include "core/tensor/operations.h"
#include "core/threads/memory_operations.h"
#include "core/threads/warp_operations.h"

enum { ROW_BYTES = 16, MOST_WORDS = 8, WORD = 4 };

static void move(void *registers, const char *address, size_t bytes, bool stores,
                 struct sim_call call)
{
    if (!sim_is_unchecked())
        sim_load_or_store(address, bytes,
                          (struct sim_access){.bytes = bytes,
                                              .kind = stores ? SIM_WRITE : SIM_READ,
                                              .call = call,
                                              .is_of_tile = true});
    if (stores)
        memcpy((char *)address, registers, bytes);
    else
        memcpy(registers, address, bytes);
}

/* ---- Matrices of 8 x 8 elements of 16 bits, each in one register of every lane ---- */

struct exchange {
    struct sim_collective collective;
    enum { ONLY_MEETS, FROM_ROWS, TO_ROWS, TRANSPOSES } kind;
    unsigned count;
    bool transposes;
    uint16_t given[2 * MOST_WORDS], taken[2 * MOST_WORDS];
};

static struct exchange *exchange_of(const struct sim_thread *lane)
{
    return sim_collective_of(lane);
}

static void exchange_elements(struct sim_thread *lanes, unsigned present)
{
    const struct exchange *how = exchange_of(&lanes[__builtin_ctz(present)]);
    for (unsigned matrix = 0; matrix < how->count && present == ~0U; matrix++) {
        for (unsigned i = 0; i < 64; i++) {
            const unsigned other = how->transposes ? i % 8 * 8 + i / 8 : i;
            struct exchange *holder = exchange_of(&lanes[i / 2]);
            const unsigned held = 2 * matrix + i % 2;
            if (how->kind == TRANSPOSES)
                holder->taken[held] = exchange_of(&lanes[other / 2])->given[2 * matrix + other % 2];
            else if (how->kind == FROM_ROWS)
                holder->taken[held] = exchange_of(&lanes[8 * matrix + other / 8])->given[other % 8];
            else
                exchange_of(&lanes[8 * matrix + other / 8])->taken[other % 8] = holder->given[held];
        }
    }
}

static void meet(struct exchange *exchange, const char *name, struct sim_call call)
{
    exchange->collective = (struct sim_collective){name, exchange_elements, exchange->kind};
    sim_meet_whole_warp(&exchange->collective, call);
}

static void transpose(void *words, unsigned count, const char *name, struct sim_call call)
{
    struct exchange exchange = {.kind = TRANSPOSES, .count = count, .transposes = true};
    memcpy(exchange.given, words, (size_t)count * WORD);
    meet(&exchange, name, call);
    memcpy(words, exchange.taken, (size_t)count * WORD);
}

unsigned simcc_transpose(unsigned word)
{
    transpose(&word, 1, "movmatrix", SIM_CALLER());
    return word;
}

static void move_row(void *elements, const char *row, bool stores, struct sim_call call)
{
    if (!sim_is_unchecked() && !sim_is_among_shared(row))
        sim_stop_at_fault(cudaErrorInvalidAddressSpace,
                          (struct sim_fault){SIM_ROW_NOT_SHARED, sim_current, .call = call});
    move(elements, row, ROW_BYTES, stores, call);
}

void simcc_load_rows(void *registers, const void *row, unsigned count, int transposes)
{
    const struct sim_call call = SIM_CALLER();
    meet(&(struct exchange){.kind = ONLY_MEETS}, "ldmatrix", call);
    struct exchange exchange = {.kind = FROM_ROWS, .count = count, .transposes = transposes};
    if (sim_lane(sim_current) < 8 * count)
        move_row(exchange.given, row, false, call);
    meet(&exchange, "ldmatrix", call);
    memcpy(registers, exchange.taken, (size_t)count * WORD);
}

void simcc_store_rows(const void *registers, void *row, unsigned count, int transposes)
{
    const struct sim_call call = SIM_CALLER();
    struct exchange exchange = {.kind = TO_ROWS, .count = count, .transposes = transposes};
    memcpy(exchange.given, registers, (size_t)count * WORD);
    meet(&exchange, "stmatrix", call);
    if (sim_lane(sim_current) < 8 * count)
        move_row(exchange.taken, row, true, call);
    meet(&(struct exchange){.kind = ONLY_MEETS}, "stmatrix", call);
}

/* ---- WMMA ---- */

struct transfer {
    struct sim_collective collective;
    struct sim_tile tile;
    struct sim_layout layout;
    bool is_across; /**< A lane's run is not side by side in memory. */
};

static void share_first_tile(struct sim_thread *lanes, unsigned present)
{
    const struct transfer *first = sim_collective_of(&lanes[__builtin_ctz(present)]);
    SIM_EACH_LANE (lane, present) {
        struct transfer *each = sim_collective_of(&lanes[lane]);
        each->tile.first_start = first->tile.start;
        each->tile.first_stride = first->tile.stride;
    }
}

static void begin(struct transfer *transfer, const char *name, uint64_t packed,
                  enum simcc_operand operand)
{
    const struct sim_product product = sim_product_of(packed);
    struct sim_tile *tile = &transfer->tile;
    transfer->layout = sim_layout_of(&product, operand, product.a);
    transfer->is_across = tile->by_columns != transfer->layout.lines_are_columns;
    tile->rows = operand == SIMCC_B ? product.k : product.m;
    tile->columns = operand == SIMCC_A ? product.k : product.n;
    tile->bits = transfer->layout.bits;
    transfer->collective = (struct sim_collective){name, share_first_tile, packed + operand};
    sim_meet_whole_warp(&transfer->collective, tile->call);
    SIM_ANNOUNCE(tile, (tile));
}

/** Halves that lie the other way are moved as they lie, and transposed in registers. */
static bool is_transposed(const struct transfer *transfer)
{
    return transfer->is_across && transfer->layout.bits == 16;
}

static void move_runs(const struct transfer *transfer, char *registers)
{
    const struct sim_layout *layout = &transfer->layout;
    const struct sim_tile *tile = &transfer->tile;
    const unsigned lane = sim_lane(sim_current);
    const bool by_elements = transfer->is_across && !is_transposed(transfer);
    const size_t bytes = (by_elements ? 1 : layout->run) * layout->bits / 8;
    for (unsigned number = 0; number < layout->runs; number++) {
        struct sim_spot block = sim_block_of_run(layout, number);
        if (is_transposed(transfer))
            block = (struct sim_spot){block.position, block.line};
        const struct sim_spot run = sim_run_in(layout, block, lane);
        for (unsigned i = 0; i < (by_elements ? layout->run : 1); i++, registers += bytes) {
            const size_t index = by_elements ? (size_t)(run.position + i) * tile->stride + run.line
                                             : (size_t)run.line * tile->stride + run.position;
            move(registers, tile->start + index * layout->bits / 8, bytes, tile->is_stored,
                 tile->call);
        }
    }
}

void simcc_load_fragment(void *registers, const void *tile, unsigned long long product,
                         enum simcc_operand operand, unsigned stride, int by_columns)
{
    static const char name[] = "load_matrix_sync";
    struct transfer transfer = {
        .tile = {tile, stride, .by_columns = by_columns, .call = SIM_CALLER()}};
    begin(&transfer, name, product, operand);
    move_runs(&transfer, registers);
    const unsigned runs = transfer.layout.runs;
    if (is_transposed(&transfer))
        transpose(registers, runs, name, transfer.tile.call);
    const bool repeats = operand != SIMCC_C && sim_product_of(product).a == SIMCC_F16;
    for (unsigned word = runs; repeats && word < MOST_WORDS; word += runs)
        memcpy((char *)registers + (size_t)word * WORD, registers, (size_t)runs * WORD);
}

void simcc_store_fragment(const void *registers, void *tile, unsigned long long product,
                          enum simcc_operand operand, unsigned stride, int by_columns)
{
    static const char name[] = "store_matrix_sync";
    struct transfer transfer = {
        .tile = {tile, stride, .by_columns = by_columns, .is_stored = true, .call = SIM_CALLER()}};
    begin(&transfer, name, product, operand);
    const struct sim_layout *layout = &transfer.layout;
    char words[MOST_WORDS * WORD];
    memcpy(words, registers, (size_t)layout->runs * layout->run * layout->bits / 8);
    if (is_transposed(&transfer))
        transpose(words, layout->runs, name, transfer.tile.call);
    move_runs(&transfer, words);
    meet(&(struct exchange){.kind = ONLY_MEETS}, name, transfer.tile.call);
}
