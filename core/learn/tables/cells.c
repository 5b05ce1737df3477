#include "learn/tables/cells.h"

#include "codec/decode.h"
#include "explain/explanation.h"
#include "text/printer.h"

#include <glib/gi18n-lib.h>

PrismTableCell *prism_table_add(PrismTable *table, PrismCellRole role, unsigned row, unsigned column, char *text)
{
    PrismTableCell cell = {role, row, column, .rows = 1, .columns = 1, .text = text, .field = -1};
    g_array_append_val(table->cells, cell);
    table->rows = MAX(table->rows, row + 1);
    table->columns = MAX(table->columns, column + 1);
    return &g_array_index(table->cells, PrismTableCell, table->cells->len - 1);
}

PrismTableCell *prism_table_add_bits(PrismTable *table, unsigned row, unsigned column, unsigned value, unsigned width)
{
    char *text = g_malloc0(width + 1);
    for (unsigned i = 0; i < width; i++)
        text[i] = value >> (width - 1 - i) & 1 ? '1' : '0';
    return prism_table_add(table, PRISM_CELL_BITS, row, column, text);
}

PrismInstruction prism_table_instruction(const PrismEncoding *encoding)
{
    PrismInstruction instruction = {0};
    PrismEncoding again;
    prism_decode(encoding->bytes, encoding->length, encoding->mode, 0, &instruction, &again);
    return instruction;
}

void prism_table_set_example(PrismTableCell *cell, const PrismEncoding *example, PrismSyntax syntax)
{
    PrismInstruction instruction = prism_table_instruction(example);
    g_autofree char *text = prism_instruction_text(&instruction, syntax, example->mode);
    g_autofree char *hex = prism_hex(example->bytes, example->length, TRUE);
    cell->role = PRISM_CELL_VALUE;
    cell->example = *example;
    /* Translators: bytes in hex, and the instruction that they encode. */
    cell->description = g_strdup_printf(_("%s means %s"), hex, text);
}
