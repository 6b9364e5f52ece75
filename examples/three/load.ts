// Reads a dropped file, and says in a player's words why one cannot be read.
import { LoadingManager, type Object3D } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

class MissingFile extends Error {}

/** A dropped file comes alone, and may not send the browser elsewhere. */
const manager = new LoadingManager().setURLModifier((url) => {
  if (/^(data|blob):/.test(url)) return url;
  throw new MissingFile(`it needs ${url}; export it as one .glb`);
});

const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder)
  .setDRACOLoader(new DRACOLoader().setDecoderPath("draco/")).register((parser) => {
    const assign = parser.assignTexture.bind(parser);
    parser.assignTexture = (...given) => Promise.resolve().then(() => assign(...given)).catch(() => null);
    return { name: "textures_are_optional" };
  });

export async function loadLevel(file: File): Promise<Object3D> {
  try {
    const { scene } = await loader.parseAsync(await file.arrayBuffer(), "");
    // Only the names of nodes make doors and lifts, and not those of their mesh data.
    scene.traverse((node) => (node.name = node.userData.name ?? ""));
    return scene;
  } catch (error) {
    if (error instanceof MissingFile) throw error;
    const isGltf = /^\s*(glTF|\{)/.test(await file.slice(0, 99).text());
    if (isGltf) throw new Error("it is damaged or cut short; export it again");
    throw new Error("it is not a glTF file; export it as .glb");
  }
}
