/* GIO, JSON-GLib and Capstone take longer to load than a small program takes to assemble, and most commands never call
 * them. So each function that we use of them is defined here, and loads its library when it is first called. */
#include <capstone/capstone.h>
#include <dlfcn.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <json-glib/json-glib.h>

#define GIO "libgio-2.0.so.0"
#define JSON "libjson-glib-1.0.so.0"
#define CAPSTONE "libcapstone.so." G_STRINGIFY(CS_API_MAJOR)

static void *find(const char *library, const char *name, void **known)
{
    void *function = g_atomic_pointer_get(known);
    if (function)
        return function;
    void *handle = dlopen(library, RTLD_LAZY);
    if (!handle || !(function = dlsym(handle, name))) {
        fprintf(stderr, _("asmprism: error: the installation is incomplete: %s\n"), dlerror());
        exit(EXIT_FAILURE);
    }
    g_atomic_pointer_set(known, function);
    return function;
}

#define REAL(library, name)                                                                                            \
    ({                                                                                                                 \
        static void *known;                                                                                            \
        (typeof(name) *)find(library, #name, &known);                                                                  \
    })

/* clang-format off */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): they are lists. */
#define LATE(library, type, name, parameters, arguments) type name parameters { return REAL(library, name) arguments; }

LATE(CAPSTONE, cs_err, cs_open, (cs_arch arch, cs_mode mode, csh *handle), (arch, mode, handle))
LATE(CAPSTONE, cs_err, cs_close, (csh *handle), (handle))
LATE(CAPSTONE, cs_err, cs_option, (csh handle, cs_opt_type type, size_t value), (handle, type, value))
LATE(CAPSTONE, const char *, cs_reg_name, (csh handle, unsigned reg_id), (handle, reg_id))
LATE(CAPSTONE, void, cs_free, (cs_insn *insn, size_t count), (insn, count))
LATE(CAPSTONE, size_t, cs_disasm,
     (csh handle, const uint8_t *code, size_t code_size, uint64_t address, size_t count, cs_insn **insn),
     (handle, code, code_size, address, count, insn))

#define JSON_MEMBER(kind, type)                                                                                        \
    LATE(JSON, void, json_object_set_##kind##_member, (JsonObject *object, const char *member_name, type value),       \
         (object, member_name, value))
#define JSON_ELEMENT(kind, type)                                                                                       \
    LATE(JSON, void, json_array_add_##kind##_element, (JsonArray *array, type value), (array, value))

JSON_MEMBER(array, JsonArray *)
JSON_MEMBER(boolean, gboolean)
JSON_MEMBER(int, gint64)
JSON_MEMBER(object, JsonObject *)
JSON_MEMBER(string, const char *)
JSON_ELEMENT(object, JsonObject *)
JSON_ELEMENT(string, const char *)
LATE(JSON, JsonArray *, json_array_new, (void), ())
LATE(JSON, JsonObject *, json_object_new, (void), ())
LATE(JSON, void, json_object_unref, (JsonObject *object), (object))
LATE(JSON, JsonArray *, json_object_get_array_member, (JsonObject *object, const char *member_name),
     (object, member_name))
LATE(JSON, JsonNode *, json_node_alloc, (void), ())
LATE(JSON, JsonNode *, json_node_init_object, (JsonNode *node, JsonObject *object), (node, object))
LATE(JSON, void, json_node_unref, (JsonNode *node), (node))
LATE(JSON, char *, json_to_string, (JsonNode *node, gboolean pretty), (node, pretty))

LATE(GIO, GQuark, g_io_error_quark, (void), ())
LATE(GIO, char *, g_content_type_get_description, (const char *type), (type))
LATE(GIO, gboolean, g_content_type_is_a, (const char *type, const char *supertype), (type, supertype))
LATE(GIO, gboolean, g_content_type_is_unknown, (const char *type), (type))
LATE(GIO, char *, g_content_type_guess,
     (const char *filename, const guchar *data, gsize data_size, gboolean *result_uncertain),
     (filename, data, data_size, result_uncertain))
LATE(GIO, char **, g_resource_enumerate_children,
     (GResource *resource, const char *path, GResourceLookupFlags lookup_flags, GError **error),
     (resource, path, lookup_flags, error))
LATE(GIO, GBytes *, g_resource_lookup_data,
     (GResource *resource, const char *path, GResourceLookupFlags lookup_flags, GError **error),
     (resource, path, lookup_flags, error))
LATE(GIO, void, g_cancellable_release_fd, (GCancellable *cancellable), (cancellable))
/* clang-format on */

/* Every run asks these, and here it has no cancellable. */
gboolean g_cancellable_is_cancelled(GCancellable *cancellable)
{
    return cancellable && REAL(GIO, g_cancellable_is_cancelled)(cancellable);
}

gboolean g_cancellable_set_error_if_cancelled(GCancellable *cancellable, GError **error)
{
    return cancellable && REAL(GIO, g_cancellable_set_error_if_cancelled)(cancellable, error);
}

int g_cancellable_get_fd(GCancellable *cancellable)
{
    return cancellable ? REAL(GIO, g_cancellable_get_fd)(cancellable) : -1;
}

/* Compiled-in files register themselves before main(). GIO hears of them when one is wanted. */
static GSList *waiting_resources;

void g_static_resource_init(GStaticResource *static_resource)
{
    waiting_resources = g_slist_prepend(waiting_resources, static_resource);
}

void g_static_resource_fini(GStaticResource *static_resource)
{
}

static void register_resources(void)
{
    static gsize are_registered;
    if (!g_once_init_enter(&are_registered))
        return;
    for (const GSList *link = waiting_resources; link; link = link->next)
        REAL(GIO, g_static_resource_init)(link->data);
    g_once_init_leave(&are_registered, 1);
}

GResource *g_static_resource_get_resource(GStaticResource *static_resource)
{
    register_resources();
    return REAL(GIO, g_static_resource_get_resource)(static_resource);
}

GBytes *g_resources_lookup_data(const char *path, GResourceLookupFlags lookup_flags, GError **error)
{
    register_resources();
    return REAL(GIO, g_resources_lookup_data)(path, lookup_flags, error);
}

char **g_resources_enumerate_children(const char *path, GResourceLookupFlags lookup_flags, GError **error)
{
    register_resources();
    return REAL(GIO, g_resources_enumerate_children)(path, lookup_flags, error);
}
