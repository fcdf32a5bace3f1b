/* Noticing other instances at work on this machine, whoever runs them. */
#pragma once

#include <glib.h>

/* Announces this one, until the result is given to cla_instance_lock_release() or the process ends.
 */
int cla_instance_lock_take(void);
void cla_instance_lock_release(int instance_lock);

gboolean cla_instance_lock_has_others(int instance_lock);
