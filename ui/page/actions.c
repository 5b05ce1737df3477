/* Gives a window all that can be done with its page. */
#include "page/page-private.h"

void prism_page_add_actions(PrismPage *self, GActionMap *map)
{
    prism_page_add_editing(self, map);
    prism_page_add_opening(self, map);
    prism_page_add_lessons(self, map);
    prism_page_add_saving(self, map);
    prism_page_add_output(self, map);
    self->trail = prism_trail_new(self, map);
    g_signal_connect_swapped(self, "destroy", G_CALLBACK(prism_trail_free), self->trail);
}
