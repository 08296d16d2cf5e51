#!/usr/bin/env bats
# SIMCC_CARD: the cards that are built in, and a user's file.

load helpers

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    cat >card.cu <<'END'
#include <stdio.h>
__global__ void fill(float4 *items) { items[blockIdx.x * blockDim.x + threadIdx.x] = {}; }
int main()
{
    cudaDeviceProp card;
    cudaGetDeviceProperties(&card, 0);
    float4 *items;
    cudaMalloc(&items, 128 << 20);
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start);
    fill<<<8192, 1024>>>(items);
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    float milliseconds;
    cudaEventElapsedTime(&milliseconds, start, stop);
    printf("%d %zu %.0f\n", card.multiProcessorCount, card.sharedMemPerBlockOptin >> 10,
           1000 * milliseconds);
}
END
    SIMCC_OPTIMISE=1 "$SIMCC" card.cu -o card
}

setup() {
    cd "$BATS_FILE_TMPDIR" || return
    export SIMCC_CHECK=none
}

# Prints its SMs, its KiB of shared memory for a block, and the microseconds of filling 128 MiB.
on_card() {
    SIMCC_CARD=$1 ./card 2>/dev/null
}

@test "each card has its own sizes, and fills memory at close to its data sheet's speed" {
    local name sizes speed time
    while IFS='|' read -r name sizes speed; do
        run on_card "$name"
        time=${output##* }
        assert_equal "$sizes" "${output% *}"
        ((time * speed > 90000 && time * speed < 200000)) || fail "$name takes $time us"
    done <<'END'
h100|132 227|3352
H200|132 227|4800
a100|108 163|1555
t4|40 64|320
rtx4090|128 99|1008
END
}

@test "large and small have 4 SMs, and the speeds of an H100 and a T4" {
    assert_equal "4 227 $(on_card h100 | cut -d' ' -f3)" "$(on_card large)"
    assert_equal "4 64 $(on_card t4 | cut -d' ' -f3)" "$(on_card small)"
}

@test "a file gives a card, however it was saved, and the label has its name" {
    printf 'name = My card\nlike = h100\nsms = 66\nmemory_gb_per_s = 500\n' >clean.txt
    printf '\xef\xbb\xbf# Mine\r\n\r\nName=My card\r\nLIKE = H100 \r\n\tSMs = 66 # half\r\nmemory_gb_per_s = 500.0' >saved.txt
    run on_card clean.txt
    assert_equal '66 227' "${output% *}"
    ((${output##* } > 200))
    assert_equal "$output" "$(on_card saved.txt)"
    SIMCC_CARD=saved.txt run ./card
    assert_contains 'estimates for the My card'
    assert_equal "$(on_card h200)" "$(on_card "$ROOT"/common/sim/core/cards/h200*)"
}

@test "a bad card file gets its line and the cause" {
    local text cause
    while IFS='|' read -r text cause; do
        printf '%b' "$text" >bad.txt
        SIMCC_CARD=bad.txt run ./card
        assert_refused 2 "$cause"
    done <<'END'
like = h100\nsmss = 4|bad.txt:2: a card has no key 'smss'
like = h100\n\nsms = 4.5|bad.txt:3: sms must be a whole number from
like = h100\nclock_mhz = 1,5|bad.txt:2: clock_mhz must be a number such as
like = h100\nclock_mhz = 0|bad.txt:2: clock_mhz must be from
like = h100\nclock_mhz = nan|bad.txt:2: clock_mhz must be
like = h100\nsms = 4\nsms = 5|bad.txt:3: sms is already given on line 2
like = h100\nsms|bad.txt:2: a card's line must look like
like = h100\nsms =|bad.txt:2: sms has no value
like = b200|bad.txt:1: like must be
sms = 4|bad.txt:1: the card ends without
like = t4\nshared_per_block_kib = 100|bad.txt:2: shared_per_block_kib is 100, which is more than
END
    SIMCC_CARD=h10 run ./card
    assert_refused 2 "SIMCC_CARD must be h100" "not 'h10': No such file"
}

# bats test_tags=gpu
@test "make calibrate writes a card that the simulator reads" {
    require_gpu
    make -s -C "$ROOT" BUILD="$BUILD" calibrate CARD_FILE="$PWD/measured.txt"
    run on_card measured.txt
    assert_status 0
    ((${output##* } > 10 && ${output##* } < 2000))
}
