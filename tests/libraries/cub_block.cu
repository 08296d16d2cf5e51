// CUB's collectives, used correctly. With an argument, one mistake instead.
#include "data.cuh"

#include <cub/block/block_exchange.cuh>
#include <cub/block/block_histogram.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cuda/atomic>

enum { THREADS = 64, ITEMS = 4, TILE = THREADS * ITEMS, VALID = TILE - 7, BINS = 64 };

template <class T, int Lanes>
__global__ void in_warp(const T *in, T *scanned, T *sums)
{
    __shared__ typename cub::WarpScan<T, Lanes>::TempStorage scanning;
    __shared__ typename cub::WarpReduce<T, Lanes>::TempStorage reducing;
    cub::WarpScan<T, Lanes>(scanning).InclusiveSum(in[threadIdx.x], scanned[threadIdx.x]);
    const T sum = cub::WarpReduce<T, Lanes>(reducing).Sum(in[threadIdx.x]);
    if (threadIdx.x == 0)
        *sums = sum;
}

template <class T, int Lanes>
void check_warp()
{
    const auto values = scattered<T>(Lanes, 100);
    T *scanned = on_device<T>(Lanes), *sum = on_device<T>(1);
    in_warp<T, Lanes><<<1, Lanes>>>(upload(values), scanned, sum);
    EXPECT(holds(scanned, prefix_sums(values)), true);
    EXPECT(fetch(sum), prefix_sums(values).back());
}

template <cub::BlockLoadAlgorithm Loading, cub::BlockStoreAlgorithm Storing,
          cub::BlockScanAlgorithm Scanning, cub::BlockReduceAlgorithm Reducing>
__global__ void in_block(int *in, int *scanned, int *sum)
{
    using Load = cub::BlockLoad<int, THREADS, ITEMS, Loading>;
    using Store = cub::BlockStore<int, THREADS, ITEMS, Storing>;
    using Scan = cub::BlockScan<int, THREADS, Scanning>;
    using Reduce = cub::BlockReduce<int, THREADS, Reducing>;
    __shared__ union {
        typename Load::TempStorage load;
        typename Store::TempStorage store;
        typename Scan::TempStorage scan;
        typename Reduce::TempStorage reduce;
    } storage;
    int items[ITEMS];
    Load(storage.load).Load(in, items, VALID, 0);
    __syncthreads();
    const int total = Reduce(storage.reduce).Sum(items);
    __syncthreads();
    Scan(storage.scan).InclusiveSum(items, items);
    __syncthreads();
    Store(storage.store).Store(scanned, items, VALID);
    if (threadIdx.x == 0)
        cuda::atomic_ref<int>(*sum).store(total);
}

static void check_block(void (*kernel)(int *, int *, int *))
{
    const auto values = scattered<int>(VALID, 100);
    int *scanned = on_device<int>(VALID), *sum = on_device<int>(1);
    kernel<<<1, THREADS>>>(upload(values), scanned, sum);
    EXPECT(holds(scanned, prefix_sums(values)), true);
    EXPECT(fetch(sum), prefix_sums(values).back());
}

template <cub::BlockHistogramAlgorithm Method>
__global__ void count_bins(const unsigned char *in, int *bins)
{
    using Histogram = cub::BlockHistogram<unsigned char, THREADS, ITEMS, BINS, Method>;
    __shared__ typename Histogram::TempStorage storage;
    __shared__ int shared_bins[BINS];
    unsigned char items[ITEMS];
    cub::LoadDirectStriped<THREADS>(threadIdx.x, in, items);
    Histogram(storage).Histogram(items, shared_bins);
    __syncthreads();
    bins[threadIdx.x] = shared_bins[threadIdx.x];
}

__global__ void sort_tile(float *keys, bool forgets_barrier)
{
    using Sort = cub::BlockRadixSort<float, THREADS, ITEMS>;
    using Exchange = cub::BlockExchange<float, THREADS, ITEMS>;
    __shared__ Sort::TempStorage sorting;
    __shared__ Exchange::TempStorage exchanging;
    float items[ITEMS];
    cub::LoadDirectStriped<THREADS>(threadIdx.x, keys, items);
    Exchange(exchanging).StripedToBlocked(items);
    Sort(sorting).Sort(items);
    Exchange(exchanging).BlockedToStriped(items); // first exchange
    cub::StoreDirectStriped<THREADS>(threadIdx.x, keys, items);
    if (forgets_barrier)
        Exchange(exchanging).BlockedToStriped(items); // second exchange
}

/** Each row of the block adds its first @p valid ones. */
template <int X, int Y>
__global__ void add_ones(int *sums, int valid)
{
    using Reduce = cub::BlockReduce<int, X, cub::BLOCK_REDUCE_WARP_REDUCTIONS, Y>;
    __shared__ typename Reduce::TempStorage storage[2];
    const int row = Y == 1 ? threadIdx.y % 2 : 0;
    const int sum = Reduce(storage[row]).Sum(1, valid); // adds ones
    if (threadIdx.x == 0 && (Y == 1 || threadIdx.y == 0))
        sums[row] = sum;
}

static void check_shapes()
{
    int *sums = on_device<int>(2);
    add_ones<256, 1><<<1, 96>>>(sums, 96);
    EXPECT(fetch(sums), 96);
    add_ones<256, 1><<<1, dim3(256, 2)>>>(sums, 256);
    EXPECT(fetch(sums + 1), 256);
    add_ones<16, 4><<<1, dim3(16, 4)>>>(sums, 64);
    EXPECT(fetch(sums), 64);
}

static void launch_in_shape(const char *shape)
{
    dim3 block;
    sscanf(shape, "%ux%u", &block.x, &block.y);
    add_ones<256, 1><<<1, block>>>(on_device<int>(2), 256);
    cudaDeviceSynchronize();
}

int main(int count, char **arguments)
{
    if (count > 2) {
        launch_in_shape(arguments[2]);
        return 0;
    }
    check_shapes();
    check_warp<int, 32>();
    check_warp<double, 16>();
    check_warp<long long, 20>();
    check_block(in_block<cub::BLOCK_LOAD_TRANSPOSE, cub::BLOCK_STORE_WARP_TRANSPOSE,
                         cub::BLOCK_SCAN_RAKING, cub::BLOCK_REDUCE_RAKING>);
    check_block(in_block<cub::BLOCK_LOAD_WARP_TRANSPOSE, cub::BLOCK_STORE_VECTORIZE,
                         cub::BLOCK_SCAN_WARP_SCANS, cub::BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY>);
    const auto samples = scattered<unsigned char>(TILE, BINS);
    for (auto kernel : {count_bins<cub::BLOCK_HISTO_ATOMIC>, count_bins<cub::BLOCK_HISTO_SORT>}) {
        int *bins = on_device<int>(BINS);
        kernel<<<1, THREADS>>>(upload(samples), bins);
        EXPECT(holds(bins, counts(samples, BINS)), true);
    }
    const auto values = scattered<float>(TILE, 100000);
    float *keys = upload(values);
    sort_tile<<<1, THREADS>>>(keys, count > 1);
    EXPECT(holds(keys, sorted(values)), true);
    return verdict();
}
