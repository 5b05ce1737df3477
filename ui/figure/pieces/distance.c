/* Where a branch's or a rip-relative distance leads: an arrow from the instruction's end to its target. */
#include "figure/pieces/card.h"
#include "figure/scene/routes.h"
#include "object/lookup.h"

#include <glib/gi18n-lib.h>
#include <inttypes.h>
#include <math.h>

#define WIDEST_STRIP 330
#define CELL_HEIGHT 26
#define ARROW_DEPTH 22
#define LINE_HEIGHT 18

typedef struct {
    unsigned field;
    int64_t bytes;
    uint64_t end, target;
    const char *name; /* of the target */
} Distance;

static bool find_distance(const PrismExplanation *explanation, Distance *distance)
{
    bool is_x86 = explanation->is_x86 && !explanation->problem;
    for (unsigned at = 0; is_x86 && at < explanation->instruction.operand_count; at++) {
        const PrismOperand *operand = &explanation->instruction.operands[at];
        bool is_branch = operand->kind == PRISM_OPERAND_TARGET;
        if (!is_branch && (operand->kind != PRISM_OPERAND_MEMORY || operand->reg != PRISM_RIP))
            continue;
        for (unsigned i = 0; i < explanation->field_count; i++) {
            const PrismExplainedField *field = &explanation->fields[i];
            if (field->kind != (is_branch ? PRISM_FIELD_REL : PRISM_FIELD_DISP) || field->state != PRISM_FIELD_IN_USE)
                continue;
            int64_t bytes = prism_load_signed(explanation->bytes + field->offset, field->size);
            uint64_t end = explanation->address + explanation->length;
            const char *name = explanation->symbols[at] ? explanation->symbols[at] : _("target");
            *distance = (Distance){i, bytes, end, is_branch ? (uint64_t)operand->value : end + bytes, name};
            return true;
        }
    }
    return false;
}

static void add_cell(PrismScene *scene, PrismRect cell, const char *text)
{
    PrismPen pen = {PRISM_FACE_MONO, 12, scene->palette->ink};
    g_autofree char *clean = prism_text_clean(text);
    g_autofree char *fitted = prism_scene_ellipsize(scene, pen, cell.width - 8, clean);
    prism_scene_stroke(scene, cell, 3, scene->palette->dim, 1);
    prism_scene_center(scene, pen, cell, fitted);
}

/* The arrow has its length written in it, in the field's colour. */
static void add_arrow(PrismScene *scene, double from, double to, unsigned kind, const char *length)
{
    PrismPen pen = {PRISM_FACE_MONO_BOLD, 12, prism_field_ink(scene->look.style)};
    double width = ceil(prism_scene_measure(scene, pen, length)) + 10, y = CELL_HEIGHT + ARROW_DEPTH;
    double left = MIN(from, to), right = MAX(from, to);
    bool fits = width + 12 <= right - left;
    PrismRect chip = {round(fits ? (left + right - width) / 2 : right + 8), y - 9, width, 19};

    g_autoptr(GArray) legs = prism_legs_new();
    prism_legs_add(legs, (PrismLeg){from, CELL_HEIGHT, from, y});
    prism_legs_add(legs, (PrismLeg){left, y, fits ? chip.x - 1 : right, y});
    if (fits)
        prism_legs_add(legs, (PrismLeg){chip.x + width, y, right, y});
    prism_legs_add(legs, (PrismLeg){to, y + 1, to, CELL_HEIGHT, .has_head = true});
    prism_legs_draw(legs, scene, scene->palette->ink);
    prism_scene_tile(scene, chip, 4, prism_field_fill(scene->look.style, kind));
    prism_scene_center(scene, pen, chip, length);
}

/* Memory from left to right. The arrow ends at the first byte of its target, which may be one of the instruction's. */
static void add_strip(PrismScene *scene, const PrismExplanation *explanation, const Distance *distance, double width)
{
    double cell = floor(width * 0.34), far = floor(width - cell);
    bool is_before = distance->bytes < -explanation->length, is_beyond = distance->bytes >= 0;
    bool has_gap = is_before || distance->bytes > 0;
    double own = is_before ? far : 0, other = is_before ? 0 : has_gap ? far : cell;
    add_cell(scene, (PrismRect){own, 0, cell, CELL_HEIGHT}, prism_mnemonic_name(explanation->instruction.mnemonic));
    if (is_before || is_beyond)
        add_cell(scene, (PrismRect){other, 0, cell, CELL_HEIGHT}, distance->name);
    if (has_gap)
        prism_scene_center(scene, (PrismPen){PRISM_FACE_SANS, 13, scene->palette->dim},
                           (PrismRect){cell, 0, far - cell, CELL_HEIGHT}, "· · ·");

    double to = is_before || is_beyond ? other : cell + cell * (double)distance->bytes / explanation->length;
    g_autofree char *length = g_strdup_printf("%s%" PRId64, distance->bytes < 0 ? "−" : "+", ABS(distance->bytes));
    add_arrow(scene, own + cell - 1, to + (distance->bytes ? 4 : 10), explanation->fields[distance->field].kind,
              length);
}

void prism_distance_add(PrismScene *scene, const PrismCard *card, double top)
{
    Distance distance;
    if (!find_distance(card->explanation, &distance))
        return;
    PrismScene *part = prism_scene_new(&scene->look);
    add_strip(part, card->explanation, &distance, MIN(card->width, WIDEST_STRIP));
    g_autofree char *sum = g_strdup_printf("%s 0x%" PRIx64 "\u00a0%s\u00a0%" PRId64 "\u00a0=\u00a00x%" PRIx64,
                                           _("The distance counts from the instruction’s end:"), distance.end,
                                           distance.bytes < 0 ? "−" : "+", ABS(distance.bytes), distance.target);
    prism_scene_paragraph(part, (PrismPen){PRISM_FACE_SANS, 12, part->palette->dim},
                          (PrismRect){0, ceil(part->height) + 4, card->width, LINE_HEIGHT}, sum);
    g_string_append_printf(part->description, "%s\n", sum);
    if (!prism_has_bit(card->blank_bits, distance.field)) {
        prism_scene_take(scene, part, 0, top);
        return;
    }
    scene->width = MAX(scene->width, part->width);
    scene->height = top + part->height;
    prism_scene_free(part);
}
