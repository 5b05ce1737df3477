#include "model/line-set.h"
#include "program/outline.h"

typedef struct {
    int root;
    GArray *path; /* NULL for the root itself */
    int derived;  /* where the path leads, or -1 */
} Member;

struct PrismLineSet {
    GtkTextBuffer *buffer;
    GArray *members;
    /* From before the last edit, if that deleted lines and its action is not over: the set, the edit's place and how
     * many lines went. */
    GArray *former;
    int deleted_at, deleted_lines;
};

static Member *member_at(const PrismLineSet *set, guint index)
{
    return &g_array_index(set->members, Member, index);
}

static int line_of(const PrismLineSet *set, guint index)
{
    return member_at(set, index)->path ? member_at(set, index)->derived : member_at(set, index)->root;
}

static void clear_member(gpointer member)
{
    g_clear_pointer(&((Member *)member)->path, g_array_unref);
}

static GArray *new_members(void)
{
    GArray *members = g_array_new(FALSE, FALSE, sizeof(Member));
    g_array_set_clear_func(members, clear_member);
    return members;
}

static void forget_former(PrismLineSet *set)
{
    g_clear_pointer(&set->former, g_array_unref);
}

/* A line that goes as a whole leaves the set. */
static void on_delete(PrismLineSet *set, GtkTextIter *start, GtkTextIter *end)
{
    int first = gtk_text_iter_get_line(start), last = gtk_text_iter_get_line(end);
    forget_former(set);
    if (first == last)
        return;
    gboolean from_start = gtk_text_iter_starts_line(start);
    gboolean to_end = gtk_text_iter_ends_line(end) && !gtk_text_iter_starts_line(end);
    *set = (PrismLineSet){set->buffer, new_members(), set->members, gtk_text_iter_get_offset(start), last - first};
    for (guint i = 0; i < set->former->len; i++) {
        Member member = g_array_index(set->former, Member, i);
        if (member.root >= first + !from_start && member.root < last + to_end)
            continue;
        member.root -= member.root >= last ? last - first : 0;
        member.path = member.path ? g_array_ref(member.path) : NULL;
        g_array_append_val(set->members, member);
    }
}

static void on_insert(PrismLineSet *set, GtkTextIter *place, const char *text, int length)
{
    int added = 0;
    for (const char *at = text; (at = memchr(at, '\n', text + length - at)); at++)
        added++;
    /* Lines that are replaced by as many stay, as after Replace All and its undoing. */
    if (set->former && added == set->deleted_lines && gtk_text_iter_get_offset(place) == set->deleted_at) {
        g_array_unref(set->members);
        set->members = g_steal_pointer(&set->former);
        return;
    }
    forget_former(set);
    /* Enter at the start of a line takes the line down. */
    int first_moved = gtk_text_iter_get_line(place) + !gtk_text_iter_starts_line(place);
    for (guint i = 0; i < set->members->len; i++)
        member_at(set, i)->root += member_at(set, i)->root >= first_moved ? added : 0;
}

PrismLineSet *prism_line_set_new(GtkTextBuffer *buffer)
{
    static const char *const starts_of_actions[] = {"begin-user-action", "undo", "redo"};
    PrismLineSet *set = g_new(PrismLineSet, 1);
    *set = (PrismLineSet){buffer, new_members()};
    g_signal_connect_swapped(buffer, "delete-range", G_CALLBACK(on_delete), set);
    g_signal_connect_swapped(buffer, "insert-text", G_CALLBACK(on_insert), set);
    for (size_t i = 0; i < G_N_ELEMENTS(starts_of_actions); i++)
        g_signal_connect_swapped(buffer, starts_of_actions[i], G_CALLBACK(forget_former), set);
    return set;
}

void prism_line_set_free(PrismLineSet *set)
{
    g_signal_handlers_disconnect_by_data(set->buffer, set);
    forget_former(set);
    g_array_unref(set->members);
    g_free(set);
}

bool prism_line_set_has(const PrismLineSet *set, int line)
{
    for (guint i = 0; i < set->members->len; i++) {
        if (line_of(set, i) == line)
            return true;
    }
    return false;
}

void prism_line_set_add(PrismLineSet *set, const PrismProgram *program, int line)
{
    bool is_own = line < gtk_text_buffer_get_line_count(set->buffer);
    Member member = {is_own ? line : (int)prism_outline_root(program, line),
                     is_own ? NULL : prism_outline_path(program, line), line};
    g_array_append_val(set->members, member);
}

bool prism_line_set_remove(PrismLineSet *set, int line)
{
    guint count = set->members->len;
    for (guint i = count; i-- > 0;) {
        if (line_of(set, i) == line)
            g_array_remove_index_fast(set->members, i);
    }
    return set->members->len < count;
}

bool prism_line_set_keep_above(PrismLineSet *set, const PrismProgram *program, int line)
{
    guint count = set->members->len;
    for (guint i = count; i-- > 0;) {
        if (!prism_outline_holds(program, line_of(set, i), line))
            g_array_remove_index_fast(set->members, i);
    }
    return set->members->len < count;
}

void prism_line_set_follow(PrismLineSet *set, const PrismProgram *program)
{
    for (guint i = 0; i < set->members->len; i++) {
        Member *member = member_at(set, i);
        if (member->path)
            member->derived = (int)prism_outline_follow(program, member->root, member->path);
    }
}

void prism_line_set_list(const PrismLineSet *set, GArray *lines)
{
    for (guint i = 0; i < set->members->len; i++) {
        int line = line_of(set, i);
        if (line >= 0)
            g_array_append_val(lines, line);
    }
}
