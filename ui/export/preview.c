#include "export/preview.h"
#include "dialogs/choosers.h"
#include "dialogs/dialogs.h"
#include "dialogs/toast.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define CHECKER_SIZE 8
#define LARGEST_ZOOM 1.25
/* Of a long command, only the end is shown, where its options are. */
#define MOST_SHOWN_CHARACTERS 240

struct _PrismPreview {
    AdwBin parent_instance;

    GPtrArray *pages;
    unsigned page;
    PrismFileOptions file;
    char *name, *command;
    char *path; /* that was chosen, until the pages are written there */
    bool is_coming, is_unshared;
    bool is_awaited; /* the pages that are coming are to be written */

    GtkDropDown *formats;

    AdwBin *choices;
    GtkOverlay *toasts;
    GtkStack *stack;
    GtkDrawingArea *paper;
    GtkLabel *problem, *position, *command_label;
    GtkWidget *previous, *next, *save_button, *actions;
};

G_DEFINE_FINAL_TYPE(PrismPreview, prism_preview, ADW_TYPE_BIN)

static void draw_checkers(cairo_t *cr, const PrismPalette *palette, double width, double height)
{
    prism_color_set_source(cr, prism_color_mix(palette->ink, palette->paper, 0.08));
    for (int row = 0; row * CHECKER_SIZE < height; row++) {
        for (int column = row % 2; column * CHECKER_SIZE < width; column += 2)
            cairo_rectangle(cr, column * CHECKER_SIZE, row * CHECKER_SIZE, CHECKER_SIZE, CHECKER_SIZE);
    }
    cairo_fill(cr);
}

static void draw_page(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    PrismPreview *self = data;
    if (!self->pages)
        return;
    const PrismScene *page = self->pages->pdata[self->page];
    double zoom = MIN(MIN((width - 2) / page->width, (height - 2) / page->height), LARGEST_ZOOM);
    double shown_width = floor(page->width * zoom), shown_height = floor(page->height * zoom);
    if (shown_width < 1 || shown_height < 1)
        return;
    cairo_translate(cr, floor((width - shown_width) / 2), floor((height - shown_height) / 2));
    cairo_set_source_rgba(cr, 0.5, 0.5, 0.5, 0.4);
    cairo_rectangle(cr, -1, -1, shown_width + 2, shown_height + 2);
    cairo_fill(cr);

    cairo_rectangle(cr, 0, 0, shown_width, shown_height);
    cairo_clip(cr);
    prism_color_set_source(cr, page->palette->paper);
    cairo_paint(cr);
    if (self->file.transparent)
        draw_checkers(cr, page->palette, shown_width, shown_height);
    cairo_scale(cr, zoom, zoom);
    prism_scene_draw(page, cr);
}

static void show_page(PrismPreview *self, unsigned index)
{
    unsigned count = self->pages->len;
    self->page = MIN(index, count - 1);
    const PrismScene *page = self->pages->pdata[self->page];
    double scale = self->file.format == PRISM_FORMAT_PNG ? self->file.scale : 1;
    g_autofree char *position =
        count > 1 ? g_strdup_printf(_("Page %u of %u"), self->page + 1, count)
                  : g_strdup_printf(_("%.0f × %.0f pixels"), ceil(page->width * scale), ceil(page->height * scale));
    gtk_label_set_text(self->position, position);
    gtk_widget_set_visible(self->previous, count > 1);
    gtk_widget_set_visible(self->next, count > 1);
    gtk_widget_set_sensitive(self->previous, self->page > 0);
    gtk_widget_set_sensitive(self->next, self->page + 1 < count);
    g_autofree char *description = g_utf8_make_valid(page->description->str, -1);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->paper), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
    gtk_widget_queue_draw(GTK_WIDGET(self->paper));
}

static void turn_page(PrismPreview *self, GtkWidget *button)
{
    show_page(self, button == self->next ? self->page + 1 : self->page - 1);
}

static void show_command(PrismPreview *self)
{
    glong skipped = MAX(g_utf8_strlen(self->command, -1) - MOST_SHOWN_CHARACTERS, 0);
    g_autofree char *shown = g_strconcat(skipped ? "…" : "", g_utf8_offset_to_pointer(self->command, skipped), NULL);
    gtk_label_set_text(self->command_label, g_strdelimit(shown, "\r\n\t", ' '));
}

static void write_unless_replacing(PrismPreview *self);

