// Plays the playground in headless Chromium. With SCREENSHOTS=FOLDER it keeps pictures.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { openBaked3, Shape3, World3 } from "surefoot";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";

let server, browser, page, address;
const faults = [];

before(async () => {
  server = spawn(
    process.execPath,
    [fileURLToPath(new URL("../playground/serve.js", import.meta.url))],
    { stdio: ["pipe", "pipe", "inherit"] },
  );
  address = String((await once(server.stdout, "data"))[0]).match(/http\S+/)[0];
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
  await openPage();
});

// Replaces the page, so that only one draws at a time.
async function openPage(options = {}) {
  await page?.close();
  page = await browser.newPage({ viewport: { width: 800, height: 450 }, ...options });
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => faults.push(error.message));
  await page.route(
    (url) => url.protocol.startsWith("http") && !url.href.startsWith(address),
    (route) => {
      faults.push(`it asked for ${route.request().url()}`);
      return route.abort();
    },
  );
  await page.goto(address);
}

after(async () => {
  await browser?.close();
  server.kill();
  assert.deepEqual(faults, []);
});

// Waits until the status matches, and its first group, as a number, is in the range.
async function statusShows(pattern, least = -Infinity, most = Infinity) {
  const found = await page.waitForFunction(
    ([source, low, high]) => {
      const match = document.querySelector("#status").textContent.match(source);
      const number = Number(match?.[1] ?? 0);
      return match && number >= low && number <= high && [number];
    },
    [pattern.source, least, most],
  );
  return (await found.jsonValue())[0];
}

async function drop(files) {
  await page.evaluate((given) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(given))
      dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, files);
}

// A blank canvas, whatever its colour, makes a far smaller file.
async function expectPicture(name) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: `${folder}/${name}.png` });
  const picture = await page.screenshot({ clip: { x: 360, y: 0, width: 440, height: 450 } });
  assert.ok(picture.length > 4000, `${name} has ${picture.length} bytes`);
}

const height = /At \S+, (\S+), \S+, /;

test("it starts in the bundled level, and jumps", async () => {
  await statusShows(/building.obj: [\d,]+ triangles\n.*on the ground/);
  await expectPicture("walk");
  const start = await statusShows(height);
  await page.keyboard.press("Space");
  await statusShows(height, start + 0.5);
  await statusShows(/on the ground/);
});

test("it starts facing the stairs", async () => {
  await page.keyboard.down("KeyW");
  await statusShows(height, 3);
  await page.keyboard.up("KeyW");
});

test("a dropped OBJ is walked up to its wall", async () => {
  const corners = [5, 9].flatMap((y) => [`-6 ${y} -6`, `-6 ${y} 6`, `6 ${y} 6`, `6 ${y} -6`]);
  const faces = ["1 2 3 4", "1 2 6 5", "2 3 7 6", "3 4 8 7", "4 1 5 8"];
  await drop({ "<b>hall.obj": `v ${corners.join("\nv ")}\nf ${faces.join("\nf ")}\n` });
  await statusShows(/<b>hall.obj: 10 triangles\nAt -?2.00, 5.00, -?2.00, on the ground/);
  await page.keyboard.down("KeyW");
  await statusShows(/At -?5.70, 5.00, -?5.70, on the ground/);
  await page.keyboard.up("KeyW");
});

