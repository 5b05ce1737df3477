#include "editor/completion.h"

#include "builder/proposals.h"

/* Every summary is searched for the word. */
#define LONGEST_WORD 1000

#define PRISM_TYPE_COMPLETION_ITEM (prism_completion_item_get_type())
G_DECLARE_FINAL_TYPE(PrismCompletionItem, prism_completion_item, PRISM, COMPLETION_ITEM, GObject)

struct _PrismCompletionItem {
    GObject parent_instance;
    GArray *all; /* holds the proposal */
    const PrismProposal *proposal;
};

G_DEFINE_FINAL_TYPE_WITH_CODE(PrismCompletionItem, prism_completion_item, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_COMPLETION_PROPOSAL, NULL))

static void prism_completion_item_finalize(GObject *object)
{
    g_array_unref(PRISM_COMPLETION_ITEM(object)->all);
    G_OBJECT_CLASS(prism_completion_item_parent_class)->finalize(object);
}

static void prism_completion_item_class_init(PrismCompletionItemClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = prism_completion_item_finalize;
}

static void prism_completion_item_init(PrismCompletionItem *self)
{
}

#define PRISM_TYPE_COMPLETION (prism_completion_get_type())
G_DECLARE_FINAL_TYPE(PrismCompletion, prism_completion, PRISM, COMPLETION, GObject)

struct _PrismCompletion {
    GObject parent_instance;
    PrismSession *session;
};

static void provider_init(GtkSourceCompletionProviderInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(PrismCompletion, prism_completion, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_COMPLETION_PROVIDER, provider_init))

/* The cursor's line, up to the cursor. */
static char *dup_typed(GtkSourceCompletionContext *context, GtkTextIter *cursor)
{
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(gtk_source_completion_context_get_buffer(context));
    gtk_text_buffer_get_iter_at_mark(buffer, cursor, gtk_text_buffer_get_insert(buffer));
    GtkTextIter start = *cursor;
    gtk_text_iter_set_line_offset(&start, 0);
    return gtk_text_iter_get_slice(&start, cursor);
}

/* GDK cannot place a list beside a cursor that has scrolled off the screen. */
static gboolean is_cursor_in_sight(GtkTextView *view)
{
    GdkRectangle shown, cursor;
    gtk_text_view_get_visible_rect(view, &shown);
    gtk_text_view_get_cursor_locations(view, NULL, &cursor, NULL);
    return cursor.y + cursor.height > shown.y && cursor.y < shown.y + shown.height;
}

static void on_scrolled(GtkSourceView *view)
{
    if (!is_cursor_in_sight(GTK_TEXT_VIEW(view)))
        gtk_source_completion_hide(gtk_source_view_get_completion(view));
}

