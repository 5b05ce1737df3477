#include "figure/subjects/footer.h"
#include "figure/pieces/badges.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define LINE_HEIGHT 20

static PrismRect next_line(const PrismScene *scene, double x, double width, double gap)
{
    return (PrismRect){x, scene->height > 0 ? ceil(scene->height) + gap : 0, width - x, LINE_HEIGHT};
}

PrismScene *prism_footer_layout(const PrismSketch *sketch, double width)
{
    g_autoptr(PrismScene) scene = prism_scene_new(&sketch->figure->look);
    PrismPen pen = {PRISM_FACE_SANS, 13.5, scene->palette->ink};
    if (sketch->shows_inverted)
        prism_scene_paragraph(scene, (PrismPen){PRISM_FACE_SANS, 12, scene->palette->dim},
                              next_line(scene, 0, width, 0), _("Bits with a bar over their name are stored inverted."));
    for (guint i = 0; i < sketch->callouts->len; i++) {
        const PrismCallout *callout = &g_array_index(sketch->callouts, PrismCallout, i);
        if (!callout->note)
            break;
        PrismRect line = next_line(scene, prism_badges_width(1) + 4, width, 3);
        prism_badges_add(scene, 1U << i, 0, line.y + LINE_HEIGHT / 2.0);
        prism_scene_paragraph(scene, pen, line, callout->note);
        g_string_append_printf(scene->description, _("Note %u, on %s: %s"), i + 1, callout->place, callout->note);
        g_string_append_c(scene->description, '\n');
    }
    g_autofree char *caption = g_strstrip(prism_text_clean(sketch->figure->caption ? sketch->figure->caption : ""));
    if (*caption) {
        pen.size = 14;
        prism_scene_paragraph(scene, pen, next_line(scene, 0, width, 10), caption);
        g_string_append_printf(scene->description, "%s\n", caption);
    }
    return scene->items->len > 0 ? g_steal_pointer(&scene) : NULL;
}
