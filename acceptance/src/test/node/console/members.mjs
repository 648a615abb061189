import assert from "node:assert/strict";
import { test } from "node:test";
import { openBrowser, origin, password } from "./browser.mjs";

// MembersTest has set up the cluster.
test("the overview lists the members, and warns of one that is absent", async (context) => {
  const { browser, page, faults } = await openBrowser();
  context.after(() => browser.close());
  await page.goto(origin);
  await page.getByLabel("Password").fill(password);
  // The page has been told that it is not logged in, which Chromium logs.
  faults.length = 0;
  await page.keyboard.press("Enter");
  const card = page.getByRole("region", { name: "Members", exact: true });
  await card.getByText("Epoch 7").waitFor();
  const cells = (await card.getByRole("cell").allInnerTexts()).map((it) => it.trim());
  assert.equal(cells.join(), "a:5701,a:5480,follower,3 kB,75%,0,b:5701,b:5480,leader,1 kB,25%,1");
  await page.getByText("Member c:5701 is listed, but is not in the cluster").waitFor();
  assert.deepEqual(faults, []);
});
