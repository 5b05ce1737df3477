#include "state/telling/sums.h"

static bool top_bit(uint64_t value, unsigned size)
{
    return value >> (8 * size - 1) & 1;
}

static void add(Sum *sum, bool subtracts)
{
    uint64_t a = sum->left;
    uint64_t b = sum->right;
    sum->kind = subtracts ? SUM_SUBTRACT : SUM_ADD;
    sum->sign = subtracts ? "−" : "+";
    uint64_t result = sum->result =
        prism_low_bytes(subtracts ? a - b - sum->carry_in : a + b + sum->carry_in, sum->size);
    sum->carry = subtracts ? a < b || (a == b && sum->carry_in) : result < a || (result == a && sum->carry_in);
    sum->overflow = top_bit((subtracts ? a ^ b : ~(a ^ b)) & (a ^ result), sum->size);
    sum->half_carry = (a ^ b ^ result) >> 4 & 1;
}

static void combine(Sum *sum, const char *sign, uint64_t result)
{
    sum->kind = SUM_LOGIC;
    sum->sign = sign;
    sum->result = result;
}

static void multiply(Sum *sum, bool is_signed)
{
    int64_t product = 0;
    uint64_t plain = 0;
    sum->kind = SUM_PRODUCT;
    sum->sign = "×";
    if (is_signed)
        sum->carry = __builtin_mul_overflow(prism_signed_bytes(sum->left, sum->size),
                                            prism_signed_bytes(sum->right, sum->size), &product) ||
                     product != prism_signed_bytes(product, sum->size);
    else
        sum->carry =
            __builtin_mul_overflow(sum->left, sum->right, &plain) || plain != prism_low_bytes(plain, sum->size);
    sum->overflow = sum->carry;
    sum->result = prism_low_bytes(sum->left * sum->right, sum->size);
}

/* One place at a time, as the first processors did it. */
static void shift(Sum *sum, const PrismMoment *moment)
{
    unsigned name = moment->act->instruction.mnemonic;
    bool goes_left = name == PRISM_SHL || name == PRISM_ROL || name == PRISM_RCL;
    unsigned bits = 8 * sum->size;
    uint64_t value = sum->left;
    bool carry = moment->before.flags & PRISM_FLAG_CF;
    sum->right %= prism_shift_modulus(moment->act->encoding.form);
    for (unsigned i = 0; i < sum->right; i++) {
        bool out = goes_left ? top_bit(value, sum->size) : value & 1;
        uint64_t in = name == PRISM_ROL || name == PRISM_ROR   ? out
                      : name == PRISM_RCL || name == PRISM_RCR ? carry
                                                               : name == PRISM_SAR && top_bit(value, sum->size);
        value = prism_low_bytes(goes_left ? value << 1 | in : value >> 1 | in << (bits - 1), sum->size);
        carry = out;
    }
    sum->kind = SUM_SHIFT;
    sum->sign = goes_left ? "<<" : ">>";
    sum->result = value;
    sum->carry = (name == PRISM_SHL || name == PRISM_SHR) && sum->right >= bits ? -1 : carry;
    sum->overflow = sum->right == 1 ? top_bit(value ^ sum->left, sum->size) : -1;
}

static Sum compare_floats(const PrismMoment *moment, unsigned size)
{
    Sum sum = {SUM_FLOATS, .size = size};
    for (unsigned i = 0; i < 2; i++) {
        const PrismOperand *operand = &moment->act->instruction.operands[i];
        union {
            uint64_t bits;
            float as_float;
            double as_double;
        } it = {moment->before.vectors[prism_registers[operand->reg].number][0]};
        if (operand->kind == PRISM_OPERAND_MEMORY && !prism_moment_value(moment, i, &it.bits))
            return (Sum){SUM_UNKNOWN};
        *(i ? &sum.right : &sum.left) = it.bits;
        sum.floats[i] = size == 4 ? it.as_float : it.as_double;
    }
    return sum;
}

/* The last two operands are the sources. One alone is the right one, and the accumulator the left. */
static bool read_sources(Sum *sum, const PrismMoment *moment)
{
    unsigned count = moment->act->instruction.operand_count;
    sum->size = count ? prism_moment_size(moment, 0) : 0;
    sum->left = prism_low_bytes(moment->before.general[PRISM_CPU_AX], sum->size);
    return sum->size && sum->size <= 8 && prism_moment_value(moment, count - 1, &sum->right) &&
           (count == 1 || prism_moment_value(moment, count - 2, &sum->left));
}

