/* Sampler code: the OpenGL text is compiled and drawn with, and the others are held to their APIs' names. */
#include <dlfcn.h>
#include <epoxy/gl.h>

#include "export/code/tb-code.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"
#include "text/tb-code-listing.h"

static char *
dup_code (const char *api_name, const char *keys)
{
  TbScene scene = tb_test_scene ("%s", keys);
  g_autoptr (TbImage) image = tb_test_image_new_noise (32, 32, TRUE, 1);

  for (const TbCodeApi *api = tb_code_apis; api->name; api++)
    if (g_str_equal (api->name, api_name))
      return tb_code_dup (api, tb_test_get_asset (image), 0, &scene);
  g_assert_not_reached ();
}

/* Between them, every wrap and filter, and each other setting where it shows. */
static const char *const drawn[] = {
  "",
  "wrap-s=repeat wrap-t=mirrored-repeat mag-filter=nearest min-filter=nearest",
  "wrap-s=clamp-to-border wrap-t=repeat border-color=#ff8040c0 min-filter=linear",
  "wrap-s=mirror-clamp-to-edge wrap-t=clamp border-color=#2080ff min-filter=nearest-mipmap-nearest",
  "wrap=repeat min-filter=linear-mipmap-nearest lod-bias=-0.75",
  "wrap=repeat min-filter=nearest-mipmap-linear min-lod=0.5 max-lod=1.25",
  "wrap=repeat base-level=1 max-level=2",
  "wrap=repeat anisotropy=8",
  "layout=cube cube-seamless=false wrap=repeat",
  "layout=cube",
};

#define VIEW "size=96x96 uv=-3,-3,4,4 zoom=1 tilt=60 rotate=20"

/* The library has a function draw_N for each of `drawn`. It is compiled against the system's own header. */
static void *
compile (TbTestFolder *folder)
{
  g_autoptr (GString) source = g_string_new ("#include <GL/gl.h>\n");
  g_autoptr (GError) error = NULL;
  int status = 0;

  for (gsize n = 0; n < G_N_ELEMENTS (drawn); n++)
    {
      g_autofree char *code = dup_code ("opengl", drawn[n]);

      g_string_append_printf (source, "void draw_%zu(void)\n{\n%s}\n", n, code);
    }

  const char *library = tb_test_folder_get_path (folder, "sampler.so");
  const char *argv[] = { "cc",       "-std=c99", "-Wall",
                         "-Werror",  "-shared",  "-fPIC",
                         "-o",       library,    tb_test_folder_write (folder, "sampler.c", source->str),
                         "-lOpenGL", NULL };
  if (g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status, &error))
    g_spawn_check_wait_status (status, &error);
  g_assert_no_error (error);
  return dlopen (library, RTLD_NOW | RTLD_NODELETE);
}

/* A driver of its own has new textures, whose parameters only the compiled text sets. */
static TbImage *
draw_with (void (*set_parameters) (void), TbImage *image, const TbScene *scene)
{
  g_autoptr (TbRuntime) runtime = tb_runtime_new (TB_DEVICE_DEFAULT);
  g_autoptr (TbDrawList) list =
      tb_runtime_new_draw_list (runtime, tb_test_get_asset (image), scene, NULL, NULL);
  TbDriver *driver = tb_runtime_get_driver (runtime, NULL);
  GLenum target = scene->layout == TB_LAYOUT_CUBE ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;

  g_assert_true (tb_driver_prepare (driver, list, NULL, NULL));
  glBindSampler (0, 0);
  glTexParameteri (target, GL_TEXTURE_BASE_LEVEL, 0);
  glTexParameteri (target, GL_TEXTURE_MAX_LEVEL, 1000);
  glDisable (GL_TEXTURE_CUBE_MAP_SEAMLESS);
  if (set_parameters)
    set_parameters ();
  tb_driver_draw (driver);
  return tb_driver_read (driver, NULL);
}

