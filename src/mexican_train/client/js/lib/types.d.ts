// What the live pages share. Each names its own state, events and effects in its own types.d.ts.

export type Tagged = { type: string };
export type Without<T, K extends PropertyKey> = T extends unknown ? Omit<T, K> : never;

/** The store stamps each event with `performance.now()`, so that no reducer reads a clock. */
export type Timed<E> = E & { now: number };

/** The next state, and the effects to run in order. Falsy ones are skipped, to allow `due && effect`. */
export type Step<S, F> = [S, ...Array<F | false | null | undefined | "">];

/** One function for each type of event. */
export type Handlers<S, E extends Tagged, F> = {
  [T in E["type"]]: (state: S, event: Timed<Extract<E, { type: T }>>) => Step<S, F>;
};

/** One function for each type of effect. */
export type Runners<S, E, F extends Tagged> = {
  [T in F["type"]]: (effect: Extract<F, { type: T }>, store: Store<S, E>) => void;
};

export interface Store<S, E> {
  readonly state: S;
  dispatch: (event: E) => void;
}

/** How a request ended. The refusal's text is in the person's language. */
export type Outcome<T> =
  { answer: T; refusal?: undefined } | { answer?: undefined; refusal: { text: string; code: string } };

export type Request<E> =
  /** `reply` is dispatched with the `Outcome` added, unless a later request has a reply of the same type. */
  | {
      type: "request";
      method: "GET" | "POST";
      path: string;
      fields?: Record<string, string>;
      reply: Without<E, keyof Outcome<unknown>>;
      /** After a failure that may pass, such as a lost connection, report it and ask again. */
      retry?: true;
    }
  | { type: "cancel-request"; reply: E extends Tagged ? E["type"] : never };

export type CommonEffect<E> =
  /** Replaces any timer of the same name. */
  | { type: "timer"; name: string; ms: number; event: E }
  | { type: "cancel-timer"; name: string }
  /** null forgets the key. */
  | { type: "remember"; key: string; value: unknown }
  | Request<E>
  | { type: "open-dialog"; id: string }
  | { type: "close-dialog" };
