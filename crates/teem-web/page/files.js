// The page's files. Those under /kept/ stay in the browser, any other that is written is
// downloaded, and the rest are those that the user last chose or dropped.

const KEPT = "/kept/";
/** Local storage has room for this one. The others can be large, and go into IndexedDB. */
const SETTINGS = `${KEPT}settings.toml`;
const SETTINGS_KEY = "teem/settings.toml";
const STORE = "files";
/** A database that another page is holding up never answers. */
const PATIENCE_MS = 10_000;
const MOST_CHOSEN_MIB = 256;
const DOWNLOAD_MS = 60_000;

/** A copy of the database, since the module cannot wait for it. */
const kept = new Map();
/** Tabs tell each other what they change, which keeps their copies the same. */
const otherTabs = new BroadcastChannel("teem/files");
otherTabs.onmessage = ({ data }) => note(data);
let database;
/** Why there is no database. */
let refusal = "this browser keeps nothing for the page";
/** The transaction that is open, with what it has changed. */
let batch;
let chosen = new Map();
let listener;

const chooser = Object.assign(document.createElement("input"), { type: "file", multiple: true });

function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    setTimeout(reject, PATIENCE_MS);
  });
}

/** Reads what earlier visits kept. If that fails, nothing is written over it. */
export async function recall() {
  try {
    const request = indexedDB.open("teem", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    const opened = await answer(request);
    const store = opened.transaction(STORE).objectStore(STORE);
    const [paths, contents] = await Promise.all([store.getAllKeys(), store.getAll()].map(answer));
    paths.forEach((path, i) => contents[i] instanceof Uint8Array && kept.set(path, contents[i]));
    database = opened;
  } catch (error) {
    // The first write says so.
    if (error?.name === "VersionError") refusal = "the page's storage is from a newer teem";
  }
}

/** `chosen` gets the name of a file to open, and `failed` a message. */
export function listen(callbacks) {
  listener = callbacks;
  chooser.onchange = () => take([...chooser.files]).finally(() => (chooser.value = ""));
  const dropped = (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") take([...event.dataTransfer.files]);
  };
  addEventListener("dragover", dropped, true);
  addEventListener("drop", dropped, true);
}

export function choose() {
  chooser.click();
}

async function take(files) {
  if (files.length === 0) return;
  try {
    if (files.reduce((sum, file) => sum + file.size, 0) > MOST_CHOSEN_MIB * 2 ** 20) {
      throw new Error(`a web page opens at most ${MOST_CHOSEN_MIB} MiB`);
    }
    const entry = async (file) => [file.name, new Uint8Array(await file.arrayBuffer())];
    chosen = new Map(await Promise.all(files.map(entry)));
  } catch (error) {
    return listener.failed(`cannot read ${files[0].name}: ${error.message}`);
  }
  listener.chosen(chief([...chosen.keys()]));
}

/** Of a scene and the files that it names, the scene. */
function chief(names) {
  const scenes = names.filter((name) => /\.toml$/i.test(name));
  const texts = scenes.map((name) => new TextDecoder().decode(chosen.get(name)));
  const isNamed = (name) => texts.some((text, i) => scenes[i] !== name && text.includes(name));
  return scenes.find((name) => !isNamed(name)) ?? scenes[0] ?? names[0];
}

function lastPart(path) {
  return path.split(/[/\\]/).pop();
}

export function read(path) {
  if (path !== SETTINGS) return path.startsWith(KEPT) ? kept.get(path) : chosen.get(lastPart(path));
  try {
    const text = localStorage.getItem(SETTINGS_KEY);
    return text === null ? undefined : new TextEncoder().encode(text);
  } catch {
    return undefined;
  }
}

export function length(path) {
  return read(path)?.length;
}

/** `bytes` is a view of the module's memory, and good only during the call. */
export function write(path, bytes) {
  if (path === SETTINGS) {
    localStorage.setItem(SETTINGS_KEY, new TextDecoder().decode(bytes));
  } else if (path.startsWith(KEPT)) {
    change(path, bytes.slice());
  } else {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: lastPart(path) }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  }
}

export function remove(path) {
  if (path === SETTINGS) localStorage.removeItem(SETTINGS_KEY);
  else change(path, undefined);
}

/** The paths in the database. */
export function list() {
  return [...kept.keys()];
}

function note(changes) {
  changes.forEach((bytes, path) => (bytes ? kept.set(path, bytes) : kept.delete(path)));
}

/** Writes a file, or without `bytes` removes it. */
function change(path, bytes) {
  batch ??= begin();
  if (bytes) batch.store.put(bytes, path);
  else batch.store.delete(path);
  if (!batch.before.has(path)) batch.before.set(path, kept.get(path));
  note(batch.after.set(path, bytes));
}

/**
 * All that the module changes in one call is one transaction, which happens whole or not at all.
 * So an old autosave goes only if the new one is kept, even as the page closes or the disk fills.
 */
function begin() {
  if (!database) throw new Error(refusal);
  const transaction = database.transaction(STORE, "readwrite");
  const [before, after] = [new Map(), new Map()];
  transaction.oncomplete = () => otherTabs.postMessage(after);
  transaction.onabort = () => {
    note(before);
    listener?.failed(`The browser did not keep this world: ${transaction.error?.message}`);
  };
  queueMicrotask(() => {
    batch = undefined;
    transaction.commit();
  });
  return { store: transaction.objectStore(STORE), before, after };
}
