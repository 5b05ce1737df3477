/* Asks a binary everything, and checks what must hold however odd its file was. The fuzzer does this too. */
#pragma once

#include "binary/binary.h"

static inline void probe_binary(const PrismBinary *binary)
{
    const PrismObject *object = prism_binary_object(binary);
    unsigned count;
    const PrismBinaryFunction *functions = prism_binary_functions(binary, &count);
    for (unsigned i = 0; i < count; i++) {
        const PrismBinaryFunction *function = &functions[i];
        g_assert_true(function->size > 0 && prism_is_printable(function->name));
        g_assert_true(prism_binary_section_at(binary, function->address + function->size - 1) == function->section);
        g_assert_true(prism_binary_function_at(binary, function->address + function->size - 1) == function);
        g_free(prism_demangle(function->name, true));
        for (uint32_t at = 0; at < MIN(function->size, 32); at++)
            prism_binary_destination(binary, function->address + at);
    }
    for (unsigned i = 0; i < object->fixups->len; i++) {
        PrismReferent referent = prism_binary_name_of_fixup(binary, &g_array_index(object->fixups, PrismFixup, i), 4);
        g_assert_true(!referent.kind || prism_is_printable(referent.name));
        prism_binary_string_at(binary, referent.address + referent.offset);
    }
    if (count) {
        g_assert_nonnull(prism_binary_find_function(binary, functions[count / 2].name));
        g_array_unref(prism_binary_callers(binary, &functions[count / 2]));
    }
}
