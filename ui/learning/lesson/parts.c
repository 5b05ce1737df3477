#include "learning/lesson/parts.h"

#include "editor/colouring.h"
#include "learning/label.h"
#include "learning/lesson/live-figure.h"
#include "learning/lesson/paragraph.h"
#include "learning/tasks/task-card.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#define INDENT 24
#define MOST_DEPTH 6
#define MOST_COLOURED_LINES 200

static void colour_code(GtkLabel *label)
{
    PrismSession *session = g_object_get_data(G_OBJECT(label), "session");
    g_auto(GStrv) lines = g_strsplit(gtk_label_get_text(label), "\n", MOST_COLOURED_LINES);
    g_autoptr(PangoAttrList) all = pango_attr_list_new();
    for (int i = 0, start = 0; lines[i] && i + 1 < MOST_COLOURED_LINES; start += (int)strlen(lines[i++]) + 1) {
        g_autoptr(PangoAttrList) colours = prism_colouring_of_text(session, lines[i]);
        pango_attr_list_splice(all, colours, start, (int)strlen(lines[i]));
    }
    gtk_label_set_attributes(label, all);
}

static GtkWidget *new_code(PrismSession *session, const PrismLessonPart *part)
{
    g_autofree char *text = g_strchomp(g_strdup(part->text));
    GtkWidget *label = prism_wrapped_label_new(text, "code");
    gtk_label_set_selectable(GTK_LABEL(label), TRUE);
    if (g_str_equal(part->language, "asm")) {
        g_object_set_data(G_OBJECT(label), "session", session);
        g_signal_connect_object(prism_session_get_buffer(session), "notify::style-scheme", G_CALLBACK(colour_code),
                                label, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
        colour_code(GTK_LABEL(label));
    }
    return label;
}

static void read_image(GTask *task, gpointer picture, gpointer path, GCancellable *cancellable)
{
    g_task_return_pointer(task, gdk_texture_new_from_filename(path, NULL), g_object_unref);
}

static void on_image_read(GObject *box, GAsyncResult *result, gpointer unused)
{
    g_autoptr(GdkPaintable) image = g_task_propagate_pointer(G_TASK(result), NULL);
    GtkLabel *words = GTK_LABEL(gtk_widget_get_first_child(GTK_WIDGET(box)));
    if (!image)
        return;
    GtkWidget *picture = g_object_new(GTK_TYPE_PICTURE, "paintable", image, "content-fit", GTK_CONTENT_FIT_SCALE_DOWN,
                                      "alternative-text", gtk_label_get_text(words), NULL);
    /* A picture asks for the height that it would have at the full width, even if it is never that large. */
    int width = gdk_paintable_get_intrinsic_width(image);
    gtk_box_prepend(GTK_BOX(box), g_object_new(ADW_TYPE_CLAMP, "child", picture, "maximum-size", width,
                                               "tightening-threshold", width, NULL));
}

/* Its description is its caption, and all that shows of a file that is no picture. */
static GtkWidget *new_image(const PrismLessonPart *part)
{
    g_autofree char *words = prism_lesson_part_words(part);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6),
              *caption = prism_wrapped_label_new(words, "figure-caption");
    gtk_label_set_xalign(GTK_LABEL(caption), 0.5F);
    gtk_box_append(GTK_BOX(box), caption);
    g_autoptr(GTask) task = g_task_new(box, NULL, on_image_read, NULL);
    g_task_set_task_data(task, g_strdup(part->text), g_free);
    g_task_run_in_thread(task, read_image);
    return box;
}

static GtkWidget *new_content(PrismSession *session, const PrismLesson *lesson, const PrismLessonPart *part)
{
    GtkWidget *label;
    switch (part->kind) {
    case PRISM_LESSON_CODE: return new_code(session, part);
    case PRISM_LESSON_PROGRAM: return prism_wrapped_label_new(_("← The program is in the editor."), "program-note");
    case PRISM_LESSON_FIGURE: return prism_live_figure_new(part->text);
    case PRISM_LESSON_IMAGE: return new_image(part);
    case PRISM_LESSON_RULE: return gtk_separator_new(GTK_ORIENTATION_HORIZONTAL);
    case PRISM_LESSON_TASK: return prism_task_card_new(session, lesson, part->task);
    default:
        label = prism_paragraph_new(session, lesson, part);
        gtk_widget_add_css_class(label, part->kind == PRISM_LESSON_PARAGRAPH ? "prose"
                                        : part->level <= 2                   ? "section"
                                                                             : "subsection");
        return label;
    }
}

GtkWidget *prism_lesson_part_widget(PrismSession *session, const PrismLesson *lesson, const PrismLessonPart *part)
{
    GtkWidget *content = new_content(session, lesson, part);
    if (!part->depth && !part->is_quoted)
        return content;
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    if (part->depth) {
        GtkWidget *marker =
            g_object_new(GTK_TYPE_LABEL, "label", part->marker ? part->marker : "", "xalign", 1.0, "valign",
                         GTK_ALIGN_START, "css-classes", (const char *[]){"marker", NULL}, NULL);
        gtk_widget_set_margin_start(marker, INDENT * ((int)MIN(part->depth, MOST_DEPTH) - 1));
        gtk_box_append(GTK_BOX(row), marker);
        gtk_widget_add_css_class(row, "item");
    }
    if (part->is_quoted)
        gtk_widget_add_css_class(row, "quoted");
    gtk_widget_set_hexpand(content, TRUE);
    gtk_box_append(GTK_BOX(row), content);
    return row;
}

GtkWidget *prism_lesson_mistake_widget(const PrismLesson *lesson, const PrismLessonMistake *mistake)
{
    g_autofree char *name = g_filename_display_basename(lesson->id);
    /* Translators: a mistake in a lesson: its file, its line, and what is wrong. */
    g_autofree char *text = g_strdup_printf(_("%s, line %u: %s"), name, mistake->line, mistake->message);
    return prism_wrapped_label_new(text, "mistake");
}
