#include "model/file.h"

#include "model/edits.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

struct _PrismFile {
    GObject parent_instance;
    PrismSession *session;

    GFile *location;
    GFile *origin;
    char *symbol;
    gboolean is_raw;
    char *checksum; /* of what the location held when it was last read or written */
    gboolean has_crlf;

    GFileMonitor *monitor;
    gboolean changed_on_disk;
};

G_DEFINE_FINAL_TYPE(PrismFile, prism_file, G_TYPE_OBJECT)

static void tell(PrismFile *self)
{
    g_signal_emit_by_name(self, "changed");
}

gboolean prism_file_check_disk(PrismFile *self)
{
    if (!self->location)
        return FALSE;
    g_autoptr(GBytes) contents = prism_document_read(g_file_peek_path(self->location), NULL);
    g_autofree char *checksum = contents ? prism_contents_checksum(contents) : NULL;
    gboolean differs = g_strcmp0(checksum, self->checksum) != 0;
    /* Changed or gone: either way this may be the last copy of the text, so closing has to ask. */
    if (differs)
        prism_session_set_saved(self->session, NULL);
    self->changed_on_disk = differs && contents;
    tell(self);
    return self->changed_on_disk;
}

gboolean prism_file_get_changed_on_disk(PrismFile *self)
{
    return self->changed_on_disk;
}

static void on_disk_event(PrismFile *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
    if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT || event == G_FILE_MONITOR_EVENT_DELETED)
        prism_file_check_disk(self);
}

static void forget(PrismFile *self)
{
    if (self->monitor)
        g_file_monitor_cancel(self->monitor);
    g_clear_object(&self->monitor);
    g_clear_object(&self->location);
    g_clear_object(&self->origin);
    g_clear_pointer(&self->symbol, g_free);
    g_clear_pointer(&self->checksum, g_free);
    self->is_raw = self->has_crlf = self->changed_on_disk = FALSE;
}

static void on_loaded(PrismFile *self)
{
    forget(self);
    tell(self);
}

/* The text is what this file holds. */
static void settle_at(PrismFile *self, GFile *location, const char *checksum, gboolean has_crlf)
{
    GFile *kept = g_object_ref(location);
    GFile *origin = g_steal_pointer(&self->origin);
    forget(self);
    self->location = kept;
    self->origin = origin;
    self->checksum = g_strdup(checksum);
    self->has_crlf = has_crlf;
    /* A link stays as it is when its target changes. */
    g_autofree char *target = realpath(g_file_peek_path(kept), NULL);
    g_autoptr(GFile) watched = target ? g_file_new_for_path(target) : g_object_ref(kept);
    self->monitor = g_file_monitor_file(watched, G_FILE_MONITOR_NONE, NULL, NULL);
    if (self->monitor)
        g_signal_connect_object(self->monitor, "changed", G_CALLBACK(on_disk_event), self, G_CONNECT_SWAPPED);

    g_autoptr(GBytes) text = prism_session_dup_bytes(self->session);
    prism_session_set_saved(self->session, text);
    tell(self);
}

void prism_file_adopt(PrismFile *self, const PrismOpening *opening)
{
    prism_session_load(self->session, g_bytes_get_data(opening->document.text, NULL));
    if (prism_opening_is_text(opening)) {
        settle_at(self, opening->location, opening->checksum, opening->has_crlf);
        return;
    }
    self->origin = g_object_ref(opening->location);
    self->symbol = opening->symbol && opening->symbol[0] ? g_strdup(opening->symbol) : NULL;
    self->is_raw = opening->document.kind == PRISM_DOCUMENT_BINARY || opening->document.kind == PRISM_DOCUMENT_HEX;
    tell(self);
}

gboolean prism_file_reload(PrismFile *self, GError **error)
{
    g_autoptr(PrismOpening) opening = prism_opening_new(self->location, "", 0);
    if (!prism_opening_run(opening, NULL, error))
        return FALSE;
    if (!prism_opening_is_text(opening)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _("The file no longer holds source text."));
        return FALSE;
    }
    prism_session_replace_text(self->session, g_bytes_get_data(opening->document.text, NULL));
    settle_at(self, opening->location, opening->checksum, opening->has_crlf);
    return TRUE;
}

/* Also through a link. */
static gboolean is_same_file(GFile *a, GFile *b)
{
    GStatBuf one, other;
    return a && g_file_peek_path(b) && g_stat(g_file_peek_path(a), &one) == 0 &&
           g_stat(g_file_peek_path(b), &other) == 0 && one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

static gboolean write_to(GFile *target, GBytes *contents, GError **error)
{
    const char *path = prism_location_path(target, error);
    return path && prism_document_save(path, g_bytes_get_data(contents, NULL), g_bytes_get_size(contents), error);
}

gboolean prism_file_save(PrismFile *self, GFile *target, GError **error)
{
    if (is_same_file(self->origin, target)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                            _("it holds the machine code that this text was made from. Choose another name, or "
                              "use Export to write bytes."));
        return FALSE;
    }
    prism_session_finish_typing(self->session);
    g_autofree char *text = prism_session_dup_text(self->session);
    g_auto(GStrv) lines = self->has_crlf ? g_strsplit(text, "\n", -1) : NULL;
    char *written = lines ? g_strjoinv("\r\n", lines) : g_steal_pointer(&text);
    g_autoptr(GBytes) contents = g_bytes_new_take(written, strlen(written));
    if (!write_to(target, contents, error))
        return FALSE;
    g_autofree char *checksum = prism_contents_checksum(contents);
    settle_at(self, target, checksum, self->has_crlf);
    return TRUE;
}