static void
test_opengl_draws (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (TbImage) image = tb_test_image_new_noise (32, 32, TRUE, 1);
  void *library = compile (folder);

  g_assert_nonnull (library);
  for (gsize n = 0; n < G_N_ELEMENTS (drawn); n++)
    {
      TbScene scene = tb_test_scene (VIEW " %s", drawn[n]);
      g_autofree char *name = g_strdup_printf ("draw_%zu", n);
      g_autoptr (TbImage) expected = tb_test_draw_gpu (image, &scene);
      g_autoptr (TbImage) with = draw_with (dlsym (library, name), image, &scene);
      g_autoptr (TbImage) without = draw_with (NULL, image, &scene);

      g_test_message ("%s", drawn[n]);
      g_assert_cmpint (tb_test_image_distance (with, expected), ==, 0);
      g_assert_cmpint (tb_test_image_distance (without, expected), >, 0);
    }
  dlclose (library);
}

static const struct
{
  const char *api, *keys, *expected;
} texts[] = {
  { "gles", "wrap=clamp", "no such wrap mode as GL_CLAMP" },
  { "gles", "lod-bias=-1", "texture(tex, uv, -1.0)" },
  { "gles", "profile=es2 max-level=2", "have no limits on levels" },
  { "webgl", "wrap-t=clamp-to-border", "no such wrap mode as clamp-to-border" },
  { "webgl", "wrap-t=mirrored-repeat", "gl.TEXTURE_WRAP_T, gl.MIRRORED_REPEAT" },
  { "vulkan", "min-filter=linear", ".maxLod = 0.25f" },
  { "vulkan", "wrap=clamp-to-border border-color=#ffffff", "VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE" },
  { "vulkan", "wrap=clamp-to-border border-color=#ff0000", "VK_EXT_custom_border_color" },
  { "vulkan", "base-level=1 max-level=3", "levelCount = 3" },
  { "direct3d", "", "AddressU = D3D11_TEXTURE_ADDRESS_CLAMP" },
  { "direct3d", "wrap=mirror-clamp-to-edge", "D3D11_TEXTURE_ADDRESS_MIRROR_ONCE" },
  { "direct3d", "min-filter=nearest-mipmap-linear", "D3D11_FILTER_MIN_POINT_MAG_MIP_LINEAR" },
  { "direct3d", "mag-filter=nearest", "D3D11_FILTER_MIN_LINEAR_MAG_POINT_MIP_LINEAR" },
  { "direct3d", "min-filter=linear-mipmap-nearest", "D3D11_FILTER_MIN_MAG_LINEAR_MIP_POINT" },
  { "direct3d", "anisotropy=4", "D3D11_FILTER_ANISOTROPIC" },
  { "metal", "min-filter=nearest", "MTLSamplerMipFilterNotMipmapped" },
  { "metal", "layout=cube cube-seamless=false", "no setting for cube-seamless=false" },
  { "webgpu", "wrap=mirrored-repeat", "addressModeV: \"mirror-repeat\"" },
  { "webgpu", "anisotropy=4 mag-filter=nearest", "maxAnisotropy: 1," },
  { "webgpu", "", "lodMinClamp: 0.0," },
  { "godot", "anisotropy=8", "filter_linear_mipmap_anisotropic" },
  { "godot", "anisotropy=8", "anisotropic_filtering_level = 3" },
  { "godot", "wrap-s=repeat", "no wrap mode for each axis" },
  { "bevy", "wrap=mirrored-repeat", "address_mode_u: ImageAddressMode::MirrorRepeat" },
  { "three.js", "min-filter=nearest-mipmap-linear", "THREE.NearestMipmapLinearFilter" },
  { "three.js", "max-lod=2", "no setting for max-lod=2" },
  { "three.js", "", "\ntexture.colorSpace = THREE.SRGBColorSpace;" },
  { "three.js", "", "filters colour in linear light" },
  { "three.js", "blend=premultiplied", "material.blendSrc = THREE.OneFactor" },
  { "godot", "", "\n  source_color," },
  { "godot", "alpha=spread", "whose texels have had alpha=spread" },
  { "gltf", "blend=premultiplied", "no setting for blend=premultiplied" },
  { "metal", "format=srgb8-alpha8", "MTLPixelFormatRGBA8Unorm_sRGB" },
  { "direct3d", "wrap-t=mirror-clamp-to-edge", "rows bottom first" },

  /* The image has 6 levels, and a tile of 8 has 4. */
  { "vulkan", "max-level=12", "levelCount = 6;" },
  { "direct3d", "base-level=2 max-level=9", "MipLevels = 4;" },
  { "metal", "base-level=9 max-level=9", "NSMakeRange(5, 1)" },
  { "webgpu", "layout=split tile-size=8 max-level=5", "mipLevelCount: 4," },
  { "webgpu", "mip-count=3 max-level=5", "mipLevelCount: 3," },
  { "opengl", "max-level=40", "GL_TEXTURE_MAX_LEVEL, 5)" },
  { "opengl", "layout=split tile-border=true", "no border texels" },
};

