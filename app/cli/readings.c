#include "readings.h"

#include "commands.h"
#include "json.h"
#include "report.h"

#include <glib/gi18n.h>

/* Each byte keeps its column in every row, so that the rows show which bytes they share. */
static void put_row(const CliSheet *sheet, const PrismOverlap *overlap, const PrismOverlapRow *row)
{
    g_autofree char *address = g_strdup_printf("  %04" G_GINT64_MODIFIER "x  ", overlap->address + row->offset);
    cli_put(sheet, CLI_DIM, address);
    cli_pad(sheet, 3 * row->offset);
    for (const PrismField *field = row->fields; field < row->fields + row->field_count; field++) {
        g_autofree char *digits = prism_hex(overlap->bytes + row->offset + field->offset, field->size, FALSE);
        cli_put(sheet, row->is_instruction ? cli_field_style(field->kind) : NULL, digits);
        cli_pad(sheet, 1);
    }
    cli_pad(sheet, 3 * (overlap->length - row->offset - row->length) + 1);
    cli_put(sheet, row->is_instruction ? NULL : CLI_DIM, row->text);
    cli_end_line(sheet);
}

void cli_write_overlap(const CliSheet *sheet, const PrismOverlap *overlap)
{
    const PrismOverlapRow *rows = (const PrismOverlapRow *)overlap->rows->data;
    for (unsigned i = 0; i < overlap->rows->len; i++) {
        if (i == 0 || rows[i].strand != rows[i - 1].strand) {
            cli_put(sheet, CLI_BOLD, overlap->headings[rows[i].strand]);
            cli_end_line(sheet);
        }
        put_row(sheet, overlap, &rows[i]);
    }
    cli_put_wrapped(sheet, NULL, overlap->ending, 0);
}

JsonObject *cli_json_overlap(const PrismOverlap *overlap)
{
    static const char *const names[PRISM_STRAND_COUNT] = {"usual", "hidden", "shared"};
    JsonObject *object = json_object_new();
    for (PrismStrand strand = 0; strand < PRISM_STRAND_COUNT; strand++)
        json_object_set_array_member(object, names[strand], json_array_new());
    for (unsigned i = 0; i < overlap->rows->len; i++) {
        const PrismOverlapRow *row = &g_array_index(overlap->rows, PrismOverlapRow, i);
        g_autofree char *digits = prism_hex(overlap->bytes + row->offset, row->length, FALSE);
        JsonObject *read = json_object_new();
        json_object_set_int_member(read, "address", (gint64)(overlap->address + row->offset));
        json_object_set_string_member(read, "bytes", digits);
        json_object_set_string_member(read, "text", row->is_instruction ? row->text : NULL);
        json_array_add_object_element(json_object_get_array_member(object, names[row->strand]), read);
    }
    if (overlap->meets)
        json_object_set_int_member(object, "meet", (gint64)overlap->meeting);
    return object;
}

int cli_show_overlap(PrismOverlap *overlap, const char *name, const char *from, bool as_json)
{
    if (!overlap)
        return cli_report_error(name, _("%s is not the address of a byte inside an instruction, past its first"), from);
    if (as_json) {
        g_autoptr(JsonObject) object = cli_json_overlap(overlap);
        cli_json_print(object);
    } else {
        CliSheet sheet = cli_sheet_new();
        cli_write_overlap(&sheet, overlap);
        cli_sheet_print(&sheet);
    }
    prism_overlap_free(overlap);
    return CLI_EXIT_DONE;
}
