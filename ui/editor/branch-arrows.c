#include "editor/branch-arrows.h"

#include "document/branches.h"
#include "editor/colouring.h"
#include "model/walk.h"
#include "program/outline.h"

#include <math.h>

/* Branches are looked for this many lines above and below the view, so a long text costs no more than a short one. */
#define REACH 128

static const GdkRGBA plain = {0.56F, 0.56F, 0.58F, 1}, current = {0.21F, 0.52F, 0.89F, 1};

void prism_branch_arrows_clear(PrismBranchArrows *self)
{
    g_clear_pointer(&self->program, prism_program_unref);
    g_clear_pointer(&self->branches, g_array_unref);
}

static void update(PrismBranchArrows *self, const PrismProgram *program, PrismLineRange shown)
{
    unsigned first = (MAX(shown.first / REACH, 1) - 1) * REACH;
    if (self->program == program && self->first_line == first)
        return;
    prism_branch_arrows_clear(self);
    *self = (PrismBranchArrows){prism_program_ref(program), first,
                                prism_document_branches(program, (PrismLineRange){first, 4 * REACH})};
}

/* A line out of view may not be laid out yet, so any place past the edge stands for it. */
static double middle_of(const PrismGutter *gutter, PrismLineRange shown, unsigned line)
{
    GtkTextIter start;
    GdkRectangle row;
    if (line - shown.first >= shown.count) {
        gtk_text_view_get_visible_rect(gutter->view, &row);
        return line < shown.first ? row.y - gutter->size : row.y + row.height + gutter->size;
    }
    gtk_text_buffer_get_iter_at_line(gtk_text_view_get_buffer(gutter->view), &start, (int)line);
    gtk_text_view_get_iter_location(gutter->view, &start, &row);
    return floor(row.y + row.height / 2.0) + 0.5;
}

/* An arrow reaches up to the text, unless the line has the sign for unfolding there. */
static double tip_of(const PrismGutter *gutter, unsigned line)
{
    bool unfolds = prism_outline_has_children(prism_session_get_program(gutter->session), line);
    return gutter->width + (unfolds ? 0 : round(prism_gutter_arrow_width(gutter) - gutter->size / 2));
}

static void draw_head(cairo_t *cr, double x, double y, double angle, double size)
{
    cairo_save(cr);
    cairo_translate(cr, x, y);
    cairo_rotate(cr, angle);
    cairo_move_to(cr, 0, 0);
    cairo_line_to(cr, -size / 2, -size / 3);
    cairo_line_to(cr, -size / 2, size / 3);
    cairo_fill(cr);
    cairo_restore(cr);
}

/* Where the lanes are full, a stub shows the direction only. */
static void draw_branch(const PrismGutter *gutter, cairo_t *cr, PrismLineRange shown, const PrismBranch *branch,
                        bool is_stub)
{
    double size = gutter->size, from = middle_of(gutter, shown, branch->from);
    double to = middle_of(gutter, shown, branch->to), down = branch->to > branch->from ? 1 : -1;
    if (is_stub) {
        double x = gutter->width + round(size / 3) + 0.5;
        cairo_move_to(cr, tip_of(gutter, branch->from), from);
        cairo_line_to(cr, x, from);
        cairo_line_to(cr, x, from + down * size / 2);
        cairo_stroke(cr);
        draw_head(cr, x, from + down * size * 0.8, down * G_PI / 2, size);
        return;
    }
    if (branch->from == branch->to) {
        from += round(size / 3);
        to -= round(size / 3);
    }
    double x = prism_gutter_lane_x(gutter, MIN(branch->lane, PRISM_GUTTER_LANES - 1)), bend = size / 3;
    double tip = tip_of(gutter, branch->to);
    cairo_move_to(cr, tip_of(gutter, branch->from), from);
    cairo_line_to(cr, x + bend, from);
    cairo_curve_to(cr, x, from, x, from, x, from + down * bend);
    cairo_line_to(cr, x, to - down * bend);
    cairo_curve_to(cr, x, to, x, to, x + bend, to);
    cairo_line_to(cr, tip - size / 2, to);
    cairo_stroke(cr);
    draw_head(cr, tip, to, 0, size);
}

static bool was_just_taken(const PrismGutter *gutter, const PrismBranch *branch)
{
    int next = prism_walk_get_next_line(prism_session_get_walk(gutter->session));
    return next >= 0 && prism_gutter_is_executing(gutter, (int)branch->from) &&
           prism_outline_holds(prism_session_get_program(gutter->session), branch->landing, next);
}

void prism_branch_arrows_snapshot(PrismBranchArrows *self, const PrismGutter *gutter, GtkSnapshot *snapshot)
{
    if (prism_session_get_busy(gutter->session))
        return;
    const PrismProgram *program = prism_session_get_program(gutter->session);
    PrismLineRange shown = prism_gutter_lines_in_view(gutter);
    update(self, program, shown);
    if (self->branches->len == 0)
        return;

    GdkRectangle visible;
    gtk_text_view_get_visible_rect(gutter->view, &visible);
    graphene_rect_t all =
        GRAPHENE_RECT_INIT(0, visible.y, gutter->width + prism_gutter_arrow_width(gutter), visible.height);
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &all);

    unsigned line = prism_outline_as_written(program, prism_session_get_current_line(gutter->session));
    const PrismBranch *own = NULL;
    gdk_cairo_set_source_rgba(cr, &plain);
    cairo_set_line_width(cr, MAX(1, floor(gutter->size / 12)));
    for (guint i = 0; i < self->branches->len; i++) {
        const PrismBranch *branch = &g_array_index(self->branches, PrismBranch, i);
        bool is_in_view =
            MAX(branch->from, branch->to) >= shown.first && MIN(branch->from, branch->to) < shown.first + shown.count;
        if (branch->from == line)
            own = branch;
        else if (is_in_view)
            draw_branch(gutter, cr, shown, branch, branch->lane >= PRISM_GUTTER_LANES);
    }
    if (own) {
        gdk_cairo_set_source_rgba(cr, was_just_taken(gutter, own) ? &PRISM_COLOR_EXECUTING : &current);
        cairo_set_line_width(cr, gutter->size / 6);
        draw_branch(gutter, cr, shown, own, false);
    }
    cairo_destroy(cr);
}
