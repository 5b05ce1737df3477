/* The ModRM and SIB tables. Each is made by putting all 256 values into one instruction and decoding the result, so
 * the headings hold for that instruction's opcode and REX bits. */
#include "learn/tables/cells.h"

#include "codec/decode.h"
#include "explain/explanation.h"

#include <glib/gi18n-lib.h>

#define MOV_OPCODE 0x8b
#define ADDRESS_SIZE_PREFIX 0x67
#define MODRM_WITH_SIB 0x04
#define SAMPLE_SIB 0x4b /* [rbx+rcx*2] */
#define SAMPLE_DISPLACEMENT 0x10

enum {
    HEADING_ROWS = 2,
    HEADING_COLUMNS = 3
};

typedef struct {
    PrismFieldKind field;
    PrismEncoding base;
    int lit;                     /* the current instruction's byte, or -1 */
    PrismEncoding variants[256]; /* of length 0 where that value gives no instruction */
} Family;

/* Both bytes are three fields: two bits, three and three. ModRM's rows show the last field and SIB's the middle one. */
static unsigned value_at(const Family *family, unsigned row, unsigned column)
{
    return family->field == PRISM_FIELD_SIB ? row << 3 | column : (row & 24) << 3 | column << 3 | (row & 7);
}

static PrismEncoding plain_move(PrismMode mode, bool has_16_bit_address, uint8_t modrm, uint8_t sib)
{
    if (has_16_bit_address && mode == PRISM_MODE_64)
        mode = PRISM_MODE_16;
    const uint8_t bytes[PRISM_MAX_LENGTH] = {ADDRESS_SIZE_PREFIX, MOV_OPCODE, modrm, sib};
    bool skips_prefix = has_16_bit_address == (mode == PRISM_MODE_16);
    PrismInstruction instruction;
    PrismEncoding encoding;
    prism_decode(bytes + skips_prefix, sizeof bytes - 1, mode, 0, &instruction, &encoding);
    return encoding;
}

/* `base` with other ModRM and SIB bytes. Its displacement stays if one of that size is still wanted. */
static PrismEncoding vary(const PrismEncoding *base, uint8_t modrm, uint8_t sib)
{
    PrismEncoding shape = plain_move(base->mode, base->address_size == 2, modrm, sib), variant;
    if (base->form->flags & PRISM_FORM_IGNORES_MOD)
        shape.sib_size = shape.displacement_size = 0;
    uint8_t bytes[2 * PRISM_MAX_LENGTH] = {0};
    unsigned at = prism_modrm_offset(base);
    memcpy(bytes, base->bytes, at);
    bytes[at++] = modrm;
    if (shape.sib_size)
        bytes[at++] = sib;
    if (shape.displacement_size == base->displacement_size)
        memcpy(bytes + at, base->bytes + prism_displacement_offset(base), base->displacement_size);
    else if (shape.displacement_size)
        bytes[at + (shape.displacement_size > 1)] = SAMPLE_DISPLACEMENT;
    memcpy(bytes + at + shape.displacement_size, base->bytes + base->length - base->immediate_size,
           base->immediate_size);

    /* After les, lds, bound and pop, some values would turn the opcode into a prefix. */
    PrismInstruction instruction;
    if (prism_decode(bytes, sizeof bytes, base->mode, 0, &instruction, &variant) != PRISM_OK ||
        variant.form->space != base->form->space)
        variant.length = 0;
    return variant;
}

static Family *family_new(PrismFieldKind field, const PrismTableRequest *request)
{
    const PrismEncoding *current = request->current;
    bool is_sib = field == PRISM_FIELD_SIB, is_16 = request->kind == PRISM_TABLE_MODRM_16;
    bool shows_current =
        current && (is_sib ? current->sib_size : current->modrm_size) && (current->address_size == 2) == is_16;
    Family *family = g_new(Family, 1);
    family->field = field;
    family->base = shows_current ? *current : plain_move(request->mode, is_16, is_sib ? MODRM_WITH_SIB : 0, SAMPLE_SIB);

    const uint8_t *own = family->base.bytes + prism_modrm_offset(&family->base);
    uint8_t sib = family->base.sib_size ? own[1] : SAMPLE_SIB;
    family->lit = shows_current ? own[is_sib] : -1;
    for (unsigned value = 0; value < 256; value++)
        family->variants[value] = is_sib ? vary(&family->base, own[0], value) : vary(&family->base, value, sib);
    return family;
}

