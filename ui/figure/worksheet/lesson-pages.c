#include "figure/worksheet/lesson-pages.h"

#include "figure/worksheet/questions.h"
#include "learn/marking/mark.h"

#include <glib/gi18n-lib.h>

#define TEXT_SIZE 13
#define CODE_SIZE 12
#define CODE_LINE_HEIGHT 17
#define CODE_PADDING 8
#define LIST_INDENT 22
/* A block is never split between pages. */
#define LINES_IN_BLOCK 40
#define LEAST_ROOM_LINES 8

typedef struct {
    PrismScene *scene;
    double left, right;
    double x, y; /* where the next word goes; y is the top of its line */
} Nib;

static void new_line(Nib *nib)
{
    nib->x = nib->left;
    nib->y += WORKSHEET_LINE_HEIGHT;
}

static void write_run(Nib *nib, PrismPen pen, const char *text)
{
    while (*text) {
        if (*text == '\n' || (*text == ' ' && nib->x == nib->left)) {
            if (*text++ == '\n')
                new_line(nib);
            continue;
        }
        g_autofree char *rest = g_utf8_make_valid(text, (gssize)MIN(strcspn(text, "\n"), 400));
        g_autofree char *word = g_strndup(rest, 1 + strcspn(rest + 1, " "));
        if (nib->x > nib->left && nib->x + prism_scene_measure(nib->scene, pen, word) > nib->right) {
            new_line(nib);
            continue;
        }
        size_t length = MIN(prism_scene_break(nib->scene, pen, nib->right - nib->x, rest), strnlen(text, 400));
        g_autofree char *run = g_strndup(text, length);
        nib->x += prism_scene_text(nib->scene, pen, nib->x, nib->y + WORKSHEET_LINE_HEIGHT / 2.0, run);
        text += length;
        if (*text && *text != '\n')
            new_line(nib);
    }
}

static PrismScene *prose_block(const PrismWorksheet *sheet, const PrismLessonPart *part, double width)
{
    PrismScene *scene = prism_scene_new(&sheet->look);
    double left = LIST_INDENT * (part->depth + part->is_quoted), top = part->level ? 6 : 0;
    Nib nib = {scene, left, width, left, top};
    PrismColor ink = part->is_quoted || part->kind == PRISM_LESSON_IMAGE ? scene->palette->dim : scene->palette->ink;
    if (part->marker)
        prism_scene_text(scene, (PrismPen){PRISM_FACE_SANS, TEXT_SIZE, ink}, left - LIST_INDENT + 4,
                         WORKSHEET_LINE_HEIGHT / 2.0, part->marker);
    if (part->kind == PRISM_LESSON_IMAGE)
        write_run(&nib, (PrismPen){PRISM_FACE_BOLD, TEXT_SIZE, ink}, _("Image: "));
    for (unsigned i = 0; i < part->phrases->len; i++) {
        const PrismPhrase *phrase = &g_array_index(part->phrases, PrismPhrase, i);
        bool is_code = phrase->style & PRISM_PHRASE_CODE, is_bold = part->level || phrase->style & ~PRISM_PHRASE_CODE;
        PrismFace face = is_code ? (is_bold ? PRISM_FACE_MONO_BOLD : PRISM_FACE_MONO)
                                 : (is_bold ? PRISM_FACE_BOLD : PRISM_FACE_SANS);
        double size = part->level ? TEXT_SIZE + 5 - MIN(part->level, 4) : is_code ? CODE_SIZE : TEXT_SIZE;
        write_run(&nib, (PrismPen){face, size, ink}, phrase->text);
    }
    g_autofree char *words = prism_lesson_part_words(part);
    g_string_append_printf(scene->description, "%s\n", words);
    scene->height = nib.y + WORKSHEET_LINE_HEIGHT;
    return scene;
}

static char *expand_tabs(const char *line)
{
    GString *text = g_string_new(NULL);
    for (; *line; line++) {
        do
            g_string_append_c(text, *line == '\t' ? ' ' : *line);
        while (*line == '\t' && text->len % 8);
    }
    return g_string_free(text, FALSE);
}

/* A frame for `room` lines, with as many of `lines` as there are. */
static void add_frame(PrismScene *scene, PrismRect place, char **lines, unsigned room, PrismColor ink)
{
    place.height = room * CODE_LINE_HEIGHT + 2 * CODE_PADDING;
    prism_scene_stroke(scene, place, 4, scene->palette->dim, 0.5);
    for (unsigned i = 0; i < room && lines && lines[i]; i++) {
        g_autofree char *line = expand_tabs(lines[i]);
        PrismPen pen = {PRISM_FACE_MONO, CODE_SIZE, ink};
        pen.size *= MIN(1, (place.width - 2 * CODE_PADDING) / MAX(prism_scene_measure(scene, pen, line), 1));
        prism_scene_text(scene, pen, place.x + CODE_PADDING, place.y + CODE_PADDING + (i + 0.5) * CODE_LINE_HEIGHT,
                         line);
        g_string_append_printf(scene->description, "%s\n", line);
    }
}

