// A list kept in the browser for one seat. Where storage is refused, it lasts as long as the page.

export function shelf(storage, name, owner = document.getElementById("app").dataset.owner) {
  const key = `tableside/${owner}/${name}`;
  return {
    read() {
      try {
        return JSON.parse(window[storage].getItem(key)) ?? [];
      } catch {
        return [];
      }
    },
    write(list) {
      try {
        if (list.length) window[storage].setItem(key, JSON.stringify(list));
        else window[storage].removeItem(key);
      } catch {
        // Private browsing, or a full device.
      }
    },
  };
}
