/* mod, r/m, SIB and the displacement become a memory operand. */
#include "codec/decoder/decoding.h"

static int64_t read_displacement(Decoding *decoding, unsigned size)
{
    PrismEncoding *encoding = decoding->encoding;
    uint64_t stored = load_little_endian(encoding->bytes + decoding->at);
    encoding->displacement_size = size;
    decoding->at += size;
    return size ? sign_extend(stored, size) : 0;
}

/* Sixteen-bit addresses have no SIB byte: r/m picks one of eight fixed sums. */
static void read_address_16(Decoding *decoding, PrismOperand *memory)
{
    static const uint8_t displacement_sizes[] = {[MOD_DISP8] = 1, [MOD_FULL_DISPLACEMENT] = 2};
    if (decoding->mod == MOD_NO_DISPLACEMENT && decoding->rm == RM_16_NO_BASE) {
        memory->value = (uint16_t)read_displacement(decoding, 2);
        return;
    }
    memory->reg = addresses_16[decoding->rm][0];
    memory->index = addresses_16[decoding->rm][1];
    memory->scale = memory->index ? 1 : 0;
    memory->value = read_displacement(decoding, displacement_sizes[decoding->mod]);
}

/* Scale, index, base. Returns the base's three bits. */
static unsigned read_sib(Decoding *decoding, unsigned vector_index, PrismOperand *memory)
{
    unsigned sib = take_byte(decoding);
    unsigned index = bits_of(sib, 3, 3) + decoding->index_high;
    decoding->encoding->sib_size = 1;
    if (vector_index)
        memory->index = vector_index + index % 16 + (decoding->vvvv & 16);
    else if (index != SIB_NO_INDEX)
        memory->index = prism_general_register(decoding->address_size, index);
    if (memory->index)
        memory->scale = 1 << bits_of(sib, 6, 2);
    return bits_of(sib, 0, 3);
}

static void read_address_32(Decoding *decoding, unsigned vector_index, PrismOperand *memory)
{
    static const uint8_t displacement_sizes[] = {[MOD_DISP8] = 1, [MOD_FULL_DISPLACEMENT] = 4};
    unsigned address_size = decoding->address_size;
    bool has_sib = decoding->rm == RM_SIB;
    unsigned base = has_sib ? read_sib(decoding, vector_index, memory) : decoding->rm;
    if (decoding->mod != MOD_NO_DISPLACEMENT || base != RM_NO_BASE) {
        memory->reg = prism_general_register(address_size, base + decoding->rm_high);
        memory->value = read_displacement(decoding, displacement_sizes[decoding->mod]);
        return;
    }

    /* mod 00 with base 101 is four bytes of displacement. Without SIB, 64-bit mode counts them from rip. */
    memory->value = read_displacement(decoding, 4);
    if (!has_sib && decoding->mode == PRISM_MODE_64)
        memory->reg = address_size == 8 ? PRISM_RIP : PRISM_EIP;
    else if (!memory->index)
        memory->value = (int64_t)zero_extend(memory->value, address_size);
}

void read_address(Decoding *decoding, unsigned vector_index, PrismOperand *memory)
{
    if (decoding->address_size == 2)
        read_address_16(decoding, memory);
    else
        read_address_32(decoding, vector_index, memory);
}

/* An address stored whole after the opcode, with no ModRM byte. */
void read_moffs(Decoding *decoding, PrismOperand *memory)
{
    unsigned size = decoding->address_size;
    memory->value = (int64_t)zero_extend(read_displacement(decoding, size), size);
}
