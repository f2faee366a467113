// The page: its buttons, its modes, and the loop.
import { WebGLRenderer, type Mesh } from "three";
import building from "../../../levels/building.obj";
import fortress from "../../../levels/fortress.txt";
import { Chase } from "./chase.ts";
import { Controls } from "./controls.ts";
import { droppedFiles, pickedFiles, type Files } from "./dropped.ts";
import { Horde } from "./horde.ts";
import { Level, NoFloorError } from "./level.ts";
import type { Mode } from "./mode.ts";
import { levelAmong, modelOf, objModel } from "./models.ts";
import { Walk } from "./walk.ts";

// A longer frame slows the game down.
const longestFrame = 0.25;

function element<E extends HTMLElement>(selector: string): E {
  return document.querySelector(selector) as E;
}

const canvas = element<HTMLCanvasElement>("canvas");
const scale = element<HTMLInputElement>("#scale");
const upAxis = element<HTMLSelectElement>("#up");
const picker = element<HTMLInputElement>("#files");
const controls = new Controls(canvas);

function makeRenderer(): WebGLRenderer {
  try {
    return new WebGLRenderer({ canvas, antialias: true });
  } catch (error) {
    element("#error").textContent =
      "The playground needs WebGL 2, which this browser lacks or has switched off.";
    element("#controls").hidden = true;
    throw error;
  } finally {
    element("#loading").textContent = "";
  }
}
const renderer = makeRenderer();

function bundledLevel(): Level {
  const level = new Level("building.obj", objModel(building));
  level.starts.unshift({ position: { x: -11.5, y: 0.2, z: -7 }, heading: -Math.PI / 2 });
  return level;
}

let walk = new Walk(bundledLevel(), controls);
let horde: Horde | undefined;
let chase: Chase | undefined;
let mode: Mode;
// What a new scale or up axis applies to: the open level, or one that these two did not suit.
let adjustable: Files | undefined;
// Counts the levels asked for, so that a slow one cannot replace a later one.
let requests = 0;

function show(next: Mode): void {
  mode = next;
  element("#help").textContent = mode.help.mouse;
  element("#touch-help").textContent = mode.help.touch;
  element("#jump").hidden = !(mode instanceof Walk);
  for (const [name, its] of Object.entries({ walk, horde, chase }))
    element(`#${name}`).ariaPressed = String(mode === its);
}

function walkIn(level: Level, files?: Files): void {
  walk.scene.traverse((node) => (node as Mesh).geometry?.dispose());
  walk.level.world.dispose();
  show((walk = new Walk(level, controls)));
  adjustable = files;
  element("#bundled").hidden = !files;
}

function tell(loading: string, error = ""): void {
  element("#loading").textContent = loading;
  element("#error").textContent = error;
}

// A level that cannot be used leaves the last one as it was.
async function open(arriving: Files | Promise<Files>): Promise<void> {
  const request = ++requests;
  let [name, files]: [string, Files?] = ["That"];
  try {
    tell("Reading the files…");
    files = await arriving;
    const path = levelAmong(files);
    if (!path) throw new Error("there is no .gltf, .glb or .obj among the files");
    name = files.get(path)!.name;
    tell(`Loading ${name}…`);
    // Lets the browser show that before the work blocks it.
    await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
    const model = await modelOf(path, files);
    if (request !== requests) return;
    if (!(scale.valueAsNumber > 0)) throw new NoFloorError("the scale must be above 0");
    model.scale.multiplyScalar(scale.valueAsNumber);
    if (upAxis.value === "z") model.rotateX(-Math.PI / 2);
    walkIn(new Level(name, model), files);
    tell("");
  } catch (error) {
    if (request !== requests) return;
    if (error instanceof NoFloorError) adjustable = files;
    const cause = error instanceof Error ? error.message : error;
    tell("", `${name} was not opened: ${cause}. ${walk.level.name} is still open.`);
  }
}

element("#walk").onclick = () => show(walk);
element("#horde").onclick = () => show((horde ??= new Horde(fortress)));
element("#chase").onclick = () => show((chase ??= new Chase(bundledLevel(), controls)));
element("#open").onclick = () => picker.click();
element("#bundled").onclick = () => {
  ++requests;
  tell("");
  walkIn(bundledLevel());
};
element("#jump").onpointerdown = () => controls.pressed.add("Space");
// The keys go back to the game, unless the keyboard worked the button.
element("aside").onclick = ({ target, detail }) => {
  if (detail > 0) (target as Element).closest<HTMLElement>("button, summary")?.blur();
};
picker.onchange = () => {
  if (picker.files?.length) void open(pickedFiles(picker.files));
  picker.value = "";
};
upAxis.onchange = scale.onchange = () => {
  upAxis.blur();
  if (adjustable) void open(adjustable);
};
for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
  canvas.addEventListener(type, (event) => mode.point(event));
}
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  if (event.dataTransfer) void open(droppedFiles(event.dataTransfer));
});

function fitWindow(): void {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(innerWidth, innerHeight, false);
}
addEventListener("resize", fitWindow);
fitWindow();
element<HTMLDetailsElement>("details").open = !matchMedia("(pointer: coarse)").matches;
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
