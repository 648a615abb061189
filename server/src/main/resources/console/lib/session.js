import { answers, request } from "./api.js";
import { redraw } from "./redraw.js";

/** Who is logged in: undefined until the server has been asked, and null for nobody. Sends "login" and "logout". */
class Session extends EventTarget {
  user = undefined;
  expired = false;

  get isOpen() {
    return Boolean(this.user) && !this.expired;
  }

  async restore() {
    this.user = (await request("login").catch(() => null))?.user ?? null;
    redraw();
  }

  async logIn(user, password) {
    this.#change("login", (await request("login", { user, password })).user);
  }

  async logOut() {
    await request("logout", {});
    this.#change("logout", null);
  }

  #change(event, user) {
    this.user = user;
    this.expired = false;
    this.dispatchEvent(new Event(event));
    redraw();
  }
}

export const session = new Session();

answers.addEventListener("unauthorized", () => {
  session.expired = Boolean(session.user);
  redraw();
});
