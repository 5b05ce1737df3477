#include "jit/given-names.h"

/* Each is kept with its text after it. */
bool prism_names_add(PrismContext *context, GivenName name)
{
    size_t size = strlen(name.text) + 1;
    if (!prism_vector_reserve(&context->names, 1, sizeof name + size))
        return false;
    memcpy(mempcpy((char *)context->names.items + context->names.count, &name, sizeof name), name.text, size);
    context->names.count += sizeof name + size;
    return true;
}

bool prism_names_next(const PrismContext *context, size_t *at, GivenName *name)
{
    if (*at == context->names.count)
        return false;
    const char *kept = (const char *)context->names.items + *at;
    memcpy(name, kept, sizeof *name);
    name->text = kept + sizeof *name;
    *at += sizeof *name + strlen(name->text) + 1;
    return true;
}

PrismStatus prism_label_set_name(PrismContext *context, PrismLabel label, const char *name)
{
    if (!context)
        return PRISM_ERROR_NO_MEMORY;
    uint32_t index = label.id - context->first_label_id;
    if (index >= context->labels.count || !name || !*name)
        return prism_context_fail(context, PRISM_ERROR_BAD_LABEL);
    return prism_names_add(context, (GivenName){index, false, name})
               ? PRISM_OK
               : prism_context_fail(context, PRISM_ERROR_NO_MEMORY);
}
