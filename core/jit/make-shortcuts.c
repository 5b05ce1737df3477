/* Run by the build. Makes the tables of shortcut.h by having the codec encode examples, and cutting up its bytes. */
#include "codec/encode.h"
#include "codec/sample.h"
#include "jit/operands.h"
#include "jit/shortcut.h"

#include <stdio.h>

#define NO_OPERAND SHORTCUT_OPERANDS
#define MOST_HEAD_ROWS 1024

typedef struct {
    ShortcutHead rows[MOST_HEAD_ROWS][SHORTCUT_HEADS];
    unsigned count;
} Heads;

/* The register numbers of an example. */
typedef struct {
    unsigned reg, rm, index, vvvv;
} Numbers;

/* Byte registers 4 to 7 depend on whether there is a REX, and an address of another size needs a prefix. */
static bool is_ordinary_register(unsigned reg)
{
    const PrismRegisterInfo *info = &prism_registers[reg];
    if (info->group == PRISM_CLASS_GENERAL)
        return info->number < 16 && !(info->size == 1 && info->number >= 4 && info->number < 8);
    return !reg || reg == PRISM_RIP || info->group == PRISM_CLASS_VECTOR;
}

static bool is_address_register(unsigned reg)
{
    return is_ordinary_register(reg) && prism_registers[reg].size == 8;
}

/* Whether its bytes depend on nothing but what shortcut.h looks at. */
static bool is_ordinary_form(const PrismForm *form)
{
    const uint64_t special = PRISM_FORM_DISTINCT | PRISM_FORM_DISTINCT_DESTINATION | PRISM_FORM_NEEDS_SIB |
                             PRISM_FORM_NO_WIDE_ADDRESS | PRISM_FORM_ON_REQUEST | PRISM_FORM_WAIT | PRISM_FORM_NO_RSP;
    if (form->flags & special || form->address_size || form->map == PRISM_MAP_3DNOW || !form->operand_count ||
        form->operand_count > SHORTCUT_OPERANDS)
        return false;
    unsigned immediates = 0;
    for (unsigned at = 0; at < form->operand_count; at++) {
        const PrismSlot *slot = &form->slots[at];
        /* An exchange with the accumulator can turn out to be nop. */
        bool is_fixed = slot->role == PRISM_ROLE_FIXED && form->operand_in[PRISM_ROLE_OPCODE] == PRISM_ANY;
        bool is_one = slot->role == PRISM_ROLE_CONSTANT && slot->size == 1;
        bool is_immediate = slot->role == PRISM_ROLE_IMMEDIATE;
        immediates += is_immediate;
        if (slot->flags & PRISM_SLOT_ONLY_RIP ||
            !(slot->role <= PRISM_ROLE_OPCODE || is_fixed || is_one || is_immediate))
            return false;
    }
    return immediates <= 1;
}

static unsigned operand_in(const PrismForm *form, PrismRole role, unsigned otherwise)
{
    return form->operand_in[role] == PRISM_ANY ? otherwise : form->operand_in[role];
}

/* False if there are no such registers. */
static bool make_example(const PrismForm *form, bool has_memory, Numbers numbers, PrismInstruction *example)
{
    *example = (PrismInstruction){form->mnemonic, form->operand_count};
    for (unsigned at = 0; at < form->operand_count; at++) {
        const PrismSlot *slot = &form->slots[at];
        PrismOperand *operand = &example->operands[at];
        unsigned number = slot->role == PRISM_ROLE_REG    ? numbers.reg
                          : slot->role == PRISM_ROLE_VVVV ? numbers.vvvv
                                                          : numbers.rm;
        if (slot->role > PRISM_ROLE_OPCODE)
            *operand = prism_sample_operand(form, at, PRISM_MODE_64, PRISM_SAMPLE_REGISTERS);
        else if (slot->role == PRISM_ROLE_RM && has_memory)
            *operand = prism_sized(slot->size, prism_mem_indexed(PRISM_RAX + number, PRISM_RAX + numbers.index, 1, 0));
        else if (slot->reg && prism_registers[slot->reg + number].number == number)
            *operand = prism_reg(slot->reg + number);
        else
            return false;
        if (!is_ordinary_register(operand->reg))
            return false;
    }
    return true;
}

