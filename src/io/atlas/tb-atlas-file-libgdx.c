/* libGDX's text atlases, which Spine writes too. A blank line starts a page. A page's or region's name is
 * followed by its "key: value, …" lines. The old syntax has xy, size, orig and offset; the new has bounds and
 * offsets. Sizes are those of the upright picture, offsets count from its lower left, and a rotated one was
 * turned anticlockwise by that many degrees. */
#include "io/atlas/tb-sprite-list.h"

#define SIDE TB_IMAGE_MAX_SIDE

/* A line that changes when the sheet is repacked. */
typedef struct
{
  enum
  {
    EDIT_IMAGE,
    EDIT_SIZE,
    EDIT_PLACE,
    EDIT_ALPHA,
    EDIT_ADD_ALPHA, /* after the last line of a page's own, where it has none for alpha */
  } kind;
  int line, page, frame;
} Edit;

typedef struct
{
  GStrv lines; /* each with its carriage return, if it has one */
  GArray *edits;
} Text;

typedef struct
{
  TbAtlasFile *atlas_file;
  Text *text;
  int line;

  /* Of the entry that was read last. */
  GStrv values;
  char *key;
} Reader;

static void
text_free (gpointer data)
{
  Text *text = data;

  g_strfreev (text->lines);
  g_array_unref (text->edits);
  g_free (text);
}

static void
reader_clear (Reader *reader)
{
  g_clear_pointer (&reader->values, g_strfreev);
  g_clear_pointer (&reader->key, g_free);
}

/* NULL at the end. */
static char *
dup_line (const Reader *reader)
{
  const char *line = reader->text->lines[reader->line];

  return line ? g_strstrip (g_strdup (line)) : NULL;
}

static gboolean
is_at_name (const Reader *reader)
{
  g_autofree char *line = dup_line (reader);

  return line && *line;
}

/* Moves past the line if it is an entry. */
static gboolean
read_entry (Reader *reader)
{
  const char *line = reader->text->lines[reader->line];
  const char *colon = line ? strchr (line, ':') : NULL;

  if (!colon)
    return FALSE;

  reader_clear (reader);
  reader->key = g_strstrip (g_strndup (line, colon - line));
  reader->values = g_strsplit (colon[1] ? colon + 1 : " ", ",", -1);
  for (char **value = reader->values; *value; value++)
    g_strstrip (*value);
  reader->line++;
  return TRUE;
}

static gboolean
has_key (const Reader *reader, const char *key)
{
  return g_ascii_strcasecmp (reader->key, key) == 0;
}

static void
fail_entry (const Reader *reader, GError **error)
{
  g_autofree char *values = g_strjoinv (",", reader->values);

  tb_atlas_file_fail (error, _ ("At line %d, “%s” cannot be “%s”"), reader->line, reader->key, values);
}

/* Reads two of the entry's values, from `first`. */
static void
read_pair (const Reader *reader, guint first, int min, int *x, int *y, GError **error)
{
  gint64 pair[2] = { min, min };

  for (guint i = 0; i < 2; i++)
    if (g_strv_length (reader->values) < first + 2
        || !g_ascii_string_to_signed (reader->values[first + i], 10, min, SIDE, &pair[i], NULL))
      fail_entry (reader, error);
  *x = (int) pair[0];
  *y = (int) pair[1];
}

/* Of the line that was read last. */
static void
add_edit (const Reader *reader, int kind)
{
  GPtrArray *pages = reader->atlas_file->pages;
  const TbPage *page = pages->pdata[pages->len - 1];
  Edit edit = { kind, reader->line - 1, (int) pages->len - 1, (int) page->regions->frames->len };

  g_array_append_val (reader->text->edits, edit);
}

static void
read_filter (const Reader *reader, GString *settings, GError **error)
{
  static const char *const filters[][2] = {
    { "Nearest", "nearest" },
    { "Linear", "linear" },
    { "MipMap", "linear-mipmap-linear" },
    { "MipMapNearestNearest", "nearest-mipmap-nearest" },
    { "MipMapLinearNearest", "linear-mipmap-nearest" },
    { "MipMapNearestLinear", "nearest-mipmap-linear" },
    { "MipMapLinearLinear", "linear-mipmap-linear" },
  };
  int n_found = 0;

  /* OpenGL refuses a mip filter for magnifying, and keeps its default. */
  for (int is_mag = 0; is_mag < 2 && reader->values[is_mag]; is_mag++)
    for (gsize i = 0; i < G_N_ELEMENTS (filters); i++)
      if (g_ascii_strcasecmp (reader->values[is_mag], filters[i][0]) == 0)
        {
          g_string_append_printf (settings, " %s-filter=%s", is_mag ? "mag" : "min",
                                  filters[is_mag ? MIN (i, 1) : i][1]);
          n_found++;
        }
  if (n_found < 2)
    fail_entry (reader, error);
}

