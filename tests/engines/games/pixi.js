// PixiJS loads the atlas itself, and a map is a sprite for each of its tiles.
export const script = "pixi.min.js";

export async function draw(shot, code) {
  const app = new PIXI.Application();
  const options = { width: shot.size, height: shot.size, background: shot.color, autoStart: false };

  await app.init(Object.assign(options, ...code.takeArguments("app.init").flat()));
  const asset = await PIXI.Assets.load(shot.file);
  const textures = asset.textures ?? [asset];
  const texture = textures[shot.quads[0].cell];
  if (shot.pixelArt) texture.source.scaleMode = "nearest";
  code.runRest({ texture });

  for (const { cell, target } of shot.quads)
    app.stage.addChild(new PIXI.Sprite({ texture: textures[cell], x: target[0], y: target[1] }));
  app.stage.position.set(shot.x, shot.y);
  app.stage.scale.set(shot.zoom);
  app.render();

  const picture = app.canvas.toDataURL();
  app.destroy(true, { children: true });
  await PIXI.Assets.unload(shot.file);
  return picture;
}
