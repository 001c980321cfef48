// Uses the page as a person would, and leaves what it downloads in the working folder.
const { chromium } = require("playwright-core");
const [executablePath, address, starter] = process.argv.slice(2);
const args = [
  "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--no-first-run",
  "--disable-background-networking", "--disable-component-update", "--disable-sync",
];

async function use(context) {
  let page;
  const frames = () => page.evaluate(async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame); });
  const press = async (...keys) => { for (const key of keys) { await page.keyboard.press(key, { delay: 60 }); await frames(); } };
  const click = async (x, y) => { await page.mouse.move(x, y); await frames(); await page.mouse.click(x, y, { delay: 60 }); await frames(); };
  const titled = (text) => page.waitForFunction((text) => document.title.includes(text), text);
  const fileMenu = async (y) => { await click(148, 18); await click(170, y); };
  const copied = (piece) => page.waitForFunction((piece) => {
    const safe = !moorelandAtRisk || document.title.includes(" * ");
    return safe && Object.keys(localStorage).some((key) => key.match(piece));
  }, piece);
  async function open(files) {
    const chooser = page.waitForEvent("filechooser");
    await press("Control+o");
    await (await chooser).setFiles(Object.entries(files).map(([name, text]) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(text, "latin1") })));
  }
  async function load(hash) {
    page = await context.newPage();
    page.on("pageerror", (error) => { throw error; });
    await page.goto(address + hash);
    await page.locator("#loading").waitFor({ state: "detached" });
    await frames();
  }
  // download tries until the app has something to save.
  async function download(name, ask) {
    let arrived;
    page.once("download", (file) => { arrived = file; });
    for (let tries = 0; !arrived; tries++) {
      if (tries === 100) throw new Error("no download of " + name);
      await ask();
      await press("Enter", "Escape");
    }
    await arrived.saveAs(name);
  }

  await load("#fire-moore");
  await titled("house");
  await press("e");
  await copied("\\.run-");
  if (!page.workers().length) throw new Error("no worker has done the search");

  await press("1", "p");
  for (const [x, y] of [[300, 300], [400, 300], [350, 400]]) await click(x, y);
  await press("Enter");
  await copied("recovery[-0-9]+\\.json");
  const kept = await page.evaluate(() => JSON.stringify(localStorage));
  await download("run.json", () => fileMenu(182));
  await download("drawn.mp", () => press("Control+s"));
  await page.waitForFunction(() => !Object.keys(localStorage).some((key) => key.includes("recovery")));

  // Files chosen together are the level's folder. Without its tileset, this one would stop at a dialog.
  await open({
    "a.png": "\x89PNG",
    "b.tsx": '<tileset tilewidth="1"><tile id="0"><properties><property name="collides" value="true"/></properties></tile></tileset>',
    "level.tmx": '<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"><tileset firstgid="1" source="../sets/b.tsx"/>' +
      '<layer width="1" height="1"><data encoding="csv">1</data></layer></map>',
  });
  await titled("level.tmx");

  // A search that never ends must leave the page answering: it opens a dropped map meanwhile.
  await open({
    "tiny.txt": "0 0 0 0 0 0\n".repeat(6),
    "long.xml": '<scenario world="firefighter"><map file="tiny.txt"/><search search="auto" population="50000" generations="1000"/></scenario>',
  });
  await titled("tiny.txt");
  await press("e");
  await page.waitForFunction(() => moorelandAtRisk);
  const session = await context.newCDPSession(page);
  const data = { items: [], files: [require("path").resolve("drawn.mp")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  await titled("drawn.mp");

  // The storage as it was before the save is what a closed tab leaves behind.
  await page.close();
  page = await context.newPage();
  await page.goto(address + "/LICENSE");
  await page.evaluate((kept) => {
    for (const key of Object.keys(localStorage)) if (key.includes("recovery")) localStorage.removeItem(key);
    Object.assign(localStorage, JSON.parse(kept));
  }, kept);
  await page.close();
  await load("");
  await press("Enter");
  await titled(" * ");
  await download("recovered.mp", () => press("Control+s"));
  await download("recovered-run.json", () => fileMenu(182));

  await page.evaluate(() => { location.hash = "#wumpus"; });
  await titled("board");
  await fileMenu(408); // one of the recent files of the earlier visit
  await page.waitForFunction(() => !document.title.includes("board"));

  // A script that loads another goes to Godot.
  await open({ "npc.star": 'load("lib/more.star", "more")\n' + require("fs").readFileSync(starter, "latin1"), "more.star": "more = 1\n" });
  await page.waitForFunction(() => localStorage["/mooreland/recent.json"].includes("npc.star"));
  await press("5");
  await download("kit.zip", () => fileMenu(230));
}

(async () => {
  const browser = await chromium.launch({ executablePath, args });
  const context = await browser.newContext({ viewport: { width: 1024, height: 640 } });
  context.setDefaultTimeout(120_000);
  try {
    await use(context);
  } finally {
    if (process.env.MOORELAND_SCREENSHOT) await context.pages().at(-1).screenshot({ path: process.env.MOORELAND_SCREENSHOT });
    await browser.close();
  }
})();
