#include "codec/decode.h"
#include "learn/tables/tables.h"
#include "support/support.h"
#include "text/printer.h"

static PrismEncoding decode(const char *hex, PrismMode mode)
{
    g_autoptr(GByteArray) bytes = support_bytes(hex);
    PrismInstruction instruction;
    PrismEncoding encoding;
    g_assert_cmpint(prism_decode(bytes->data, bytes->len, mode, 0, &instruction, &encoding), ==, PRISM_OK);
    return encoding;
}

static const PrismTableCell *cell_at(const PrismTable *table, unsigned index)
{
    return &g_array_index(table->cells, PrismTableCell, index);
}

static void test_lit_cells(void)
{
    static const struct {
        PrismTableKind kind;
        PrismMode mode;
        const char *hex, *lit;
    } cases[] = {
        {PRISM_TABLE_MODRM, 64, "48 89 e5", "100 rsp 11 101 rbp E5"},
        {PRISM_TABLE_MODRM, 64, "45 03 4d 08", "001 r9d 01 101 [r13+disp8] 4D"},
        {PRISM_TABLE_MODRM, 64, "83 2d 00 01 00 00 05", "101 sub 00 101 [rip+disp32] 2D"},
        {PRISM_TABLE_MODRM, 32, "8b 05 00 01 00 00", "000 eax 00 101 [disp32] 05"},
        {PRISM_TABLE_MODRM, 64, "8b 44 24 08", "000 eax 01 100 [SIB+disp8] 44"},
        {PRISM_TABLE_MODRM, 16, "8b 9a 34 12", "011 bx 10 010 [bp+si+disp16] 9A"},
        {PRISM_TABLE_MODRM, 32, "67 8a 26 34 12", "100 ah 00 110 [disp16] 26"},
        {PRISM_TABLE_MODRM, 64, "62 f1 74 48 58 47 02", "000 zmm0 01 111 [rdi+disp8*N] 47"},
        {PRISM_TABLE_MODRM, 64, "c3", ""},
        {PRISM_TABLE_SIB, 64, "66 42 81 44 4c f0 2c 01", "100 rsp 01 001 r9×2 4C"},
        {PRISM_TABLE_SIB, 64, "8b 04 25 00 01 00 00", "101 disp32 00 100 no index 25"},
        {PRISM_TABLE_SIB, 64, "c4 e2 69 90 04 a0", "000 rax 10 100 xmm4×4 A0"},
        {PRISM_TABLE_REGISTERS, 64, "88 e1", "cl ah byte 1 00001 4 00100"},
        {PRISM_TABLE_REGISTERS, 64, "40 88 e1", "cl spl +REX 1 00001 4 00100"},
        {PRISM_TABLE_OPCODES, 64, "41 54", "+4 50 push"},
        {PRISM_TABLE_OPCODES, 64, "0f b7 c1", "+7 B0 movzx"},
        {PRISM_TABLE_OPCODES, 64, "83 e9 05", "+3 80 sub"},
        {PRISM_TABLE_OPCODES, 64, "62 f1 74 48 58 47 02", "+0 58 vaddps"},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(cases); i++) {
        PrismEncoding current = decode(cases[i].hex, cases[i].mode);
        PrismTableRequest request = {cases[i].kind, cases[i].mode, .current = &current};
        prism_table_follow(&request);
        g_autoptr(PrismTable) table = prism_table_new(&request);
        g_autoptr(GString) lit = g_string_new(NULL);
        for (unsigned j = 0; j < table->cells->len; j++)
            if (cell_at(table, j)->lit)
                g_string_append_printf(lit, "%s%s", lit->len ? " " : "", cell_at(table, j)->text);
        g_assert_cmpstr(lit->str, ==, cases[i].lit);
    }
}

