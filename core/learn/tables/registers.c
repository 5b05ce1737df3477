/* The table of register numbers. */
#include "learn/tables/cells.h"

#include "codec/encode.h"

#include <glib/gi18n-lib.h>

enum {
    HEADING_COLUMNS = 2
};

typedef struct {
    const char *title;
    PrismRegister first;
    unsigned count;
    const char *mnemonic; /* of an instruction that stores such a register */
} Column;

/* Without REX, byte registers 4 to 7 are ah to bh; register_at() sees to that. */
static const Column columns[] = {
    {"byte", PRISM_AL, 8, "mov"},       {"+REX", PRISM_AL, 32, "mov"},      {"word", PRISM_AX, 32, "mov"},
    {"dword", PRISM_EAX, 32, "mov"},    {"qword", PRISM_RAX, 32, "mov"},    {"sreg", PRISM_ES, 6, "mov"},
    {"x87", PRISM_ST0, 8, "fld"},       {"mm", PRISM_MM0, 8, "movq"},       {"xmm", PRISM_XMM0, 32, "movups"},
    {"ymm", PRISM_YMM0, 32, "vmovups"}, {"zmm", PRISM_ZMM0, 32, "vmovups"}, {"k", PRISM_K0, 8, "kmovw"},
};
static const Column *const bytes_without_rex = &columns[0], *const bytes_with_rex = &columns[1];

static PrismRegister register_at(const Column *column, unsigned number)
{
    return column == bytes_without_rex && number >= 4 ? PRISM_AH + number - 4 : column->first + number;
}

static bool make_example(const Column *column, PrismRegister reg, PrismMode mode, PrismEncoding *example)
{
    const char *name = reg >= PRISM_XMM16 && reg <= PRISM_XMM31 ? "vmovups" : column->mnemonic;
    PrismInstruction instruction = {prism_mnemonic_find(name, strlen(name))};
    if (column->first != PRISM_ST0)
        instruction.operands[instruction.operand_count++] =
            (PrismOperand){PRISM_OPERAND_MEMORY, .reg = prism_general_register(mode / 8, 3)};
    instruction.operands[instruction.operand_count++] = (PrismOperand){PRISM_OPERAND_REGISTER, .reg = reg};
    instruction.hints.rex = column == bytes_with_rex && !prism_register_is_extended(reg) ? 0x40 : 0;
    return prism_encode(&instruction, mode, 0, example) == PRISM_OK;
}

static bool is_used(const PrismEncoding *current, const Column *column, PrismRegister reg)
{
    if (!current || column == (current->extension_size ? bytes_without_rex : bytes_with_rex))
        return false;
    PrismInstruction instruction = prism_table_instruction(current);
    for (unsigned i = 0; i < instruction.operand_count; i++) {
        const PrismOperand *operand = &instruction.operands[i];
        if (operand->reg == reg || operand->index == reg || operand->segment == reg)
            return true;
    }
    return instruction.mask == reg;
}

/* Returns the numbers that are lit, as a set of bits. */
static uint32_t add_column(PrismTable *table, const PrismTableRequest *request, const Column *column, unsigned count)
{
    unsigned place = MAX(table->columns, (unsigned)HEADING_COLUMNS);
    uint32_t lit = 0;
    for (unsigned number = 0; number < MIN(count, column->count); number++) {
        PrismRegister reg = register_at(column, number);
        PrismTableCell *cell =
            prism_table_add(table, PRISM_CELL_OTHER, 1 + number, place, g_strdup(prism_registers[reg].name));
        PrismEncoding example;
        if (make_example(column, reg, request->mode, &example))
            prism_table_set_example(cell, &example, request->syntax);
        cell->value = reg;
        cell->field = number < 8 ? PRISM_FIELD_MODRM : PRISM_FIELD_REX;
        cell->special = prism_register_is_high_byte(reg) || prism_register_needs_bare_rex(reg);
        cell->lit = is_used(request->current, column, reg);
        lit |= (uint32_t)cell->lit << number;
    }
    prism_table_add(table, PRISM_CELL_HEADING, 0, place, g_strdup(column->title))->lit = lit;
    return lit;
}

void prism_table_fill_registers(PrismTable *table, const PrismTableRequest *request)
{
    bool is_64 = request->mode == PRISM_MODE_64;
    unsigned count = is_64 ? 32 : 8;
    table->title = g_strdup(_("Register numbers"));
    table->caption = g_strdup(
        is_64 ? _("ModRM, SIB and the opcode hold a number’s last three bits. REX, VEX or EVEX carries the fourth. "
                  "EVEX has a fifth, and for general registers so has APX’s REX2.")
              : _("A register’s number fits the three bits that ModRM, SIB or the opcode has for it."));
    table->heading_rows = 1;
    table->heading_columns = HEADING_COLUMNS;

    uint32_t lit = 0;
    for (const Column *column = columns; column < columns + G_N_ELEMENTS(columns); column++)
        if (is_64 || (column != bytes_with_rex && column->first != PRISM_RAX))
            lit |= add_column(table, request, column, count);
    prism_table_add(table, PRISM_CELL_TITLE, 0, 0, g_strdup("#"));
    prism_table_add(table, PRISM_CELL_TITLE, 0, 1, g_strdup(_("bits")));
    for (unsigned number = 0; number < count; number++) {
        prism_table_add(table, PRISM_CELL_HEADING, 1 + number, 0, g_strdup_printf("%u", number))->lit =
            lit >> number & 1;
        prism_table_add_bits(table, 1 + number, 1, number, is_64 ? 5 : 3)->lit = lit >> number & 1;
    }
}
