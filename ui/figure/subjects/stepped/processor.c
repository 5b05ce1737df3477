#include "figure/subjects/stepped/processor.h"
#include "figure/pieces/badges.h"
#include "figure/subjects/stepped/step-card.h"
#include "state/flags.h"
#include "state/register-views.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define LINE_HEIGHT 18
#define PADDING 3
#define INDENT 6
#define GAP 10
#define NARROWEST_NOTE 90

typedef struct {
    const char *name, *value, *note;
    bool changed;
} NamedValue;

/* What the step changed is bold on a tint. A note that has no room beside the value goes below it. */
static void add_value(PrismScene *scene, GArray *callouts, NamedValue row, double name_width, double width)
{
    const PrismPalette *palette = scene->palette;
    PrismEmphasis emphasis = prism_callouts_find(callouts, PRISM_NO_LINE, row.name);
    PrismScene *part = prism_scene_new(&scene->look);
    prism_scene_text(part, (PrismPen){PRISM_FACE_MONO_BOLD, 12, palette->ink}, INDENT, LINE_HEIGHT / 2.0, row.name);
    PrismRect line = {INDENT + name_width + GAP, 0, width - 2 * INDENT - name_width - GAP, LINE_HEIGHT};
    prism_scene_paragraph(part, (PrismPen){row.changed ? PRISM_FACE_MONO_BOLD : PRISM_FACE_MONO, 12, palette->ink},
                          line, row.value);

    PrismPen pen = {PRISM_FACE_SANS, 12, palette->dim};
    double room = width - INDENT - ceil(part->width) - GAP;
    bool fits =
        room >= prism_badges_width(emphasis.badges) + MIN(prism_scene_measure(part, pen, row.note), NARROWEST_NOTE);
    if (*row.note || emphasis.badges) {
        line = fits ? (PrismRect){width - INDENT - room, 0, room, LINE_HEIGHT}
                    : (PrismRect){line.x, part->height, line.width, LINE_HEIGHT};
        double aside = prism_badges_add(part, emphasis.badges, line.x, line.y + LINE_HEIGHT / 2.0);
        prism_scene_paragraph(part, pen, (PrismRect){line.x + aside, line.y, line.width - aside, line.height},
                              row.note);
    }

    PrismRect rect = {0, ceil(scene->height) + 1, width, ceil(part->height) + 2 * PADDING};
    if (row.changed)
        prism_scene_fill(scene, rect, 4, palette->selection);
    if (emphasis.is_outlined)
        prism_scene_stroke(scene, rect, 4, palette->ink, 2);
    prism_scene_take(scene, part, 0, rect.y + PADDING);
    scene->height = rect.y + rect.height;

    g_autofree char *name = g_strdup_printf("%s = %s", row.name, row.value);
    g_string_append_printf(scene->description, *row.note ? "%s (%s)" : "%s", name, row.note);
    g_string_append_printf(scene->description, row.changed ? ", %s\n" : "\n", _("just written"));
    prism_scene_region(scene, PRISM_REGION_ROW, 0, rect, name, *row.note ? row.note : NULL);
}

static double measure_name(const PrismScene *scene, const char *name)
{
    return ceil(prism_scene_measure(scene, (PrismPen){PRISM_FACE_MONO_BOLD, 12}, name));
}

void prism_registers_add(PrismScene *scene, const PrismSketch *sketch, unsigned step, double width)
{
    prism_heading_add(scene, _("Registers"), NULL, width);
    g_autoptr(GArray) views = prism_registers_at(sketch->figure->history, step, PRISM_RADIX_HEX);
    const PrismRegisterView *all = (const PrismRegisterView *)views->data;
    double name_width = 0;
    for (guint i = 0; i < views->len; i++)
        name_width = MAX(name_width, all[i].is_used ? measure_name(scene, all[i].name) : 0);
    for (guint i = 0; i < views->len; i++) {
        if (all[i].is_used)
            add_value(scene, sketch->callouts, (NamedValue){all[i].name, all[i].digits, all[i].note, all[i].changed},
                      name_width, width);
    }
}

void prism_flags_add(PrismScene *scene, const PrismSketch *sketch, unsigned step, double width)
{
    const PrismHistory *history = sketch->figure->history;
    g_autoptr(GArray) readings = prism_flags_at(history, step);
    const PrismFlagReading *all = (const PrismFlagReading *)readings->data;
    g_autofree char *setter = prism_flags_heading(history, readings);
    prism_heading_add(scene, _("Flags"), setter, width);
    for (guint i = 0; i < readings->len; i++) {
        PrismEmphasis emphasis = prism_callouts_find(sketch->callouts, PRISM_NO_LINE, all[i].name);
        g_autofree char *note = prism_flags_note(history, readings, i);
        if (!all[i].is_minor || emphasis.is_outlined || emphasis.badges)
            add_value(scene, sketch->callouts,
                      (NamedValue){all[i].name, all[i].is_set ? "1" : "0", note, all[i].changed},
                      measure_name(scene, "ZF"), width);
    }
}
