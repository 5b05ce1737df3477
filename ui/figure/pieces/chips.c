#include "figure/pieces/chips.h"
#include "explain/placeholder.h"

#include <math.h>

static double gap(double size)
{
    return round(size / 5);
}

double prism_chips_height(double size)
{
    return round(size * 1.65);
}

double prism_chip_width(const PrismScene *scene, unsigned count, double size)
{
    double digit = prism_scene_measure(scene, (PrismPen){PRISM_FACE_MONO, size}, "0");
    return ceil((3 * count - 1) * digit + size * 0.6);
}

PrismRect prism_chip_add(PrismScene *scene, unsigned kind, const uint8_t *bytes, unsigned count, double size, double x,
                         double y)
{
    PrismRect rect = {x, y, prism_chip_width(scene, count, size), prism_chips_height(size)};
    g_autofree char *digits = prism_shown_hex(bytes, count);
    prism_scene_tile(scene, rect, size / 3, prism_field_fill(scene->look.style, kind));
    prism_scene_center(scene, (PrismPen){PRISM_FACE_MONO, size, prism_field_ink(scene->look.style)}, rect, digits);
    return rect;
}

static double row_width(const PrismChips *chips, const PrismScene *scene)
{
    double width = 0;
    for (unsigned i = 0; i < chips->field_count; i++)
        width += prism_chip_width(scene, chips->fields[i].size, chips->size) + (i ? gap(chips->size) : 0);
    return width;
}

double prism_chips_width(const PrismChips *chips, const PrismLook *look)
{
    g_autoptr(PrismScene) scene = prism_scene_new(look);
    return row_width(chips, scene);
}

/* How many of `count` bytes make a chip no wider than `room`. */
static unsigned bytes_that_fit(const PrismScene *scene, unsigned count, double size, double room)
{
    while (count > 0 && prism_chip_width(scene, count, size) > room)
        count--;
    return count;
}

void prism_chips_draw(const PrismChips *chips, const PrismLook *look, cairo_t *cr, double x, double y, double width)
{
    g_autoptr(PrismScene) scene = prism_scene_new(look);
    PrismPen pen = {PRISM_FACE_MONO, chips->size, scene->palette->ink};
    bool is_cut = row_width(chips, scene) > width;
    double end = x + width - (is_cut ? prism_scene_measure(scene, pen, "…") + gap(chips->size) : -0.01);
    for (unsigned i = 0; i < chips->field_count; i++) {
        const PrismField *field = &chips->fields[i];
        unsigned count = bytes_that_fit(scene, field->size, chips->size, end - x);
        if (count > 0)
            x += prism_chip_add(scene, field->kind, prism_shown_bytes(chips->bytes, field), count, chips->size, x, y)
                     .width +
                 gap(chips->size);
        if (count < field->size)
            break;
    }
    if (is_cut)
        prism_scene_text(scene, pen, x, y + prism_chips_height(chips->size) / 2, "…");
    prism_scene_draw(scene, cr);
}

double prism_chips_add(const PrismChips *chips, PrismScene *scene, double x, double y, double width)
{
    double size = chips->size, used = 0, top = 0;
    for (unsigned i = 0; i < chips->field_count; i++) {
        const PrismField *field = &chips->fields[i];
        for (unsigned done = 0; done < field->size;) {
            unsigned count = bytes_that_fit(scene, field->size - done, size, width + 0.01);
            count = MAX(count, 1);
            if (used > 0 && used + prism_chip_width(scene, count, size) > width + 0.01) {
                used = 0;
                top += prism_chips_height(size) + gap(size);
            }
            const uint8_t *bytes = prism_shown_bytes(chips->bytes + done, field);
            used += prism_chip_add(scene, field->kind, bytes, count, size, x + used, y + top).width + gap(size);
            done += count;
        }
    }
    return top + prism_chips_height(size);
}
