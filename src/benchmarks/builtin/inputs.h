/* The values that a built-in function is tried at: simple ones, then the edges of their type in
 * every combination, then seeded ones. They are the same in every run. */
#pragma once

#include "model/scalar.h"

#define CLA_INPUTS_SEEDED 512

/* How many there are for a function of @arity arguments. */
guint cla_inputs_count(guint arity);

/* The one at @index for the @argument, which is counted from 0. */
long double cla_inputs_pick(ClaScalar scalar, guint arity, guint argument, guint index);

/* A seeded, everyday value. */
long double cla_inputs_draw(ClaScalar scalar, guint argument, guint index);
