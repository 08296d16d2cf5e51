#include "sweep.cuh"
__global__ void k()
{
    V(__clz(o(0)));
    V(__clz(o(-1)));
    V(__clzll(o(0LL)));
    V(__clzll(o(1LL)));
    V(__ffs(o(0)));
    V(__ffs(o(INT_MIN)));
    V(__ffsll(o(LLONG_MIN)));
    V(__popc(o(~0u)));
    V(__popcll(o(~0ull)));
    X(__brev(o(6u)));
    X(__brevll(o(6ull)));
    X(__fns(o(0xaaaaaaaau), 3, 1));
    X(__fns(o(0xaaaaaaaau), 3, -1));
    X(__fns(o(0xaaaaaaaau), 2, 0));
    X(__fns(o(0xaaaaaaaau), 2, -2));
    X(__fns(o(0xf0u), 0, 5));
    X(__fns(o(0xf0u), 31, -2));
    X(__byte_perm(o(0x83828180u), 0x07060504, o(0x7531u)));
    X(__byte_perm(o(0x83828180u), 0x07060504, o(0x89abu)));
    X(__byte_perm(o(0x83828180u), 0x07060504, o(0xffff0123u)));
    X(__funnelshift_l(o(0x12345678u), 0x9abcdef0, o(36)));
    X(__funnelshift_lc(o(0x12345678u), 0x9abcdef0, o(36)));
    X(__funnelshift_r(o(0x12345678u), 0x9abcdef0, o(32)));
    X(__funnelshift_rc(o(0x12345678u), 0x9abcdef0, o(32)));
    V(__mul24(o(0x1800000), 3));
    V(__umul24(o(0xffffffffu), 0xffffff));
    V(__mulhi(o(INT_MIN), 3));
    V(__umulhi(o(~0u), ~0u));
    V(__mul64hi(o(LLONG_MIN), 3));
    X(__umul64hi(o(~0ull), ~0ull));
    V(__hadd(o(INT_MAX), INT_MAX));
    V(__hadd(o(-1), 0));
    V(__rhadd(o(-2), 1));
    V(__uhadd(o(~0u), ~0u));
    V(__urhadd(o(~0u), 0));
    V(__sad(o(INT_MIN), INT_MAX, 1));
    V(__usad(o(1u), 5, 1));
    V(__dp4a(o((int)0x80ff017f), (int)0x80ff017f, 1));
    V(__dp4a(o(0x80ff017fu), 0x80ff017fu, 1u));
    V(min(o(-1), 1u));
    V(max(o(-1), 1u));
    V(min(o(-1LL), 1ull));
    V(umin(o(-1), 1));
    V(llmin(o(-1), 1));
    V(abs(o(-5)));
}
__global__ void casts()
{
    V((int)o(3e9f));
    V((int)o(-3e9f));
    V((int)o(NAN));
    V((int)o(INFINITY));
    V((unsigned)o(-1.0f));
    V((unsigned)o(-0.5f));
    V((unsigned)o(5e9f));
    V((unsigned)o(4294967296.0f));
    V((int)o(3e9));
    V((unsigned)o(-1.0));
    V((long long)o(1e19f));
    X((unsigned long long)o(-1.0f));
    V((unsigned char)o(300.0f));
    V((unsigned char)o(-3.0f));
    V((unsigned char)o(256.0f));
    V((short)o(40000.0f));
    V((unsigned short)o(-3.0f));
    V((unsigned short)o(70000.0f));
    V((signed char)o(200.0f));
    V(lroundf(o(2.5f)));
    V(lrintf(o(2.5f)));
    V((char)o(200));
}
__global__ void shifts()
{
    X(o(1u) << o(32));
    X(o(1u) << o(33));
    X(o(~0u) >> o(32));
    V(o(-8) >> o(40));
    X(o(1ull) << o(64));
    X((o(1u) << o(32)) - 1);
}
__global__ void mod()
{
    V(o(-7) / o(2));
    V(o(-7) % o(2));
}
__global__ void divs()
{
    V(o(7) / o(0));
    V(o(7u) % o(0u));
}
__global__ void atom(int *i, unsigned *u, float *f, double *d, unsigned long long *w,
                     unsigned short *s)
{
    __shared__ float sf;
    *u = 5;
    V(atomicInc(u, 5));
    V(*u);
    *u = 9;
    atomicInc(u, 5);
    V(*u);
    *u = 0;
    atomicDec(u, 5);
    V(*u);
    *u = 9;
    atomicDec(u, 5);
    V(*u);
    *u = 0;
    atomicInc(u, 0);
    V(*u);
    *u = ~0u;
    atomicInc(u, ~0u);
    V(*u);
    *i = INT_MAX;
    atomicAdd(i, 1);
    V(*i);
    atomicSub(i, INT_MIN);
    V(*i);
    *i = -1;
    atomicMin(i, 3);
    V(*i);
    *u = ~0u;
    atomicMin(u, 3);
    V(*u);
    *i = -1;
    V(atomicCAS(i, -1, 4));
    V(*i);
    V(atomicCAS(i, -1, 9));
    V(*i);
    *w = ~0ull;
    atomicMax((long long *)w, 2LL);
    V(*w);
    *w = ~0ull;
    atomicAdd(w, 2);
    V(*w);
    s[0] = 1;
    s[1] = 2;
    V(atomicCAS(s + 1, (unsigned short)2, (unsigned short)65535));
    V(s[0]);
    V(s[1]);
    *f = 0;
    atomicAdd(f, o(1e-40f));
    F(*f);
    *f = 1e-40f;
    atomicAdd(f, o(0.0f));
    F(*f);
    sf = 0;
    atomicAdd(&sf, o(1e-40f));
    F(sf);
    *d = 0;
    atomicAdd(d, o(1e-310));
    D(*d);
    *f = -0.0f;
    atomicAdd(f, o(-0.0f));
    F(*f);
    *f = INFINITY;
    atomicAdd(f, o(-INFINITY));
    F(*f);
    *f = 16777216;
    atomicAdd(f, 1);
    F(*f);
    *f = 1;
    F(atomicExch(f, -0.0f));
    F(*f);
}
int main()
{
    char *p;
    cudaMalloc(&p, 256);
    L(k<<<1, 1>>>());
    L(casts<<<1, 1>>>());
    L(atom<<<1, 1>>>((int *)p, (unsigned *)(p + 8), (float *)(p + 16), (double *)(p + 24),
                     (unsigned long long *)(p + 32), (unsigned short *)(p + 40)));
    L(mod<<<1, 1>>>());
    L(shifts<<<1, 1>>>());
    L(divs<<<1, 1>>>());
}
