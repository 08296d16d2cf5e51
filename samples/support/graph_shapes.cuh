/** @file
 *  The graphs that lesson 23's driver, tests and benchmark search, and a serial search of them. */
#pragma once
#include <stddef.h>
#include <string.h>

/** The shapes in order, for option_choice(). */
constexpr const char *GRAPH_SHAPES = "power-law|uniform|grid";

/** How a graph's edges are spread. Every edge has a twin that leads back. */
enum GraphShape {
    GRAPH_POWER_LAW, ///< A few vertices have most of the edges, as in a social network.
    GRAPH_UNIFORM,   ///< Both ends of each edge are random.
    GRAPH_GRID       ///< Each vertex joins the four beside it in a square, as on a road map.
};

/** What to make. */
struct GraphRecipe {
    GraphShape shape;        ///< Its shape.
    int vertices;            ///< At least 1.
    size_t pairs;            ///< Edges, not counting their twins. A grid needs 2 * `vertices`.
    unsigned long long seed; ///< Where the random edges start.
};

/** The two ends of an edge. It is left out if they are the same. */
struct Ends {
    int from; ///< One end.
    int to;   ///< The other.
};

/** The vertices in a row of a grid. Its last row may be short. */
inline int grid_side(int vertices)
{
    long long side = 1;
    while (side * side < vertices)
        side++;
    return static_cast<int>(side);
}

/** Moves a random @p state on, and returns 32 bits of it. */
inline unsigned next_bits(unsigned long long *state)
{
    *state = *state * 6364136223846793005ULL + 1442695040888963407ULL;
    return *state >> 32;
}

/** The R-MAT rule of Chakrabarti, Zhan and Faloutsos (2004), with the Graph 500's shares: for each
 *  bit, the edge falls into one quarter of the matrix, and 57% of the time into the first. */
inline Ends power_law_edge(int vertices, unsigned long long *state)
{
    unsigned from = 0, to = 0;
    for (long long reach = 1; reach < vertices; reach *= 2) {
        const unsigned percent = next_bits(state) % 100;
        from = 2 * from + (percent >= 76);
        to = 2 * to + ((percent >= 57 && percent < 76) || percent >= 95);
    }
    return {static_cast<int>(from % vertices), static_cast<int>(to % vertices)};
}

/** Pair number @p pair of a @p recipe, whose grid would have this @p side. */
inline Ends edge_of(GraphRecipe recipe, size_t pair, int side, unsigned long long *state)
{
    if (recipe.shape == GRAPH_POWER_LAW)
        return power_law_edge(recipe.vertices, state);
    if (recipe.shape == GRAPH_UNIFORM)
        return {static_cast<int>(next_bits(state) % recipe.vertices),
                static_cast<int>(next_bits(state) % recipe.vertices)};
    const int from = static_cast<int>(pair / 2), step = pair % 2 == 0 ? 1 : side;
    const bool exists = step < recipe.vertices - from && (pair % 2 == 1 || (from + 1) % side != 0);
    return {from, exists ? from + step : from};
}

/** Makes a graph as lesson 23 stores it. @p starts has room for one more than the vertices, and
 *  @p targets for twice the pairs. */
inline void make_graph(GraphRecipe recipe, int *starts, int *targets)
{
    const int side = grid_side(recipe.vertices);
    memset(starts, 0, (recipe.vertices + size_t{1}) * sizeof(int));
    unsigned long long state = recipe.seed;
    for (size_t pair = 0; pair < recipe.pairs; pair++) {
        const Ends ends = edge_of(recipe, pair, side, &state);
        starts[ends.from] += ends.from != ends.to;
        starts[ends.to] += ends.from != ends.to;
    }
    for (int vertex = 0; vertex < recipe.vertices; vertex++)
        starts[vertex + 1] += starts[vertex];
    state = recipe.seed; // The same edges again, each filled in from its vertex's end backwards.
    for (size_t pair = 0; pair < recipe.pairs; pair++) {
        const Ends ends = edge_of(recipe, pair, side, &state);
        if (ends.from != ends.to) {
            targets[--starts[ends.from]] = ends.to;
            targets[--starts[ends.to]] = ends.from;
        }
    }
}

/** Sets the @p levels by a plain queue, which has room for all the @p vertices. */
inline void search_serially(int vertices, const int *starts, const int *targets, int source,
                            int *levels, int *queue)
{
    memset(levels, -1, vertices * sizeof(int));
    levels[source] = 0;
    queue[0] = source;
    for (int next = 0, length = 1; next < length; next++) {
        for (int edge = starts[queue[next]]; edge < starts[queue[next] + 1]; edge++) {
            if (levels[targets[edge]] < 0) {
                levels[targets[edge]] = levels[queue[next]] + 1;
                queue[length++] = targets[edge];
            }
        }
    }
}
