#include "document/machine.h"
#include "model/edits.h"
#include "model/file-private.h"

#include <glib/gi18n-lib.h>

/* In characters. A C++ name can be longer than a file's may be. */
#define LONGEST_STEM 60

G_DEFINE_FINAL_TYPE(PrismFile, prism_file, G_TYPE_OBJECT)

static void take_model(PrismFile *self, GBytes *model)
{
    g_bytes_unref(self->model);
    self->model = model;
}

static void on_loaded(PrismFile *self)
{
    const PrismOpening *made = self->adopted && !prism_opening_is_text(self->adopted) ? self->adopted : NULL;
    self->document++;
    prism_file_set_location(self, NULL, NULL);
    g_clear_object(&self->origin);
    self->origin = made ? g_object_ref(made->location) : NULL;
    g_clear_pointer(&self->binary, prism_binary_unref);
    self->binary = made && made->binary ? prism_binary_ref(made->binary) : NULL;
    self->function = made ? made->function : NULL;
    self->is_raw = made && (made->document.kind == PRISM_DOCUMENT_FLAT || made->document.kind == PRISM_DOCUMENT_HEX);
    take_model(self, g_bytes_new_static("", 0));
    tell(self);
}

/* The session's text is what was read. */
static void settle(PrismFile *self, const PrismOpening *opening)
{
    prism_file_set_location(self, opening->location, opening->checksum);
    take_model(self, g_bytes_ref(opening->contents));
    g_autoptr(GBytes) text = prism_session_dup_bytes(self->session);
    prism_session_set_saved(self->session, text);
    tell(self);
}

void prism_file_adopt(PrismFile *self, const PrismOpening *opening)
{
    const char *path = prism_opening_is_text(opening) ? g_file_peek_path(opening->location) : NULL;
    self->adopted = opening;
    prism_session_load_full(self->session, (PrismLoading){g_bytes_get_data(opening->document.text, NULL),
                                                          .charset = opening->document.charset, .path = path});
    self->adopted = NULL;
    if (path)
        settle(self, opening);
}

gboolean prism_file_reload(PrismFile *self, const PrismOpening *opening, GError **error)
{
    if (!prism_opening_is_text(opening)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _("The file no longer holds source text."));
        return FALSE;
    }
    prism_session_replace_text(self->session, g_bytes_get_data(opening->document.text, NULL));
    prism_session_set_charset(self->session, opening->document.charset);
    settle(self, opening);
    return TRUE;
}

void prism_file_use_utf8(PrismFile *self)
{
    const char *charset = prism_session_get_charset(self->session);
    gsize size = 0;
    const char *old = g_bytes_get_data(self->model, &size);
    char *model = charset && size > 0 ? g_convert(old, size, "UTF-8", charset, NULL, &size, NULL) : NULL;
    if (model)
        take_model(self, g_bytes_new_take(model, size));
    prism_session_set_charset(self->session, NULL);
    tell(self);
}

PrismSession *prism_file_get_session(PrismFile *self)
{
    return self->session;
}

GFile *prism_file_get_location(PrismFile *self)
{
    return self->location;
}

GFile *prism_file_get_origin(PrismFile *self)
{
    return self->origin;
}

PrismBinary *prism_file_get_binary(PrismFile *self)
{
    return self->binary;
}

const PrismBinaryFunction *prism_file_get_function(PrismFile *self)
{
    return self->function;
}

gboolean prism_file_is_as_compiled(PrismFile *self)
{
    return self->function && !self->location && !prism_session_get_modified(self->session);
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

/* Once the text is saved, it goes by its own file's name. */
static char *dup_function_name(PrismFile *self)
{
    return self->function && !self->location ? prism_readable_name(self->function->name) : NULL;
}

char *prism_file_dup_title(PrismFile *self)
{
    const char *example = prism_session_get_example_title(self->session);
    if (!either_file(self))
        return g_strdup(example ? example : _("Untitled Program"));
    g_autofree char *name = prism_location_name(either_file(self));
    g_autofree char *function = dup_function_name(self);
    if (function)
        /* Translators: a function, and the file that it is from. */
        return g_strdup_printf(_("%s in %s"), function, name);
    return self->location ? g_steal_pointer(&name) : g_strdup_printf(_("Bytes of %s"), name);
}

static const char *own_extension(const PrismProgram *program)
{
    if (program->is_records)
        return "yo";
    const char *extension = prism_machine_of(program)->extension;
    return extension ? extension : prism_syntax_is_gnu(program->syntax) ? "s" : "asm";
}

char *prism_file_suggest_name(PrismFile *self, const char *extension)
{
    if (!extension && self->location)
        return prism_location_name(self->location);
    g_autofree char *function = dup_function_name(self);
    g_autofree char *stem =
        function
            ? g_strdelimit(g_utf8_substring(function, 0, MIN(g_utf8_strlen(function, -1), LONGEST_STEM)), "/.", '_')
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
    GVariant *model = g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, self->model, TRUE);
    return g_variant_ref_sink(g_variant_new("(msmsmsmsms@ays)", location, origin, self->checksum,
                                            prism_session_get_example_title(self->session),
                                            prism_session_get_charset(self->session), model, text));
}

void prism_file_restore_state(PrismFile *self, GVariant *state)
{
    const char *location = NULL, *origin = NULL, *checksum = NULL, *example = NULL, *charset = NULL, *text = NULL;
    g_autoptr(GVariant) model = NULL;
    g_variant_get(state, "(m&sm&sm&sm&sm&s@ay&s)", &location, &origin, &checksum, &example, &charset, &model, &text);
    g_autoptr(GFile) file = location ? g_file_new_for_uri(location) : NULL;
    const char *path = file ? g_file_peek_path(file) : NULL;
    prism_session_load_full(self->session, (PrismLoading){text, example, g_intern_string(charset), path});
    take_model(self, g_variant_get_data_as_bytes(model));
    self->origin = origin ? g_file_new_for_uri(origin) : NULL;
    if (path)
        prism_file_set_location(self, file, checksum);
    prism_session_set_saved(self->session, NULL);
    prism_file_check_disk(self);
    tell(self);
}

static void prism_file_finalize(GObject *object)
{
    PrismFile *self = PRISM_FILE(object);
    prism_file_set_location(self, NULL, NULL);
    g_clear_object(&self->origin);
    g_clear_pointer(&self->binary, prism_binary_unref);
    g_bytes_unref(self->model);
    g_object_unref(self->session);
    G_OBJECT_CLASS(prism_file_parent_class)->finalize(object);
}

static void prism_file_class_init(PrismFileClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = prism_file_finalize;
    g_signal_new("changed", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void prism_file_init(PrismFile *self)
{
    self->model = g_bytes_new_static("", 0);
}

PrismFile *prism_file_new(PrismSession *session)
{
    PrismFile *self = g_object_new(PRISM_TYPE_FILE, NULL);
    self->session = g_object_ref(session);
    g_signal_connect_object(session, "loaded", G_CALLBACK(on_loaded), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "notify::modified", G_CALLBACK(tell), self, G_CONNECT_SWAPPED);
    return self;
}
