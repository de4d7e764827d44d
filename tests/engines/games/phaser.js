// Phaser loads the Tiled map itself.
export const script = "phaser.min.js";

export function draw(shot, code) {
  return new Promise((resolve) => {
    const scene = {
      preload() {
        this.load.image("art", shot.image);
        if (shot.use === "tile-map") this.load.tilemapTiledJSON("map", shot.file);
      },
      create() {
        code.runRest({ texture: this.textures.get("art") });
        if (shot.use === "tile-map") {
          const map = this.make.tilemap({ key: "map" });
          map.createLayer(0, map.addTilesetImage("tiles", "art"));
        } else {
          this.add.image(0, 0, "art").setOrigin(0);
        }
        const middle = shot.size / 2;
        this.cameras.main.setZoom(shot.zoom).centerOn((middle - shot.x) / shot.zoom, (middle - shot.y) / shot.zoom);
        this.game.events.once("postrender", () => {
          const picture = this.game.canvas.toDataURL();
          this.game.events.once("destroy", () => resolve(picture));
          this.game.destroy(true);
        });
      },
    };
    const config = { type: Phaser.WEBGL, width: shot.size, height: shot.size, backgroundColor: shot.color, scene };

    if (shot.pixelArt) config.pixelArt = true;
    new Phaser.Game(Object.assign(config, ...code.takeArguments("new Phaser.Game").flat()));
  });
}
