#include "sweep.cuh"
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
namespace cg = cooperative_groups;
#define R(...)                                                                                     \
    do {                                                                                           \
        long long r_ = (long long)(__VA_ARGS__);                                                   \
        __syncthreads();                                                                           \
        row[threadIdx.x] = r_;                                                                     \
        __syncthreads();                                                                           \
        if (threadIdx.x == 0) {                                                                    \
            printf("%s =>", #__VA_ARGS__);                                                         \
            for (int i = 0; i < blockDim.x; i += step)                                             \
                printf(" %llx", row[i]);                                                           \
            printf("\n");                                                                          \
        }                                                                                          \
    } while (0)
struct Cat {
    __device__ unsigned operator()(unsigned a, unsigned b) const { return a * 31 + b; }
};
struct Left {
    __device__ int operator()(int a, int b) const { return a; }
};
__global__ void k()
{
    __shared__ long long row[32];
    int l = threadIdx.x, step = 1;
    auto b = cg::this_thread_block();
    auto w = cg::tiled_partition<32>(b);
    auto t = cg::tiled_partition<8>(b);
    auto t2 = cg::tiled_partition<2>(t);
    R(t.thread_rank());
    R(t.meta_group_rank());
    R(t.meta_group_size());
    R(t2.meta_group_rank());
    R(t2.meta_group_size());
    R(t.shfl(l, o(9)));
    R(t.shfl(l, o(-1)));
    R(t.shfl_up(l, 3));
    R(t.shfl_down(l, 3));
    R(t.shfl_xor(l, 8));
    R(t.ballot(l % 3));
    R(t.any(l == 9));
    R(t.all(l != 9));
    R(t.match_any(l / 3));
    R(cg::reduce(t, l, cg::plus<int>()));
    R(cg::reduce(t, l - 9, cg::less<int>()));
    R(cg::reduce(t, l - 9, cg::greater<int>()));
    R(cg::reduce(t, l, cg::bit_xor<int>()));
    R(cg::reduce(t, (unsigned)l, Cat()));
    R(__float_as_uint(cg::reduce(w, 1.f / (l + 1), cg::plus<float>())));
    R(__float_as_uint(cg::reduce(t, l == 2 ? NAN : (float)l, cg::less<float>())));
    R(cg::reduce(w, (unsigned char)200, cg::plus<unsigned char>()));
    R(cg::inclusive_scan(t, l));
    R(cg::exclusive_scan(t, l));
    R(cg::inclusive_scan(t, (unsigned)l, Cat()));
    R(cg::inclusive_scan(t, l, Left()));
    R(cg::exclusive_scan(t, l + 5, cg::less<int>()));
    R(cg::exclusive_scan(t, l + 5, cg::greater<int>()));
    R(cg::exclusive_scan(t, l | 64, cg::bit_and<int>()));
    R(cg::exclusive_scan(t, l + 1, Left()));
    R(__float_as_uint(cg::exclusive_scan(t, 1.f / (l + 1))));
    R(__float_as_uint(cg::exclusive_scan(t, l % 8 == 3 ? 1e9f : 1.f)));
    R(__float_as_uint(cg::exclusive_scan(t, l % 8 == 3 ? INFINITY : 1.f)));
    R(__float_as_uint(cg::inclusive_scan(w, 1.f / (l + 1))));
    auto p = cg::labeled_partition(w, (l * 7 + 2) % 3);
    R(p.thread_rank());
    R(p.size());
    R(p.meta_group_rank());
    R(p.meta_group_size());
    R(p.shfl(l, 1));
    R(p.shfl_up(l, 2));
    R(p.shfl_down(l, 2));
    R(p.ballot(l > 10));
    R(p.match_any(l / 8));
    R(cg::reduce(p, l, cg::plus<int>()));
    R(cg::reduce(p, (unsigned)l, Cat()));
    R(__float_as_uint(cg::reduce(p, 1.f / (l + 1), cg::plus<float>())));
    R(cg::inclusive_scan(p, l));
    R(cg::exclusive_scan(p, l));
    R(cg::inclusive_scan(p, l, Left()));
    R(p.shfl(l, (p.thread_rank() + 1) % p.size()));
    auto q = cg::binary_partition(w, l % 5 == 0);
    R(q.thread_rank());
    R(q.size());
    R(q.meta_group_rank());
    R(q.meta_group_size());
    auto q2 = cg::binary_partition(t, l < 8 || l == 20);
    R(q2.meta_group_rank());
    R(q2.meta_group_size());
    R(q2.size());
    auto r = cg::tiled_partition(b, 4);
    R(r.thread_rank());
    R(r.size());
    auto r2 = cg::tiled_partition(p, 4);
    R(r2.thread_rank());
    R(r2.size());
    R(r2.meta_group_rank());
    R(r2.meta_group_size());
    R(cg::this_thread().meta_group_rank());
    R(cg::this_thread().meta_group_size());
    R(cg::this_grid().is_valid());
    R(cg::coalesced_threads().meta_group_size());
    R(sizeof(b.thread_rank()));
    R(sizeof(t.thread_rank()));
    R(sizeof(r.thread_rank()));
    R(sizeof(cg::this_grid().thread_rank()));
    R(cg::invoke_one_broadcast(t, [&] { return 7; }));
}
__global__ void wide()
{
    __shared__ long long row[256];
    int l = threadIdx.x, step = 23;
    auto b = cg::this_thread_block();
    auto t = cg::tiled_partition<128>(b);
    R(t.thread_rank());
    R(t.meta_group_rank());
    R(t.shfl(l, 70));
    R(t.any(l == 200));
    R(cg::reduce(t, l, cg::plus<int>()));
    R(cg::inclusive_scan(t, l));
    R(cg::exclusive_scan(t, l));
    R(__float_as_uint(cg::reduce(t, 1.f / (l + 1), cg::plus<float>())));
    R(cg::inclusive_scan(t, l, Left()));
}
__global__ void ragged()
{
    __shared__ long long row[64];
    int step = 7;
    auto b = cg::this_thread_block();
    auto t = cg::tiled_partition<32>(b);
    R(t.size());
    R(t.meta_group_size());
    R(t.ballot(1));
    auto r = cg::tiled_partition(b, 16);
    R(r.size());
    R(r.thread_rank());
    R(cg::coalesced_threads().size());
}
int main()
{
    L(k<<<1, 32>>>());
    L(wide<<<1, 256>>>());
    L(ragged<<<1, 40>>>());
}
