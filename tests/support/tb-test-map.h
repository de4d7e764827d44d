/* Maps for tests: assets with faces, made at random or found in the corpus. */
#pragma once

#include "support/tb-test-scene.h"

/* Lends an asset of up to four materials, each with a size, cells and settings of its own, and layers of
 * faces that are flipped, stretched, rotated, faded and tinted. Returns a reference to its first image. */
TbImage *tb_test_map_new_random (GRand *rand);

/* Makes a scene show the faces of the image's asset. Most keys on which the materials disagree are left to
 * them. */
void tb_test_map_show (TbScene *scene, TbImage *image, GRand *rand);

/* The corpus's maps and atlases that open, as TbSources. Without a corpus there are none, and the test is
 * skipped. */
GPtrArray *tb_test_map_load_corpus (void);

/* A small random view of a place where the source has a face, drawn as its files ask. */
TbScene tb_test_map_visit (const TbSource *source, GRand *rand);