static void
test_texts (void)
{
  for (gsize n = 0; n < G_N_ELEMENTS (texts); n++)
    {
      g_autofree char *code = dup_code (texts[n].api, texts[n].keys);

      if (!strstr (code, texts[n].expected))
        g_error ("With %s, expected “%s” in:\n%s", texts[n].keys, texts[n].expected, code);
    }
}

static void
test_gltf (void)
{
  g_autofree char *code =
      dup_code ("gltf", "wrap-s=mirrored-repeat wrap-t=clamp anisotropy=2 mag-filter=nearest");
  g_autoptr (JsonNode) root = json_from_string (code, NULL);
  JsonObject *sampler = json_node_get_object (root);
  JsonArray *notes =
      json_object_get_array_member (json_object_get_object_member (sampler, "extras"), "notes");

  g_assert_cmpint (json_object_get_int_member (sampler, "wrapS"), ==, GL_MIRRORED_REPEAT);
  g_assert_cmpint (json_object_get_int_member (sampler, "wrapT"), ==, GL_CLAMP_TO_EDGE);
  g_assert_cmpint (json_object_get_int_member (sampler, "magFilter"), ==, GL_NEAREST);
  g_assert_cmpint (json_object_get_int_member (sampler, "minFilter"), ==, GL_LINEAR_MIPMAP_LINEAR);
  g_assert_cmpuint (json_array_get_length (notes), ==, 2);
}

static void
test_command (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autofree char *all = tb_test_cli_run (folder, "export sample:texels --as=code --wrap=clamp", 0);

  for (const TbCodeApi *api = tb_code_apis; api->name; api++)
    {
      g_autofree char *line =
          g_strdup_printf ("export sample:texels --as=code --wrap=clamp --api=%s", api->name);
      g_autofree char *one = tb_test_cli_run (folder, line, 0);

      g_assert_nonnull (strstr (one, " has no "));
      g_assert_nonnull (strstr (all, one));
    }
  tb_test_cli_assert_fails (folder, "export sample:texels --as=code --api=glide", "three.js");
  tb_test_cli_assert_fails (folder, "export sample:texels --as=dds --api=metal -o x", "--as=code");
}

static void
test_listing_breaks (void)
{
  static const char *const cases[][2] = {
    { "f(a, b);", "f(a, b);" },
    { "set(FIRST_NAME, SECOND_NAME);", "set(FIRST_NAME,\n  SECOND_NAME);" },
    { "  .member = A_LONG_CONSTANT,", "  .member =\n    A_LONG_CONSTANT," },
    { "node.filter = A_LONG_CONSTANT", "node.filter = A_LONG_CONSTANT" },
    { "f(\"one, two, (three), four\");", "f(\n  \"one, two, (three), four\");" },
    { "  # größer als die Breite", "  # größer als die\n  # Breite" },
    { "x = 1; // one, two, (three, four);", "x =\n  1; // one, two, (three, four);" },
    { "", "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) listing = g_string_new (NULL);

      tb_code_listing_append_line (listing, cases[i][0], 18);
      g_assert_cmpstr (listing->str, ==, cases[i][1]);
    }
}

static void
mark_syntax (TbSyntax syntax, int start, int end, gpointer marks)
{
  memset ((char *) marks + start, "/sckn"[syntax], end - start);
}

static void
test_listing_colors (void)
{
  char marks[] = "..................................";

  tb_code_listing_scan ("gl.f2(GL_2D, 1.5f, \"a(\"); // B_C 3", mark_syntax, marks);
  g_assert_cmpstr (marks, ==, "...cc.kkkkk..nnnn..ssss...////////");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/code/listing/breaks", test_listing_breaks);
  g_test_add_func ("/code/listing/colors", test_listing_colors);
  g_test_add_func ("/code/opengl-draws", test_opengl_draws);
  g_test_add_func ("/code/texts", test_texts);
  g_test_add_func ("/code/gltf", test_gltf);
  g_test_add_func ("/code/command", test_command);
  return tb_test_run ();
}
