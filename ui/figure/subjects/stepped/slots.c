#include "figure/subjects/stepped/slots.h"
#include "figure/pieces/badges.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define LINE_HEIGHT 18
#define SLOT_PADDING 3 /* above and below a slot's lines */
#define FRAME_PADDING 8
#define FRAME_GAP 6
#define GAP 8
#define ARROW 13
#define ADDRESS_WIDTH 36
#define NARROWEST_VALUE 72
#define NARROWEST_LABEL 84
#define WIDEST_POINTERS 60
#define WIDEST_PLACE 120

static const PrismPen pointer_pen = {PRISM_FACE_MONO_BOLD, 11.5};
static const PrismPen place_pen = {PRISM_FACE_MONO, 11.5};
static const PrismPen value_pen = {PRISM_FACE_MONO_BOLD, 12};
static const PrismPen label_pen = {PRISM_FACE_SANS, 12.5};

static PrismPen inked(PrismPen pen, PrismColor color)
{
    pen.color = color;
    return pen;
}

static void widen(double *column, const PrismScene *scene, PrismPen pen, const char *text)
{
    *column = MAX(*column, ceil(prism_scene_measure(scene, pen, text)));
}

void prism_slots_measure(PrismSlotColumns *columns, const GPtrArray *groups, const PrismScene *scene)
{
    for (guint i = 0, count = 0; i < groups->len; i++) {
        const GArray *rows = ((const PrismMemoryGroup *)groups->pdata[i])->rows;
        count += rows->len + 1;
        columns->most_rows = MAX(columns->most_rows, count);
        for (guint j = 0; j < rows->len; j++) {
            const PrismMemoryRow *row = &g_array_index(rows, PrismMemoryRow, j);
            widen(&columns->pointers, scene, pointer_pen, row->pointers);
            widen(&columns->place, scene, place_pen, row->place);
            widen(&columns->value, scene, value_pen, row->value);
            widen(&columns->label, scene, label_pen, row->label);
        }
    }
}

typedef struct {
    double frame, address, place, value, label, right; /* from the left. Without room, `address` is 0. */
    double value_width;
    bool has_labels_below;
} Edges;

static double pointers_room(const PrismSlotColumns *columns, double most)
{
    return columns->pointers ? MIN(columns->pointers, most) + ARROW + 4 : 0;
}

double prism_slots_width(const PrismSlotColumns *columns)
{
    return pointers_room(columns, WIDEST_POINTERS) + 2 * FRAME_PADDING + ADDRESS_WIDTH +
           MIN(columns->place, WIDEST_PLACE) + MAX(columns->value + 2 * GAP, NARROWEST_VALUE) + 2 * GAP +
           MAX(columns->label, NARROWEST_LABEL) + 1;
}

/* Addresses give way first, then labels and values wrap, and at last labels go below. */
static Edges find_edges(const PrismSlotColumns *columns, double width)
{
    Edges edges = {pointers_room(columns, width < 400 ? WIDEST_POINTERS / 2 : WIDEST_POINTERS),
                   .right = width - FRAME_PADDING};
    bool has_addresses = width >= MIN(prism_slots_width(columns), 440);
    edges.address = has_addresses ? edges.frame + FRAME_PADDING : 0;
    edges.place = edges.frame + FRAME_PADDING + (has_addresses ? ADDRESS_WIDTH : 0);
    edges.value = edges.place + MIN(columns->place, MIN(WIDEST_PLACE, floor(width / 4))) + GAP;
    double room = edges.right - edges.value, wanted = MAX(columns->value + 2 * GAP, NARROWEST_VALUE);
    edges.has_labels_below = room < NARROWEST_VALUE + GAP + NARROWEST_LABEL;
    double for_labels = edges.has_labels_below
                            ? 0
                            : GAP + CLAMP(floor(room * 0.4), NARROWEST_LABEL, MAX(columns->label, NARROWEST_LABEL));
    edges.value_width = MIN(wanted, room - for_labels);
    edges.label = edges.has_labels_below ? edges.place : edges.value + edges.value_width + GAP;
    return edges;
}

static PrismEmphasis find_emphasis(GArray *callouts, const PrismMemoryRow *row)
{
    PrismEmphasis emphasis = prism_callouts_find(callouts, PRISM_NO_LINE, row->place);
    g_auto(GStrv) pointers = g_strsplit_set(row->pointers ? row->pointers : "", " ,", -1);
    for (char **name = pointers; *name; name++) {
        PrismEmphasis more = prism_callouts_find(callouts, PRISM_NO_LINE, *name);
        emphasis = (PrismEmphasis){emphasis.is_outlined || more.is_outlined, emphasis.badges | more.badges};
    }
    return emphasis;
}

/* What the step wrote is bold, and what was never written is empty. */
static PrismScene *value_layout(const PrismScene *scene, const PrismMemoryRow *row, double width)
{
    PrismScene *words = prism_scene_new(&scene->look);
    PrismPen pen = {row->changed ? PRISM_FACE_MONO_BOLD : PRISM_FACE_MONO, value_pen.size, scene->palette->ink};
    g_autofree char *value = prism_text_clean(row->value ? row->value : "");
    if (prism_scene_measure(scene, pen, value) <= width * 1.1)
        prism_scene_center(words, pen, (PrismRect){0, 0, width, LINE_HEIGHT}, value);
    else
        prism_scene_paragraph(words, pen, (PrismRect){0, 0, width, LINE_HEIGHT}, value);
    return words;
}