/* True if the codec itself chooses this form for the example. */
static bool encode_example(const PrismForm *form, bool has_memory, Numbers numbers, PrismEncoding *encoding)
{
    PrismInstruction example;
    return make_example(form, has_memory, numbers, &example) &&
           prism_encode(&example, PRISM_MODE_64, 0, encoding) == PRISM_OK && encoding->form == form;
}

/* Register 3 of each eight has no form or rule of its own. */
static Numbers numbers_for_head(unsigned head)
{
    return (Numbers){bits_of(head, 0, 2) << 3 | 3, bits_of(head, 2, 2) << 3 | 3, bit_of(head, 4) << 3 | 3,
                     bit_of(head, 5) << 4};
}

/* Leaves the example's bytes in `encoding`, if there is a head. */
static ShortcutHead learn_head(const PrismForm *form, bool has_memory, Numbers numbers, PrismEncoding *encoding)
{
    PrismEncoding next_vvvv;
    if (!encode_example(form, has_memory, numbers, encoding))
        return (ShortcutHead){.length = SHORTCUT_NO_HEAD};
    ShortcutHead head = {.length = prism_modrm_offset(encoding) - 1};
    memcpy(head.bytes, encoding->bytes, head.length);
    numbers.vvvv++;
    if (form->operand_in[PRISM_ROLE_VVVV] != PRISM_ANY && encode_example(form, has_memory, numbers, &next_vvvv))
        head.vvvv_at = __builtin_ctzll(load_little_endian(encoding->bytes) ^ load_little_endian(next_vvvv.bytes));
    return head;
}

/* Keeps the row that was written after the last, unless there is one like it. */
static unsigned keep_row(Heads *heads)
{
    unsigned row = 0;
    while (memcmp(heads->rows[row], heads->rows[heads->count], sizeof heads->rows[0]) != 0)
        row++;
    heads->count += row == heads->count;
    return row;
}

static bool memory_needs_size(const PrismForm *form, Numbers numbers)
{
    PrismInstruction example;
    PrismEncoding encoding;
    make_example(form, true, numbers, &example);
    example.operands[form->operand_in[PRISM_ROLE_RM]].size = 0;
    return prism_encode(&example, PRISM_MODE_64, 0, &encoding) != PRISM_OK || encoding.form != form;
}

static ShortcutPlan learn_plan(const PrismForm *form, bool has_memory, Heads *heads)
{
    unsigned in_reg = operand_in(form, PRISM_ROLE_REG, NO_OPERAND);
    unsigned in_rm = operand_in(form, PRISM_ROLE_RM, operand_in(form, PRISM_ROLE_OPCODE, in_reg));
    bool has_modrm = form->flags & PRISM_FORM_MODRM;
    ShortcutPlan plan = {
        .body_size = 1 + has_modrm,
        .reg_from = 8 * in_reg,
        .rm_from = 8 * in_rm,
        .vvvv_from = 8 * operand_in(form, PRISM_ROLE_VVVV, NO_OPERAND),
        .rm_at = has_modrm ? 8 : 0,
        .immediate_size = form->immediate_size,
        .step_bits = __builtin_ctz(form->disp8_scale),
    };
    unsigned register_bits = (in_reg == NO_OPERAND ? 0 : 7 << 11) | (in_rm == NO_OPERAND ? 0 : 7 << plan.rm_at);
    unsigned kept_bits = (has_modrm ? 0xffff : 0xff) & ~register_bits;
    for (unsigned number = 0; number < SHORTCUT_HEADS; number++) {
        PrismEncoding encoding;
        ShortcutHead head = learn_head(form, has_memory, numbers_for_head(number), &encoding);
        heads->rows[heads->count][number] = head;
        if (head.length == SHORTCUT_NO_HEAD)
            continue;
        plan.body = load_little_endian(encoding.bytes + head.length) & kept_bits;
        plan.needs_size |= has_memory && memory_needs_size(form, numbers_for_head(number));
    }
    plan.heads = keep_row(heads);
    return plan;
}

