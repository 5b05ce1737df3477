#include "assemble/layout/padding.h"

#include <glib.h>
#include <string.h>

/* Intel's recommended forms of nop, stretched by prefixes. */
static void write_long_nop(uint8_t *out, uint32_t length)
{
    static const uint8_t modrm_for_length[] = {[3] = 0x00, [4] = 0x40, [5] = 0x44, [7] = 0x80, [8] = 0x84};
    uint32_t prefixes = length > 8 ? length - 8 : length == 2 || length == 6;
    uint32_t body = length - prefixes;
    memset(out, 0x66, prefixes);
    if (prefixes > 1)
        out[prefixes - 1] = 0x2e;
    memcpy(out + prefixes, (uint8_t[8]){body == 1 ? 0x90 : 0x0f, 0x1f, modrm_for_length[body]}, body);
}

/* Older processors lack those, and get `lea esi, [esi+0]` with displacements of each size. */
static void write_idle_lea(uint8_t *out, uint32_t length, PrismMode mode)
{
    static const uint8_t in_16_bits[][7] = {[3] = {0x8d, 0x74}, [4] = {0x8d, 0xb4}};
    static const uint8_t in_32_bits[][7] = {
        [3] = {0x8d, 0x76}, [4] = {0x8d, 0x74, 0x26}, [5] = {0x8d, 0x74, 0x26, 0, 0x90},
        [6] = {0x8d, 0xb6}, [7] = {0x8d, 0xb4, 0x26},
    };
    memcpy(out, (mode == PRISM_MODE_16 ? in_16_bits : in_32_bits)[length], length);
}

/* Returns its length. */
static uint32_t write_jump_over(uint8_t *out, uint32_t size, PrismMode mode)
{
    bool is_short = size - 2 <= INT8_MAX;
    uint32_t prefixes = !is_short && mode == PRISM_MODE_16;
    uint32_t length = is_short ? 2 : prefixes + 5;
    out[0] = 0x66;
    out[prefixes] = is_short ? 0xeb : 0xe9;
    for (uint32_t i = prefixes + 1; i < length; i++)
        out[i] = (size - length) >> 8 * (i - prefixes - 1);
    return length;
}

void padding_fill(uint8_t *out, uint32_t size, PrismMode mode)
{
    uint32_t longest = mode == PRISM_MODE_64 ? 11 : mode == PRISM_MODE_32 ? 7 : 4;
    uint32_t most_run_through = mode == PRISM_MODE_64 ? 7 : 2;
    for (uint32_t done = size / longest > most_run_through ? write_jump_over(out, size, mode) : 0; done < size;) {
        uint32_t length = MIN(size - done, longest);
        if (mode == PRISM_MODE_64 || length <= 2)
            write_long_nop(out + done, length);
        else
            write_idle_lea(out + done, length, mode);
        done += length;
    }
}
