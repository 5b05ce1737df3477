#include "learn/tables/cells.h"

void prism_table_follow(PrismTableRequest *request)
{
    const PrismEncoding *current = request->current;
    if (request->kind == PRISM_TABLE_MODRM || request->kind == PRISM_TABLE_MODRM_16) {
        bool is_16 = current && current->modrm_size ? current->address_size == 2 : request->mode == PRISM_MODE_16;
        request->kind = is_16 ? PRISM_TABLE_MODRM_16 : PRISM_TABLE_MODRM;
    }
    if (current) {
        request->space = current->form->space;
        request->map = current->form->map;
    }
}

static void clear_cell(gpointer data)
{
    PrismTableCell *cell = data;
    g_free(cell->text);
    g_free(cell->detail);
    g_free(cell->description);
}

PrismTable *prism_table_new(const PrismTableRequest *request)
{
    PrismTable *table = g_new0(PrismTable, 1);
    table->cells = g_array_new(FALSE, FALSE, sizeof(PrismTableCell));
    g_array_set_clear_func(table->cells, clear_cell);
    switch (request->kind) {
    case PRISM_TABLE_MODRM:
    case PRISM_TABLE_MODRM_16: prism_table_fill_modrm(table, request); break;
    case PRISM_TABLE_SIB: prism_table_fill_sib(table, request); break;
    case PRISM_TABLE_REGISTERS: prism_table_fill_registers(table, request); break;
    case PRISM_TABLE_OPCODES: prism_table_fill_opcodes(table, request); break;
    }
    return table;
}

void prism_table_free(PrismTable *table)
{
    g_free(table->title);
    g_free(table->caption);
    g_array_unref(table->cells);
    g_free(table);
}
