/* The opcode maps. They have eight columns, since that is how x86 orders its opcodes: a row is often one operation
 * in all its forms, or one form for all eight registers. */
#include "learn/tables/cells.h"

#include "codec/decode.h"
#include "codec/sample.h"

#include <glib/gi18n-lib.h>

static bool has_register_in_opcode(const PrismForm *form)
{
    return form->operand_in[PRISM_ROLE_OPCODE] != PRISM_ANY;
}

bool prism_table_form_example(const PrismForm *form, int opcode, PrismMode mode, PrismEncoding *example)
{
    PrismInstruction instruction;
    if (!prism_sample_form(form, mode, PRISM_SAMPLE_REGISTERS, &instruction, example))
        return false;
    if (opcode < 0 || !has_register_in_opcode(form))
        return true;
    PrismEncoding sample = *example;
    sample.bytes[prism_modrm_offset(&sample) - 1] = opcode;
    /* 90 is nop, though it stands where xchg with register 0 would. */
    return prism_decode(sample.bytes, sample.length, mode, 0, &instruction, example) == PRISM_OK &&
           example->form->mnemonic == form->mnemonic;
}

static unsigned order_of(const PrismForm *form)
{
    return (form->digit + 1U) % 256 << 24 | (form->fixed_rm + 1U) % 256 << 16 | form->prefix << 8;
}

static int compare_forms(gconstpointer first, gconstpointer second)
{
    const PrismForm *a = *(const PrismForm *const *)first, *b = *(const PrismForm *const *)second;
    return (order_of(a) > order_of(b)) - (order_of(a) < order_of(b));
}

static GPtrArray *forms_of_map(const PrismTableRequest *request)
{
    GPtrArray *forms = g_ptr_array_new();
    for (const PrismForm *form = prism_forms; form < prism_forms + PRISM_FORM_COUNT; form++)
        if (form->space == request->space && form->map == request->map && form->modes & request->mode &&
            !(form->flags & (PRISM_FORM_ALIAS | PRISM_FORM_WAIT)))
            g_ptr_array_add(forms, (gpointer)form);
    g_ptr_array_sort(forms, compare_forms);
    return forms;
}

static GPtrArray *forms_of_cell(const GPtrArray *map, unsigned opcode, PrismMode mode)
{
    GPtrArray *forms = g_ptr_array_new();
    for (unsigned i = 0; i < map->len; i++) {
        const PrismForm *form = map->pdata[i];
        PrismEncoding example;
        if (has_register_in_opcode(form)
                ? form->opcode == (opcode & ~7U) && prism_table_form_example(form, (int)opcode, mode, &example)
                : form->opcode == opcode)
            g_ptr_array_add(forms, (gpointer)form);
    }
    return forms;
}

GPtrArray *prism_table_opcode_forms(const PrismTableRequest *request, unsigned opcode)
{
    g_autoptr(GPtrArray) map = forms_of_map(request);
    return forms_of_cell(map, opcode, request->mode);
}

int prism_table_current_opcode(const PrismTableRequest *request)
{
    const PrismEncoding *current = request->current;
    if (!current || current->form->space != request->space || current->form->map != request->map)
        return -1;
    return has_register_in_opcode(current->form) ? current->bytes[prism_modrm_offset(current) - 1]
                                                 : current->form->opcode;
}

/* Of the forms that sort first, the one that needs no prefix for its size. */
static const PrismForm *typical_form(const GPtrArray *forms, PrismMode mode)
{
    for (unsigned i = 0; i < forms->len && order_of(forms->pdata[i]) == order_of(forms->pdata[0]); i++) {
        const PrismForm *form = forms->pdata[i];
        if ((form->operand_size <= 1 || form->operand_size == prism_natural_size(form, mode)) &&
            (!form->address_size || form->address_size == mode / 8))
            return form;
    }
    return forms->pdata[0];
}

static unsigned count_mnemonics(const GPtrArray *forms)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < forms->len; i++)
        g_hash_table_add(seen, GUINT_TO_POINTER(((const PrismForm *)forms->pdata[i])->mnemonic));
    return g_hash_table_size(seen);
}

static void show_forms(PrismTableCell *cell, const GPtrArray *forms, const PrismTableRequest *request)
{
    const PrismForm *form = cell->lit ? request->current->form : typical_form(forms, request->mode);
    const char *operands = strchr(prism_form_name(form), ' ');
    unsigned others = count_mnemonics(forms) - 1;
    cell->text = g_strdup(prism_mnemonics[form->mnemonic].name);
    /* Translators: under a mnemonic in a small cell; the number of other mnemonics with the same opcode. */
    cell->detail = others ? g_strdup_printf(ngettext("+%u more", "+%u more", others), others)
                          : g_strdup(operands ? operands + 1 : "");
    cell->special = others && form->digit != PRISM_ANY;
    cell->field = PRISM_FIELD_OPCODE;
    PrismEncoding example;
    if (cell->lit)
        prism_table_set_example(cell, request->current, request->syntax);
    else if (prism_table_form_example(form, (int)cell->value, request->mode, &example))
        prism_table_set_example(cell, &example, request->syntax);
}

typedef struct {
    uint8_t map, first, last;
    bool only_64;
    PrismFieldKind field;
    const char *name;
} Introducer;

