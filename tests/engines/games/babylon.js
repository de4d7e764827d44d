// Sprites and a map's tiles come from a sprite manager. A material is on an unlit plane.
export const script = "babylon.js";

function place(shot, target) {
  const [x, y, width, height] = target.map((texels) => texels * shot.zoom);

  return { width, height, position: new BABYLON.Vector3(shot.x + x + width / 2, -(shot.y + y + height / 2), 10) };
}

async function addSprites(shot, code, scene) {
  const frames = shot.quads.map(({ source: [x, y, w, h] }, n) => [n, { frame: { x, y, w, h } }]);
  const json = JSON.stringify({ frames: Object.fromEntries(frames) });
  const sampling = shot.pixelArt ? BABYLON.Texture.NEAREST_SAMPLINGMODE : undefined;

  const [epsilon] = code.takeArguments("epsilon").flat();
  const spriteManager = new BABYLON.SpritePackedManager("", shot.image, frames.length, scene, json, epsilon, sampling);

  shot.quads.forEach(({ target }, n) =>
    Object.assign(new BABYLON.Sprite("", spriteManager), place(shot, target), { cellRef: String(n) }),
  );
  await scene.whenReadyAsync();
  code.runRest({ spriteManager, texture: spriteManager.texture });
}

async function addPlane(shot, code, scene) {
  const [given] = code.takeArguments("new BABYLON.Texture", { url: shot.image, scene });
  const texture = new BABYLON.Texture(...(given ?? [shot.image, scene]));
  const material = shot.lines.some((line) => line.includes("PBRMaterial"))
    ? Object.assign(new BABYLON.PBRMaterial("", scene), { albedoTexture: texture, unlit: true })
    : Object.assign(new BABYLON.StandardMaterial("", scene), {
        diffuseTexture: texture,
        emissiveColor: BABYLON.Color3.White(),
        disableLighting: true,
      });
  const { width, height, position } = place(shot, shot.quads[0].target);

  Object.assign(BABYLON.MeshBuilder.CreatePlane("", { width, height }, scene), { material, position });
  await scene.whenReadyAsync();
  code.runRest({ material, texture });
}

export async function draw(shot, code) {
  const canvas = Object.assign(document.createElement("canvas"), { width: shot.size, height: shot.size });
  const [given] = code.takeArguments("new BABYLON.Engine", { canvas });
  const engine = new BABYLON.Engine(...(given ?? [canvas]));
  const scene = new BABYLON.Scene(engine);
  const camera = new BABYLON.FreeCamera("", BABYLON.Vector3.Zero(), scene);

  scene.clearColor = BABYLON.Color4.FromHexString(shot.color);
  camera.mode = BABYLON.Camera.ORTHOGRAPHIC_CAMERA;
  Object.assign(camera, { orthoLeft: 0, orthoRight: shot.size, orthoTop: 0, orthoBottom: -shot.size });
  await (shot.use === "material" ? addPlane : addSprites)(shot, code, scene);

  // Shaders are compiled on first use.
  scene.render();
  await scene.whenReadyAsync();
  scene.render();

  const picture = canvas.toDataURL();
  engine.dispose();
  return picture;
}
