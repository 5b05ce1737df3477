#include "figure/subjects/stepped/surroundings.h"
#include "figure/subjects/code/excerpt.h"
#include "figure/subjects/code/source-text.h"
#include "figure/subjects/stepped/step-card.h"
#include "run/steps/step.h"
#include "state/moves.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define LINE_HEIGHT 18
#define NEARBY_LINES 7
#define PRINTED_LINES 3
#define ARROW_ROOM 18
#define PADDING 6

static void add_cut(PrismScene *scene, PrismPen pen, PrismRect line, const char *text)
{
    g_autofree char *clean = prism_text_clean(text), *fitted = prism_scene_ellipsize(scene, pen, line.width - 1, clean);
    prism_scene_text(scene, pen, line.x, line.y + line.height / 2, fitted);
}

void prism_nearby_lines_add(PrismScene *scene, const PrismSketch *sketch, const GArray *lines, unsigned step,
                            double width)
{
    const PrismHistory *history = sketch->figure->history;
    const PrismProgram *loaded = history->result->program;
    unsigned own = step ? prism_line_number(loaded, prism_step_line(history->result, step)) : 0;
    unsigned next = prism_line_number(loaded, prism_history_next_line(history, step));
    unsigned count = MIN(lines->len, NEARBY_LINES), middle = prism_figure_row_of(lines, MAX(own ? own : next, 1) - 1);
    unsigned first = MIN(middle - MIN(middle, count / 2), lines->len - count);

    PrismPen number_pen = {PRISM_FACE_MONO, 11, scene->palette->dim};
    g_autofree char *highest = g_strdup_printf("%u", sketch->program->line_count);
    double numbers_end = ARROW_ROOM + ceil(prism_scene_measure(scene, number_pen, highest));
    for (unsigned i = first; i < first + count; i++) {
        unsigned line = g_array_index(lines, unsigned, i);
        PrismRect row = {0, ceil(scene->height), width, LINE_HEIGHT};
        if (line + 1 == own)
            prism_scene_fill(scene, row, 4, scene->palette->selection);
        if (line + 1 == next)
            prism_scene_level_arrow(scene, 2, ARROW_ROOM - 4, row.y + LINE_HEIGHT / 2.0, scene->palette->ink, 7);
        g_autofree char *number = g_strdup_printf("%u", line + 1),
                        *text = prism_source_text(sketch->program, line, true, &(size_t){0});
        prism_scene_text(scene, number_pen, numbers_end - prism_scene_measure(scene, number_pen, number),
                         row.y + LINE_HEIGHT / 2.0, number);
        PrismPen pen = {line + 1 == own ? PRISM_FACE_MONO_BOLD : PRISM_FACE_MONO, 12, scene->palette->ink};
        add_cut(scene, pen, (PrismRect){numbers_end + 8, row.y, width - numbers_end - 8, LINE_HEIGHT}, text);
        scene->height = row.y + LINE_HEIGHT;
    }
    if (next) {
        g_string_append_printf(scene->description, _("Line %u runs next."), next);
        g_string_append_c(scene->description, '\n');
    }
}

void prism_printed_add(PrismScene *scene, const PrismHistory *history, unsigned step, double width)
{
    const GString *output = history->result->output;
    const char *end = output->str + MIN(prism_trace_output_length(history->trace, step), output->len), *start;
    end -= end > output->str && end[-1] == '\n';
    start = end;
    for (unsigned breaks = 0; start > output->str && (start[-1] != '\n' || ++breaks < PRINTED_LINES);)
        start--;
    prism_heading_add(scene, _("Output"), start > output->str ? _("the last lines") : NULL, width);

    PrismRect box = {0, ceil(scene->height) + 2, width, PRINTED_LINES * LINE_HEIGHT + 2 * PADDING};
    prism_scene_stroke(scene, box, 7, scene->palette->rule, 0.8);
    g_autofree char *text = g_utf8_make_valid(start, end - start);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (unsigned i = 0; lines[i]; i++) {
        PrismRect line = {PADDING + 2, box.y + PADDING + i * LINE_HEIGHT, width - 2 * PADDING - 2, LINE_HEIGHT};
        add_cut(scene, (PrismPen){PRISM_FACE_MONO, 12, scene->palette->ink}, line, lines[i]);
        g_autofree char *clean = prism_text_clean(lines[i]);
        g_string_append_printf(scene->description, "%s\n", clean);
    }
}