static void assert_lights_itself(PrismTableRequest request, const PrismTableCell *cell)
{
    g_autofree char *hex = support_hex(cell->example.bytes, cell->example.length);
    PrismEncoding current = decode(hex, cell->example.mode);
    g_assert_cmpuint(current.length, ==, cell->example.length);
    request.current = &current;
    if (request.kind == PRISM_TABLE_OPCODES) {
        g_assert_cmpint(prism_table_current_opcode(&request), ==, (int)cell->value);
    } else if (request.kind == PRISM_TABLE_REGISTERS) {
        g_assert_true(g_str_has_suffix(cell->description, cell->text));
    } else {
        unsigned at = prism_modrm_offset(&current) + (request.kind == PRISM_TABLE_SIB);
        g_assert_cmpuint(current.bytes[at], ==, cell->value);
    }
}

/* Returns how many cells load an instruction. */
static unsigned check_table(const PrismTableRequest *request)
{
    g_autoptr(PrismTable) table = prism_table_new(request);
    g_autofree guint8 *is_taken = g_malloc0((gsize)table->rows * table->columns);
    unsigned count = 0;
    for (unsigned i = 0; i < table->cells->len; i++) {
        const PrismTableCell *cell = cell_at(table, i);
        for (unsigned part = 0; part < cell->rows * cell->columns; part++)
            g_assert_false(
                is_taken[(cell->row + part / cell->columns) * table->columns + cell->column + part % cell->columns]++);
        g_assert_true((cell->description != NULL) == (cell->role >= PRISM_CELL_VALUE));
        if (cell->role == PRISM_CELL_VALUE) {
            assert_lights_itself(*request, cell);
            count++;
        }
    }
    return count;
}

static void test_every_cell(void)
{
    for (unsigned mode = 16; mode <= 64; mode *= 2) {
        for (PrismTableKind kind = PRISM_TABLE_MODRM; kind <= PRISM_TABLE_SIB; kind++)
            g_assert_cmpuint(check_table(&(PrismTableRequest){kind, mode}), ==, 256);
        g_assert_cmpuint(check_table(&(PrismTableRequest){PRISM_TABLE_REGISTERS, mode}), ==, mode == 64 ? 262 : 78);

        g_autoptr(GHashTable) maps = g_hash_table_new(NULL, NULL);
        for (const PrismForm *form = prism_forms; form < prism_forms + PRISM_FORM_COUNT; form++)
            if (form->modes & mode && g_hash_table_add(maps, GUINT_TO_POINTER(form->space << 8 | form->map)))
                g_assert_cmpuint(
                    check_table(&(PrismTableRequest){PRISM_TABLE_OPCODES, mode, 0, form->space, form->map}), >, 0);
    }
    /* lea takes no register, and bound none because those values start an EVEX prefix. */
    PrismEncoding lea = decode("8d 03", 64), bound = decode("62 03", 32), now = decode("0f 0f c1 9e", 64);
    g_assert_cmpuint(check_table(&(PrismTableRequest){PRISM_TABLE_MODRM, 64, .current = &lea}), ==, 192);
    g_assert_cmpuint(check_table(&(PrismTableRequest){PRISM_TABLE_MODRM, 32, .current = &bound}), ==, 192);
    g_assert_cmpuint(check_table(&(PrismTableRequest){PRISM_TABLE_MODRM, 64, .current = &now}), ==, 256);
}

static const char *heading(const PrismTable *table, unsigned row, unsigned column)
{
    for (unsigned i = 0; i < table->cells->len; i++)
        if (cell_at(table, i)->row == row && cell_at(table, i)->column == column)
            return cell_at(table, i)->text;
    g_assert_not_reached();
}