void prism_preview_show(PrismPreview *self, const PrismPreviewContent *content)
{
    g_clear_pointer(&self->pages, g_ptr_array_unref);
    g_free(self->name);
    g_free(self->command);
    self->pages = content->pages;
    self->file = content->file;
    self->formats = content->formats;
    self->is_coming = content->is_coming;
    self->is_unshared = content->is_unshared;
    self->name = g_strdup(content->name);
    self->command = g_utf8_make_valid(self->pages ? content->command : "", -1);

    show_command(self);
    gtk_stack_set_visible_child_name(self->stack, self->pages ? "pages" : "problem");
    gtk_widget_set_sensitive(self->save_button, self->pages != NULL);
    gtk_widget_set_sensitive(self->actions, self->pages != NULL);
    if (self->pages)
        show_page(self, self->page);
    else
        gtk_label_set_text(self->problem, content->problem);

    bool is_due = self->is_awaited && self->pages;
    self->is_awaited &= self->is_coming;
    if (is_due)
        write_unless_replacing(self);
}

void prism_preview_tell(PrismPreview *self, const char *sentence)
{
    prism_toast_show(self->toasts, sentence);
}

bool prism_copy_page(GtkWidget *widget, PrismScene *page, const PrismFileOptions *options, GError **error)
{
    PrismFileOptions as_png = {PRISM_FORMAT_PNG, options->transparent, options->scale};
    PrismFileOptions as_svg = {PRISM_FORMAT_SVG, options->transparent};
    g_autoptr(GBytes) png = prism_format_write(&page, 1, &as_png, error);
    g_autoptr(GBytes) svg = png ? prism_format_write(&page, 1, &as_svg, error) : NULL;
    if (!svg)
        return false;
    GdkContentProvider *formats[] = {gdk_content_provider_new_for_bytes("image/png", png),
                                     gdk_content_provider_new_for_bytes("image/svg+xml", svg)};
    g_autoptr(GdkContentProvider) content = gdk_content_provider_new_union(formats, G_N_ELEMENTS(formats));
    gdk_clipboard_set_content(gtk_widget_get_clipboard(widget), content);
    return true;
}

static void copy_image(PrismPreview *self)
{
    g_autoptr(GError) error = NULL;
    if (prism_copy_page(GTK_WIDGET(self), self->pages->pdata[self->page], &self->file, &error))
        prism_toast_show(self->toasts, _("Image copied"));
    else
        prism_dialog_show_error(GTK_WIDGET(self), _("Could Not Copy"), error->message);
}

static void copy_command(PrismPreview *self)
{
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), self->command);
    prism_toast_show(self->toasts, _("Command copied"));
}

/* A name that ends in another format's extension gets that format. */
static PrismFileOptions chosen_options(const PrismPreview *self)
{
    PrismFileOptions options = self->file;
    prism_format_for_path(self->path, &options.format);
    return options;
}

static void tell_written(PrismPreview *self, const GError *error)
{
    if (error) {
        prism_dialog_show_error(GTK_WIDGET(self), _("Could Not Export"), error->message);
        return;
    }
    g_auto(GStrv) paths = prism_format_paths(self->path, self->pages->len, chosen_options(self).format);
    g_autofree char *first = g_filename_display_basename(paths[0]);
    g_autofree char *last = g_filename_display_basename(paths[g_strv_length(paths) - 1]);
    g_autofree char *sentence = paths[1] ? g_strdup_printf(_("Exported the files “%s” through “%s”"), first, last)
                                         : g_strdup_printf(_("Exported “%s”"), first);
    prism_toast_show(self->toasts, sentence);
}

static bool write_pages(const PrismPreview *self, GError **error)
{
    PrismFileOptions options = chosen_options(self);
    return prism_format_save(self->path, self->pages, &options, error);
}