static void add_box(PrismScene *scene, const PrismMemoryRow *row, PrismRect box, bool is_outlined)
{
    const PrismPalette *palette = scene->palette;
    if (row->changed)
        prism_scene_fill(scene, box, 3, palette->selection);
    if (is_outlined || row->kind == PRISM_ROW_DAMAGED)
        prism_scene_stroke(scene, box, 3, is_outlined ? palette->ink : palette->bad, 2.2);
    else if (row->kind != PRISM_ROW_FOLDED)
        prism_scene_stroke(scene, box, 3, row->kind == PRISM_ROW_UNWRITTEN ? palette->rule : palette->dim, 0.8);
}

static void describe(PrismScene *scene, const PrismMemoryRow *row, const char *address, PrismRect rect)
{
    g_autoptr(GString) name = g_string_new(row->place && *row->place ? row->place : address);
    if (row->value && *row->value)
        g_string_append_printf(name, " = %s", row->value);
    g_autoptr(GString) more = g_string_new(row->label);
    if (row->changed)
        g_string_append_printf(more, more->len ? ", %s" : "%s", _("just written"));
    if (row->pointers) {
        g_string_append(more, more->len ? ", " : "");
        g_string_append_printf(more, _("pointed to by %s"), row->pointers);
    }
    g_string_append_printf(scene->description, more->len ? "%s: %s\n" : "%s\n", name->str, more->str);
    prism_scene_region(scene, PRISM_REGION_ROW, 0, rect, name->str, more->len ? more->str : NULL);
}

static void add_slot(PrismScene *scene, const PrismMemoryRow *row, const Edges *edges, GArray *callouts)
{
    const PrismPalette *palette = scene->palette;
    PrismEmphasis emphasis = find_emphasis(callouts, row);
    double top = ceil(scene->height) + 2, y = top + SLOT_PADDING, middle = y + LINE_HEIGHT / 2.0;
    if (row->pointers) {
        double room = edges->frame - ARROW - 4,
               x = MAX(room - prism_scene_measure(scene, pointer_pen, row->pointers), 0);
        prism_scene_paragraph(scene, inked(pointer_pen, palette->ink), (PrismRect){x, y, room - x + 0.1, LINE_HEIGHT},
                              row->pointers);
        prism_scene_level_arrow(scene, room + 3, edges->frame - 1, middle, palette->ink, 7);
    }
    g_autofree char *address = g_strdup_printf("%04x", (unsigned)(row->address & 0xffff));
    if (edges->address)
        prism_scene_text(scene, inked(place_pen, palette->dim), edges->address, middle, address);
    prism_scene_paragraph(scene, inked(place_pen, palette->ink),
                          (PrismRect){edges->place, y, edges->value - edges->place - GAP, LINE_HEIGHT}, row->place);

    PrismScene *value = value_layout(scene, row, edges->value_width - GAP);
    add_box(scene, row,
            (PrismRect){edges->value, top, edges->value_width, MAX(value->height, LINE_HEIGHT) + 2 * SLOT_PADDING},
            emphasis.is_outlined);
    prism_scene_take(scene, value, edges->value + GAP / 2.0, y);

    PrismRect line = {edges->label, edges->has_labels_below ? ceil(scene->height) : y, .height = LINE_HEIGHT};
    line.x += prism_badges_add(scene, emphasis.badges, line.x, line.y + LINE_HEIGHT / 2.0);
    line.width = edges->right - line.x;
    prism_scene_paragraph(scene, inked(label_pen, row->kind == PRISM_ROW_UNWRITTEN ? palette->dim : palette->ink), line,
                          row->label);
    scene->height = MAX(scene->height, y + LINE_HEIGHT + SLOT_PADDING);
    describe(scene, row, address, (PrismRect){edges->place, top, edges->right - edges->place, scene->height - top});
}

static void add_title(PrismScene *scene, const PrismMemoryGroup *group, const Edges *edges)
{
    PrismPen pen = {PRISM_FACE_MONO_BOLD, 13, scene->palette->ink}, aside = {PRISM_FACE_SANS, 12, scene->palette->dim};
    PrismRect line = {edges->frame + FRAME_PADDING, scene->height, edges->right - edges->frame - FRAME_PADDING, 20};
    double indent = ceil(prism_scene_measure(scene, pen, group->title)) + GAP;
    double height = prism_scene_paragraph(scene, pen, line, group->title);
    bool fits = indent + prism_scene_measure(scene, aside, group->subtitle) <= line.width;
    line = fits ? (PrismRect){line.x + indent, line.y, line.width - indent, line.height}
                : (PrismRect){line.x, line.y + height, line.width, 17};
    prism_scene_paragraph(scene, aside, line, group->subtitle);
    g_string_append_printf(scene->description, group->subtitle && *group->subtitle ? "%s, %s:\n" : "%s:\n",
                           group->title, group->subtitle);
}

void prism_slots_add(PrismScene *scene, const GPtrArray *groups, const PrismSlotColumns *columns, GArray *callouts,
                     double width)
{
    Edges edges = find_edges(columns, width);
    for (guint i = 0; i < groups->len; i++) {
        const PrismMemoryGroup *group = groups->pdata[i];
        PrismScene *part = prism_scene_new(&scene->look);
        part->height = FRAME_PADDING - 3;
        if (*group->title)
            add_title(part, group, &edges);
        for (guint j = 0; j < group->rows->len; j++)
            add_slot(part, &g_array_index(group->rows, PrismMemoryRow, j), &edges, callouts);
        PrismRect frame = {edges.frame, ceil(scene->height) + (i ? FRAME_GAP : 2), width - edges.frame,
                           ceil(part->height) + FRAME_PADDING};
        prism_scene_stroke(scene, frame, 7, group->is_current ? scene->palette->ink : scene->palette->rule,
                           group->is_current ? 1.6 : 0.8);
        prism_scene_take(scene, part, 0, frame.y);
    }
}