/* GNU as must give each cell's byte for the instruction that its two headings spell. */
static void assert_headings_spell_cells(PrismTableKind kind, PrismMode mode)
{
    g_autoptr(PrismTable) table = prism_table_new(&(PrismTableRequest){kind, mode});
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    for (unsigned i = 0; i < table->cells->len; i++) {
        const PrismTableCell *cell = cell_at(table, i);
        if (cell->role != PRISM_CELL_VALUE)
            continue;
        const char *row = heading(table, cell->row, 2), *column = heading(table, 1, cell->column);
        GString *line = g_string_new(NULL);
        g_string_printf(line, kind == PRISM_TABLE_SIB ? "mov eax, [%s+%s]" : "{load} add %s, %s", column, row);
        g_autofree char *no_index = g_strdup_printf("%ciz*%u", mode == 64 ? 'r' : 'e', 1U << (cell->value >> 6));
        const char *const words[][2] = {{"disp8", "1"},    {"disp16", "999"},
                                        {"disp32", "999"}, {"SIB", mode == 64 ? "rsp" : "esp"},
                                        {"×", "*"},        {"no index", no_index}};
        for (unsigned word = 0; word < G_N_ELEMENTS(words); word++)
            g_string_replace(line, words[word][0], words[word][1], 0);
        g_ptr_array_add(lines, g_string_free(g_string_prepend(line, ".allow_index_reg; "), FALSE));
        g_ptr_array_add(cells, (gpointer)cell);
    }
    g_assert_cmpuint(cells->len, ==, 256);
    g_autoptr(GPtrArray) expected = support_gnu_as(lines, mode, FALSE);
    for (unsigned i = 0; i < cells->len; i++) {
        g_assert_cmpstr(expected->pdata[i] ? NULL : lines->pdata[i], ==, NULL);
        g_autoptr(GByteArray) bytes = support_bytes(expected->pdata[i]);
        g_autofree char *byte = g_strdup_printf("%02X", bytes->data[kind == PRISM_TABLE_SIB ? 2 : 1]);
        g_assert_cmpstr(((const PrismTableCell *)cells->pdata[i])->text, ==, byte);
    }
}

static void test_headings(void)
{
    assert_headings_spell_cells(PRISM_TABLE_MODRM_16, PRISM_MODE_16);
    for (unsigned mode = 32; mode <= 64; mode *= 2) {
        assert_headings_spell_cells(PRISM_TABLE_MODRM, mode);
        assert_headings_spell_cells(PRISM_TABLE_SIB, mode);
    }
}

/* The one-byte map marks prefixes from a list of its own, which must agree with the decoder. */
static void test_prefix_cells(void)
{
    for (unsigned mode = 32; mode <= 64; mode *= 2) {
        g_autoptr(PrismTable) table = prism_table_new(&(PrismTableRequest){PRISM_TABLE_OPCODES, mode});
        for (unsigned i = 0; i < table->cells->len; i++) {
            const PrismTableCell *cell = cell_at(table, i);
            const uint8_t bytes[PRISM_MAX_LENGTH] = {cell->value};
            PrismInstruction instruction;
            PrismEncoding encoding;
            if (cell->role < PRISM_CELL_VALUE)
                continue;
            bool is_valid = prism_decode(bytes, sizeof bytes, mode, 0, &instruction, &encoding) == PRISM_OK;
            g_assert_cmpint(is_valid && prism_opcode_offset(&encoding) == 1, ==,
                            cell->field == PRISM_FIELD_PREFIX || cell->field == PRISM_FIELD_REX);
        }
    }
}

static void test_every_form_has_an_example(void)
{
    for (const PrismForm *form = prism_forms; form < prism_forms + PRISM_FORM_COUNT; form++) {
        PrismEncoding example;
        PrismMode mode = form->modes & 64 ? 64 : form->modes & 32 ? 32 : 16;
        g_assert_cmpstr(prism_table_form_example(form, -1, mode, &example) ? NULL : prism_form_name(form), ==, NULL);
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/tables/lit-cells", test_lit_cells);
    g_test_add_func("/tables/every-cell", test_every_cell);
    g_test_add_func("/tables/headings", test_headings);
    g_test_add_func("/tables/prefix-cells", test_prefix_cells);
    g_test_add_func("/tables/every-form-has-an-example", test_every_form_has_an_example);
    return g_test_run();
}
