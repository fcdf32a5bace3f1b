/* The properties of images and samplers, which a header gives as names and values. */
#pragma once

#include "formats/kernel/argument.h"

gboolean cla_image_words_is_key(const char *word);

/* For an @argument whose type is known. It also gets its length. */
gboolean cla_image_words_parse(ClaTestArgument *argument, char **words, GError **error);

gboolean cla_sampler_words_parse(ClaTestArgument *argument, char **words, GError **error);

/* Each gives the words that one of those two reads. The caller frees the result. */
char *cla_image_words_format(const ClaImageShape *shape);
char *cla_sampler_words_format(cl_bool normalised, cl_addressing_mode addressing,
                               cl_filter_mode filter);

/* "2d_array". */
const char *cla_image_words_name_type(cl_mem_object_type type);

/* What each channel of @format is stored as, and whether that stands for a real from 0 or −1 to 1.
 * FALSE if several are packed together. */
gboolean cla_image_format_find_scalar(cl_image_format format, ClaScalar *scalar,
                                      gboolean *normalised);
