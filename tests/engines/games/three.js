// A sprite is a Sprite. A material, and each tile of a map, is an unlit plane.
import * as THREE from "./three.module.js";

function makePlane(material, [i, j, columns, rows]) {
  const { width, height } = material.map.image;
  const geometry = new THREE.PlaneGeometry();
  const uv = geometry.attributes.uv;

  for (let n = 0; n < uv.count; n++)
    uv.setXY(n, (i + uv.getX(n) * columns) / width, 1 - (j + (1 - uv.getY(n)) * rows) / height);
  return new THREE.Mesh(geometry, material);
}

export async function draw(shot, code) {
  const renderer = new THREE.WebGLRenderer(Object.assign({}, ...code.takeArguments("new THREE.WebGLRenderer").flat()));
  const texture = await new THREE.TextureLoader().loadAsync(shot.image);

  // A texture starts with no colour space, and would be drawn too pale. GLTFLoader sets this one.
  texture.colorSpace = THREE.SRGBColorSpace;
  if (shot.pixelArt) texture.magFilter = texture.minFilter = THREE.NearestFilter;
  const material =
    shot.use === "sprite"
      ? new THREE.SpriteMaterial({ map: texture })
      : new THREE.MeshBasicMaterial({ map: texture, transparent: shot.use === "tile-map" });
  code.runRest({ THREE, texture, material });

  const scene = new THREE.Scene();
  scene.background = new THREE.Color(shot.color);
  for (const { source, target } of shot.quads) {
    const [x, y, width, height] = target.map((texels) => texels * shot.zoom);
    const object = shot.use === "sprite" ? new THREE.Sprite(material) : makePlane(material, source);

    object.position.set(shot.x + x + width / 2, -(shot.y + y + height / 2), -1);
    object.scale.set(width, height, 1);
    scene.add(object);
  }
  renderer.setSize(shot.size, shot.size);
  renderer.render(scene, new THREE.OrthographicCamera(0, shot.size, 0, -shot.size));

  const picture = renderer.domElement.toDataURL();
  renderer.dispose();
  renderer.forceContextLoss();
  return picture;
}
