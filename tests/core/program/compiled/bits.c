/* Bit fields, rotations, 128-bit products, division of every width, and atomic operations. */
#include <stdint.h>
#include <stdio.h>

static volatile uint64_t seed = UINT64_C(0x9e3779b97f4a7c15);
static long counter;

int main(void)
{
    struct {
        unsigned low : 3;
        int middle : 11;
    } fields = {0};
    uint64_t state = seed;
    for (int i = 1; i < 50; i++) {
        unsigned __int128 wide = (unsigned __int128)state * UINT64_C(0xd1342543de82ef95);
        state = (uint64_t)(wide >> 64) ^ (uint64_t)wide;
        state = state << 13 | state >> 51;
        fields.low += __builtin_ctzll(state | 256) + __builtin_clzll(state | 1);
        fields.middle = (int8_t)state / i + (int16_t)state % (i + 2);
        __atomic_fetch_add(&counter, (int64_t)state / 1000003 % 100, __ATOMIC_SEQ_CST);
    }
    printf("%llx %x %d %ld\n", (unsigned long long)state, __builtin_bswap32(state), fields.middle, counter);
    return fields.low;
}