/* An instruction of that row or column, from which to name it: the one in line with the lit cell if there is one. */
static const PrismEncoding *witness(const Family *family, int row, int column)
{
    const PrismEncoding *found = NULL;
    for (unsigned i = 0; i < (row < 0 ? 32U : 8U); i++) {
        unsigned value = row < 0 ? value_at(family, i, column) : value_at(family, row, i);
        unsigned own_bits = value_at(family, row < 0 ? 0 : 31, row < 0 ? 7 : 0);
        bool is_in_line = family->lit >= 0 && ((value ^ (unsigned)family->lit) & ~own_bits) == 0;
        if (family->variants[value].length && (!found || is_in_line))
            found = &family->variants[value];
    }
    return found;
}

static PrismOperand operand_in(const PrismEncoding *encoding, PrismRole role)
{
    unsigned at = encoding->form->operand_in[role];
    return at == PRISM_ANY ? (PrismOperand){0} : prism_table_instruction(encoding).operands[at];
}

static bool is_index(unsigned reg)
{
    return reg && prism_registers[reg].group != PRISM_CLASS_NO_INDEX;
}

typedef struct {
    char *text;
    bool special;
} Heading;

static Heading name_reg(const PrismEncoding *encoding)
{
    unsigned reg = operand_in(encoding, PRISM_ROLE_REG).reg;
    return (Heading){g_strdup(reg ? prism_registers[reg].name : prism_mnemonics[encoding->form->mnemonic].name)};
}

static Heading name_rm(const PrismEncoding *encoding)
{
    PrismOperand operand = operand_in(encoding, PRISM_ROLE_RM);
    if (operand.kind != PRISM_OPERAND_MEMORY)
        return (Heading){g_strdup(operand.reg ? prism_registers[operand.reg].name : "")};
    GString *text = g_string_new(encoding->sib_size ? "SIB" : prism_registers[operand.reg].name);
    if (!encoding->sib_size && operand.index)
        g_string_append_printf(text, "%s%s", text->len ? "+" : "", prism_registers[operand.index].name);
    bool has_mod = encoding->bytes[prism_modrm_offset(encoding)] >> 6;
    bool is_direct = !has_mod && !encoding->sib_size && encoding->displacement_size;
    if (has_mod || is_direct)
        g_string_append_printf(text, "%sdisp%u", text->len ? "+" : "", 8 * encoding->displacement_size);
    if (encoding->form->disp8_scale > 1 && encoding->displacement_size == 1)
        g_string_append(text, "*N");
    g_string_append_c(g_string_prepend_c(text, '['), ']');
    return (Heading){g_string_free(text, FALSE), encoding->sib_size || is_direct};
}

static Heading name_base(const PrismEncoding *encoding)
{
    unsigned reg = operand_in(encoding, PRISM_ROLE_RM).reg;
    return (Heading){g_strdup(reg ? prism_registers[reg].name : "disp32"), !reg};
}

static Heading name_index(const PrismEncoding *encoding)
{
    PrismOperand operand = operand_in(encoding, PRISM_ROLE_RM);
    if (!is_index(operand.index))
        return (Heading){g_strdup(_("no index")), true};
    return (Heading){g_strdup_printf("%s×%u", prism_registers[operand.index].name, MAX(operand.scale, 1U))};
}

static PrismTableCell *add_heading(PrismTable *table, unsigned row, unsigned column, const PrismEncoding *encoding,
                                   Heading (*name)(const PrismEncoding *))
{
    Heading heading = encoding ? name(encoding) : (Heading){g_strdup("")};
    PrismTableCell *cell = prism_table_add(table, PRISM_CELL_HEADING, row, column, heading.text);
    cell->special = heading.special;
    return cell;
}