/* Without `shows`, the frames are as large as the text needs, but empty. */
static void add_code(GPtrArray *blocks, const PrismWorksheet *sheet, const char *text, PrismRect place, unsigned least,
                     bool shows)
{
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    g_auto(GStrv) lines = g_strsplit(trimmed, "\n", -1);
    unsigned count = g_strv_length(lines);
    for (unsigned first = 0; first < MAX(count, least); first += LINES_IN_BLOCK) {
        PrismScene *scene = prism_scene_new(&sheet->look);
        add_frame(scene, place, shows ? lines + first : NULL, MIN(MAX(count, least) - first, LINES_IN_BLOCK),
                  least ? scene->palette->bad : scene->palette->ink);
        g_ptr_array_add(blocks, scene);
    }
}

/* Makes one block of that one and the next, so that no page ends between them. */
static void join_blocks(GPtrArray *blocks, unsigned first, double gap)
{
    PrismScene *upper = blocks->pdata[first];
    prism_scene_take(upper, g_ptr_array_steal_index(blocks, first + 1), 0, upper->height + gap);
}

static bool add_prediction(PrismScene *scene, const PrismWorksheet *sheet, const PrismTask *task, double width,
                           GError **error)
{
    g_autofree char *truth = sheet->answers ? worksheet_solve_prediction(sheet->lesson, task, error) : g_strdup("");
    if (!truth)
        return false;
    double top = scene->height + 6, room = width - WORKSHEET_INDENT;
    PrismPen pen = {PRISM_FACE_MONO_BOLD, TEXT_SIZE, scene->palette->bad};
    g_autofree char *shown = prism_scene_ellipsize(scene, pen, room, truth);
    prism_scene_text(scene, pen, WORKSHEET_INDENT, top + WORKSHEET_LINE_HEIGHT / 2.0, shown);
    bool is_long = task->prediction.what == PRISM_PREDICT_OUTPUT;
    prism_scene_fill(scene, (PrismRect){WORKSHEET_INDENT, top + WORKSHEET_LINE_HEIGHT, is_long ? room : 200, 1}, 0,
                     scene->palette->dim);
    g_string_append_printf(scene->description, "%s\n", truth);
    return true;
}

static bool add_task(GPtrArray *blocks, const PrismWorksheet *sheet, const PrismTask *task, unsigned number,
                     double width, GError **error)
{
    PrismScene *scene = task->exercise ? worksheet_exercise_block(sheet, task->exercise, number, width)
                                       : worksheet_prompt_block(sheet, number, task->prompt, width);
    unsigned first = blocks->len;
    g_ptr_array_add(blocks, scene);
    if (task->kind == PRISM_TASK_PREDICTION)
        return add_prediction(scene, sheet, task, width, error);
    if (task->kind == PRISM_TASK_PROGRAM) {
        PrismRect place = {WORKSHEET_INDENT, 0, width - WORKSHEET_INDENT};
        g_autofree char *tests = worksheet_tests(task), *solution = prism_task_solve(sheet->lesson, task, NULL);
        add_code(blocks, sheet, tests, place, 0, true);
        join_blocks(blocks, first, 6);
        bool is_one = blocks->len == first + 1;
        add_code(blocks, sheet, solution ? solution : "", place, LEAST_ROOM_LINES, sheet->answers);
        if (is_one && ((PrismScene *)blocks->pdata[first])->height < LINES_IN_BLOCK * CODE_LINE_HEIGHT / 3.0)
            join_blocks(blocks, first, 8);
    }
    return true;
}

static bool add_part(GPtrArray *blocks, const PrismWorksheet *sheet, const PrismLessonPart *part, double width,
                     GError **error)
{
    double left = LIST_INDENT * part->depth;
    if (part->kind == PRISM_LESSON_FIGURE) {
        GPtrArray *pages = worksheet_figure_pages(part, (int)width, &sheet->look, error);
        if (pages)
            g_ptr_array_extend_and_steal(blocks, pages);
        return pages;
    }
    if (part->kind == PRISM_LESSON_CODE || part->kind == PRISM_LESSON_PROGRAM) {
        add_code(blocks, sheet, part->text, (PrismRect){left, 0, width - left}, 0, true);
    } else if (part->kind == PRISM_LESSON_RULE) {
        PrismScene *scene = prism_scene_new(&sheet->look);
        prism_scene_fill(scene, (PrismRect){0, 0, width, 0.5}, 0, scene->palette->dim);
        g_ptr_array_add(blocks, scene);
    } else {
        g_ptr_array_add(blocks, prose_block(sheet, part, width));
    }
    return true;
}

bool worksheet_add_lesson(GPtrArray *blocks, const PrismWorksheet *sheet, double width, GError **error)
{
    unsigned number = 0;
    bool follows_heading = false;
    for (unsigned i = 0; i < sheet->lesson->parts->len; i++) {
        const PrismLessonPart *part = sheet->lesson->parts->pdata[i];
        unsigned before = blocks->len;
        if (part->task ? !add_task(blocks, sheet, part->task, ++number, width, error)
                       : !add_part(blocks, sheet, part, width, error))
            return false;
        if (follows_heading && blocks->len > before)
            join_blocks(blocks, before - 1, 6);
        follows_heading = part->kind == PRISM_LESSON_HEADING;
    }
    return true;
}
