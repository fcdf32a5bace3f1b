/* Noticing other instances at work on this machine, whoever runs them. */
#pragma once

#include <glib.h>

/* Announces this one, until the result is given to cla_company_leave() or the process ends. */
int cla_company_join(void);
void cla_company_leave(int membership);

gboolean cla_company_has_others(int membership);
