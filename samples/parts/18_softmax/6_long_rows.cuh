/** @file
 *  Lesson 18, for rung 4: several blocks share a row that is too long for one, and read it twice.
 */
#pragma once
#include "parts/18_softmax/4_row_in_registers.cuh"

constexpr int ROW_PART_THREADS = 256;                       ///< Threads in a block.
constexpr int ROW_PART_ITEMS = 32;                          ///< Items that each of them holds.
constexpr int ROW_PART = ROW_PART_THREADS * ROW_PART_ITEMS; ///< Items in a block's part of a row.

/** One part of a row. */
struct RowPart {
    size_t row; ///< Which row.
    int first;  ///< Its first column.
    int count;  ///< Its items.
};

/** Part @p number. The first parts of all @p rows come first, so that blocks which run together
 *  share a layer norm's gains in the L2 cache. */
inline __device__ RowPart row_part(unsigned number, unsigned rows, int columns)
{
    const int first = number / rows * ROW_PART;
    return {number % rows, first, min(ROW_PART, columns - first)};
}

/** First, each block summarises its part as if that were a whole row. */
//! [parts]
template <int Width, typename T, typename Norm>
__global__ void __launch_bounds__(ROW_PART_THREADS)
    summarise_parts(const T *input, RowSummary *of_parts, size_t rows, int columns, Norm norm)
{
    const RowPart part = row_part(blockIdx.x, rows, columns);
    auto held = load_row<ROW_PART_ITEMS / Width, Width>(input + part.row * columns + part.first,
                                                        part.count);
    const RowSummary summary = summarise(held, norm);
    if (threadIdx.x == 0)
        of_parts[part.row * pieces(columns, ROW_PART) + part.first / ROW_PART] = summary;
}
//! [parts]

/** Then a block for each row joins the summaries. Each total moves to the row's own centre. */
//! [join]
template <typename Norm>
__global__ void join_parts(const RowSummary *of_parts, RowSummary *of_rows, int columns, Norm norm)
{
    __shared__ float warp_results[2][MAX_WARPS];
    const int parts = pieces(columns, ROW_PART);
    of_parts += static_cast<size_t>(blockIdx.x) * parts;
    RowSummary whole = {Norm::NOTHING, 0};
    for (int part = threadIdx.x; part < parts; part += blockDim.x)
        whole.folded = norm(whole.folded, of_parts[part].folded);
    whole.folded = fold_row(whole.folded, norm, Norm::NOTHING, warp_results[0]);
    for (int part = threadIdx.x; part < parts; part += blockDim.x) {
        const int count = row_part(part, 1, columns).count;
        const float shift =
            norm.centre(of_parts[part].folded, count) - norm.centre(whole.folded, columns);
        whole.total += norm.moved(of_parts[part].total, shift, count);
    }
    whole.total = fold_row(whole.total, Sum{}, 0, warp_results[1]);
    if (threadIdx.x == 0)
        of_rows[blockIdx.x] = whole;
}
//! [join]

/** Last, each block reads a part again. They go backwards, to find the end still in the L2 cache.
 */
template <int Width, typename T, typename Norm>
__global__ void __launch_bounds__(ROW_PART_THREADS)
    finish_parts(const T *input, T *output, const RowSummary *of_rows, size_t rows, int columns,
                 Norm norm)
{
    const RowPart part = row_part(gridDim.x - 1 - blockIdx.x, rows, columns);
    const size_t start = part.row * columns + part.first;
    auto held = load_row<ROW_PART_ITEMS / Width, Width>(input + start, part.count);
    const RowSummary whole = of_rows[part.row];
    shape_row(held, norm.centre(whole.folded, columns), norm);
    finish_row(output + start, held, part.first, norm.scale(whole.total, columns), norm);
}

/** Launches the three kernels. @p summaries has room for one for each row and each part. */
template <int Width, typename T, typename Norm>
cudaError_t normalise_long_rows(const T *input, T *output, size_t rows, int columns, Norm norm,
                                RowSummary *summaries, cudaStream_t stream)
{
    const size_t parts = rows * pieces(columns, ROW_PART);
    RowSummary *of_rows = summaries, *of_parts = summaries + rows;
    summarise_parts<Width>
        <<<parts, ROW_PART_THREADS, 0, stream>>>(input, of_parts, rows, columns, norm);
    join_parts<<<rows, ROW_PART_THREADS, 0, stream>>>(of_parts, of_rows, columns, norm);
    finish_parts<Width>
        <<<parts, ROW_PART_THREADS, 0, stream>>>(input, output, of_rows, rows, columns, norm);
    return cudaGetLastError();
}
