#include "scene/tb-key.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/tb-error.h"

const TbKey *
tb_key_find (const char *name, GError **error)
{
  g_autofree char *bare = g_strstrip (g_strdup (name));

  for (const TbKey *key = tb_keys; key->name; key++)
    if (g_ascii_strcasecmp (key->name, bare) == 0)
      return key;

  g_set_error (error, TB_ERROR, TB_ERROR_VALUE,
               _ ("There is no key “%s”; “texelbench-cli --help” lists them all"), bare);
  return NULL;
}

int
tb_key_get_count (const TbKey *key)
{
  return MAX (key->count, 1);
}

gboolean
tb_key_is_word (const TbKey *key, const TbScene *scene)
{
  return key->word.name && G_STRUCT_MEMBER (gboolean, scene, key->word_offset);
}

gboolean
tb_key_is_foreign (const TbKey *key, const TbScene *scene)
{
  const TbKey *layout = &tb_keys[0];

  return key->layout && !g_str_equal (key->layout, layout->choices[scene->layout].name);
}

gboolean
tb_key_applies (const TbKey *key, const TbScene *scene)
{
  return !tb_key_is_foreign (key, scene) && (!key->applies || key->applies (scene));
}

double
tb_key_get_number (const TbKey *key, const TbScene *scene, int index)
{
  gconstpointer field = G_STRUCT_MEMBER_P (scene, key->offset);

  switch (key->type)
    {
    case TB_KEY_CHOICE:
    case TB_KEY_FLAG:
    case TB_KEY_INT:
      return ((const int *) field)[index];
    case TB_KEY_REAL:
      return ((const double *) field)[index];
    case TB_KEY_COLOR:
      return *(const TbRgba *) field;
    }
  g_assert_not_reached ();
}

void
tb_key_set_number (const TbKey *key, TbScene *scene, int index, double number)
{
  gpointer field = G_STRUCT_MEMBER_P (scene, key->offset);

  scene->left &= ~tb_key_get_bit (key);
  switch (key->type)
    {
    case TB_KEY_CHOICE:
    case TB_KEY_FLAG:
    case TB_KEY_INT:
      ((int *) field)[index] = (int) lround (number);
      break;
    case TB_KEY_REAL:
      ((double *) field)[index] = number + 0.0; /* no negative zero */
      break;
    case TB_KEY_COLOR:
      *(TbRgba *) field = (TbRgba) number;
      break;
    }
  if (key->flags & TB_KEY_BOTH_AXES)
    ((int *) field)[1] = ((int *) field)[0];
  if (key->word.name)
    G_STRUCT_MEMBER (gboolean, scene, key->word_offset) = FALSE;
}

TbKeySet
tb_key_get_bit (const TbKey *key)
{
  return (TbKeySet) (key->flags & TB_KEY_BOTH_AXES ? 6 : 1) << (key - tb_keys);
}

void
tb_key_copy (const TbKey *key, TbScene *scene, const TbScene *from)
{
  gsize size = tb_key_get_count (key) * (key->type == TB_KEY_REAL ? sizeof (double) : sizeof (int));

  memmove (G_STRUCT_MEMBER_P (scene, key->offset), G_STRUCT_MEMBER_P (from, key->offset), size);
  if (key->word.name)
    G_STRUCT_MEMBER (gboolean, scene, key->word_offset) = tb_key_is_word (key, from);
  scene->left ^= (scene->left ^ from->left) & tb_key_get_bit (key);
}

gboolean
tb_key_equal (const TbKey *key, const TbScene *a, const TbScene *b)
{
  if ((a->left ^ b->left) & tb_key_get_bit (key))
    return FALSE;
  if (tb_key_is_word (key, a) || tb_key_is_word (key, b))
    return tb_key_is_word (key, a) == tb_key_is_word (key, b);

  for (int i = 0; i < tb_key_get_count (key); i++)
    if (tb_key_get_number (key, a, i) != tb_key_get_number (key, b, i))
      return FALSE;
  return TRUE;
}

static const TbChoice *
get_choices (const TbKey *key)
{
  static const TbChoice flags[] = { { "false" }, { "true" }, { NULL } };

  return key->type == TB_KEY_FLAG ? flags : key->choices;
}

static const char *
get_separator (const TbKey *key)
{
  return key->type == TB_KEY_INT ? "x" : ",";
}

static gboolean
parse_choice (const TbKey *key, const char *text, double *number)
{
  const TbChoice *choices = get_choices (key);

  for (int i = 0; choices[i].name; i++)
    if (g_str_equal (choices[i].name, text))
      {
        *number = i;
        return TRUE;
      }
  return FALSE;
}

static gboolean
parse_color (const char *text, double *number)
{
  gsize length = strlen (text);
  guint64 digits = 0;

  if (text[0] != '#' || (length != 7 && length != 9)
      || !g_ascii_string_to_unsigned (text + 1, 16, 0, G_MAXUINT32, &digits, NULL))
    return FALSE;

  *number = GUINT32_FROM_BE (length == 7 ? digits << 8 | 0xff : digits);
  return TRUE;
}

