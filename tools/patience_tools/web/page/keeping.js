// Keeps the save in localStorage, for one tab at a time, and tells the player what goes wrong.
const KEY = "pocket-patience", SLOTS = "/save/slots.bin";
let unsaved = "", remark = "";

function say(text) {
  remark = text;
  element("notice").textContent = [unsaved, remark].filter(Boolean).join("\n");
}

function withStorage(use) {
  let result = "", trouble = "";
  try {
    result = use(localStorage) ?? "";
  } catch (error) {
    const state = error.name === "QuotaExceededError" ? "full" : "blocked";
    trouble = `Not saved: this browser's storage is ${state}. Play goes on, and Export keeps your progress.`;
  }
  if (trouble !== unsaved) {
    unsaved = trouble;
    say(remark);
  }
  return result;
}

// The lock is held until the tab closes. Plain http has none, and blocked storage refuses it.
async function waitForOtherTabs() {
  const slow = setTimeout(say, 300, "The game is open in another tab. Close that, and it goes on here.");
  const never = new Promise(() => {});
  await new Promise((go) => navigator.locks?.request(KEY, () => (go(), never)).catch(go) ?? go());
  clearTimeout(slow);
  say("");
}
