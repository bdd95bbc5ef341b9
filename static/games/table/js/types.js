// The types that the scripts share. Only the type checker reads this file.

/**
 * What the server sends down the socket.
 * @typedef {object} Frame
 * @property {number} patches How many frames on this socket have carried a patch.
 * @property {number} [rev] The table's revision.
 * @property {Patch[]} [patch]
 * @property {Answer[]} [answers]
 * @property {string} [echo] A token to send back, which shows that the browser is reading.
 * @property {boolean} [stalled] The server cannot reach its database.
 */

/**
 * An element's id, and its new HTML, some attributes, or its children. Each child is new HTML, the
 * id of one that it has, or a number for that many of its first.
 * @typedef {[id: string, content: string | Record<string, string> | (string | number)[]]} Patch
 */

/**
 * The server's reply to a tap. With nothing but an `id`, the tap is done.
 * @typedef {object} Answer
 * @property {string | null} id Null for a message that had none.
 * @property {boolean} [idle] It changed nothing.
 * @property {string} [refused] Why not, as a sentence.
 * @property {boolean} [late] It was refused for having waited too long.
 * @property {{ yes: string, args: Args }} [ask] The refusal is a question: a yes adds these arguments.
 * @property {DiceNeeded} [need]
 * @property {boolean} [retry] Nothing could be stored, so send it again.
 */

/** @typedef {{ count: number, sides: number, purpose: string }} DiceNeeded */

/** @typedef {(number | null)[]} Faces Real dice, in order. A final null leaves the rest to the app. */

/** @typedef {Record<string, unknown>} Args */

/**
 * A command, as `Envelope` in games/table/commit/taps.py reads it.
 * @typedef {object} Command
 * @property {string} op
 * @property {Args} args
 * @property {number} [seat] The seat that the GM is acting for.
 * @property {Faces} [faces]
 * @property {boolean} [autosave]
 * @property {Record<string, string>} [was] By field: the text that its edit started from.
 * @property {string[]} [untouched] The fields that were not edited.
 */

/** @typedef {Command & { id: string, seen?: number, age?: number, follows?: string[] }} TapMessage */

/** @typedef {TapMessage | { ping: true } | { echo: string } | { panels: string[] }} Message */

/**
 * A tap as its button or form makes it.
 * @typedef {object} NewTap
 * @property {Command} message
 * @property {string} label Its button's name.
 * @property {Record<string, Draft>} drafts By key: the drafts that it carries.
 * @property {number} [seen] The revision that its sender was looking at.
 * @property {string} [form] Its form's key.
 * @property {boolean} [clears] Its form is emptied as soon as it is sent.
 * @property {boolean} [again] An identical tap was still waiting.
 */

/**
 * A tap in the outbox. `made` is a time, and `follows` the ids of the taps that were then unanswered.
 * @typedef {NewTap & { id: string, order: number, made: number, follows: string[], sent?: boolean }} Tap
 */

/**
 * What only the page that made a tap knows: its button, and what to do once it is done.
 * @typedef {{ button: HTMLButtonElement | null, done: () => void }} TapSource
 */

/**
 * What somebody has put in a field and the server does not have yet.
 * @typedef {object} Draft
 * @property {string} name The field's name.
 * @property {string} label
 * @property {string} page The path of the page that has the field.
 * @property {number} at When it was last edited.
 * @property {string | boolean} value
 * @property {string | boolean} base The value that the edit started from.
 * @property {string} [option] The text of the chosen option.
 * @property {boolean} [words] It is typed text, which is never dropped without being shown.
 * @property {boolean} [kept] Its field keeps its value after sending (`data-keep`).
 * @property {string} [why] The server's refusal.
 * @property {boolean} [aside] It has no field to go back to, and is shown in the tray.
 */

/** @typedef {HTMLInputElement | HTMLTextAreaElement} TextBox */

/** @typedef {(TextBox | HTMLSelectElement) & { form: HTMLFormElement }} Field */

/**
 * A WebSocket, or `Polling`.
 * @typedef {object} Transport
 * @property {(text: string) => void} send
 * @property {() => void} close
 * @property {((event: any) => void) | null} onopen
 * @property {((event: any) => void) | null} onmessage
 * @property {((event: any) => void) | null} onclose
 */

/** @typedef {"live" | "offline" | "stalled" | "crowded"} LinkState */

export {};