gboolean prism_file_export(PrismFile *self, GFile *target, GBytes *contents, GError **error)
{
    if (is_same_file(self->location, target)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                            _("it holds this program’s text. Choose another name."));
        return FALSE;
    }
    return write_to(target, contents, error);
}

GFile *prism_file_get_location(PrismFile *self)
{
    return self->location;
}

GFile *prism_file_get_origin(PrismFile *self)
{
    return self->origin;
}

gboolean prism_file_is_raw(PrismFile *self)
{
    return self->is_raw;
}

static GFile *either_file(PrismFile *self)
{
    return self->location ? self->location : self->origin;
}

GFile *prism_file_dup_folder(PrismFile *self)
{
    return either_file(self) ? g_file_get_parent(either_file(self)) : NULL;
}

char *prism_file_dup_title(PrismFile *self)
{
    const char *example = prism_session_get_example_title(self->session);
    if (!either_file(self))
        return g_strdup(example ? example : _("Untitled Program"));
    g_autofree char *name = prism_location_name(either_file(self));
    if (self->symbol)
        /* Translators: a function, and the file that it is from. */
        return g_strdup_printf(_("%s in %s"), self->symbol, name);
    return self->location ? g_steal_pointer(&name) : g_strdup_printf(_("Bytes of %s"), name);
}

static const char *own_extension(const PrismProgram *program)
{
    if (program->architecture == PRISM_ARCHITECTURE_Y86)
        return "yo";
    return prism_syntax_is_gnu(program->syntax) ? "s" : "asm";
}

char *prism_file_suggest_name(PrismFile *self, const char *extension)
{
    if (!extension && self->location)
        return prism_location_name(self->location);
    g_autofree char *stem = self->symbol        ? g_strdelimit(g_utf8_make_valid(self->symbol, -1), "/.", '_')
                            : either_file(self) ? prism_location_name(either_file(self))
                                                /* Translators: the name of a new file. */
                                                : g_strdup(_("program"));
    char *dot = strrchr(stem, '.');
    if (dot && dot > stem)
        *dot = '\0';
    return g_strconcat(stem, ".", extension ? extension : own_extension(prism_session_get_program(self->session)),
                       NULL);
}

GVariant *prism_file_dup_state(PrismFile *self)
{
    g_autofree char *location = self->location ? g_file_get_uri(self->location) : NULL;
    g_autofree char *origin = self->origin ? g_file_get_uri(self->origin) : NULL;
    g_autofree char *text = prism_session_dup_text(self->session);
    return g_variant_ref_sink(g_variant_new(PRISM_FILE_STATE_TYPE, location, origin, self->checksum,
                                            prism_session_get_example_title(self->session), self->has_crlf, text));
}

void prism_file_restore_state(PrismFile *self, GVariant *state)
{
    const char *location = NULL, *origin = NULL, *checksum = NULL, *example = NULL, *text = NULL;
    gboolean has_crlf = FALSE;
    g_variant_get(state, "(m&sm&sm&sm&sb&s)", &location, &origin, &checksum, &example, &has_crlf, &text);
    prism_session_load_example(self->session, example, text);
    self->origin = origin ? g_file_new_for_uri(origin) : NULL;
    g_autoptr(GFile) file = location ? g_file_new_for_uri(location) : NULL;
    if (file && g_file_peek_path(file))
        settle_at(self, file, checksum, has_crlf);
    prism_session_set_saved(self->session, NULL);
    prism_file_check_disk(self);
    tell(self);
}

static void prism_file_finalize(GObject *object)
{
    forget(PRISM_FILE(object));
    g_object_unref(PRISM_FILE(object)->session);
    G_OBJECT_CLASS(prism_file_parent_class)->finalize(object);
}

static void prism_file_class_init(PrismFileClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = prism_file_finalize;
    g_signal_new("changed", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void prism_file_init(PrismFile *self)
{
}

PrismFile *prism_file_new(PrismSession *session)
{
    PrismFile *self = g_object_new(PRISM_TYPE_FILE, NULL);
    self->session = g_object_ref(session);
    g_signal_connect_object(session, "loaded", G_CALLBACK(on_loaded), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "notify::modified", G_CALLBACK(tell), self, G_CONNECT_SWAPPED);
    return self;
}