static void write_in_thread(GTask *task, gpointer self, gpointer unused, GCancellable *cancellable)
{
    GError *error = NULL;
    if (write_pages(self, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static gboolean stay_open(void)
{
    return GDK_EVENT_STOP;
}

/* Text is for one thread at a time. While one writes the pages they are not drawn, and nothing can change them. */
static void set_writing(PrismPreview *self, bool is_writing)
{
    GtkRoot *dialog = gtk_widget_get_root(GTK_WIDGET(self));
    if (is_writing)
        g_signal_connect(dialog, "close-request", G_CALLBACK(stay_open), NULL);
    else
        g_signal_handlers_disconnect_by_func(dialog, stay_open, NULL);
    gtk_widget_set_sensitive(GTK_WIDGET(self), !is_writing);
    gtk_widget_set_visible(GTK_WIDGET(self->paper), !is_writing);
    gtk_label_set_text(self->problem, _("Exporting…"));
    gtk_stack_set_visible_child_name(self->stack, is_writing ? "problem" : "pages");
}

static void written(GObject *self, GAsyncResult *result, gpointer unused)
{
    g_autoptr(GError) error = NULL;
    g_task_propagate_boolean(G_TASK(result), &error);
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    set_writing(PRISM_PREVIEW(self), false);
    tell_written(PRISM_PREVIEW(self), error);
}

static void write_files(PrismPreview *self)
{
    if (self->is_unshared) {
        set_writing(self, true);
        g_autoptr(GTask) task = g_task_new(self, NULL, written, NULL);
        g_task_run_in_thread(task, write_in_thread);
        return;
    }
    g_autoptr(GError) error = NULL;
    write_pages(self, &error);
    tell_written(self, error);
}

static void replacing_answered(GtkWidget *parent, const char *id, gpointer data)
{
    if (g_str_equal(id, "replace"))
        write_files(PRISM_PREVIEW(parent));
}

/* The chooser asked about the name that was typed, but not about the numbered ones made from it. */
static void write_unless_replacing(PrismPreview *self)
{
    g_auto(GStrv) paths = prism_format_paths(self->path, self->pages->len, chosen_options(self).format);
    for (unsigned i = 0; paths[1] && paths[i]; i++) {
        if (!g_file_test(paths[i], G_FILE_TEST_EXISTS))
            continue;
        g_autofree char *name = g_filename_display_basename(paths[i]);
        g_autofree char *body = g_strdup_printf(_("Each page gets a numbered file, and “%s” is already there."), name);
        PrismQuestion question = {
            _("Replace Numbered Files?"), body,
            .choices = {{"cancel", _("_Cancel")}, {"replace", _("_Replace All"), ADW_RESPONSE_DESTRUCTIVE}},
            .answered = replacing_answered};
        prism_dialog_ask(GTK_WIDGET(self), &question);
        return;
    }
    write_files(self);
}

static void file_chosen(GtkWidget *parent, GFile *file, gpointer data)
{
    PrismPreview *self = PRISM_PREVIEW(parent);
    if (!file || !self->pages)
        return;
    g_free(self->path);
    self->path = g_file_get_path(file);
    if (!self->path) {
        prism_dialog_show_error(parent, _("Could Not Export"), _("Choose a folder on this computer."));
        return;
    }
    /* Each format has its own pages: those for HTML can be pointed at, and those for PDF fit on paper. */
    if (self->formats)
        gtk_drop_down_set_selected(self->formats, chosen_options(self).format);
    self->is_awaited = self->is_coming;
    if (self->pages)
        write_unless_replacing(self);
}

static void save(PrismPreview *self)
{
    prism_choose_file_to_save(GTK_WIDGET(self), &(PrismFileRequest){_("Export"), self->name, .chosen = file_chosen});
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    adw_bin_set_child(PRISM_PREVIEW(object)->choices, g_value_get_object(value));
}

static void finalize(GObject *object)
{
    PrismPreview *self = PRISM_PREVIEW(object);
    g_clear_pointer(&self->pages, g_ptr_array_unref);
    g_free(self->name);
    g_free(self->command);
    g_free(self->path);
    G_OBJECT_CLASS(prism_preview_parent_class)->finalize(object);
}

static void prism_preview_class_init(PrismPreviewClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    object_class->set_property = set_property;
    object_class->finalize = finalize;
    g_object_class_install_property(object_class, 1,
                                    g_param_spec_object("choices", NULL, NULL, GTK_TYPE_WIDGET, G_PARAM_WRITABLE));

    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/preview.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismPreview, choices);
    gtk_widget_class_bind_template_child(widget_class, PrismPreview, toasts);
    gtk_widget_class_bind_template_child(widget_class, PrismPreview, stack);
    gtk_widget_class_bind_template_child(widget_class, PrismPreview, paper);
    gtk_widget_class_bind_template_child(widget_class, PrismPreview, problem);
    gtk_widget_class_bind_template_child(widget_class, PrismPreview, position);
    gtk_widget_class_bind_template_child(widget_class, PrismPreview, command_label);
    gtk_widget_class_bind_template_child(widget_class, PrismPreview, previous);
    gtk_widget_class_bind_template_child(widget_class, PrismPreview, next);
    gtk_widget_class_bind_template_child(widget_class, PrismPreview, save_button);
    gtk_widget_class_bind_template_child(widget_class, PrismPreview, actions);
    gtk_widget_class_bind_template_callback(widget_class, turn_page);
    gtk_widget_class_bind_template_callback(widget_class, copy_image);
    gtk_widget_class_bind_template_callback(widget_class, copy_command);
    gtk_widget_class_bind_template_callback(widget_class, save);
}

static void prism_preview_init(PrismPreview *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(self->paper, draw_page, self, NULL);
}