static void
read_page_entry (const Reader *reader, TbPage *page, GError **error)
{
  GString *settings = page->settings;
  g_autofree char *value = g_ascii_strdown (reader->values[0], -1);

  if (has_key (reader, "size"))
    {
      read_pair (reader, 0, 0, &page->size[0], &page->size[1], error);
      add_edit (reader, EDIT_SIZE);
    }
  else if (has_key (reader, "filter"))
    read_filter (reader, settings, error);
  else if (has_key (reader, "repeat"))
    g_string_append_printf (settings, "%s%s", strchr (value, 'x') ? " wrap-s=repeat" : "",
                            strchr (value, 'y') ? " wrap-t=repeat" : "");
  else if (has_key (reader, "pma"))
    {
      tb_page_claim_alpha (page, g_str_equal (value, "true"));
      add_edit (reader, EDIT_ALPHA);
    }
  else if (has_key (reader, "format"))
    tb_page_claim_format (page, value);
}

static void
read_region_entry (const Reader *reader, TbSprite *sprite, GError **error)
{
  TbRectangle *frame = &sprite->frame;
  TbRectangle *box = &sprite->box;
  g_autofree char *value = g_ascii_strdown (reader->values[0], -1);

  if (has_key (reader, "xy") || has_key (reader, "bounds"))
    {
      read_pair (reader, 0, 0, &frame->x, &frame->y, error);
      add_edit (reader, EDIT_PLACE);
    }
  if (has_key (reader, "size") || has_key (reader, "bounds"))
    read_pair (reader, has_key (reader, "size") ? 0 : 2, 1, &frame->width, &frame->height, error);
  if (has_key (reader, "offset") || has_key (reader, "offsets"))
    read_pair (reader, 0, -SIDE, &box->x, &box->y, error);
  if (has_key (reader, "orig") || has_key (reader, "offsets"))
    read_pair (reader, has_key (reader, "orig") ? 0 : 2, 0, &box->width, &box->height, error);

  if (!has_key (reader, "rotate"))
    return;
  if (g_str_equal (value, "true") || g_str_equal (value, "90"))
    sprite->flips = TB_FLIP_DIAGONAL | TB_FLIP_ACROSS;
  else if (g_str_equal (value, "180"))
    sprite->flips = TB_FLIP_ACROSS | TB_FLIP_DOWN;
  else if (g_str_equal (value, "270"))
    sprite->flips = TB_FLIP_DIAGONAL | TB_FLIP_DOWN;
  else if (!g_str_equal (value, "false") && !g_str_equal (value, "0"))
    tb_atlas_file_fail (error,
                        _ ("The region “%s” is rotated by “%s”; only 90, 180 and 270 degrees can be shown"),
                        sprite->name, value);
}

static gboolean
read_region (Reader *reader, TbPage *page, GError **error)
{
  g_autofree char *name = dup_line (reader);
  TbSprite sprite = { name, { .x = -1 } };
  TbRectangle *frame = &sprite.frame;

  for (reader->line++; read_entry (reader);)
    read_region_entry (reader, &sprite, error);
  if (frame->x < 0 || frame->width == 0)
    tb_atlas_file_fail (error, _ ("The region “%s” needs “bounds”, or “xy” and “size”"), name);

  if (sprite.box.height > 0)
    sprite.box.y = sprite.box.height - frame->height - sprite.box.y;
  if (sprite.flips & TB_FLIP_DIAGONAL)
    *frame = (TbRectangle){ frame->x, frame->y, frame->height, frame->width };
  return !*error && tb_atlas_file_add_sprite (reader->atlas_file, page, &sprite, error);
}

static void
read_page (Reader *reader, GError **error)
{
  g_autofree char *image = dup_line (reader);
  TbPage *page = tb_atlas_file_add_page (
      reader->atlas_file, tb_atlas_file_dup_target (reader->atlas_file->files->pdata[0], image));

  reader->line++;
  add_edit (reader, EDIT_IMAGE);
  g_string_append (page->settings, " min-filter=nearest mag-filter=nearest");
  while (read_entry (reader))
    read_page_entry (reader, page, error);
  if (page->alpha == TB_CLAIM_NONE)
    add_edit (reader, EDIT_ADD_ALPHA);

  while (!*error && is_at_name (reader))
    read_region (reader, page, error);
}

/* Replaces an entry's first two values, and keeps its spaces. */
static char *
dup_with_pair (const char *line, int x, int y)
{
  g_autofree char *replacement = g_strdup_printf ("\\g<1>%d\\g<2>%d", x, y);
  g_autoptr (GRegex) pair = g_regex_new ("^([^:]*:\\s*)[^,\\s]*(\\s*,\\s*)[^,\\s]*", G_REGEX_RAW, 0, NULL);

  return g_regex_replace (pair, line, -1, 0, replacement, 0, NULL);
}