/* The bytes of the legacy maps that start an instruction without being its last opcode byte. */
static const Introducer introducers[] = {
    {0, 0x0f, 0x0f, false, PRISM_FIELD_OPCODE, "0F"},     {0, 0x26, 0x26, false, PRISM_FIELD_PREFIX, "es"},
    {0, 0x2e, 0x2e, false, PRISM_FIELD_PREFIX, "cs"},     {0, 0x36, 0x36, false, PRISM_FIELD_PREFIX, "ss"},
    {0, 0x3e, 0x3e, false, PRISM_FIELD_PREFIX, "ds"},     {0, 0x40, 0x4f, true, PRISM_FIELD_REX, "REX"},
    {0, 0x62, 0x62, true, PRISM_FIELD_EVEX, "EVEX"},      {0, 0x64, 0x64, false, PRISM_FIELD_PREFIX, "fs"},
    {0, 0x65, 0x65, false, PRISM_FIELD_PREFIX, "gs"},     {0, 0x66, 0x66, false, PRISM_FIELD_PREFIX, "opsize"},
    {0, 0x67, 0x67, false, PRISM_FIELD_PREFIX, "adsize"}, {0, 0xc4, 0xc5, true, PRISM_FIELD_VEX, "VEX"},
    {0, 0xd5, 0xd5, true, PRISM_FIELD_REX2, "REX2"},      {0, 0xf0, 0xf0, false, PRISM_FIELD_PREFIX, "lock"},
    {0, 0xf2, 0xf2, false, PRISM_FIELD_PREFIX, "repne"},  {0, 0xf3, 0xf3, false, PRISM_FIELD_PREFIX, "rep"},
    {1, 0x0f, 0x0f, false, PRISM_FIELD_OPCODE, "3DNow!"}, {1, 0x38, 0x38, false, PRISM_FIELD_OPCODE, "0F 38"},
    {1, 0x3a, 0x3a, false, PRISM_FIELD_OPCODE, "0F 3A"},
};

static const Introducer *find_introducer(const PrismTableRequest *request, unsigned opcode)
{
    for (const Introducer *it = introducers; it < introducers + G_N_ELEMENTS(introducers); it++)
        if (request->space == PRISM_SPACE_LEGACY && request->map == it->map && opcode >= it->first &&
            opcode <= it->last && (!it->only_64 || request->mode == PRISM_MODE_64))
            return it;
    return NULL;
}

static void show_other(PrismTableCell *cell, const PrismTableRequest *request)
{
    const Introducer *introducer = find_introducer(request, cell->value);
    cell->text = g_strdup(introducer ? introducer->name : "");
    if (!introducer) {
        cell->description =
            g_strdup_printf(_("%02X is no opcode of this map in %u-bit mode"), cell->value, (unsigned)request->mode);
        return;
    }
    bool is_escape = introducer->field == PRISM_FIELD_OPCODE;
    cell->field = introducer->field;
    cell->detail = g_strdup(is_escape ? _("escape") : _("prefix"));
    cell->description = g_strdup_printf(is_escape ? _("%02X leads on to the map %s") : _("%02X is the prefix %s"),
                                        cell->value, introducer->name);
}

/* Returns whether anything stands in the row. */
static bool add_row(PrismTable *table, const PrismTableRequest *request, const GPtrArray *map, unsigned first)
{
    unsigned row = table->rows;
    int lit = prism_table_current_opcode(request);
    bool is_used = false;
    prism_table_add(table, PRISM_CELL_BITS, row, 0, g_strdup_printf("%02X", first))->lit = (lit & ~7) == (int)first;
    for (unsigned opcode = first; opcode < first + 8; opcode++) {
        g_autoptr(GPtrArray) forms = forms_of_cell(map, opcode, request->mode);
        PrismTableCell *cell = prism_table_add(table, PRISM_CELL_OTHER, row, 1 + opcode - first, NULL);
        cell->value = opcode;
        cell->lit = (int)opcode == lit;
        if (forms->len)
            show_forms(cell, forms, request);
        else
            show_other(cell, request);
        is_used |= cell->field >= 0;
    }
    return is_used;
}

char *prism_table_map_name(PrismSpace space, unsigned map)
{
    static const char *const spaces[] = {"", "VEX ", "XOP ", "EVEX "};
    static const char *const maps[PRISM_MAP_LIMIT] = {
        NULL, "0F", "0F 38", "0F 3A", "MAP4", "MAP5", "MAP6", "MAP7", "08", "09", "0A", [PRISM_MAP_3DNOW] = "3DNow!"};
    return g_strconcat(spaces[space], map == PRISM_MAP_ONE_BYTE ? _("One byte") : maps[map], NULL);
}

void prism_table_fill_opcodes(PrismTable *table, const PrismTableRequest *request)
{
    g_autofree char *name = prism_table_map_name(request->space, request->map);
    table->title = g_strdup_printf(_("Opcode map: %s"), name);
    table->caption =
        g_strdup(_("An opcode is its row plus its column. Where mnemonics share one, prefixes or ModRM tell "
                   "them apart. Outlined cells are groups, in which the reg field does."));
    table->heading_rows = table->heading_columns = 1;

    int lit = prism_table_current_opcode(request);
    prism_table_add(table, PRISM_CELL_TITLE, 0, 0, g_strdup(""));
    for (unsigned column = 0; column < 8; column++)
        prism_table_add(table, PRISM_CELL_BITS, 0, 1 + column, g_strdup_printf("+%u", column))->lit =
            lit >= 0 && (unsigned)lit % 8 == column;
    g_autoptr(GPtrArray) map = forms_of_map(request);
    for (unsigned first = 0; first < 256; first += 8) {
        unsigned cell_count = table->cells->len;
        if (!add_row(table, request, map, first)) {
            g_array_set_size(table->cells, cell_count);
            table->rows--;
        }
    }
}