static void add_body(PrismTable *table, const Family *family, unsigned row, unsigned column, PrismSyntax syntax)
{
    unsigned value = value_at(family, row, column);
    PrismTableCell *cell = prism_table_add(table, PRISM_CELL_OTHER, HEADING_ROWS + row, HEADING_COLUMNS + column,
                                           g_strdup_printf("%02X", value));
    cell->value = value;
    cell->lit = (int)value == family->lit;
    if (family->variants[value].length) {
        cell->field = family->field;
        prism_table_set_example(cell, &family->variants[value], syntax);
    } else {
        cell->description = g_strdup_printf(_("%02X gives no instruction with this opcode"), value);
    }
}

static void fill(PrismTable *table, const Family *family, PrismSyntax syntax)
{
    bool is_sib = family->field == PRISM_FIELD_SIB, is_lit = family->lit >= 0;
    unsigned lit = family->lit, lit_column = (is_sib ? lit : lit >> 3) & 7;
    unsigned lit_row = is_sib ? lit >> 3 : (lit >> 6) * 8 + (lit & 7);
    table->heading_rows = HEADING_ROWS;
    table->heading_columns = HEADING_COLUMNS;
    prism_table_add(table, PRISM_CELL_TITLE, 0, 0, g_strdup(is_sib ? "base" : "reg"))->columns = HEADING_COLUMNS;
    prism_table_add(table, PRISM_CELL_TITLE, 1, 0, g_strdup(is_sib ? "scale" : "mod"));
    prism_table_add(table, PRISM_CELL_TITLE, 1, 1, g_strdup(is_sib ? "index" : "r/m"));
    prism_table_add(table, PRISM_CELL_TITLE, 1, 2, g_strdup(""));
    for (unsigned column = 0; column < 8; column++) {
        prism_table_add_bits(table, 0, HEADING_COLUMNS + column, column, 3)->lit = is_lit && column == lit_column;
        add_heading(table, 1, HEADING_COLUMNS + column, witness(family, -1, (int)column), is_sib ? name_base : name_reg)
            ->lit = is_lit && column == lit_column;
    }
    for (unsigned row = 0; row < 32; row++) {
        if (row % 8 == 0) {
            PrismTableCell *block = prism_table_add_bits(table, HEADING_ROWS + row, 0, row / 8, 2);
            block->rows = 8;
            block->lit = is_lit && row / 8 == lit_row / 8;
        }
        prism_table_add_bits(table, HEADING_ROWS + row, 1, row % 8, 3)->lit = is_lit && row == lit_row;
        add_heading(table, HEADING_ROWS + row, 2, witness(family, (int)row, -1), is_sib ? name_index : name_rm)->lit =
            is_lit && row == lit_row;
        for (unsigned column = 0; column < 8; column++)
            add_body(table, family, row, column, syntax);
    }
}

void prism_table_fill_modrm(PrismTable *table, const PrismTableRequest *request)
{
    g_autofree Family *family = family_new(PRISM_FIELD_MODRM, request);
    g_autofree char *head = prism_hex(family->base.bytes, prism_modrm_offset(&family->base), TRUE);
    table->title = g_strdup_printf(_("The ModRM byte, with %u-bit addresses"), 8 * family->base.address_size);
    table->caption = g_strdup_printf(
        _("mod and r/m choose the row, and reg the column. Shown for the bytes that start with %s, in %u-bit mode."),
        head, family->base.mode);
    fill(table, family, request->syntax);
}

void prism_table_fill_sib(PrismTable *table, const PrismTableRequest *request)
{
    g_autofree Family *family = family_new(PRISM_FIELD_SIB, request);
    g_autofree char *head = prism_hex(family->base.bytes, prism_modrm_offset(&family->base) + 1, TRUE);
    table->title = g_strdup(_("The SIB byte"));
    table->caption =
        g_strdup_printf(_("The address is base + index × scale. With mod 00, base 101 means a displacement "
                          "and no base. Shown for the bytes that start with %s, in %u-bit mode."),
                        head, family->base.mode);
    fill(table, family, request->syntax);
}
