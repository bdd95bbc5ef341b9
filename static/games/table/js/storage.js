// A map that is written through to localStorage, one key an item, so that two tabs never
// overwrite each other's. Where storage is refused, it lasts as long as the page.

function attempt(work) {
  try {
    work();
  } catch {
    // Private browsing, or a full device.
  }
}

export class Store {
  #items = new Map();
  #prefix;

  constructor(name) {
    const prefix = (this.#prefix = `tableside/${name}/`);
    attempt(() => {
      for (const key of Object.keys(localStorage)) {
        if (key.startsWith(prefix)) this.#items.set(key.slice(prefix.length), JSON.parse(localStorage[key]));
      }
    });
    // What another tab has finished with is finished here too.
    addEventListener("storage", ({ key, newValue }) => {
      if (key?.startsWith(prefix) && newValue === null) this.#items.delete(key.slice(prefix.length));
    });
  }

  get(key) {
    return this.#items.get(key);
  }

  entries() {
    return [...this.#items];
  }

  set(key, value) {
    this.#items.set(key, value);
    attempt(() => localStorage.setItem(this.#prefix + key, JSON.stringify(value)));
  }

  delete(key) {
    if (this.#items.delete(key)) attempt(() => localStorage.removeItem(this.#prefix + key));
  }
}

// The table and the reader, whose things these are; and the seat that they are acting for.
const [table, reader, seat] = document.getElementById("app").dataset.owner.split("/");
export const owner = { name: `${table}/${reader}`, seat };

export const newId = () => crypto.getRandomValues(new BigUint64Array(2)).reduce((id, n) => id + n.toString(36), "");
