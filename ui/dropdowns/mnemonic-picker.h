/* The mnemonic dropdown's popover: the everyday instructions, and the rest by family or search, up to a
 * chosen processor. It emits "picked" with the PrismMnemonic. */
#pragma once

#include "isa/meaning.h"

#include <gtk/gtk.h>

#define PRISM_TYPE_MNEMONIC_PICKER (prism_mnemonic_picker_get_type())
G_DECLARE_FINAL_TYPE(PrismMnemonicPicker, prism_mnemonic_picker, PRISM, MNEMONIC_PICKER, GtkPopover)

/* Call before it pops up: it starts again from the everyday instructions of that mode. Its limit stays. */
void prism_mnemonic_picker_reset(PrismMnemonicPicker *self, PrismMode mode);

PrismLevel prism_mnemonic_picker_get_limit(PrismMnemonicPicker *self);
