#include "run/header-listing.h"

#include "document/explain.h"
#include "figure/chips.h"

#include <glib/gi18n-lib.h>

#define TEXT_SIZE 12
#define ROW_HEIGHT 24
#define TEXT_START 110
#define PADDING 4

bool prism_program_has_header(const PrismProgram *program)
{
    for (unsigned i = 0; i < program->line_count; i++) {
        if (program->lines[i].flags & PRISM_LINE_GENERATED)
            return true;
    }
    return false;
}

static void add_line(PrismScene *scene, const PrismProgram *program, unsigned line, PrismRect row)
{
    PrismField fields[PRISM_MAX_LENGTH];
    PrismChips chips = {prism_program_line_bytes(program, line), fields,
                        prism_document_line_fields(program, line, fields, PRISM_MAX_LENGTH), TEXT_SIZE};
    prism_chips_add(&chips, scene, PADDING, row.y + (ROW_HEIGHT - prism_chips_height(TEXT_SIZE)) / 2, row.width);

    size_t length = 0;
    const char *start = prism_program_line_text(program, line, &length);
    g_autofree char *text = g_strstrip(g_strndup(start, length));
    double middle = row.y + ROW_HEIGHT / 2.0;
    prism_scene_text(scene, (PrismPen){PRISM_FACE_MONO, TEXT_SIZE + 1, scene->palette->ink}, TEXT_START, middle, text);
    PrismPen dim = {PRISM_FACE_SANS, TEXT_SIZE, scene->palette->dim};
    prism_scene_text(scene, dim, row.width - PADDING - prism_scene_measure(scene, dim, _("generated")), middle,
                     _("generated"));
    prism_scene_region(scene, PRISM_REGION_ROW, line, row, text, _("generated"));
}

PrismScene *prism_header_listing_layout(const PrismProgram *program, unsigned current, const PrismLook *look,
                                        double width)
{
    PrismScene *scene = prism_scene_new(look);
    PrismRect row = {0, 0, width, ROW_HEIGHT};
    bool after_generated = false;
    bool body_shown = false;
    for (unsigned i = 0; i < program->line_count; i++) {
        bool is_generated = program->lines[i].flags & PRISM_LINE_GENERATED;
        if (!program->lines[i].size || (!is_generated && (!after_generated || body_shown)))
            continue;
        if (i == current && is_generated)
            prism_scene_fill(scene, row, PADDING, scene->palette->selection);
        if (is_generated)
            add_line(scene, program, i, row);
        else
            prism_scene_text(scene, (PrismPen){PRISM_FACE_SANS, TEXT_SIZE, scene->palette->dim}, TEXT_START,
                             row.y + ROW_HEIGHT / 2.0, _("… the program’s own lines …"));
        body_shown |= !is_generated;
        after_generated = true;
        row.y += ROW_HEIGHT;
    }
    return scene;
}
