/* GTK leaves some controls without a name for a screen reader: the button that takes the focus in a dropdown, a list's
 * rows, and a button with a label of our own. From this call on, each is named after the text that it shows. */
#pragma once

void prism_names_install(void);
