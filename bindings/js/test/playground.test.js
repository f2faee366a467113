// Plays the playground in headless Chromium. With SCREENSHOTS=FOLDER it keeps pictures.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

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
  page = await browser.newPage({ viewport: { width: 800, height: 450 } });
  page.setDefaultTimeout(45_000);
  page.on("pageerror", (error) => faults.push(error.message));
  await page.route(
    (url) => url.protocol.startsWith("http") && !url.href.startsWith(address),
    (route) => {
      faults.push(`it asked for ${route.request().url()}`);
      return route.abort();
    },
  );
  await page.goto(address);
});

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
  await page.getByText("deck.gltf: drop it together with the floor.bin").waitFor();
  await statusShows(/hall.obj/);
  await drop({ "deck.gltf": gltf, "the floor.bin": bin });
  await statusShows(/deck.gltf: 1 triangles\nAt \S+, 108.00, \S+, on the ground/);
  assert.equal(await page.textContent("#error"), "");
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