static void print_plan(unsigned form, bool has_memory, ShortcutPlan plan)
{
    printf("[%u][%d]={.heads=%d,.body=%#x,.body_size=%d,.reg_from=%d,.rm_from=%d,.vvvv_from=%d,.rm_at=%d,"
           ".immediate_size=%d,.step_bits=%d,.needs_size=%d},\n",
           form, has_memory, plan.heads, plan.body, plan.body_size, plan.reg_from, plan.rm_from, plan.vvvv_from,
           plan.rm_at, plan.immediate_size, plan.step_bits, plan.needs_size);
}

static bool print_plans(Heads *heads)
{
    for (unsigned number = 0; number < SHORTCUT_HEADS; number++)
        heads->rows[0][number].length = SHORTCUT_NO_HEAD;
    heads->count = 1;
    puts("const ShortcutPlan shortcut_plans[PRISM_FORM_COUNT][2] = {");
    for (unsigned number = 0; number < PRISM_FORM_COUNT; number++) {
        const PrismForm *form = &prism_forms[number];
        unsigned variants = form->operand_in[PRISM_ROLE_RM] == PRISM_ANY ? 1 : 2;
        for (unsigned has_memory = 0; has_memory < variants && is_ordinary_form(form); has_memory++) {
            if (heads->count == MOST_HEAD_ROWS)
                return false;
            ShortcutPlan plan = learn_plan(form, has_memory, heads);
            if (plan.heads)
                print_plan(number, has_memory, plan);
        }
    }
    puts("};");
    return true;
}

static void print_heads(const Heads *heads)
{
    puts("const ShortcutHead shortcut_heads[][SHORTCUT_HEADS] = {");
    for (unsigned row = 0; row < heads->count; row++) {
        printf("{");
        for (const ShortcutHead *head = heads->rows[row]; head < heads->rows[row] + SHORTCUT_HEADS; head++)
            printf("{.bytes={%d,%d,%d,%d,%d,%d},.length=%d,.vvvv_at=%d},", head->bytes[0], head->bytes[1],
                   head->bytes[2], head->bytes[3], head->bytes[4], head->bytes[5], head->length, head->vvvv_at);
        puts("},");
    }
    puts("};");
}

/* ModRM and SIB as one number, from "mov eax, [address]". */
static bool encode_address(PrismOperand memory, PrismEncoding *encoding, unsigned *modrm_and_sib)
{
    PrismInstruction load = {PRISM_MOV, 2, .operands = {prism_reg(PRISM_EAX), memory}};
    if (prism_encode(&load, PRISM_MODE_64, 0, encoding) != PRISM_OK)
        return false;
    *modrm_and_sib =
        zero_extend(load_little_endian(encoding->bytes + prism_modrm_offset(encoding)), 1 + encoding->sib_size);
    return true;
}

/* The index is rax, times 1, which adds nothing to SIB. */
static void print_bases(void)
{
    static const int displacements[DISPLACEMENT_KINDS] = {0, 1, 0x1000};
    puts("const ShortcutBase shortcut_bases[PRISM_REGISTER_LIMIT][2][DISPLACEMENT_KINDS] = {");
    for (unsigned base = 0; base < PRISM_REGISTER_LIMIT; base++) {
        for (unsigned i = 0; i < 2 * DISPLACEMENT_KINDS && is_address_register(base); i++) {
            unsigned has_index = i / DISPLACEMENT_KINDS, kind = i % DISPLACEMENT_KINDS, bytes;
            PrismEncoding encoding;
            if (encode_address(prism_mem_indexed(base, has_index ? PRISM_RAX : 0, 1, displacements[kind]), &encoding,
                               &bytes))
                printf("[%u][%u][%u]={.modrm_and_sib=%#x,.size=%d,.displacement_size=%d},\n", base, has_index, kind,
                       bytes, 1 + encoding.sib_size, encoding.displacement_size);
        }
    }
    puts("};");
}