test("a dropped glTF takes its buffer from beside it, and from nowhere else", async () => {
  // Floats whose bytes are ASCII: 2, 8 and 32 are \0\0\0@, \0\0\0A and \0\0\0B.
  const bin = [..."@A@@ABBA@"].map((top) => `\0\0\0${top}`).join("");
  const gltf = JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, translation: [0, 100, 0] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [
      {
        bufferView: 0,
        componentType: 5126,
        count: 3,
        type: "VEC3",
        min: [2, 8, 2],
        max: [32, 8, 32],
      },
    ],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: "parts/the%20floor.bin", byteLength: 36 }],
  });
  await drop({ "deck.gltf": gltf });
  await page.getByText("deck.gltf was not opened: drop it together with the floor.bin").waitFor();
  await statusShows(/hall.obj/);
  await drop({ "deck.gltf": gltf, "the floor.bin": bin });
  await statusShows(/deck.gltf: 1 triangles\nAt \S+, 108.00, \S+, on the ground/);
  assert.equal(await page.textContent("#error"), "");

  // A script cannot make the drop of a folder, but the browser's debugging protocol can.
  const folder = mkdtempSync(`${tmpdir()}/playground-`);
  for (const [part, text] of [
    ["parts", bin],
    ["old", "wrong"],
  ]) {
    mkdirSync(`${folder}/${part}`);
    writeFileSync(`${folder}/${part}/the floor.bin`, text);
  }
  writeFileSync(`${folder}/filed.gltf`, gltf);
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 600, y: 200, data });
  await statusShows(/filed.gltf: 1 triangles\nAt \S+, 108.00, /).finally(() =>
    rmSync(folder, { recursive: true }),
  );
});

test("a damaged file is named, and a new scale goes to the level that is still open", async () => {
  const json = JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36 }],
  }).padEnd(512);
  // The lengths are 584, 512 and 36, and most of the last chunk is missing.
  const glb = `glTF\x02\0\0\0\x48\x02\0\0\0\x02\0\0JSON${json}\x24\0\0\0BIN\0\0\0\0\0`;
  await drop({ "floor.obj": "v 0 1 0\nv 0 1 9\nv 9 1 0\nf 1 2 3\n" });
  await statusShows(/floor.obj/);
  for (const [name, text] of Object.entries({
    "cut.glb": glb,
    "header.glb": glb.slice(0, 14),
    "empty.glb": "",
    "cut.gltf": json.slice(0, 99),
    "cut.obj": "v 0 0 0\nf 1 2 3\n",
  })) {
    await drop({ [name]: text });
    const told = `${name} was not opened: the file is damaged or cut short. floor.obj is still open.`;
    await page.getByText(told).waitFor();
  }

  // The first key that is no part of a number applies the scale, and walks.
  await page.getByLabel("Metres to its unit").fill("3");
  await page.keyboard.press("Space");
  await statusShows(/floor.obj: 1 triangles\nAt 9.00, 3.00, 9.00, on the ground/);
  assert.equal(await page.textContent("#error"), "");
  await page.keyboard.press("Space");
  await statusShows(height, 3.5);
  await page.getByLabel("Metres to its unit").fill("1");
  await page.keyboard.press("Enter");
  await statusShows(/At 3.00, 1.00, 3.00/);
});

test("a level with Z up opens with that axis, and says that it is loading", async () => {
  await drop({ "flat.obj": "v 0 0 7\nv 9 0 7\nv 0 9 7\nf 1 2 3\n" });
  await page.getByText("try the other up axis").waitFor();
  await page.evaluate(() => {
    const loading = document.querySelector("#loading");
    window.told = [];
    new MutationObserver(() => window.told.push(loading.textContent)).observe(loading, {
      childList: true,
    });
  });
  await page.getByLabel("Up axis").selectOption("Z");
  await statusShows(/flat.obj: 1 triangles\nAt 3.00, 7.00, -3.00, on the ground/);
  assert.deepEqual((await page.evaluate(() => window.told)).slice(-2), ["Loading flat.obj…", ""]);
  await page.getByLabel("Up axis").selectOption("Y");
});

test("it starts indoors, though the roof is larger, and can go back to the building", async () => {
  const corners = [
    [0, 6],
    [4, 6],
    [5, 20],
  ].flatMap(([y, r]) => [
    `-${r} ${y} -${r}`,
    `-${r} ${y} ${r}`,
    `${r} ${y} ${r}`,
    `${r} ${y} -${r}`,
  ]);
  const faces = ["1 2 3 4", "1 2 6 5", "2 3 7 6", "3 4 8 7", "4 1 5 8", "9 10 11 12"];
  await drop({ "hut.obj": `v ${corners.join("\nv ")}\nf ${faces.join("\nf ")}\n` });
  await statusShows(/hut.obj.*\nAt \S+, 0.00, \S+, on the ground/);
  await page.getByRole("button", { name: "Back to the building" }).click();
  await statusShows(/building.obj/);
});

