// Reads the player's files with three.js.
import { LoadingManager, type Object3D } from "three";
import dracoWasm from "three/examples/jsm/libs/draco/gltf/draco_decoder.wasm";
import dracoScript from "three/examples/jsm/libs/draco/gltf/draco_wasm_wrapper.js";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import type { Files } from "./dropped.ts";

export const damaged = "the file is damaged or cut short";

const draco = new DRACOLoader().setDecoderPath({ js: dracoScript, wasm: dracoWasm });

export function objModel(text: string): Object3D {
  return new OBJLoader().parse(text);
}

// A reference is looked for among the files that came with the level, and nowhere else: at its
// path, or else by its name alone, since files that are dropped loose have no folders.
function referredTo(reference: string, from: string, files: Files): File | undefined {
  const base = `file:///${from.split("/").map(encodeURIComponent).join("/")}`;
  const path = decodeURIComponent(new URL(reference, base).pathname.slice(1));
  return files.get(path) ?? [...files.values()].find(({ name }) => name === nameIn(path));
}

function nameIn(path: string): string {
  return path.split(/[/\\]/).pop() ?? "";
}

async function gltfModel(path: string, files: Files): Promise<Object3D> {
  const addresses: string[] = [];
  const missing: string[] = [];
  const manager = new LoadingManager().setURLModifier((reference) => {
    if (/^(data|blob):/.test(reference)) return reference;
    const file = referredTo(reference, path, files);
    if (file) return addresses[addresses.push(URL.createObjectURL(file)) - 1];
    const name = nameIn(decodeURIComponent(reference));
    if (!/\.(png|jpe?g|webp|avif|ktx2)$/i.test(name)) missing.push(name);
    return "data:,";
  });
  const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
  const bytes = await files.get(path)!.arrayBuffer();
  try {
    const { scene } = await loader.parseAsync(bytes, "");
    if (scene) return scene;
  } catch (error) {
    if (missing.length > 0) throw new Error(`drop it together with ${missing.join(", ")}`);
    // The loader throws a plain `Error` for what it does not support. Any other is from bad data.
    const isUnsupported = error instanceof Error && error.name === "Error";
    throw new Error(isUnsupported ? error.message.replace(/^THREE\S+ |\.$/g, "") : damaged);
  } finally {
    addresses.forEach((address) => URL.revokeObjectURL(address));
  }
  throw new Error("it has no scene");
}

/** The path of the level that is least deep in folders. */
export function levelAmong(files: Files): string | undefined {
  const depth = (path: string): number => path.split("/").length;
  return [...files.keys()]
    .filter((path) => /\.(obj|gltf|glb)$/i.test(path) && !nameIn(path).startsWith("."))
    .sort((a, b) => depth(a) - depth(b) || a.localeCompare(b))[0];
}

export async function modelOf(path: string, files: Files): Promise<Object3D> {
  return /\.obj$/i.test(path) ? objModel(await files.get(path)!.text()) : gltfModel(path, files);
}
