// The page: its buttons, dropped files, and the loop.
import type { Vec3 } from "surefoot";
import { WebGLRenderer, type Mesh, type Object3D } from "three";
import building from "../../../levels/building.obj";
import fortress from "../../../levels/fortress.txt";
import { Controls } from "./controls.ts";
import { Horde } from "./horde.ts";
import { Level } from "./level.ts";
import type { Mode } from "./mode.ts";
import { levelAmong, modelOf, objModel } from "./models.ts";
import { applyDefaultMaterial, Walk } from "./walk.ts";

// A longer frame slows the game down.
const longestFrame = 0.25;

function element<E extends HTMLElement>(selector: string): E {
  return document.querySelector(selector) as E;
}

const canvas = element<HTMLCanvasElement>("canvas");
const scale = element<HTMLInputElement>("#scale");
const picker = element<HTMLInputElement>("#files");
const controls = new Controls(canvas);
const renderer = new WebGLRenderer({ canvas, antialias: true });

function walkIn(name: string, model: Object3D, firstStart?: Vec3): Walk {
  const level = new Level(name, model);
  if (firstStart) level.starts.unshift(firstStart);
  if (/\.obj$/i.test(name)) applyDefaultMaterial(level);
  return new Walk(level, controls);
}

let walk = walkIn("building.obj", objModel(building), { x: -11, y: 0, z: -7 });
let horde: Horde | undefined;
let mode: Mode;
let lastFiles: File[] = [];

function show(next: Mode): void {
  mode = next;
  element("#help").textContent = mode.help;
  element("#walk").ariaPressed = String(mode === walk);
  element("#horde").ariaPressed = String(mode === horde);
}

// A level that cannot be used leaves the last one as it was.
async function open(files: File[]): Promise<void> {
  const file = levelAmong(files);
  element("#error").textContent = file ? "" : "There is no .gltf, .glb or .obj among those files.";
  if (!file) return;
  lastFiles = files;
  try {
    if (!(scale.valueAsNumber > 0)) throw new Error("the scale must be above 0");
    const model = await modelOf(file, files);
    model.scale.multiplyScalar(scale.valueAsNumber);
    const before = walk;
    show((walk = walkIn(file.name, model)));
    before.scene.traverse((node) => (node as Mesh).geometry?.dispose());
  } catch (error) {
    element("#error").textContent =
      `${file.name}: ${error instanceof Error ? error.message : error}`;
  }
}

element("#walk").onclick = () => show(walk);
element("#horde").onclick = () => show((horde ??= new Horde(fortress)));
element("#open").onclick = () => picker.click();
picker.onchange = () => {
  void open([...(picker.files ?? [])]);
  picker.value = "";
};
scale.onchange = () => lastFiles.length > 0 && open(lastFiles);
canvas.onclick = ({ clientX, clientY }) =>
  mode.click((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  void open([...(event.dataTransfer?.files ?? [])]);
});

function fitWindow(): void {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(innerWidth, innerHeight, false);
}
addEventListener("resize", fitWindow);
fitWindow();
show(walk);

let lastTime: number | undefined;
renderer.setAnimationLoop((time: number) => {
  const dt = Math.min((time - (lastTime ?? time)) / 1000, longestFrame);
  lastTime = time;
  mode.camera.aspect = innerWidth / innerHeight;
  mode.camera.updateProjectionMatrix();
  element("#status").textContent = mode.update(dt);
  // A frame with `dt` 0 makes no move, so it must not consume a key press.
  if (dt > 0) controls.endFrame();
  renderer.render(mode.scene, mode.camera);
});
