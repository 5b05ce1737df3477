/* The stack, or the whole machine, at steps of a run. */
#include "figure/pieces/badges.h"
#include "figure/subjects/code/excerpt.h"
#include "figure/subjects/stepped/processor.h"
#include "figure/subjects/stepped/slots.h"
#include "figure/subjects/stepped/step-card.h"
#include "figure/subjects/stepped/surroundings.h"
#include "state/data.h"
#include "state/frames.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define NARROWEST_STACK 360
#define WIDEST_STACK 640
#define MACHINE_WIDTH 820
#define PROCESSOR_WIDTH 310
#define NARROWEST_BESIDE 660
#define COLUMN_GAP 24
#define SECTION_GAP 12
/* Of data, and of the heap. */
#define MOST_ROWS 24
/* In rows. Such a stack leaves room for them in its column. */
#define SHORT_STACK 9

static bool has_changed(const PrismMemoryGroup *group)
{
    for (guint i = 0; i < group->rows->len; i++) {
        if (g_array_index(group->rows, PrismMemoryRow, i).changed)
            return true;
    }
    return false;
}

/* Keeps the first groups, and any that the step wrote to. Returns how many it drops. */
static unsigned cut_short(GPtrArray *groups)
{
    unsigned rows = 0, kept = 0, count = groups->len;
    for (guint i = 0; i < count; i++) {
        PrismMemoryGroup *group = groups->pdata[i];
        if (rows >= MOST_ROWS && !has_changed(group))
            continue;
        rows += group->rows->len + 1;
        groups->pdata[i] = groups->pdata[kept];
        groups->pdata[kept++] = group;
    }
    g_ptr_array_set_size(groups, (int)kept);
    return count - kept;
}

/* A page cannot scroll, so every frame is kept short. */
static GPtrArray *frames_at(const PrismSketch *sketch, unsigned step)
{
    GPtrArray *frames = prism_stack_at(sketch->figure->history, step, NULL);
    for (guint i = 0; i < frames->len; i++)
        prism_frame_fold_idle(frames->pdata[i], NULL);
    return frames;
}

static void add_remark(PrismScene *scene, const char *remark, double width)
{
    prism_scene_paragraph(scene, (PrismPen){PRISM_FACE_SANS, 12.5, scene->palette->dim},
                          (PrismRect){0, ceil(scene->height) + 2, width, 19}, remark);
    g_string_append_printf(scene->description, "%s\n", remark);
}

static void add_stack(PrismScene *scene, const PrismSketch *sketch, unsigned step, const PrismSlotColumns *columns,
                      double width)
{
    g_autoptr(GPtrArray) frames = frames_at(sketch, step);
    prism_heading_add(scene, _("Stack"), _("higher addresses above"), width);
    prism_slots_add(scene, frames, columns, sketch->callouts, width);
    if (frames->len == 0)
        add_remark(scene, _("The stack is empty."), width);
}

static void add_memory(PrismScene *scene, const PrismSketch *sketch, const char *heading, GPtrArray *taken,
                       double width)
{
    g_autoptr(GPtrArray) groups = taken;
    if (groups->len == 0)
        return;
    unsigned dropped = cut_short(groups);
    PrismSlotColumns columns = {0};
    prism_slots_measure(&columns, groups, scene);
    scene->height += scene->height > 0 ? SECTION_GAP : 0;
    prism_heading_add(scene, heading, NULL, width);
    prism_slots_add(scene, groups, &columns, sketch->callouts, width);
    g_autofree char *rest = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%u more is left out.", "%u more are left out.", dropped), dropped);
    if (dropped)
        add_remark(scene, rest, width);
}

/* The stack grows from step to step, so nothing stands below it. */
static PrismScene *machine_layout(const PrismSketch *sketch, unsigned step, const PrismSlotColumns *columns,
                                  const GArray *lines, double width)
{
    bool is_beside = width >= NARROWEST_BESIDE;
    double left_width = is_beside ? MAX(PROCESSOR_WIDTH, floor(width * 0.42)) : width;
    PrismScene *left = prism_scene_new(&sketch->figure->look), *right = prism_scene_new(&left->look);
    if (lines) {
        prism_nearby_lines_add(left, sketch, lines, step, left_width);
        left->height += SECTION_GAP;
    }
    prism_registers_add(left, sketch, step, left_width);
    left->height += SECTION_GAP;
    prism_flags_add(left, sketch, step, left_width);
    double x = is_beside ? left_width + COLUMN_GAP : 0;
    PrismScene *roomier = columns->most_rows < SHORT_STACK ? right : left;
    double memory_width = roomier == right ? width - x : left_width;
    const PrismHistory *history = sketch->figure->history;
    if (prism_trace_output_length(history->trace, MIN(sketch->figure->steps.end - 1, history->last)) > 0)
        prism_printed_add(right, history, step, width - x);
    add_memory(roomier, sketch, _("Data"), prism_data_at(history, step, NULL), memory_width);
    add_memory(roomier, sketch, _("Heap"), prism_heap_at(history, step, NULL), memory_width);
    right->height += right->height > 0 ? SECTION_GAP : 0;
    add_stack(right, sketch, step, columns, width - x);
    prism_scene_take(left, right, x, is_beside ? 0 : ceil(left->height) + SECTION_GAP);
    return left;
}

static PrismSlotColumns measure_stacks(const PrismSketch *sketch, PrismStretch steps)
{
    g_autoptr(PrismScene) scene = prism_scene_new(&sketch->figure->look);
    PrismSlotColumns columns = {0};
    for (unsigned step = steps.first; step < steps.end; step++) {
        g_autoptr(GPtrArray) frames = frames_at(sketch, step);
        prism_slots_measure(&columns, frames, scene);
    }
    columns.label += sketch->figure->notes ? prism_badges_width(1) : 0;
    return columns;
}

static bool add_steps(PrismSketch *sketch, bool is_whole, GError **error)
{
    const PrismFigure *figure = sketch->figure;
    PrismStretch steps;
    if (!prism_sketch_find_steps(sketch, &steps, error))
        return false;
    PrismSlotColumns columns = measure_stacks(sketch, steps);
    double width = prism_figure_inner_width(
        figure, is_whole ? MACHINE_WIDTH : CLAMP(prism_slots_width(&columns), NARROWEST_STACK, WIDEST_STACK));
    g_autoptr(GArray) lines = is_whole ? prism_figure_lines(&(PrismFigure){0}, sketch->program, NULL) : NULL;
    double top = 0;
    for (unsigned step = steps.first; step < steps.end; step++) {
        PrismScene *card = prism_step_card_layout(figure->history, step, is_whole, width, &figure->look);
        top = MAX(top, ceil(card->height) + SECTION_GAP);
        g_ptr_array_add(sketch->blocks, card);
    }
    for (unsigned step = steps.first; step < steps.end; step++) {
        PrismScene *page = sketch->blocks->pdata[step - steps.first];
        prism_scene_fill(page, (PrismRect){0, top, width, 1}, 0, page->palette->rule);
        page->height = top + SECTION_GAP;
        if (is_whole)
            prism_scene_take(page, machine_layout(sketch, step, &columns, lines, width), 0, page->height);
        else
            add_stack(page, sketch, step, &columns, width);
    }
    return true;
}

bool prism_sketch_stack(PrismSketch *sketch, GError **error)
{
    return add_steps(sketch, false, error);
}

bool prism_sketch_machine(PrismSketch *sketch, GError **error)
{
    return add_steps(sketch, true, error);
}
