#include "size/memo.h"

#include "codec/decode.h"
#include "size/shorter.h"

#define MOST_BITS 16

/* No instruction is the start of another, so bytes that match a key are that instruction. Its first bytes give a guess
 * at how many to compare. */
struct Memos {
    unsigned bits;
    Memo *all;
    uint8_t *key_lengths;
};

Memos *memos_new(size_t size)
{
    Memos *memos = g_new(Memos, 1);
    unsigned bits = MIN(g_bit_storage(size / 16), MOST_BITS);
    *memos = (Memos){bits, g_new0(Memo, (size_t)1 << bits), g_malloc0((size_t)4 << bits)};
    return memos;
}

void memos_free(Memos *memos)
{
    g_free(memos->all);
    g_free(memos->key_lengths);
    g_free(memos);
}

/* Outside 64-bit mode, assemblers pad with `mov esi, esi` and `lea esi, [esi+0]`, which older processors have too. */
static bool is_no_op(const PrismInstruction *instruction, PrismMode mode)
{
    const PrismOperand *to = &instruction->operands[0], *from = &instruction->operands[1];
    bool stays = to->kind == PRISM_OPERAND_REGISTER && to->reg == from->reg;
    switch (instruction->mnemonic) {
    case PRISM_NOP: return true;
    case PRISM_XCHG: return stays && to->reg == PRISM_AX && from->kind == PRISM_OPERAND_REGISTER;
    case PRISM_MOV: return stays && mode != PRISM_MODE_64 && from->kind == PRISM_OPERAND_REGISTER;
    case PRISM_LEA:
        return stays && mode != PRISM_MODE_64 && from->value == 0 &&
               (!from->index || prism_registers[from->index].group == PRISM_CLASS_NO_INDEX);
    default: return false;
    }
}

static void work_out(Memo *memo, const PrismInstruction *instruction, const PrismEncoding *encoding)
{
    memo->length = encoding->length;
    memo->mnemonic = instruction->mnemonic;
    memo->form = encoding->form - prism_forms;
    if (is_no_op(instruction, encoding->mode)) {
        memo->shares[PRISM_SHARE_PADDING] = encoding->length;
    } else {
        PrismField fields[PRISM_MAX_LENGTH];
        for (unsigned i = prism_encoding_fields(encoding, fields); i-- > 0;)
            memo->shares[fields[i].kind] += fields[i].size;
        /* A branch is at its shortest if it would be even with its target at hand. */
        PrismInstruction nearest = *instruction;
        if (nearest.operands[0].kind == PRISM_OPERAND_TARGET)
            nearest.operands[0].value = 0;
        memo->may_be_shorter = prism_shorten(&nearest, encoding, 0, &(PrismShortening){0});
    }
    /* A processor that lacks endbr64 and its kin passes over them. */
    if (prism_form_meaning(encoding->form)->traits & PRISM_DOES_HINT)
        return;
    PrismNeeds needs = prism_needs(instruction, encoding);
    memo->level = needs.level == PRISM_LEVEL_NONE ? 0 : needs.level;
    for (unsigned i = 0; i < needs.feature_count; i++)
        memo->features[i] = needs.features[i];
}

static unsigned key_length_of(const PrismInstruction *instruction, const PrismEncoding *encoding)
{
    unsigned in_rm = encoding->form->operand_in[PRISM_ROLE_RM];
    bool is_from_rip = in_rm != PRISM_ANY && instruction->operands[in_rm].reg == PRISM_RIP;
    bool ends_in_distance =
        instruction->operands[0].kind == PRISM_OPERAND_TARGET || (is_from_rip && !encoding->immediate_size);
    return ends_in_distance ? prism_displacement_offset(encoding) : encoding->length;
}

/* The byte that no instruction reaches holds the mode and the length. */
static MemoKey key_of(MemoKey bytes, unsigned length, PrismMode mode)
{
    static const uint8_t ones[2 * sizeof bytes] = {[0 ... sizeof bytes - 1] = 0xff};
    MemoKey mask;
    memcpy(&mask, ones + sizeof bytes - length, sizeof mask);
    return (MemoKey){{bytes.words[0] & mask.words[0],
                      (bytes.words[1] & mask.words[1]) | GUINT64_TO_LE((uint64_t)(mode + length) << 56)}};
}

static size_t scatter(uint64_t word, unsigned bits)
{
    return word * UINT64_C(0x9e3779b97f4a7c15) >> (64 - bits);
}

static bool find(const Memos *memos, MemoKey key, Memo **place)
{
    *place = &memos->all[scatter(key.words[0] ^ key.words[1] >> 3, memos->bits)];
    return (*place)->key.words[0] == key.words[0] && (*place)->key.words[1] == key.words[1];
}

const Memo *memos_recall(Memos *memos, const uint8_t *bytes, size_t size, PrismMode mode)
{
    MemoKey start = {0};
    if (size >= sizeof start)
        memcpy(&start, bytes, sizeof start);
    else
        memcpy(&start, bytes, size);
    uint8_t *guess = &memos->key_lengths[scatter(GUINT64_FROM_LE(start.words[0]) & 0xffffff, memos->bits + 2)];
    Memo *memo;
    if (find(memos, key_of(start, *guess, mode), &memo) && memo->length <= size)
        return memo;

    PrismInstruction instruction;
    PrismEncoding encoding;
    if (prism_decode(bytes, size, mode, 0, &instruction, &encoding) != PRISM_OK)
        return NULL;
    *guess = key_length_of(&instruction, &encoding);
    MemoKey key = key_of(start, *guess, mode);
    if (!find(memos, key, &memo)) {
        *memo = (Memo){key};
        work_out(memo, &instruction, &encoding);
    }
    return memo;
}