static void count_by_one(Sum *sum, bool subtracts)
{
    sum->left = sum->right;
    sum->right = 1;
    add(sum, subtracts);
}

Sum sum_of(const PrismMoment *moment)
{
    const PrismInstruction *instruction = &moment->act->instruction;
    const char *name = prism_act_name(moment->act);
    if (g_str_has_suffix(name, "comiss") || g_str_has_suffix(name, "comisd"))
        return compare_floats(moment, g_str_has_suffix(name, "s") ? 4 : 8);
    Sum sum = {SUM_UNKNOWN};
    if (!read_sources(&sum, moment))
        return sum;
    sum.carry_in = (instruction->mnemonic == PRISM_ADC || instruction->mnemonic == PRISM_SBB) &&
                   moment->before.flags & PRISM_FLAG_CF;
    switch (instruction->mnemonic) {
    case PRISM_ADD:
    case PRISM_ADC:
    case PRISM_XADD: add(&sum, false); break;
    case PRISM_CMPXCHG:
        sum.right = sum.left;
        sum.left = prism_low_bytes(moment->before.general[PRISM_CPU_AX], sum.size);
        add(&sum, true);
        break;
    case PRISM_NEG: sum.left = 0; G_GNUC_FALLTHROUGH;
    case PRISM_SUB:
    case PRISM_SBB:
    case PRISM_CMP:
    case PRISM_CMPS:
    case PRISM_SCAS: add(&sum, true); break;
    case PRISM_INC:
    case PRISM_DEC: count_by_one(&sum, instruction->mnemonic == PRISM_DEC); break;
    case PRISM_AND:
    case PRISM_TEST: combine(&sum, "AND", sum.left & sum.right); break;
    case PRISM_OR: combine(&sum, "OR", sum.left | sum.right); break;
    case PRISM_XOR: combine(&sum, "XOR", sum.left ^ sum.right); break;
    case PRISM_MUL:
    case PRISM_IMUL: multiply(&sum, instruction->mnemonic == PRISM_IMUL); break;
    case PRISM_SHL:
    case PRISM_SHR:
    case PRISM_SAR:
    case PRISM_ROL:
    case PRISM_ROR:
    case PRISM_RCL:
    case PRISM_RCR: shift(&sum, moment); break;
    case PRISM_BT:
    case PRISM_BTS:
    case PRISM_BTR:
    case PRISM_BTC:
        if (sum.right >= UINT64_C(8) * sum.size && instruction->operands[0].kind == PRISM_OPERAND_MEMORY)
            break;
        sum.kind = SUM_BIT;
        sum.right %= UINT64_C(8) * sum.size;
        sum.carry = (int)(sum.left >> sum.right & 1);
        break;
    default: break;
    }
    return sum;
}

bool sum_shifts_nothing(const PrismMoment *moment)
{
    const PrismAct *act = moment->act;
    uint64_t count = 0;
    return act->meaning->traits & PRISM_DOES_SHIFT &&
           prism_moment_value(moment, act->instruction.operand_count - 1, &count) &&
           count % prism_shift_modulus(act->encoding.form) == 0;
}

char *sum_text(const Sum *sum, PrismRadix radix)
{
    g_autofree char *left = prism_words_number(sum->left, sum->size, radix);
    g_autofree char *right =
        prism_words_number(sum->right, sum->size, sum->kind == SUM_SHIFT ? PRISM_RADIX_UNSIGNED : radix);
    return g_strdup_printf(g_str_has_prefix(right, "−") ? "%s %s (%s)%s%s" : "%s %s %s%s%s", left, sum->sign, right,
                           !sum->carry_in         ? ""
                           : sum->kind == SUM_ADD ? " +"
                                                  : " −",
                           sum->carry_in ? " 1" : "");
}

PrismRadix sum_radix(const Sum *sum)
{
    if (sum->kind == SUM_LOGIC || sum->kind == SUM_BIT)
        return PRISM_RADIX_HEX;
    bool is_narrow = sum->size <= 2;
    if (sum->kind == SUM_ADD || sum->kind == SUM_SUBTRACT)
        return sum->carry == sum->overflow ? (is_narrow ? PRISM_RADIX_UNSIGNED : PRISM_RADIX_SIGNED)
               : sum->carry                ? PRISM_RADIX_SIGNED
                                           : PRISM_RADIX_UNSIGNED;
    return is_narrow ? PRISM_RADIX_UNSIGNED : PRISM_RADIX_SIGNED;
}