static char *
dup_with_alpha (const char *line, const Edit *edit, TbAlphaClaim alpha)
{
  const char *end = g_str_has_suffix (line, "\r") ? "\r" : "";
  const char *flag = alpha == TB_CLAIM_PREMULTIPLIED ? "true" : "false";

  if (edit->kind == EDIT_ADD_ALPHA)
    return alpha == TB_CLAIM_PREMULTIPLIED
               ? g_strdup_printf ("%s\n%.*spma:%strue%s", line, (int) strspn (line, " \t"), line,
                                  strstr (line, ": ") ? " " : "", end)
               : g_strdup (line);
  if (alpha == TB_CLAIM_NONE)
    return g_strdup (line);

  const char *value = strchr (line, ':') + 1;
  return g_strdup_printf ("%.*s%s%s", (int) (value + strspn (value, " \t") - line), line, flag, end);
}

static char *
dup_edited (const char *line, const Edit *edit, const TbRewrite *rewrite)
{
  const TbAtlas *atlas = &rewrite->atlases[edit->page];

  if (edit->kind == EDIT_IMAGE)
    return g_strconcat (rewrite->images[edit->page], g_str_has_suffix (line, "\r") ? "\r" : "", NULL);
  if (edit->kind == EDIT_ALPHA || edit->kind == EDIT_ADD_ALPHA)
    return dup_with_alpha (line, edit, rewrite->alphas[edit->page]);
  if (edit->kind == EDIT_SIZE)
    return dup_with_pair (line, atlas->size[0], atlas->size[1]);

  TbRectangle at = tb_atlas_get_packed_cell (atlas, edit->frame);
  return dup_with_pair (line, at.x, at.y);
}

static gboolean
rewrite_libgdx (TbAtlasFile *atlas_file, const TbRewrite *rewrite, GError **error)
{
  Text *text = atlas_file->data;

  if (strchr (rewrite->stem, ':') || *rewrite->stem == ' ')
    return tb_atlas_file_fail (error,
                               _ ("A description cannot refer to a file of that name; choose another"));

  for (guint i = 0; i < text->edits->len; i++)
    {
      const Edit *edit = &g_array_index (text->edits, Edit, i);
      g_autofree char *old = text->lines[edit->line];

      text->lines[edit->line] = dup_edited (old, edit, rewrite);
    }

  g_autofree char *joined = g_strjoinv ("\n", text->lines);
  g_autoptr (GBytes) contents = g_bytes_new (joined, strlen (joined));
  return rewrite->add_file (rewrite->name, contents, rewrite->data, error);
}

static gboolean
read_libgdx (TbAtlasFile *atlas_file, TbAtlasFileContent *content, GError **error)
{
  GBytes *text = content->text;
  gsize size = g_bytes_get_size (text);
  g_autofree char *all = size ? g_strndup (g_bytes_get_data (text, NULL), size) : g_strdup ("");
  Reader reader = { atlas_file, g_new (Text, 1) };

  /* libGDX takes a lone carriage return for the end of a line too. */
  for (char *c = all; *c; c++)
    if (*c == '\r' && c[1] != '\n')
      *c = '\n';

  *reader.text = (Text){ g_strsplit (all, "\n", -1), g_array_new (FALSE, FALSE, sizeof (Edit)) };
  atlas_file->data = reader.text;
  if (!g_utf8_validate_len (all, size, NULL))
    return tb_atlas_file_fail (error, _ ("It is not UTF-8 text; save it as UTF-8"));

  /* Entries before the first page are a header, which libGDX ignores. */
  while (reader.text->lines[reader.line] && !*error)
    if (!is_at_name (&reader))
      reader.line++;
    else if ((atlas_file->pages->len > 0 || !read_entry (&reader))
             && tb_atlas_file_check_room (atlas_file, error))
      read_page (&reader, error);
  reader_clear (&reader);

  g_string_append (atlas_file->note, _ ("libGDX atlas"));
  if (*error || atlas_file->pages->len == 0)
    return tb_atlas_file_fail (error, _ ("It names no image"));
  return tb_atlas_file_end_pages (atlas_file, error);
}

/* The format has no mark of its own. */
static gboolean
recognises (const TbAtlasFileContent *content)
{
  return !content->tree
         && (g_strcmp0 (content->suffix, ".atlas") == 0 || g_strcmp0 (content->suffix, ".pack") == 0);
}

const TbAtlasFileFormat tb_libgdx_format = {
  .suffixes = { ".atlas", ".pack" },
  .recognises = recognises,
  .read = read_libgdx,
  .rewrite = rewrite_libgdx,
  .free_data = text_free,
  .names_image_loosely = TRUE,
};
