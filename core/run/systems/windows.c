/* A Windows console program, as courses write it: it may call ExitProcess, Irvine32's routines and the C library. */
#include "run/steps/step.h"
#include "run/systems/caller.h"
#include "run/systems/system.h"

#include <glib/gi18n-lib.h>

static bool claims(const PrismProgram *program)
{
    bool exits_process = false;
    for (unsigned i = 0; i < program->import_count; i++)
        exits_process |= strstr(program->imports[i].name, "ExitProcess") != NULL;
    return program->mode != PRISM_MODE_16 &&
           (exits_process || (program->assembled.survey.is_masm && program->entry_name));
}

static void set_rights(PrismWireMap *map, const PrismSection *section, const PrismProgram *program)
{
    map->writable = section->kind >= PRISM_SECTION_DATA;
    map->executable = section->kind == PRISM_SECTION_TEXT;
}

static bool load(PrismImage *image, const PrismProgram *program, const PrismCall *call, GError **error)
{
    if (!prism_image_load_paged(image, program, set_rights, error))
        return false;
    prism_caller_call(image, call);
    return true;
}

static void note_lost_move(PrismRunResult *result)
{
    for (unsigned i = 0; i < result->orders->len; i++) {
        const PrismScreenOrder *order = &g_array_index(result->orders, PrismScreenOrder, i);
        if (prism_order_is_on_screen(order))
            continue;
        g_ptr_array_add(result->notes,
                        g_strdup_printf(_("Gotoxy was given column %u and row %u. The screen has 80 columns and "
                                          "25 rows, counted from 0, so the cursor stayed where it was."),
                                        order->first, order->second));
        return;
    }
}

static bool describe(PrismRunResult *result, const PrismWireReport *report, const PrismImage *image)
{
    const PrismProgram *program = result->program;
    note_lost_move(result);
    if (report->end == PRISM_END_PAST_CODE) {
        prism_run_result_end(result, PRISM_RUN_FAULT, result->line, "%s",
                             _("The program ran past its last instruction. It must end with ExitProcess or ret."));
    } else if (report->end == PRISM_END_EXITED) { /* all 32 bits count */
        result->value = (int32_t)report->detail;
        prism_run_result_end(result, PRISM_RUN_EXITED, result->line, _("The program exited with code %d."),
                             (int)result->value);
    } else if (report->end == PRISM_END_MISSING_SYMBOL && report->detail < program->import_count) {
        const PrismImport *import = &program->imports[report->detail];
        result->statement = import->line;
        prism_run_result_end(
            result, PRISM_RUN_REFUSED, prism_line_number(program, import->line),
            _("No file of the program defines “%s”. Of Windows there is only ExitProcess, beside the C "
              "library and, for 32-bit code, Irvine32’s console routines."),
            import->name);
    } else {
        return false;
    }
    return true;
}

const PrismSystem prism_windows = {claims, load, describe};