static gboolean
parse_numbers (const TbKey *key, const char *text, double *numbers)
{
  g_auto (GStrv) parts = g_strsplit (text, get_separator (key), -1);

  if ((int) g_strv_length (parts) != tb_key_get_count (key))
    return FALSE;

  for (int i = 0; parts[i]; i++)
    {
      char *end = NULL;

      numbers[i] = g_ascii_strtod (g_strstrip (parts[i]), &end);
      if (end == parts[i] || *end || !(numbers[i] >= key->range[0] && numbers[i] <= key->range[1])
          || (key->type == TB_KEY_INT && numbers[i] != floor (numbers[i])))
        return FALSE;
    }
  return TRUE;
}

static gboolean
parse_value (const TbKey *key, const char *text, double *numbers)
{
  switch (key->type)
    {
    case TB_KEY_CHOICE:
    case TB_KEY_FLAG:
      return parse_choice (key, text, numbers);
    case TB_KEY_INT:
    case TB_KEY_REAL:
      return parse_numbers (key, text, numbers);
    case TB_KEY_COLOR:
      return parse_color (text, numbers);
    }
  g_assert_not_reached ();
}

gboolean
tb_key_parse (const TbKey *key, TbScene *scene, const char *text, GError **error)
{
  /* Folds letter case and no-break spaces, and takes the × that the program itself prints in sizes. */
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *plain = g_utf8_normalize (valid, -1, G_NORMALIZE_NFKC);
  g_autoptr (GString) value = g_string_ascii_down (g_string_new (g_strstrip (plain)));
  double numbers[TB_KEY_MAX_NUMBERS] = { 0 };

  g_string_replace (value, "×", "x", 0);
  g_string_replace (value, "−", "-", 0);

  /* One number is a square cell. */
  if (g_str_equal (key->name, "cell") && g_ascii_isdigit (*plain) && !strchr (value->str, 'x'))
    g_string_append_printf (value, "x%s", plain);

  if (key->word.name && g_str_equal (value->str, key->word.name))
    {
      G_STRUCT_MEMBER (gboolean, scene, key->word_offset) = TRUE;
      scene->left &= ~tb_key_get_bit (key);
      return TRUE;
    }

  if (!parse_value (key, value->str, numbers))
    {
      g_autofree char *syntax = tb_key_dup_syntax (key);
      gboolean has_decimal_comma = key->type == TB_KEY_REAL && key->count <= 1 && strchr (plain, ',');

      g_set_error (error, TB_ERROR, TB_ERROR_VALUE,
                   has_decimal_comma ? _ ("%s cannot be “%s”: it takes %s, with a point before the decimals")
                                     : _ ("%s cannot be “%s”: it takes %s"),
                   key->name, plain, syntax);
      return FALSE;
    }

  for (int i = 0; i < tb_key_get_count (key); i++)
    tb_key_set_number (key, scene, i, numbers[i]);
  return TRUE;
}

static void
append_number (GString *text, double number)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, formats[i], number), NULL) == number)
      break;
  g_string_append (text, digits);
}

char *
tb_key_dup_value (const TbKey *key, const TbScene *scene)
{
  if (tb_key_is_word (key, scene))
    return g_strdup (key->word.name);

  GString *text = g_string_new (NULL);
  for (int i = 0; i < tb_key_get_count (key); i++)
    {
      double number = tb_key_get_number (key, scene, i);

      switch (key->type)
        {
        case TB_KEY_CHOICE:
        case TB_KEY_FLAG:
          g_string_append (text, get_choices (key)[(int) number].name);
          break;
        case TB_KEY_INT:
        case TB_KEY_REAL:
          g_string_append (text, i > 0 ? get_separator (key) : "");
          append_number (text, number);
          break;
        case TB_KEY_COLOR:
          g_string_append_printf (text, "#%08x", GUINT32_TO_BE ((TbRgba) number));
          break;
        }
    }
  return g_string_free (text, FALSE);
}

static void
append_range (GString *text, const TbKey *key)
{
  g_autoptr (GString) low = g_string_new (NULL);
  g_autoptr (GString) high = g_string_new (NULL);

  append_number (low, key->range[0]);
  append_number (high, key->range[1]);
  if (key->count <= 1)
    g_string_append_printf (
        text, key->type == TB_KEY_INT ? _ ("a whole number from %s to %s") : _ ("a number from %s to %s"),
        low->str, high->str);
  else if (key->type == TB_KEY_INT)
    g_string_append_printf (text, _ ("two whole numbers from %s to %s, such as 4x3"), low->str, high->str);
  else
    g_string_append_printf (text, _ ("%d numbers from %s to %s, with commas between"), key->count, low->str,
                            high->str);
}

char *
tb_key_dup_syntax (const TbKey *key)
{
  GString *text = g_string_new (NULL);

  if (key->word.name)
    g_string_append_printf (text, _ ("%s, or "), key->word.name);

  switch (key->type)
    {
    case TB_KEY_CHOICE:
    case TB_KEY_FLAG:
      for (const TbChoice *choice = get_choices (key); choice->name; choice++)
        {
          if (choice != get_choices (key))
            g_string_append (text, choice[1].name ? ", " : _ (" or "));
          g_string_append (text, choice->name);
        }
      break;
    case TB_KEY_INT:
    case TB_KEY_REAL:
      append_range (text, key);
      break;
    case TB_KEY_COLOR:
      g_string_append (text, _ ("a colour as #rrggbb or #rrggbbaa"));
      break;
    }
  return g_string_free (text, FALSE);
}

gboolean
tb_key_has_control (const TbKey *key)
{
  return !(key->flags & TB_KEY_BOTH_AXES) && !g_str_equal (key->name, "layout");
}