/* The base is rax, which adds nothing to SIB. */
static void print_indexes(void)
{
    puts("const ShortcutIndex shortcut_indexes[PRISM_REGISTER_LIMIT][SHORTCUT_SCALES] = {");
    for (unsigned index = 0; index < PRISM_REGISTER_LIMIT; index++) {
        for (unsigned scale = 0; scale < SHORTCUT_SCALES && (!index || is_address_register(index)); scale++) {
            PrismOperand memory = {PRISM_OPERAND_MEMORY, .reg = PRISM_RAX, .index = index, .scale = scale};
            PrismEncoding encoding;
            unsigned bytes;
            if (encode_address(memory, &encoding, &bytes))
                printf("[%u][%u]={.sib=%#x,.is_usable=true},\n", index, scale, bytes >> 8);
        }
    }
    puts("};");
}

/* How many bytes stand before a distance of `size`; 0 unless the codec makes just such a branch. */
static unsigned learn_branch(PrismMnemonic mnemonic, unsigned size, unsigned *opcode)
{
    PrismInstruction branch = {mnemonic, 1,
                               .operands = {prism_operand(PRISM_OPERAND_TARGET, 0, size == 1 ? 0 : 0x1000)}};
    PrismEncoding encoding;
    if (prism_encode(&branch, PRISM_MODE_64, 0, &encoding) != PRISM_OK || encoding.immediate_size != size)
        return 0;
    *opcode = zero_extend(load_little_endian(encoding.bytes), encoding.length - size);
    return encoding.length - size;
}

static void print_branches(void)
{
    puts("const ShortcutBranch shortcut_branches[PRISM_MNEMONIC_COUNT] = {");
    for (PrismMnemonic mnemonic = 0; mnemonic < PRISM_MNEMONIC_COUNT; mnemonic++) {
        unsigned near_opcode = 0, short_opcode = 0;
        unsigned near_size = learn_branch(mnemonic, 4, &near_opcode);
        if (near_size && near_size <= 2 && learn_branch(mnemonic, 1, &short_opcode) <= 1)
            printf("[%u]={.near_opcode=%#x,.near_size=%u,.short_opcode=%#x},\n", mnemonic, near_opcode, near_size,
                   short_opcode);
    }
    puts("};");
}

static void print_wholes(void)
{
    puts("const ShortcutWhole shortcut_wholes[PRISM_MNEMONIC_COUNT] = {");
    for (PrismMnemonic mnemonic = 0; mnemonic < PRISM_MNEMONIC_COUNT; mnemonic++) {
        PrismEncoding encoding;
        if (prism_encode(&(PrismInstruction){mnemonic}, PRISM_MODE_64, 0, &encoding) != PRISM_OK ||
            encoding.length > sizeof shortcut_wholes->bytes)
            continue;
        printf("[%u]={.length=%d,.bytes={", mnemonic, encoding.length);
        for (unsigned i = 0; i < encoding.length; i++)
            printf("%d,", encoding.bytes[i]);
        puts("}},");
    }
    puts("};");
}

int main(void)
{
    static Heads heads;
    puts("/* Made from the codec's output by core/jit/make-shortcuts.c. */\n#include \"jit/shortcut.h\"");
    puts("const uint8_t shortcut_numbers[PRISM_REGISTER_LIMIT] = {");
    for (unsigned reg = 0; reg < PRISM_REGISTER_LIMIT; reg++)
        printf("%d,", is_ordinary_register(reg) ? prism_registers[reg].number : SHORTCUT_ODD_REGISTER);
    puts("};");
    if (!print_plans(&heads)) {
        fputs("make-shortcuts: MOST_HEAD_ROWS is too small\n", stderr);
        return 1;
    }
    print_heads(&heads);
    print_bases();
    print_indexes();
    print_branches();
    print_wholes();
    return 0;
}
