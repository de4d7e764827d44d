#include "io/tb-foreign-file.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "base/tb-error.h"

#define HEAD_SIZE 4096

/* A file must match each of the two expressions that a format has. */
typedef struct
{
  const char *suffix; /* without its dot, in any letter case */
  const char *head;   /* from the first byte */
  const char *name;
  const char *advice;
} Format;

/* Before a text's first word: a byte order mark and spaces. */
#define TEXT "(\\xef\\xbb\\xbf)?\\s*"
/* Each item is matched once and for all, or a file of many tags would be tried in every grouping. */
#define PROLOG TEXT "((?><!--.*?-->|<[?!][^>\\[]*(\\[.*?\\]\\s*)?>)\\s*){0,4}"
#define XML(root) PROLOG "<" root "[\\s>]"
#define JSON(member) TEXT "\\{[^\\x00]*\"" member

/* Translators: this and the next few follow a format's name, as in “It is a PDF document; export it as PNG”.
 */
static const char export_png[] = N_ ("export it as PNG");
static const char convert_png[] = N_ ("convert it to PNG");
static const char convert_ktx[] = N_ ("convert it to KTX, DDS or PNG");
static const char open_texture[] = N_ ("open one of its textures");
static const char open_image[] = N_ ("open the image that it uses");
static const char open_beside[] = N_ ("open the image of the same name beside it");
static const char open_original[] = N_ ("open the image that it was imported from");
static const char open_map[] = N_ ("open one of its maps");
static const char open_atlas[] = N_ ("open the atlas file that goes with it");
static const char unpack[] = N_ ("unpack it, and open a file from it");

