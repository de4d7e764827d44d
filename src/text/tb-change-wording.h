/* The words for what differs between two documents. Translated. Any thread. */
#pragma once

#include "analysis/compare/tb-difference.h"
#include "io/tb-document.h"

/* Of TbKey, in the table's order: those that differ, apart from the frame's size and another layout's. Where
 * both axes changed alike, their shorthand stands for them. */
GPtrArray *tb_change_wording_list_keys (const TbScene *before, const TbScene *after);

/* For a picture's title: what `document` has and `other` has not, such as "Magnify: Nearest". NULL if that is
 * nothing, or too much for a title. */
char *tb_change_wording_dup_side (const TbDocument *document, const TbDocument *other);

/* "Magnify: Linear → Nearest. That changes 41% of the pixels, by up to 96 in 255." */
char *tb_change_wording_dup_summary (const TbDocument *before, const TbDocument *after,
                                     const TbDifference *difference);
