/* A document in the terminal, with its answers last, where the eye is. */
#pragma once

#include "present/document/document.h"

typedef enum {
    CLA_VOLUME_QUIET,  /* only warnings and problems */
    CLA_VOLUME_SCREEN, /* what fits 40 lines */
    CLA_VOLUME_WHOLE,
} ClaVolume;

/* @hint is said if something did not fit. The caller frees the result. */
char *cla_screen_format(const ClaDocument *document, ClaVolume volume, const char *hint);
