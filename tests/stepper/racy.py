"""Prints a program of random kernels, most of which have races.

Usage: racy.py SEED COUNT

`./program N` launches kernel N. Every store has a value of its own, so a wrong order shows.
"""
import random
import sys

SLOTS = 48


def index():
    step, shift = random.choice([0, 1, 1, 1, 2, 5]), random.choice([0, 0, 1, 7, 32])
    return f"(t * {step} + {shift} + lap) % {SLOTS}"


def statement(depth, whole_block):
    array = random.choice(["slots", "slots", "memory"])
    choices = [
        f"{array}[{index()}] = ++stamp;",
        f"sum += {array}[{index()}];",
        f"{array}[{index()}] += {array}[{index()}] % 1000;",
        f"atomicAdd(&{array}[{index()}], t + 1);",
        f"sum += atomicAdd(&{array}[{index()}], 1);",
        f"sum += reinterpret_cast<int2 *>({array})[{index()} / 2].y;",
        f"reinterpret_cast<short *>({array})[{index()}] = (short)++stamp;",
    ]
    if whole_block:
        choices += ["__syncthreads();", "__syncwarp();", "sum += __shfl_xor_sync(~0U, sum, 1);"]
    kind = random.random() if depth < 2 else 1
    if kind < 0.15:
        return f"for (int lap = 0; lap < 3; lap++) {{\n{body(depth + 1, whole_block, 3)}\n}}"
    if kind < 0.3:
        condition = random.choice(["t % 2", "t < 20", "sum % 3"])
        sides = [body(depth + 1, False, 2) for _ in range(2)]
        return f"if ({condition}) {{\n{sides[0]}\n}} else {{\n{sides[1]}\n}}"
    return random.choice(choices)


def body(depth, whole_block, most):
    return "\n".join(statement(depth, whole_block) for _ in range(random.randint(most // 2, most)))


random.seed(int(sys.argv[1]))
launches = []
for number in range(int(sys.argv[2])):
    print(f"""__global__ void kernel_{number}(int *memory, unsigned *sums)
{{
__shared__ __align__(8) int slots[{SLOTS}];
const int t = threadIdx.x, lap = 0;
int stamp = (blockIdx.x * 100 + t) * 100;
unsigned sum = 0;
for (int i = t; i < {SLOTS}; i += blockDim.x)
slots[i] = -i;
__syncthreads();
{body(0, True, 6)}
sums[blockIdx.x * 64 + t] = sum;
}}""")
    shape = f"{random.choice([1, 1, 3])}, {random.choice([32, 64])}"
    launches.append(f"if (which == {number}) kernel_{number}<<<{shape}>>>(memory, sums);")
print(f"""int main(int, char **argv)
{{
const int which = atoi(argv[1]);
int *memory;
unsigned *sums;
cudaMalloc(&memory, {SLOTS} * sizeof(int));
cudaMemset(memory, 0, {SLOTS} * sizeof(int));
cudaMalloc(&sums, 3 * 64 * sizeof(unsigned));
{chr(10).join(launches)}
}}""")
