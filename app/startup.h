/* What the window and the command line both do first. */
#pragma once

void app_start(void);
