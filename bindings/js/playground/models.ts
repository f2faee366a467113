// Reads the player's files with three.js.
import { LoadingManager, type Object3D } from "three";
import dracoWasm from "three/examples/jsm/libs/draco/gltf/draco_decoder.wasm";
import dracoScript from "three/examples/jsm/libs/draco/gltf/draco_wasm_wrapper.js";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";

const draco = new DRACOLoader().setDecoderPath({ js: dracoScript, wasm: dracoWasm });

export function objModel(text: string): Object3D {
  return new OBJLoader().parse(text);
}

// A file's references are looked for among the files that came with it, and nowhere else.
async function gltfModel(file: File, files: File[]): Promise<Object3D> {
  const addresses = new Map(files.map((each) => [each.name, URL.createObjectURL(each)]));
  const missing: string[] = [];
  const manager = new LoadingManager().setURLModifier((reference) => {
    if (/^(data|blob):/.test(reference)) return reference;
    const name = decodeURIComponent(reference).split(/[/\\]/).pop() ?? "";
    if (!addresses.has(name) && !/\.(png|jpe?g|webp|avif|ktx2)$/i.test(name)) missing.push(name);
    return addresses.get(name) ?? "data:,";
  });
  const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
  try {
    return (await loader.parseAsync(await file.arrayBuffer(), "")).scene;
  } catch (error) {
    throw missing.length > 0 ? new Error(`drop it together with ${missing.join(", ")}`) : error;
  } finally {
    addresses.forEach((address) => URL.revokeObjectURL(address));
  }
}

export function levelAmong(files: File[]): File | undefined {
  return files.find(({ name }) => /\.(obj|gltf|glb)$/i.test(name));
}

export async function modelOf(file: File, files: File[]): Promise<Object3D> {
  return /\.obj$/i.test(file.name) ? objModel(await file.text()) : gltfModel(file, files);
}