/* The first that matches counts. */
static const Format formats[] = {
  { NULL, "version https://git-lfs\\.", N_ ("It is a Git LFS pointer"),
    N_ ("fetch the file with “git lfs pull”") },
  { NULL, PROLOG "(?i)<(!doctype html|html|head|body)[\\s>]", N_ ("It is a web page"),
    N_ ("download the file itself, and not the page that shows it") },
  { NULL, "\\x00\\x05\\x16\\x07", N_ ("It is metadata that macOS keeps for another file"),
    N_ ("open the file whose name lacks the “._”") },

  /* Editors' documents */
  { NULL, "8BPS", N_ ("It is a Photoshop document"), export_png },
  { NULL, "gimp xcf ", N_ ("It is a GIMP document"), export_png },
  { NULL, "PK.{28}mimetype.{0,64}application/x-kr", N_ ("It is a Krita document"), export_png },
  { NULL, "PK.{28}mimetype.{0,64}image/openraster", N_ ("It is an OpenRaster document"), export_png },
  { NULL, "PDN3", N_ ("It is a Paint.NET document"), export_png },
  { "pxo", NULL, N_ ("It is a Pixelorama project"), export_png },
  { "pyxel", "PK", N_ ("It is a Pyxel Edit document"), export_png },
  { "afphoto|afdesign", NULL, N_ ("It is an Affinity document"), export_png },
  { NULL, XML ("svg"), N_ ("It is an SVG drawing"), export_png },
  { NULL, "%PDF-", N_ ("It is a PDF document"), export_png },

  /* Images and textures */
  { NULL, "v/1\\x01", N_ ("It is an OpenEXR image, and HDR is not supported"), convert_png },
  { NULL, "#\\?(RADIANCE|RGBE)", N_ ("It is a Radiance image, and HDR is not supported"), convert_png },
  { NULL, "....ftyp(avi[fs]|mif1.{4,24}avif)", N_ ("It is an AVIF image"), convert_png },
  { NULL, "....ftyp(hei[cxms]|hev[cx]|m[is]f1)", N_ ("It is a HEIF image"), convert_png },
  { NULL, "\\xff\\x0a|\\x00\\x00\\x00\\x0cJXL ", N_ ("It is a JPEG XL image"), convert_png },
  { NULL, "\\x00\\x00\\x00\\x0cjP  |\\xff\\x4f\\xff\\x51", N_ ("It is a JPEG 2000 image"), convert_png },
  { NULL, "qoif", N_ ("It is a QOI image"), convert_png },
  { NULL, "PVR\\x03|\\x03RVP|.{44}PVR!", N_ ("It is a PVR texture"), convert_ktx },
  { NULL, "CCZ[!p]", N_ ("It is a compressed cocos2d texture"), convert_ktx },
  { NULL, "\\x13\\xab\\xa1\\x5c", N_ ("It is a bare ASTC texture"), convert_ktx },
  { NULL, "PKM [12]0", N_ ("It is a PKM texture"), convert_ktx },
  { "crn", "Hx", N_ ("It is a Crunch texture"), convert_ktx },
  { NULL, "VTF\\x00", N_ ("It is a Valve texture"), convert_ktx },
  { NULL, "....ftyp|\\x1a\\x45\\xdf\\xa3|RIFF....AVI ", N_ ("It is a video"),
    N_ ("save a frame of it as PNG") },

  /* Models */
  { NULL, "glTF", N_ ("It is a glTF model"), open_texture },
  { "gltf", TEXT "\\{", N_ ("It is a glTF model"), open_texture },
  { "obj", "([^\\x00]*\\n)?(v|mtllib|o|g) ", N_ ("It is a Wavefront OBJ model"), open_texture },
  { "mtl", "[^\\x00]*newmtl", N_ ("It is a Wavefront material library"), open_texture },
  { NULL, "Kaydara FBX|; FBX ", N_ ("It is an FBX model"), open_texture },
  { NULL, XML ("COLLADA"), N_ ("It is a COLLADA model"), open_texture },
  { NULL, "BLENDER", N_ ("It is a Blender file"), open_texture },
  { "blend1?", NULL, N_ ("It is a Blender file"), open_texture },

  /* Engines' and other tools' files */
  { NULL, TEXT "\\[gd_scene ", N_ ("It is a Godot scene"), open_image },
  { NULL, TEXT "\\[gd_resource |RS[RC]C", N_ ("It is a Godot resource"), open_image },
  { "import", TEXT "\\[remap\\]", N_ ("It holds Godot’s import settings"), open_beside },
  { NULL, "GST[2L]|GDST", N_ ("It is a texture that Godot has imported"), open_original },
  { NULL, TEXT "fileFormatVersion: ", N_ ("It holds Unity’s import settings"), open_beside },
  { NULL, TEXT "%YAML [^\\x00]{0,32}tag:unity3d", N_ ("It is a Unity asset"), open_image },
  { NULL, "UnityFS", N_ ("It is a Unity asset bundle"), open_original },
  { NULL, "\\xc1\\x83\\x2a\\x9e", N_ ("It is an Unreal asset"), open_original },
  { "xnb", "XNB", N_ ("It is content that XNA or MonoGame has built"), open_original },
  { "yyp?", TEXT "\\{", N_ ("It is a GameMaker resource"), open_image },
  { NULL, JSON ("ogmoVersion\""), N_ ("It is an Ogmo Editor project or level"), open_image },
  { "ogmo|oe[lp]", NULL, N_ ("It is an Ogmo Editor project or level"), open_image },
  { "atlas", TEXT "(images|animations) *\\{", N_ ("It is a Defold atlas, which lists loose images"),
    open_texture },
  { "tilesource|tileset|tilemap", TEXT "(image|tile_set): ", N_ ("It is a Defold tile source or tile map"),
    open_image },
  { "plist", "[^\\x00]*<key>(blendFuncSource|emitterType|maxParticles)</key>",
    N_ ("It is a cocos2d particle system"), open_image },
  { NULL, XML ("Font") "[^\\x00]*<Char ", N_ ("It is a font from Font Builder"),
    N_ ("export it in BMFont’s format") },
  { "world", TEXT "\\{", N_ ("It is a Tiled world"), open_map },
  { "tiled-(project|session)", NULL, N_ ("It is a Tiled project"), open_map },
  { NULL, XML ("template") "[^\\x00]*<object", N_ ("It is a Tiled template"),
    N_ ("open a map that uses it") },
  { "tj|json", JSON ("type\"\\s*:\\s*\"template\""), N_ ("It is a Tiled template"),
    N_ ("open a map that uses it") },
  { NULL, JSON ("(armature|dragonBones\\w*)\"\\s*:\\s*\\[") "|DBDT", N_ ("It is a DragonBones skeleton"),
    open_atlas },
  { NULL, JSON ("SubTexture\"\\s*:"), N_ ("It is a DragonBones atlas"), open_image },
  { NULL, JSON ("bones\"\\s*:\\s*\\["), N_ ("It is a Spine skeleton"), open_atlas },
  { "skel|skel\\.bytes|spine", NULL, N_ ("It is a Spine skeleton"), open_atlas },
  { "tps", TEXT "<|bplist", N_ ("It is a TexturePacker project"),
    N_ ("publish the sheet, and open its data file") },
  { "tsx", "(?!" TEXT "<)([^\\x00]*\\n)?" TEXT "(import|export|const|function|interface) ",
    N_ ("It is TypeScript source, not a Tiled tile set"), NULL },
  { NULL, "bplist", N_ ("It is a binary property list"), N_ ("convert it with “plutil -convert xml1”") },
  { NULL, "BMF\\x03", N_ ("It is a binary BMFont"), N_ ("save the font as text or XML") },
  { NULL, "\\x00\\x01\\x00\\x00\\x00.{7}[A-Za-z][ -~]{3}|OTTO|ttcf|wOF[F2]", N_ ("It is an outline font"),
    N_ ("make a bitmap font of it, in BMFont’s format") },

  /* Last, as many of the above are one. */
  { NULL, "PK\\x03\\x04", N_ ("It is a ZIP archive"), unpack },
  { NULL, "\\x1f\\x8b\\x08|7z\\xbc\\xaf|Rar!|\\xfd7zXZ|\\x28\\xb5\\x2f\\xfd|BZh[1-9]|.{257}ustar",
    N_ ("It is an archive or a compressed file"), unpack },
};

static gboolean
matches (const char *pattern, const char *text, gssize size, GRegexCompileFlags flags)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW | G_REGEX_DOTALL | flags, 0, NULL);

  return g_regex_match_full (regex, text, size, 0, 0, NULL, NULL);
}

static const Format *
find_format (const char *path, const char *head, gsize size)
{
  for (const Format *format = formats; format < formats + G_N_ELEMENTS (formats); format++)
    {
      g_autofree char *ending = format->suffix ? g_strdup_printf ("\\.(%s)\\z", format->suffix) : NULL;

      if ((!ending || matches (ending, path, -1, G_REGEX_CASELESS))
          && (!format->head || matches (format->head, head, (gssize) size, G_REGEX_ANCHORED)))
        return format;
    }
  return NULL;
}

gboolean
tb_foreign_file_identify (const char *path, GError **error)
{
  FILE *file = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_fopen (path, "rbe") : NULL;
  char head[HEAD_SIZE];

  if (!file)
    return FALSE;

  gsize size = fread (head, 1, sizeof head, file);
  (void) fclose (file);

  const Format *format = size > 0 ? find_format (path, head, size) : NULL;
  if (!format)
    return FALSE;

  g_clear_error (error);
  g_set_error (error, TB_ERROR, TB_ERROR_FILE, "%s%s%s", _ (format->name), format->advice ? "; " : "",
               format->advice ? _ (format->advice) : "");
  return TRUE;
}
