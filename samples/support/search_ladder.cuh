/** @file
 *  Lesson 23's rungs in one list. */
#pragma once
#include "23_graph_search.cuh"

/** One way to search. Its arguments are those of device_graph_search(). */
struct SearchRung {
    const char *name;                                            ///< The idea that it adds.
    cudaError_t (*run)(Graph, int, int *, void *, cudaStream_t); ///< The call.
};

/** The rungs, from the plainest up. */
constexpr SearchRung SEARCH_LADDER[] = {{"by levels", search_by_levels},
                                        {"frontier", search_by_frontier},
                                        {"balanced edges", device_graph_search}};