test("the chasers follow the player upstairs", async () => {
  await page.getByRole("button", { name: "Chase" }).click();
  const near = /300 chasers, (\d+) of them near/;
  await statusShows(near, 0, 9);
  await expectPicture("chase");
  await page.keyboard.down("KeyW");
  await statusShows(height, 3.39);
  await page.keyboard.up("KeyW");
  await statusShows(near, 10);
});

test("the chasers' baked level is the bundled building", () => {
  const read = (path) => readFileSync(new URL(path, import.meta.url));
  const [baked, source] = [new World3(), new World3()];
  for (const { kind, shape, pose } of openBaked3(read("../playground/building.baked")))
    if (kind === "solid") baked.add(shape, pose);
  for (const { geometry } of new OBJLoader().parse(String(read("../../../levels/building.obj")))
    .children)
    source.add(Shape3.mesh({ positions: geometry.attributes.position.array }));
  for (let i = 0; i < 5000; ++i) {
    const origin = {
      x: 16 * Math.sin(i),
      y: 6 + 5.5 * Math.sin(i * 0.37),
      z: 11 * Math.sin(i * 0.71),
    };
    const ray = { origin, direction: { x: 0, y: -1, z: 0 } };
    assert.ok(Math.abs(baked.castRay(ray).distance - source.castRay(ray).distance) < 1e-3);
  }
});

test("the horde closes in, and turns to a new goal", async () => {
  await page.getByRole("button", { name: "Horde" }).click();
  const away = /5,000 units, on average (\d+) tiles/;
  const start = await statusShows(away);
  await statusShows(away, 0, start - 15);
  await expectPicture("horde");
  await page.mouse.click(680, 400);
  await statusShows(away, start);
});

test("a drag draws a wall, and a drag from that wall erases it", async () => {
  const drag = async (from, to) => {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 3 });
    await page.mouse.up();
  };
  const walls = async () =>
    Number((await page.textContent("#status")).match(/([\d,]+) tiles of wall/)[1].replace(",", ""));
  const differs = (count) =>
    page.getByText(`${count.toLocaleString("en")} tiles of wall`).waitFor({ state: "detached" });
  const before = await walls();
  await drag([640, 60], [670, 390]);
  await differs(before);
  const drawn = await walls();
  assert.ok(drawn > before + 200, `${before} tiles, then ${drawn}`);
  await expectPicture("walls");
  await drag([640, 60], [670, 390]);
  await differs(drawn);
  assert.ok((await walls()) <= before);
});

test("on a phone the panel starts folded, and fingers walk, look and jump", async () => {
  await openPage({ viewport: { width: 380, height: 640 }, hasTouch: true, isMobile: true });
  await statusShows(/on the ground/);
  assert.ok((await page.locator("aside").boundingBox()).height < 60);
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const drag = async (x, dx, dy) => {
    await touch("touchStart", { x, y: 400 });
    await touch("touchMove", { x: x + dx, y: 400 + dy });
  };
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/phone.png` });

  await page.getByRole("button", { name: "Jump" }).tap();
  await statusShows(height, 0.7);
  await statusShows(/on the ground/);
  // A quarter turn to the right, from +X to +Z.
  for (let i = 0; i < 2; ++i) {
    await drag(200, 157, 0);
    await touch("touchEnd");
  }
  await drag(90, 0, -60);
  await statusShows(/At -11.\d+, \S+, (\S+), /, -5.5);
  await touch("touchEnd");

  await page.getByText("Surefoot playground").tap();
  await page.getByRole("button", { name: "Horde" }).waitFor();
});

test("without WebGL it says so", async () => {
  const bare = await browser.newPage();
  await bare.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await bare.goto(address);
  await bare.getByText("The playground needs WebGL 2").waitFor();
  assert.equal(await bare.textContent("#loading"), "");
});