static void follow_scrolling(GtkScrollable *view)
{
    GtkAdjustment *place = gtk_scrollable_get_vadjustment(view);
    if (place)
        g_signal_connect_object(place, "value-changed", G_CALLBACK(on_scrolled), view,
                                G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void refilter(GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context, GListModel *model)
{
    GtkTextIter cursor;
    g_autofree char *typed = dup_typed(context, &cursor);
    const PrismProgram *program = prism_session_get_program(PRISM_COMPLETION(provider)->session);
    const char *word = prism_proposals_word(typed);
    g_autoptr(GArray) found = strlen(word) <= LONGEST_WORD
                                  ? prism_proposals_find(program, gtk_text_iter_get_line(&cursor), typed)
                                  : g_array_new(FALSE, FALSE, sizeof(PrismProposal));

    /* Unasked, the list keeps out of the way until a word is begun, and again once it is the only one. */
    gboolean is_done = found->len == 1 && g_ascii_strcasecmp(g_array_index(found, PrismProposal, 0).word, word) == 0;
    if (gtk_source_completion_context_get_activation(context) != GTK_SOURCE_COMPLETION_ACTIVATION_USER_REQUESTED &&
        (!word[0] || is_done))
        g_array_set_size(found, 0);
    GtkSourceView *view = gtk_source_completion_context_get_view(context);
    /* The list stands at the word that asked for it, which the cursor may have left since. */
    GtkTextIter begin, end;
    if (!view || !is_cursor_in_sight(GTK_TEXT_VIEW(view)) ||
        !gtk_source_completion_context_get_bounds(context, &begin, &end) ||
        gtk_text_iter_get_line(&begin) != gtk_text_iter_get_line(&cursor))
        g_array_set_size(found, 0);

    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_object_unref);
    for (unsigned i = 0; i < found->len; i++) {
        PrismCompletionItem *item = g_object_new(PRISM_TYPE_COMPLETION_ITEM, NULL);
        item->all = g_array_ref(found);
        item->proposal = &g_array_index(found, PrismProposal, i);
        g_ptr_array_add(items, item);
    }
    g_list_store_splice(G_LIST_STORE(model), 0, g_list_model_get_n_items(model), items->pdata, items->len);
}

static GListModel *populate(GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context, GError **error)
{
    GListModel *model = G_LIST_MODEL(g_list_store_new(GTK_SOURCE_TYPE_COMPLETION_PROPOSAL));
    GtkSourceBuffer *buffer = gtk_source_completion_context_get_buffer(context);
    if (buffer) {
        /* The context can outlive the window, and takes its marks out of the buffer when it goes. */
        g_object_set_data_full(G_OBJECT(context), "prism-buffer", g_object_ref(buffer), g_object_unref);
        refilter(provider, context, model);
    }
    return model;
}

static void display(GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
                    GtkSourceCompletionProposal *proposal, GtkSourceCompletionCell *cell)
{
    switch (gtk_source_completion_cell_get_column(cell)) {
    case GTK_SOURCE_COMPLETION_COLUMN_TYPED_TEXT:
        gtk_source_completion_cell_set_text(cell, PRISM_COMPLETION_ITEM(proposal)->proposal->word);
        break;
    case GTK_SOURCE_COMPLETION_COLUMN_AFTER:
        gtk_source_completion_cell_set_text(cell, PRISM_COMPLETION_ITEM(proposal)->proposal->summary);
        break;
    default: gtk_source_completion_cell_set_text(cell, NULL);
    }
}

static void activate(GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
                     GtkSourceCompletionProposal *proposal)
{
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(gtk_source_completion_context_get_buffer(context));
    GtkTextIter cursor;
    g_autofree char *typed = dup_typed(context, &cursor);
    GtkTextIter start = cursor;
    gtk_text_iter_backward_chars(&start, strlen(prism_proposals_word(typed)));
    gtk_text_buffer_begin_user_action(buffer);
    gtk_text_buffer_delete(buffer, &start, &cursor);
    gtk_text_buffer_insert(buffer, &start, PRISM_COMPLETION_ITEM(proposal)->proposal->word, -1);
    gtk_text_buffer_end_user_action(buffer);
}

static void provider_init(GtkSourceCompletionProviderInterface *interface)
{
    interface->populate = populate;
    interface->refilter = refilter;
    interface->display = display;
    interface->activate = activate;
}

static void prism_completion_finalize(GObject *object)
{
    g_object_unref(PRISM_COMPLETION(object)->session);
    G_OBJECT_CLASS(prism_completion_parent_class)->finalize(object);
}

static void prism_completion_class_init(PrismCompletionClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = prism_completion_finalize;
}

static void prism_completion_init(PrismCompletion *self)
{
}

void prism_completion_attach(GtkSourceView *view, PrismSession *session)
{
    g_autoptr(PrismCompletion) self = g_object_new(PRISM_TYPE_COMPLETION, NULL);
    self->session = g_object_ref(session);
    GtkSourceCompletion *completion = gtk_source_view_get_completion(view);
    g_object_set(completion, "show-icons", FALSE, "page-size", 8, NULL);
    /* Its list cannot open over an editor that is out of sight. */
    gtk_source_completion_block_interactive(completion);
    g_signal_connect_object(view, "map", G_CALLBACK(gtk_source_completion_unblock_interactive), completion,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(view, "unmap", G_CALLBACK(gtk_source_completion_block_interactive), completion,
                            G_CONNECT_SWAPPED);
    /* Nor may it stay open over a dialog or another window. */
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_object(focus, "leave", G_CALLBACK(gtk_source_completion_hide), completion, G_CONNECT_SWAPPED);
    gtk_widget_add_controller(GTK_WIDGET(view), focus);
    g_signal_connect_object(session, "finish-typing", G_CALLBACK(gtk_source_completion_hide), completion,
                            G_CONNECT_SWAPPED);
    g_signal_connect(view, "notify::vadjustment", G_CALLBACK(follow_scrolling), NULL);
    follow_scrolling(GTK_SCROLLABLE(view));
    gtk_source_completion_add_provider(completion, GTK_SOURCE_COMPLETION_PROVIDER(self));
}
